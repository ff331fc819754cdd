"""The pack: a sheet's `items`, which are all that it neither wields nor wears."""

from collections.abc import Mapping
from typing import Any

from rules.goods import catalogue
from rules.sheets import items
from rules.sheets.sheet import Sheet
from rules.tables import Tables


def weight_of(tables: Tables[Any], goods: Mapping[str, int]) -> float:
    """Return the pounds that some goods weigh. A free-text item weighs nothing."""
    return sum(ware.weight * n for name, n in goods.items() if (ware := catalogue.called(tables, name)))


def help_with(tables: Tables[Any], sheet: Sheet, check: str) -> dict[str, int]:
    """Return the best gear in the pack for a check, as a named modifier. Two things do not add up."""
    owned = (catalogue.called(tables, name) for name, count in sheet.items.items() if count)
    best = max((ware for ware in owned if ware and check in ware.helps), key=lambda w: w.bonus, default=None)
    return {f"with {best.name.lower()}": best.bonus} if best else {}


def put_in(sheet: Sheet, name: str, count: int) -> None:
    """Add goods to the pack, in place, under any spelling that it has for them already."""
    if count:
        item = items.named(sheet, name, carried=False)
        sheet.items[item] = sheet.items.get(item, 0) + count


def take_out(sheet: Sheet, name: str, wanted: int) -> int:
    """Take up to `wanted` from the pack, in place, and return how many were lacking."""
    for item in [item for item in sheet.items if item.casefold() == name.casefold()]:
        taken = min(wanted, sheet.items[item])
        wanted -= taken
        sheet.items[item] -= taken
        if not sheet.items[item]:
            del sheet.items[item]
    return wanted
