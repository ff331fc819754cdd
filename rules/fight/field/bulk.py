"""The room that a large creature takes up, and how far it reaches."""

from collections.abc import Set

from rules.fight.state import Fighter
from rules.ground import Spot
from rules.ground.squares import SQUARE, Square, square_at


def reach_between(attacker: Fighter, target: Fighter, reach: float) -> float:
    """Return the most feet from one's middle to the other's at which a melee weapon of this `reach` hits."""
    own = attacker.sheet.nature
    spans = (attacker.steed_span or own.span) + (target.steed_span or target.sheet.nature.span)
    return reach + own.reach + (spans - 2) * SQUARE / 2


def squares_under(middle: Spot, span: int) -> list[Square]:
    """Return the squares that a body fills, the north-western one first."""
    if span == 1:
        return [square_at(middle)]
    half = (span - 1) * SQUARE / 2
    column, row = square_at(Spot(middle.x - half, middle.y + half))
    return [Square(column + east, row + south) for east in range(span) for south in range(span)]


def fits(middle: Spot, span: int, full: Set[Square]) -> bool:
    """Return whether a body has room among the `full` squares. It squeezes between walls."""
    return square_at(middle) not in full if span == 1 else full.isdisjoint(squares_under(middle, span))
