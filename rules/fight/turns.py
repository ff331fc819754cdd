"""What any game does with a turn: taking it, closing in, moving and fleeing."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from rules.fight import events, field, targets
from rules.fight.conditions import MODIFIER
from rules.fight.intents import Action, Flee, Goal, Move, Pass, Yield
from rules.fight.scene import FightT, Scene, TablesT
from rules.fight.state import F, Fight, Fighter
from rules.fight.system import MORE, AnyScene, Offer
from rules.fight.targets import Course
from rules.ground import distance
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet
from rules.tables import Tables

YIELD = Offer("yield", Yield(), MORE)
RETARGET = {"retarget": ("nearest", "ask")}

_STEP = 5


def resume_round(scene: AnyScene, fighter: Fighter) -> None:
    """Report that the round goes on, unless this scene has already reported a `RoundBegan`."""
    if not any(isinstance(event, events.RoundBegan) for event in scene.events):
        scene.emit(events.RoundBegan(who=fighter.id, round=scene.fight.round, resumed=True))


def end_turn(scene: AnyScene, fighter: Fighter) -> None:
    scene.fight.prompts.pop(fighter.id, None)


def situation(fighter: Fighter) -> int:
    """Return the GM's modifier to the fighter's rolls."""
    return fighter.conditions[MODIFIER].amount if MODIFIER in fighter.conditions else 0


def doing(action: Action) -> str:
    """Return the word for an action that has no effect in the rules, such as “pass” or “stunt”."""
    return "stunt" if isinstance(action, Pass) and action.stunt else str(action.__struct_config__.tag)


def retargets(fighter: Fighter) -> bool:
    """Return whether the fighter's standing order is to turn on the nearest foe when its target falls."""
    return fighter.sheet.orders.get("retarget", "nearest") == "nearest"


def just_fell(scene: AnyScene) -> set[str]:
    """Return the ids of those who have gone out since the command that is being worked out was given."""
    return {event.who for event in scene.events if isinstance(event, events.WentOut)}


def target_now(scene: Scene[Fight[F], Tables[Sheet]], fighter: F, typed: str | None) -> F:
    """Return the target that `typed` names, or the nearest foe if that one fell after the order was given.

    That happens to a kept action, and to the later fighters of a command that is for several.
    """
    fight = scene.fight
    if typed and retargets(fighter):
        named = targets.find(targets.known_to(fight, fighter), typed)
        unforeseen = not scene.commanding or any(other.id in just_fell(scene) for other in named)
        if unforeseen and all(other.is_out for other in named) and (foe := fight.nearest_foe(fighter)):
            return foe
    return targets.target_of(fight, fighter, typed)


def close_in(
    scene: Scene[FightT, TablesT], fighter: Fighter, target: Fighter, feet: float, reach: float
) -> None:
    """Move up to `feet` toward a target that is out of `reach`. A single step is not worth telling."""
    gap = distance(fighter.at, target.at) - field.reach_between(fighter, target, reach)
    if gap > min(feet, _STEP) or not field.sees(scene, fighter, target):
        field.follow(scene, fighter, Course(target.id), feet, reach)
    elif gap > 0:
        field.go(scene, fighter, field.plan_walk(scene, fighter, Course(target.id), feet, reach))


def spelt_out(move: Move, course: Course, pace: str) -> Move:
    """Return a move with its pace, and with the id of whoever it goes toward in place of the typed name."""
    goal = Goal(course.target) if course.target and not course.away else move.goal
    return Move.to(goal, pace=pace, only=move.only) if goal else replace(move, pace=pace)


def check_way_out(scene: AnyScene) -> None:
    """Refuse to flee from an arena or a closed room."""
    if scene.fight.terms.ground.radius is not None:
        raise Refusal("There is no way out of the arena. Give ground with /move away, or /act yield.")
    if not field.has_way_out(scene):
        raise Refusal("This place has no way out. Give ground with /move away, or /act yield.")


def flee(scene: AnyScene, fighter: Fighter, feet: float, escape_distance: float) -> None:
    """Run `feet` from the nearest foe, and get away if that is far enough."""
    if threat := scene.fight.nearest_foe(fighter):
        targets.follow(scene, fighter, Course(threat.id, away=True), feet, 0, "run")
    escape_if_clear(scene, fighter, escape_distance)


def escape_if_clear(scene: AnyScene, fighter: Fighter, escape_distance: float) -> None:
    if field.is_clear(scene, fighter, escape_distance):
        field.escape(scene, fighter)


def legal_offers(
    candidates: Iterable[tuple[str, Action, str]], appraise: Callable[[Action], tuple[Action, float | None]]
) -> Iterator[Offer]:
    """Make offers of the candidates (key, action, menu) that `appraise` does not refuse, and add Yield.

    `appraise` returns the action with its defaults filled in, and its odds if it has any.
    """
    for key, candidate, menu in _more_last(candidates):
        try:
            action, odds = appraise(candidate)
        except Refusal:
            continue
        yield Offer(key, action, menu, odds)
    yield YIELD


def _more_last(candidates: Iterable[tuple[str, Action, str]]) -> Iterator[tuple[str, Action, str]]:
    """Put those under More last, and look no further ahead than the caller does. Most taps take the first."""
    more = []
    for key, action, menu in candidates:
        if menu == MORE:
            more.append((key, action, menu))
        else:
            yield key, action, menu
    yield from more


def flight_first(offers: Iterable[Offer]) -> list[Offer]:
    """Return the offers with fleeing at their head, if it is among them."""
    listed = list(offers)
    flight = [offer._replace(menu="") for offer in listed if offer.intent == Flee()]
    return flight[:1] + [offer for offer in listed if offer.intent != Flee()]
