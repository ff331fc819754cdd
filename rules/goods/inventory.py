"""All that a sheet owns, wherever its game keeps each thing."""

from collections import Counter
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from rules.goods import arms, catalogue, pack
from rules.goods.bundle import Bundle
from rules.refusal import Refusal
from rules.sheets import fields
from rules.sheets.rulebook import SheetRules
from rules.sheets.sheet import MOST, Sheet, without_earnings
from rules.tables import Tables
from rules.tables.memo import Memo

_GOODS: Memo[dict[str, int]] = Memo(256)


def carried(system: SheetRules, tables: Tables[Any], sheet: Sheet) -> Bundle:
    """Return all that a sheet owns: its coins, arms, ammunition and pack. Claws and hide are not goods."""
    goods = _GOODS.of(tables, without_earnings(sheet), lambda: _goods(system, tables, sheet))
    return Bundle(sheet.coins, dict(goods))


def _goods(system: SheetRules, tables: Tables[Any], sheet: Sheet) -> dict[str, int]:
    sheet = _tidied(system, tables, sheet)
    goods = Counter({name: arms.count(sheet, ware) for name, ware in tables.wares.items()})
    for name, ware in tables.wares.items():
        if ware.kind == "ammunition" and (quiver := _quiver(system, tables, sheet, name)):
            counts, key = quiver
            goods[name] += counts.pop(key, 0)
    spellings: dict[str, str] = {}
    for item, count in sheet.items.items():
        known = catalogue.called(tables, item)
        goods[known.name if known else spellings.setdefault(item.casefold(), item)] += count
    return dict(+goods)


def with_bundle(system: SheetRules, tables: Tables[Any], sheet: Sheet, bundle: Bundle) -> Sheet:
    """Return a checked copy of `sheet` with a bundle added, or refuse. Negative counts are taken away.

    New arms are put at hand or on where there is room, and otherwise in the pack. Spares are the first to go.
    """
    coins = sheet.coins + bundle.coins
    if coins < 0:
        raise Refusal(f"{sheet.name} has only {sheet.coins:,} coins, and that takes {-bundle.coins:,}.")
    if coins > MOST:
        raise Refusal(f"{sheet.name} can have at most {MOST:,} coins.")
    if not bundle.goods:
        return replace(sheet, coins=coins)
    fields.check_fit(system, tables, sheet)
    before = _tidied(system, tables, sheet)
    after = replace(deepcopy(before), coins=coins)
    owned = Counter({name.casefold(): n for name, n in carried(system, tables, sheet).goods.items()})
    # What leaves goes first, so that new armour can take the place of the old.
    for name, count in sorted(bundle.goods.items(), key=lambda good: good[1] > 0):
        _check_count(sheet, name, owned[name.casefold()], count)
        owned[name.casefold()] += count
        _change(system, tables, after, name, count)
    return fields.revised(system, tables, after, before)


def _check_count(sheet: Sheet, name: str, owned: int, change: int) -> None:
    if owned + change > MOST:
        raise Refusal(f"{sheet.name} can have at most {MOST:,} of {name}.")
    if owned + change < 0:
        lack = f"only {owned:,} of {name}. Give a smaller count" if owned else f"no {name}"
        raise Refusal(f"{sheet.name} has {lack}.")


def _change(system: SheetRules, tables: Tables[Any], sheet: Sheet, name: str, count: int) -> None:
    """Add or take away one kind of thing, in place."""
    ware = catalogue.called(tables, name)
    if quiver := _quiver(system, tables, sheet, name):
        counts, key = quiver
        counts[key] = counts.get(key, 0) + count
        if ware and ware.thrown_as:
            arms.set_throwing(sheet, ware, has_any=counts[key] > 0)
    elif count < 0:
        lacking = pack.take_out(sheet, name, -count)
        while ware and lacking:
            arms.lay_down(sheet, ware)
            lacking -= 1
    else:
        while ware and count and arms.take_up(system, tables, sheet, ware):
            count -= 1
        pack.put_in(sheet, ware.name if ware else name, count)
        if ware and ware.shoots and (quiver := _quiver(system, tables, sheet, ware.shoots)):
            # A bow that is written onto a sheet comes with arrows, unless it has a quiver, however empty.
            counts, key = quiver
            counts.setdefault(key, 0)


def _quiver(
    system: SheetRules, tables: Tables[Any], sheet: Sheet, name: str
) -> tuple[dict[str, int], str] | None:
    """Return the mapping of the sheet that counts some ammunition, and its key there."""
    field, _, key = (system.counted_in(tables, sheet, name) or "").partition(".")
    return (getattr(sheet, field), key) if field else None


def _tidied(system: SheetRules, tables: Tables[Any], sheet: Sheet) -> Sheet:
    """Return a copy with each thing where the rules look for it, which an older sheet's may not be."""
    tidy = deepcopy(sheet)
    system.reconcile(tables, tidy, None)
    return tidy
