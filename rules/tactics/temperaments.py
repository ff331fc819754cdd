"""What a fighter can do, in terms that all games share, and how it likes to fight."""

from typing import NamedTuple

from rules.fight.state import Fighter
from rules.sheets.sheet import Temperament

_QUICK = 45
_BADLY_HURT = 0.5


class Reach(NamedTuple):
    """The feet at which a fighter can strike and can shoot or cast, and the `feet` that it can move now.

    `shooting` is 0 if it has nothing ready to shoot or cast. `hurt` runs from 0, whole, to 1, about to fall.
    """

    melee: float = 5
    shooting: float = 0
    caster: bool = False
    feet: float = 30
    hurt: float = 0


def temperament_of(fighter: Fighter, reach: Reach) -> Temperament:
    """Return the sheet's temperament, or else a guess. An empty one is a plain fighter's."""
    if fighter.sheet.temperament:
        return fighter.sheet.temperament
    if reach.caster:
        return "caster"
    if reach.shooting:
        return "archer"
    return "skirmisher" if reach.feet >= _QUICK else ""


def hangs_back(fighter: Fighter, reach: Reach) -> bool:
    """Return whether a fighter would rather shoot than close. One with nothing to shoot would not."""
    return bool(reach.shooting) and temperament_of(fighter, reach) != "brute"


def has_lost_heart(fighter: Fighter, reach: Reach) -> bool:
    return temperament_of(fighter, reach) == "coward" and reach.hurt >= _BADLY_HURT
