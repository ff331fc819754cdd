"""What any game does with a turn: taking it, closing in, moving and fleeing."""

from collections.abc import Callable, Iterable

from rules import events, targets
from rules.ground import distance
from rules.intents import Action, Yield
from rules.refusal import Refusal
from rules.scene import FightT, Scene, TablesT
from rules.state import F, Fight, Fighter
from rules.system import AnyScene, Offer
from rules.targets import Course

YIELD = Offer("yield", Yield(), "more")


def take_turn(scene: AnyScene, fighter: Fighter, action: Action) -> bool:
    """Return whether it is the fighter's turn. If it is not, `action` is kept until it is."""
    if fighter.id in scene.fight.prompts:
        return True
    scene.keep(fighter, action)
    return False


def end_turn(scene: AnyScene, fighter: Fighter) -> None:
    scene.fight.prompts.pop(fighter.id, None)


def target_now(scene: AnyScene, fighter: F, typed: str | None) -> F:
    """Return the target that `typed` names, or the nearest foe if that one fell after the order was given.

    That happens to a kept action, and to the later fighters of a command that is for several.
    """
    fight: Fight[F] = scene.fight
    if typed and fighter.sheet.orders.get("retarget", "nearest") == "nearest":
        named = targets.find(targets.known_to(fight, fighter), typed)
        just_fell = {event.who for event in scene.events if isinstance(event, events.WentOut)}
        unforeseen = not scene.commanding or any(other.id in just_fell for other in named)
        if unforeseen and all(other.is_out for other in named) and (foe := fight.nearest_foe(fighter)):
            return foe
    return targets.target_of(fight, fighter, typed)


def close_in(
    scene: Scene[FightT, TablesT], fighter: Fighter, target: Fighter, feet: float, reach: float
) -> bool:
    """Move up to `feet` toward a target that is out of `reach`. Return whether it is then within it."""
    if distance(fighter.at, target.at) > reach:
        targets.follow(scene, fighter, Course(target.id), feet, reach)
    return distance(fighter.at, target.at) <= reach


def check_way_out(scene: AnyScene) -> None:
    """Refuse to flee from an arena."""
    if scene.fight.terms.ground.radius is not None:
        raise Refusal("There is no way out of the arena. Give ground with /move away, or /act yield.")


def flee(scene: AnyScene, fighter: Fighter, feet: float, escape_distance: float) -> None:
    """Run `feet` from the nearest foe, and get away if that is far enough."""
    if threat := scene.fight.nearest_foe(fighter):
        targets.follow(scene, fighter, Course(threat.id, away=True), feet, 0, "run")
    escape_if_clear(scene, fighter, escape_distance)


def escape_if_clear(scene: AnyScene, fighter: Fighter, escape_distance: float) -> None:
    if all(distance(fighter.at, foe.at) >= escape_distance for foe in scene.fight.foes_of(fighter)):
        scene.withdraw(fighter, "fled")


def legal_offers(
    candidates: Iterable[tuple[str, Action, str]], appraise: Callable[[Action], tuple[Action, float | None]]
) -> list[Offer]:
    """Make offers of the candidates (key, action, menu) that `appraise` does not refuse, and add Yield.

    `appraise` returns the action with its defaults filled in, and its odds if it has any.
    """
    offers = []
    for key, candidate, menu in candidates:
        try:
            action, odds = appraise(candidate)
        except Refusal:
            continue
        offers.append(Offer(key, action, menu, odds))
    return [*offers, YIELD]
