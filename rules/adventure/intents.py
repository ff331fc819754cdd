"""What people ask of an adventure. `by` is the player who asks."""

from typing import NamedTuple

from rules.fight.state import Fight, Fighter
from rules.sheets.sheet import Sheet


class Enlist(NamedTuple):
    by: int
    sheet: Sheet
    character: int | None = None


class Depart(NamedTuple):
    by: int


class SetOut(NamedTuple):
    by: int


class Vote(NamedTuple):
    """`choice` is its place among all of the scene's, and `step` the question that it answers."""

    by: int
    step: int
    choice: int


class CloseVote(NamedTuple):
    """With no `by`, the timer closes it."""

    step: int
    by: int | None = None


class Buy(NamedTuple):
    by: int
    item: str


class SellTreasure(NamedTuple):
    by: int


class Tend(NamedTuple):
    by: int


class FightOver(NamedTuple):
    fight: Fight[Fighter]


class Abandon(NamedTuple):
    """`fight` is the party's, if it has been called off for this."""

    fight: Fight[Fighter] | None = None


Intent = Enlist | Depart | SetOut | Vote | CloseVote | Buy | SellTreasure | Tend | FightOver | Abandon
