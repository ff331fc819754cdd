"""What is of use among a sheet's items."""

from collections.abc import Iterable
from typing import Any

from rules.goods import catalogue
from rules.goods.catalogue import Ware
from rules.sheets.sheet import Sheet
from rules.tables import Tables


def wares_in(tables: Tables[Any], sheet: Sheet) -> dict[str, Ware]:
    """Return the items that the rules know, by the sheet's names for them, the cheapest first."""
    found = [
        (item, ware) for item, n in sheet.items.items() if n and (ware := catalogue.called(tables, item))
    ]
    return dict(sorted(found, key=lambda pair: pair[1].price))


def dressing(tables: Tables[Any], sheet: Sheet) -> str | None:
    """Return the item that helps most with first aid. Of two as good, that is one which lasts."""
    kits = {item: ware for item, ware in wares_in(tables, sheet).items() if ware.first_aid}
    return max(kits, key=lambda item: (kits[item].bonus, not kits[item].used_up), default=None)


def potion_for(tables: Tables[Any], sheet: Sheet, conditions: Iterable[str] = ()) -> str | None:
    """Return the cheapest item that heals or, if `conditions` are given, that cures one of them."""
    wanted = set(conditions)
    return next(
        (
            item
            for item, ware in wares_in(tables, sheet).items()
            if (wanted.intersection(ware.cures) if wanted else ware.healing)
        ),
        None,
    )
