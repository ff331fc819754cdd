"""Which way a fighter faces, and so who is on its flank or behind it."""

import math
from typing import Literal

from rules.fight.conditions import BEHIND, FLANK, FLANKED, FRONT, REAR
from rules.fight.field.bulk import reach_between
from rules.fight.field.places import NEXT_TO
from rules.fight.state import Fighter
from rules.fight.system import AnyScene
from rules.ground import Spot, distance

Side = Literal["front", "flank", "rear"]

# Of the eight squares round a fighter, three are in front, two on the flanks and three behind.
_FLANK_DEGREES, _REAR_DEGREES = 67.5, 112.5


def faced(scene: AnyScene, fighter: Fighter) -> Spot | None:
    """Return the spot that a fighter faces: its target if that is at hand, or else the way it last went."""
    foe = scene.fight.usual_foe(fighter)
    if foe and (
        fighter.facing is None or distance(fighter.at, foe.at) <= reach_between(fighter, foe, NEXT_TO)
    ):
        return foe.at
    return fighter.facing


def side_of(scene: AnyScene, attacker: Fighter, target: Fighter) -> Side:
    """Return the side of `target` that `attacker` is on. A GM's tag overrides where they stand."""
    tags = attacker.conditions
    if FRONT in tags:
        return "front"
    if BEHIND in tags or REAR in tags:
        return "rear"
    if FLANK in tags or FLANKED in target.conditions:
        return "flank"
    return side_at(scene, attacker.at, target)


def side_at(scene: AnyScene, spot: Spot, target: Fighter) -> Side:
    """Return the side of `target` that a spot is on."""
    ahead = faced(scene, target)
    degrees = angle(target.at, ahead, spot) if ahead else 0
    return "rear" if degrees > _REAR_DEGREES else "flank" if degrees > _FLANK_DEGREES else "front"


def angle(centre: Spot, one: Spot, other: Spot) -> float:
    """Return the degrees between two spots as seen from `centre`, from 0 to 180."""
    if centre in (one, other):
        return 0
    first, second = (math.atan2(spot.y - centre.y, spot.x - centre.x) for spot in (one, other))
    return abs(math.remainder(math.degrees(first - second), 360))
