"""A random table, and how large one may be."""

import re

from msgspec import Struct

from rules import names, namesakes
from rules.refusal import Refusal

MOST_TABLES = 200
MOST_ROWS = 2000
LONGEST_NAME = 60
LONGEST_TEXT = 1500

LINK = re.compile(r"(?<!\[)\[(?P<table>[^\[\]\n]{1,100})\](?![\](])")
"""How a result names another table. Doubled brackets hold dice, and `[words](address)` is a web link."""


class Row(Struct, frozen=True, array_like=True):
    """What a roll of `low` to `high` gives. A second line of `text` describes the first."""

    low: int
    high: int
    text: str


class RandomTable(Struct, frozen=True, omit_defaults=True):
    """`dice` is in dice notation. Where two rows hold the same roll, the first is taken."""

    name: str
    dice: str
    rows: tuple[Row, ...]
    about: str = ""

    def row_for(self, total: int) -> Row | None:
        return next((row for row in self.rows if row.low <= total <= row.high), None)

    def links(self) -> dict[str, str]:
        """Return the names of the tables that its results name, by their ids."""
        return {id_of(name): name for row in self.rows for name in LINK.findall(row.text)}


def id_of(name: str) -> str:
    return namesakes.identity(name).replace(" ", "-")


def table_name(typed: str) -> str:
    """Return a name that a GM gave a table, fit to store and to write in a result, or refuse it."""
    name = names.clean(re.sub(r"[\[\]\0]", "", typed))
    if len(name) > LONGEST_NAME:
        raise Refusal(f"Give the table a name of 1 to {LONGEST_NAME} characters.")
    return name
