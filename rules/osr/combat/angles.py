"""Who is in front of whom, as the ground shows it."""

import math
from itertools import combinations

from rules.fight.conditions import BEHIND
from rules.osr import stats
from rules.osr.combat import movement
from rules.osr.conditions import FLANK, FLANKED, REAR, ROUTED
from rules.osr.state import Fighter, Scene
from rules.refusal import Refusal


def check_position(scene: Scene, fighter: Fighter, target: Fighter, ways: frozenset[str]) -> None:
    """Refuse an attack from the flank or rear that neither the GM nor the ground allows."""
    behind = REAR in ways or BEHIND in ways
    if not (behind or FLANK in ways) or REAR in fighter.conditions or BEHIND in fighter.conditions:
        return
    if not behind and (FLANK in fighter.conditions or FLANKED in target.conditions):
        return
    if fighter.hidden or target.fleeing or ROUTED in target.conditions or stats.is_helpless(scene, target):
        return
    value, faced = scene.tables.value, scene.fight.usual_foe(target) or fighter
    if _angle(target, faced, fighter) < (value.rear_angle if behind else value.flank_angle):
        raise Refusal(
            f"{fighter.name} is not {'behind' if behind else 'on the flank of'} {target.name}. "
            f"/move round while an ally holds the front, or ask the GM for “{REAR if behind else FLANK}”."
        )


def is_surrounded(scene: Scene, fighter: Fighter, attackers: list[Fighter]) -> bool:
    """Return whether the fighter has several foes in melee, or `attackers` on more than one side."""
    return len(movement.in_melee_with(scene, fighter)) > 1 or any(
        _angle(fighter, one, other) >= scene.tables.value.flank_angle
        for one, other in combinations(attackers, 2)
    )


def _angle(centre: Fighter, one: Fighter, other: Fighter) -> int:
    """Return the degrees between two fighters as `centre` sees them, from 0 to 180."""
    first, second = (math.atan2(f.at.y - centre.at.y, f.at.x - centre.at.x) for f in (one, other))
    return round(abs(math.remainder(math.degrees(first - second), 360)))
