"""The pack that a new character sets out with."""

from collections import Counter
from typing import Any

from rules import names
from rules.sheets.sheet import Sheet
from rules.tables import Tables
from rules.tables.rows import Pack


def give(tables: Tables[Any], sheet: Sheet, pack: Pack) -> None:
    """Add a pack's coins and gear to a new sheet."""
    sheet.coins += pack.coins
    sheet.items |= _contents(tables, pack)


def gist(tables: Tables[Any], pack: Pack) -> str:
    """Say what is in a pack: "20 coins, rope, torch × 3"."""
    gear = (name.lower() + (f" × {n}" if n > 1 else "") for name, n in _contents(tables, pack).items())
    return ", ".join([f"{pack.coins} coins", *gear])


def _contents(tables: Tables[Any], pack: Pack) -> Counter[str]:
    """Count a pack's gear by name. What the tables lack is a free-text item."""
    return Counter(tables.gear[key].name if key in tables.gear else names.spoken(key) for key in pack.gear)
