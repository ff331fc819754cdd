"""What a fight of 3rd remembers between one turn and the next."""

from msgspec import field

from rules.fight import conditions, scene, state
from rules.fight.conditions import ConditionName
from rules.third.sheet import Sheet
from rules.third.tables import Tables

AIMING = ConditionName("aiming")
DODGING = conditions.DODGING
PRONE = conditions.PRONE


class Fighter(state.Fighter, kw_only=True):
    """`place` is its Mind Roll! for the order, and `moved` the feet that it has gone this turn.

    One that is `braced` has asked for Luck on the next Defend! before its turn.
    One that is `fleeing` spent its last turn on that. `broke` is the round in which its nerve failed.
    """

    sheet: Sheet
    place: int = 0
    moved: float = 0
    braced: bool = False
    fleeing: bool = False
    broke: int = 0


class Fight(state.Fight[Fighter], kw_only=True):
    """`order` keeps those who are out as well, so the `turn` always has a place to go on from.

    `losses_borne` has each side's losses as they were when it last rolled for its nerve.
    `wound_up` is the last round at whose end something befell a creature, such as poison.
    """

    order: list[str] = field(default_factory=list)
    turn: str = ""
    losses_borne: dict[str, int] = field(default_factory=dict)
    wound_up: int = 0


Scene = scene.Scene[Fight, Tables]
