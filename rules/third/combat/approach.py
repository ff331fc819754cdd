"""Getting at a target: where the walk ends, whom the attack falls on, and what the ground adds to it."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.fight import field
from rules.fight.conditions import BEHIND, FLANK, FLANKED, REAR
from rules.fight.field.places import ARMS_LENGTH, NEXT_TO
from rules.ground import Spot, distance
from rules.third import stats
from rules.third.body import conditions
from rules.third.sheet import UNARMED
from rules.third.state import PRONE, Fighter, Scene

_SIDE_TAGS = frozenset({BEHIND, FLANK, FLANKED, REAR})


class Approach(NamedTuple):
    """An attack that can be made this turn, on a `foe` who may be one that barred the way.

    The attacker makes it from `end`. It falls on the `defender`, who is that foe or its guard.
    The `edge` is "flank", "rear", "cover" or "". It is a `charge` if a rider comes far enough to it.
    """

    foe: Fighter
    defender: Fighter
    end: Spot
    walks: bool
    edge: str
    charge: bool = False


@field.threat.register
def _(fighter: Fighter, scene: Scene) -> float:
    """House: it takes a weapon to Strike! with, or trained fists, to hold anyone up."""
    sheet = fighter.sheet
    weapon = scene.tables.weapons[sheet.held]
    armed = weapon.attack == "strike" and (sheet.held != UNARMED or weapon.proficiency in sheet.proficiencies)
    able = PRONE not in fighter.conditions and not fighter.fleeing
    return ARMS_LENGTH if armed and able and not conditions.is_inactive(scene, fighter) else 0


def is_plain_duel(scene: Scene) -> bool:
    """Return whether two are alone on open ground, where nothing can come between them."""
    return len(scene.fight.fighters) <= 2 and not scene.fight.terms.ground.map


def feet_left(scene: Scene, fighter: Fighter, pace: str = "walk") -> float:
    """Return how far a fighter can still go on this turn or, if the turn is another's, on its next."""
    moved = fighter.moved if fighter.id in scene.fight.prompts else 0
    return max(0, round(speed(scene, fighter, pace) - moved, 1))


def speed(scene: Scene, fighter: Fighter, pace: str) -> float:
    """Return the feet that a pace covers in a turn: on foot, in the saddle or by wing."""
    tables = scene.tables
    if not (fighter.riding or fighter.conditions or fighter.sheet.nature.flight):
        return stats.paces(fighter.sheet, tables)[pace]
    feet = field.speed_of(scene, fighter, lambda mover: stats.paces(mover.sheet, tables)[pace])
    if pace == "run" and field.flies(scene, fighter):
        return max(feet, speed(scene, fighter, "walk") * tables.value.run // tables.value.walk)
    return feet


def hindrance(scene: Scene, fighter: Fighter, target: Fighter, kind: str) -> str:
    """Return why running at a target that is out of reach would not help: "overhead", "held" or ""."""
    if kind == "strike" and field.is_overhead(fighter, target):
        return "overhead"
    return "held" if field.is_held_fast(scene, fighter) else ""


def standing_reach(fighter: Fighter, reach: float) -> float:
    """Return the reach without a step. A guard has every square round it, and so keeps its post."""
    return max(reach, NEXT_TO) if fighter.guarding else reach


def plan(scene: Scene, fighter: Fighter, target: Fighter, kind: str, reach: float) -> Approach | None:
    """Return how an attack of this `kind` would come about, or None if no walk brings it within `reach`."""
    way = _way_in(scene, fighter, target, kind, reach)
    if way is None or not fighter.riding:
        return way
    gap = distance(fighter.at, way.foe.at) - field.reach_between(fighter, way.foe, reach)
    ridden = max(0, gap) + (fighter.moved if fighter.id in scene.fight.prompts else 0)
    return way._replace(charge=field.has_charged(scene, fighter, ridden, scene.tables.value.charge_feet))


def _way_in(scene: Scene, fighter: Fighter, target: Fighter, kind: str, reach: float) -> Approach | None:
    if target.aloft and kind == "strike" and field.is_overhead(fighter, target):
        return None
    if field.in_reach(scene, fighter, target, standing_reach(fighter, reach)):
        return _arrived(scene, fighter, target, kind, walks=False)
    feet = feet_left(scene, fighter)
    if distance(fighter.at, target.at) > field.reach_between(fighter, target, reach) + feet:
        return None
    if is_plain_duel(scene):
        return _arrived(scene, fighter, target, kind, walks=True)
    walk = field.plan_walk(scene, fighter, field.Course(target.id), feet, reach)
    there = replace(fighter, at=walk.end)
    # Those in neighbouring squares can fight, even if the crowd leaves no room for the last step.
    for foe in (target, scene.fight.fighters.get(walk.stopped_by)):
        if foe and field.in_reach(scene, there, foe, max(reach, NEXT_TO)):
            return _arrived(scene, there, foe, kind, walks=True)
    return None


def _arrived(scene: Scene, fighter: Fighter, foe: Fighter, kind: str, *, walks: bool) -> Approach:
    if kind != "strike":
        return Approach(foe, foe, fighter.at, walks, "cover" if field.has_cover(scene, fighter, foe) else "")
    if guard := field.guardian_of(scene, foe, fighter):
        return Approach(foe, guard, fighter.at, walks, "")
    return Approach(foe, foe, fighter.at, walks, _open_side(scene, fighter, foe))


def _open_side(scene: Scene, fighter: Fighter, foe: Fighter) -> str:
    """House: return the flank or rear that a Strike! finds. Duellists face each other, but for a GM's tag."""
    if not scene.fight.terms.house_tactics:
        return ""
    if is_plain_duel(scene) and _SIDE_TAGS.isdisjoint([*fighter.conditions, *foe.conditions]):
        return ""
    side = field.side_of(scene, fighter, foe)
    return "" if side == "front" else side
