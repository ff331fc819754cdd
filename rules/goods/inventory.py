"""All that a sheet owns, wherever its game keeps each thing."""

from typing import Any

from msgspec.structs import replace

from rules.goods.bundle import Bundle
from rules.refusal import Refusal
from rules.sheets import items
from rules.sheets.rulebook import SheetRules
from rules.sheets.sheet import MOST, Sheet
from rules.tables import Tables


def carried(system: SheetRules, tables: Tables[Any], sheet: Sheet) -> Bundle:
    """Return all that a sheet owns."""
    return Bundle(sheet.coins, {name: count for name, count in sheet.items.items() if count})


def with_bundle(system: SheetRules, tables: Tables[Any], sheet: Sheet, bundle: Bundle) -> Sheet:
    """Return a checked copy of `sheet` with a bundle added, or refuse. Negative counts are taken away."""
    coins = sheet.coins + bundle.coins
    if coins < 0:
        raise Refusal(f"{sheet.name} has only {sheet.coins:,} coins, and that takes {-bundle.coins:,}.")
    if coins > MOST:
        raise Refusal(f"{sheet.name} can have at most {MOST:,} coins.")
    for name, count in bundle.goods.items():
        sheet = items.added(system, tables, sheet, name, count)
    return replace(sheet, coins=coins)
