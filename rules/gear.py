"""The items on a sheet, which are whatever people call them."""

import msgspec

from rules import names, paths
from rules.refusal import Refusal
from rules.state import MOST, Sheet


def carried(sheet: Sheet, typed: str) -> str:
    """Return the item that `typed` means, or refuse."""
    if not sheet.items:
        raise Refusal(f"{sheet.name} has no items. Add one with /character item.")
    return names.pick(typed, {item: item for item in sheet.items}, f"item of {sheet.name}’s")


def with_more(sheet: Sheet, typed: str, count: int) -> Sheet:
    """Return `sheet` with `count` more of an item. Taking away forgives a misspelling; adding does not."""
    item = carried(sheet, typed) if count < 0 else _as_written(sheet, typed)
    held = sheet.items.get(item, 0)
    if held + count < 0:
        raise Refusal(f"{sheet.name} has only {held} of {item}. Give a smaller count.")
    if held + count > MOST:
        raise Refusal(f"A sheet holds at most {MOST:,} of one item. Give a smaller count.")
    items = {name: n for name, n in (sheet.items | {item: held + count}).items() if n or name != item}
    changed = msgspec.structs.replace(sheet, items=items)
    return paths.build(type(sheet), paths.flatten(changed))


def _as_written(sheet: Sheet, typed: str) -> str:
    """Return the spelling that the sheet already has. Signs count: a sword +1 is no sword -1."""
    item = " ".join(typed.split())
    return next((name for name in sheet.items if name.casefold() == item.casefold()), item)
