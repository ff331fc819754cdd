"""Flying. All of it is house."""

from rules.fight.conditions import EARTHBOUND
from rules.fight.state import Fighter


def flight_of(fighter: Fighter) -> int:
    """Return the feet that a fighter can fly in a round as it now is, or 0."""
    feet = fighter.sheet.nature.flight
    return 0 if not feet or fighter.down or any(name in fighter.conditions for name in EARTHBOUND) else feet


def is_overhead(attacker: Fighter, target: Fighter) -> bool:
    """Return whether a target is in the air, where the attacker's melee weapons cannot get at it."""
    flying = target.aloft and bool(target.riding or flight_of(target))
    return flying and not (attacker.aloft or flight_of(attacker))
