"""Paces, and how a round's movement is spent."""

from rules import names
from rules.ground import distance
from rules.mml import body
from rules.mml.state import Fighter, Scene
from rules.mml.stats import PACES
from rules.refusal import Refusal
from rules.targets import Course, follow

UNSTEADY = ("crawl", "jog")
"""The paces at which acting or defending takes a Coordination check."""


def speed_limit(fighter: Fighter) -> tuple[str, str]:
    """Return the fighter's fastest pace, and the reason that it is no faster."""
    if "prone" in fighter.conditions:
        return "crawl", "is on the ground"
    if any(part in body.TRUNK for part in body.disabled_parts(fighter)):
        return "walk", "is too badly hurt"
    if fighter.last_pace in ("", "crawl"):
        return "jog", "has to walk or jog for a round before running"
    return "run", ""


def checked_pace(fighter: Fighter, typed: str | None) -> str:
    """Return the pace that `typed` names, or refuse one too fast. The default is a walk, if possible."""
    fastest, reason = speed_limit(fighter)
    if typed is None:
        return _slower("walk", fastest)
    pace = names.pick_word(typed, PACES, "pace")
    if _slower(pace, fastest) != pace:
        feet = fighter.stats.paces[fastest]
        raise Refusal(f"{fighter.name} {reason}. The fastest pace now is a {fastest}, {feet} ft a round.")
    return pace


def in_reach(scene: Scene, fighter: Fighter, target: Fighter) -> bool:
    return distance(fighter.at, target.at) <= scene.tables.value.reach


def closing_pace(scene: Scene, fighter: Fighter, target: Fighter) -> str:
    """Return the pace at which an attacker closes: a walk if that is enough, and never a run."""
    short = distance(fighter.at, target.at) - scene.tables.value.reach
    pace = "walk" if short <= feet_now(scene, fighter, "walk") else "jog"
    return _slower(pace, speed_limit(fighter)[0])


def feet_now(scene: Scene, fighter: Fighter, pace: str) -> float:
    """Return how far the action at hand can carry the fighter: two actions halve the round's movement."""
    turn, whole = fighter.turn, fighter.stats.paces[pace]
    twice = scene.fight.phase == "running" and turn.total > scene.tables.value.second_action
    return max(0, min(whole / 2 if twice else whole, whole - turn.feet))


def move(scene: Scene, fighter: Fighter, course: Course, pace: str) -> None:
    """Spend this action's share of the round's movement."""
    turn = fighter.turn
    pace = _slower(pace, speed_limit(fighter)[0])
    if gone := follow(scene, fighter, course, feet_now(scene, fighter, pace), scene.tables.value.reach, pace):
        turn.feet += gone
        turn.pace = pace
    elif not turn.feet:
        turn.pace = ""


def _slower(a: str, b: str) -> str:
    return min(a, b, key=PACES.index)
