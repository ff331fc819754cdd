"""A random table, and how large one may be."""

from msgspec import Struct

MOST_TABLES = 500
MOST_ROWS = 2000
LONGEST_NAME = 60
LONGEST_TEXT = 1500


class Row(Struct, frozen=True, array_like=True):
    """What a roll of `low` to `high` gives."""

    low: int
    high: int
    text: str


class RandomTable(Struct, frozen=True, omit_defaults=True):
    """`dice` is in dice notation. Where two rows hold the same roll, the first is taken."""

    name: str
    dice: str
    rows: tuple[Row, ...]
    about: str = ""
