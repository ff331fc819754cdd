"""The items on a sheet, which are whatever people call them."""

import msgspec

from rules import names
from rules.refusal import Refusal
from rules.sheets import fields, paths
from rules.sheets.rulebook import SheetRules
from rules.sheets.sheet import Sheet


def named(sheet: Sheet, typed: str, *, carried: bool) -> str:
    """Return the item that `typed` means. For one that must be `carried`, part of its name will do.

    Otherwise only letter case is: a sword +1 is no sword -1.
    """
    item = typed if typed in sheet.items else names.clean(typed)
    if same := next((name for name in sheet.items if name.casefold() == item.casefold()), None):
        return same
    if not carried:
        return item
    if not sheet.items:
        raise Refusal(f"{sheet.name} has no items. Add one with /character item.")
    return names.pick(typed, {name: name for name in sheet.items}, f"item of {sheet.name}’s")


def with_more(sheet: Sheet, typed: str, count: int) -> Sheet:
    """Return a copy of `sheet` with `count` more of an item. One that runs out is struck off."""
    item = named(sheet, typed, carried=count < 0)
    held = sheet.items.get(item, 0)
    if held + count < 0:
        raise _too_few(sheet, item, held)
    items = {name: n for name, n in (sheet.items | {item: held + count}).items() if n or name != item}
    return paths.build(type(sheet), paths.flatten(msgspec.structs.replace(sheet, items=items)), sheet)


def meant(system: SheetRules, tables: msgspec.Struct, sheet: Sheet, typed: str, *, carried: bool) -> str:
    """Do as `named` does, but know also what the rules count in a field of its own, such as arrows."""
    fields.check_fit(system, tables, sheet)
    return (
        names.clean(typed)
        if system.counted_in(tables, sheet, typed)
        else named(sheet, typed, carried=carried)
    )


def path_of(system: SheetRules, tables: msgspec.Struct, sheet: Sheet, item: str) -> str:
    """Return the path of the field that counts an item."""
    return system.counted_in(tables, sheet, item) or f"items.{named(sheet, item, carried=False)}"


def added(system: SheetRules, tables: msgspec.Struct, sheet: Sheet, typed: str, count: int) -> Sheet:
    """Return a checked copy of `sheet` with `count` more of an item, where the rules will look for it."""
    item = meant(system, tables, sheet, typed, carried=count < 0)
    path, rows = path_of(system, tables, sheet, item), paths.flatten(sheet)
    if count < 0 and (listed := f"items.{named(sheet, item, carried=False)}") in rows:
        path = listed  # A sheet may list among its items what the rules count elsewhere.
    held = int(rows.get(path) or 0)
    if held + count < 0:
        raise _too_few(sheet, item, held)
    rows[path] = str(held + count)
    if held + count == 0 and path.startswith("items."):
        del rows[path]
    return fields.unflatten(system, tables, rows, sheet)


def _too_few(sheet: Sheet, item: str, held: int) -> Refusal:
    return Refusal(f"{sheet.name} has only {held} of {item}. Give a smaller count.")
