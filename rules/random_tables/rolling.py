"""Roll on a table, and then on the dice and the tables that its result names."""

import re
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from rules.dice import DiceError
from rules.dice.game_dice import Dice, Roll
from rules.random_tables.table import LINK, RandomTable, Row, id_of
from rules.refusal import Refusal

MOST_RESULTS = 20
MOST_ROLLS = 100

_DIE = r"(?:[1-9][0-9]?|100)?d(?:[1-9][0-9]{0,3}|%)"
_DICE = rf"{_DIE}(?:(?: ?\+ ?|[-−])(?:{_DIE}|[0-9]{{1,6}})){{0,4}}(?: ?[x×*] ?[0-9]{{1,6}}(?:,000)?)?"
_TO_ROLL = re.compile(
    rf"\[\[(?P<inline>[^\[\]]{{1,100}})\]\]|{LINK.pattern}|(?<![\w/])(?P<dice>{_DICE})(?=[csegp]p\b|(?!\w))",
    re.IGNORECASE,
)


class Result(NamedTuple):
    """What came up, with its rows' `descriptions`. The first of the `rolls` is the table's own."""

    text: str
    descriptions: list[str]
    rolls: list[Roll]


def roll(table: RandomTable, others: Mapping[str, RandomTable], dice: Dice) -> Result:
    """Roll once. A name in brackets that is not one of the `others` stays as it is written."""
    roller = _Roller(table.name, others, dice)
    return Result(roller.result_of(table), roller.descriptions, roller.rolls)


def require_no_loop(tables: Mapping[str, RandomTable]) -> None:
    """Refuse tables of which one leads back to itself."""
    try:
        TopologicalSorter({key: table.links() for key, table in tables.items()}).prepare()
    except CycleError as error:
        loop = " → ".join(tables[key].name for key in reversed(error.args[1]))
        raise Refusal(f"These tables go round in a loop: {loop[:500]}. Take one name out.") from None


class _Roller:
    def __init__(self, name: str, tables: Mapping[str, RandomTable], dice: Dice) -> None:
        self._name, self._tables, self._dice = name, tables, dice
        self.descriptions: list[str] = []
        self.rolls: list[Roll] = []

    def result_of(self, table: RandomTable) -> str:
        text, _, description = self._row_of(table).text.partition("\n")
        text = _TO_ROLL.sub(self._filled_in, text)
        if description:
            self.descriptions.append(_TO_ROLL.sub(self._filled_in, description))
        return text

    def _row_of(self, table: RandomTable) -> Row:
        """Roll until some row holds the total. The limit on rolls ends that, if nothing else does."""
        while True:
            if row := table.row_for(self._roll("table", table.dice)):
                return row

    def _filled_in(self, found: re.Match[str]) -> str:
        if found["table"]:
            table = self._tables.get(id_of(found["table"]))
            return self.result_of(table) if table else found[0]
        notation = found["inline"] or re.sub("[x×]", "*", found["dice"].lower()).replace(",", "")
        try:
            return str(max(0, self._roll("amount", notation.replace("−", "-"))))
        except DiceError:
            return found["inline"] or found[0]

    def _roll(self, purpose: str, notation: str) -> int:
        if len(self.rolls) >= MOST_ROLLS:
            raise Refusal(
                f"One result of {self._name} took over {MOST_ROLLS} rolls. Name fewer tables, or fill gaps."
            )
        self.rolls.append(self._dice.roll(purpose, notation))
        return self.rolls[-1].total
