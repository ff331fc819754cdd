"""Paces, and how a round's movement is spent."""

from msgspec.structs import replace

from rules import names
from rules.fight import field
from rules.fight.conditions import PRONE
from rules.fight.intents import Goal, Move
from rules.fight.targets import Course, follow
from rules.ground import Spot, distance
from rules.ground.squares import square_at
from rules.mml.body import capacity, focus
from rules.mml.body.checks import attribute_odds
from rules.mml.events import Leapt
from rules.mml.state import Fighter, Scene
from rules.mml.stats import PACES
from rules.refusal import Refusal

UNSTEADY = ("crawl", "jog")
"""The paces at which acting or defending takes a Coordination check."""
_RIDDEN = {"crawl": "walk", "walk": "jog", "jog": "run", "run": "run"}


def speed_limit(scene: Scene, fighter: Fighter) -> tuple[str, str]:
    """Return the fighter's fastest pace, and the reason that it is no faster."""
    limits = _limits(scene, fighter)
    if fighter.last_pace in ("", "crawl"):
        limits.append(("jog", "has to walk or jog for a round before running"))
    return min(limits, key=_by_pace, default=("run", ""))


def _by_pace(limit: tuple[str, str]) -> int:
    return PACES.index(limit[0])


def _limits(scene: Scene, fighter: Fighter) -> list[tuple[str, str]]:
    """Return the pace to which each of a fighter's conditions and wounds holds it, with the reason."""
    limits: list[tuple[str, str]] = [
        (row.fastest, f"is {names.spoken(name)}") for name, row in capacity.conditions_of(scene, fighter)
    ]
    if PRONE in fighter.conditions:
        limits.append(("crawl", "is on the ground"))
    if capacity.is_held_to_a_walk(fighter, scene.tables):
        limits.append(("walk", "is too badly hurt"))
    return limits


def feet_a_round(scene: Scene, fighter: Fighter, pace: str) -> float:
    """House: a flier flies at any pace. A rider's walk is its mount's jog, and anything faster a gallop."""
    if not (fighter.riding or fighter.sheet.nature.flight):
        return _on_foot(scene, fighter, pace) * _unslowed(scene, fighter)
    mover = field.steed_of(scene, fighter) or fighter
    if mover is not fighter:
        pace = slower(_RIDDEN[pace], min(_limits(scene, mover), key=_by_pace, default=("run", ""))[0])
    return field.speed_of(scene, fighter, lambda own: _on_foot(scene, own, pace)) * _unslowed(scene, mover)


def _on_foot(scene: Scene, fighter: Fighter, pace: str) -> float:
    return fighter.stats.paces[pace] * capacity.pace_left(fighter, scene.tables)


def _unslowed(scene: Scene, fighter: Fighter) -> float:
    return max(0, 1 - capacity.effect(scene, fighter, "slowed"))


def checked_pace(scene: Scene, fighter: Fighter, typed: str | None) -> str:
    """Return the pace that `typed` names, or refuse one too fast. The default is a walk, if possible."""
    fastest, reason = speed_limit(scene, fighter)
    feet = feet_a_round(scene, fighter, fastest)
    if not feet:
        raise Refusal(f"{fighter.name} cannot move from that spot. Choose another action.")
    if typed is None:
        return slower("walk", fastest)
    pace = names.pick_word(typed, PACES, "pace")
    if slower(pace, fastest) != pace:
        raise Refusal(f"{fighter.name} {reason}. The fastest pace now is a {fastest}, {feet:g} ft a round.")
    return pace


def odds_of_footing(fighter: Fighter, pace: str) -> float:
    return attribute_odds(fighter, "coordination") if pace in UNSTEADY else 1


def reach_to(scene: Scene, fighter: Fighter, target: Fighter) -> float:
    """Return the feet at which the fighter's blows land on `target`, allowing for the size of each."""
    return field.reach_between(fighter, target, scene.tables.value.reach)


def in_reach(scene: Scene, fighter: Fighter, target: Fighter) -> bool:
    return field.in_reach(scene, fighter, target, scene.tables.value.reach)


def in_sight(scene: Scene, start: Spot, target: Fighter) -> bool:
    """Return whether no wall or shut door hides `target` from `start`."""
    return not scene.fight.terms.ground.map or field.survey(scene).sight(start, target.at)


def is_open_duel(scene: Scene) -> bool:
    """Return whether there is neither a wall nor a third fighter to take into account."""
    return len(scene.fight.fighters) <= 2 and not scene.fight.terms.ground.map


def feet_to(scene: Scene, fighter: Fighter, target: Fighter) -> float:
    """Return the movement that it takes to come within reach of `target`."""
    reach = scene.tables.value.reach
    way = None if is_open_duel(scene) else field.way_to(scene, fighter, target, reach)
    return way.cost if way else distance(fighter.at, target.at) - reach_to(scene, fighter, target)


def closing(scene: Scene, fighter: Fighter, target: Fighter) -> field.Walk:
    """Return the move that an attack on `target` would begin with."""
    feet = feet_now(scene, fighter, closing_pace(scene, fighter, target))
    return field.plan_walk(scene, fighter, Course(target.id), feet, scene.tables.value.reach)


def closing_pace(scene: Scene, fighter: Fighter, target: Fighter) -> str:
    """Return the pace at which an attacker closes: a walk if that is enough, and never a run."""
    walk, reach = feet_now(scene, fighter, "walk"), reach_to(scene, fighter, target)
    near = distance(fighter.at, target.at) - reach <= walk and feet_to(scene, fighter, target) <= walk
    pace = "walk" if near else "jog"
    return slower(pace, speed_limit(scene, fighter)[0])


def feet_now(scene: Scene, fighter: Fighter, pace: str) -> float:
    """Return how far the action at hand can carry the fighter: two actions halve the round's movement."""
    turn, whole = fighter.turn, feet_a_round(scene, fighter, pace)
    twice = scene.fight.phase == "running" and turn.total > scene.tables.value.second_action
    return max(0, min(whole / 2 if twice else whole, whole - turn.feet))


def feet_to_spare(scene: Scene, fighter: Fighter) -> float:
    """Return how far the fighter may walk to what it guards or drags. A declared move takes its place."""
    if fighter.turn.course or PRONE in fighter.conditions:
        return 0
    return feet_now(scene, fighter, "walk")


def after_moving(scene: Scene, fighter: Fighter) -> Spot:
    """Return where the declared move, if there is one, puts the fighter for its next action."""
    course = fighter.turn.course
    if course is None:
        return fighter.at
    feet = feet_now(scene, fighter, fighter.turn.pace or "walk")
    return field.destination(scene, fighter, course, feet, scene.tables.value.reach)


def move_alone(fighter: Fighter) -> Move | None:
    """Return the declared move, if there is one, as all that the fighter does."""
    course, pace = fighter.turn.course, fighter.turn.pace or None
    if course is None:
        return None
    if course.spot:
        return Move(where="{:.2f}, {:.2f}".format(*course.spot), pace=pace, only=True)
    return Move.to(Goal(course.target, course.away), pace=pace, only=True)


def pace_ahead(scene: Scene, fighter: Fighter) -> str:
    """Return the pace of the next action. A declared move that goes nowhere is no move."""
    turn = fighter.turn
    return turn.pace if turn.feet or after_moving(scene, fighter) != fighter.at else ""


def move(scene: Scene, fighter: Fighter, course: Course, pace: str) -> None:
    """Spend this action's share of the round's movement."""
    pace = slower(pace, speed_limit(scene, fighter)[0])
    feet = feet_now(scene, fighter, pace)
    gone = _jump(scene, fighter, course, pace, feet)
    spend(scene, fighter, gone or follow(scene, fighter, course, feet, scene.tables.value.reach, pace), pace)


def spend(scene: Scene, fighter: Fighter, gone: float, pace: str) -> None:
    """Count feet that the fighter has `gone` against its round."""
    turn = fighter.turn
    if gone:
        turn.feet += gone
        turn.pace = pace
        if not keeps_aim(scene, fighter, pace):
            focus.lose_aim(scene, fighter)
    elif not turn.feet:
        turn.pace = ""


def keeps_aim(scene: Scene, fighter: Fighter, pace: str) -> bool:
    """Return whether one can move at this pace and aim: only at a crawl, with a crossbow."""
    missile = scene.tables.missiles.get(fighter.sheet.held)
    return pace == "crawl" and missile is not None and missile.kind == "mechanical"


def slower(a: str, b: str) -> str:
    return min(a, b, key=PACES.index)


def _goal(scene: Scene, course: Course) -> tuple[Spot, float]:
    """Return the spot that a course is about, and how far short of it to stop."""
    return (
        (course.spot, 0)
        if course.spot
        else (scene.fight.fighters[course.target].at, scene.tables.value.reach)
    )


def _jump(scene: Scene, fighter: Fighter, course: Course, pace: str, feet: float) -> float:
    """Jump, if a spell allows it and that gets farther than `feet` on foot. Return how far."""
    leap = capacity.effect(scene, fighter, "leap") * (2 if pace == "run" else 1)
    if not (leap and feet) or fighter.turn.feet or pace == "crawl":
        return 0
    ground, start = scene.fight.terms.ground, fighter.at
    goal, short = _goal(scene, course)
    air, survey = replace(ground, features=()), field.survey(scene)
    landing = air.away(start, goal, leap) if course.away else air.toward(start, goal, leap, short)
    on_foot = field.destination(scene, fighter, course, feet, short)
    clear = survey.is_floor(landing) and survey.sight(start, landing)
    if not clear or square_at(landing) in field.taken(scene, fighter):
        return 0
    if distance(start, landing) <= distance(start, on_foot):
        return 0
    scene.emit(Leapt(who=fighter.id, feet=distance(start, landing)))
    field.go(scene, fighter, field.Walk((start, landing), distance(start, landing)))
    return distance(start, landing)
