"""The items on a sheet, which are whatever people call them."""

import msgspec

from rules import names
from rules.refusal import Refusal
from rules.sheets import fields, paths
from rules.sheets.rulebook import SheetRules
from rules.sheets.sheet import Sheet


def named(sheet: Sheet, typed: str, *, carried: bool) -> str:
    """Return the item that `typed` means. For one that must be `carried`, a misspelling is forgiven.

    Otherwise only letter case is: a sword +1 is no sword -1.
    """
    item = " ".join(typed.split())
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
        raise Refusal(f"{sheet.name} has only {held} of {item}. Give a smaller count.")
    items = {name: n for name, n in (sheet.items | {item: held + count}).items() if n or name != item}
    return paths.build(type(sheet), paths.flatten(msgspec.structs.replace(sheet, items=items)))


def added(system: SheetRules, tables: msgspec.Struct, sheet: Sheet, typed: str, count: int) -> Sheet:
    """Return a checked copy of `sheet` with `count` more of an item, where the rules will look for it."""
    if path := system.counted_in(tables, sheet, typed):
        held = int(paths.flatten(sheet).get(path) or 0)
        if held + count < 0:
            raise Refusal(f"{sheet.name} has only {held} of {typed}. Give a smaller count.")
        return fields.assign(system, tables, sheet, path, f"={held + count}")
    return with_more(sheet, typed, count)
