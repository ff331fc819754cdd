"""The room that a large creature takes up, and how far it reaches."""

from rules.fight.state import Fighter
from rules.ground.squares import SQUARE


def reach_between(attacker: Fighter, target: Fighter, reach: float) -> float:
    """Return the most feet from one's middle to the other's at which a melee weapon of this `reach` hits."""
    own, other = attacker.sheet.nature, target.sheet.nature
    return reach + own.reach + (own.span + other.span - 2) * SQUARE / 2
