"""Changing what a sheet wields and wears, for other things that it owns."""

from copy import deepcopy
from typing import Any

from rules.goods import arms, pack
from rules.goods.catalogue import Ware
from rules.refusal import Refusal
from rules.sheets import fields, paths
from rules.sheets.rulebook import SheetRules
from rules.sheets.sheet import Sheet
from rules.tables import Tables

KINDS = ("weapon", *arms.WORN)


def with_ready(system: SheetRules, tables: Tables[Any], sheet: Sheet, ware: Ware) -> Sheet:
    """Return a checked copy with an owned ware in hand or on, or refuse. What comes off goes in the pack."""
    field, after = "held" if ware.kind == "weapon" else ware.kind, deepcopy(sheet)
    if (old := getattr(sheet, field)) == ware.key:
        raise Refusal(f"{sheet.name} is already using the {ware.name.lower()}.")
    if not arms.count(sheet, ware):
        pack.take_out(after, ware.name, 1)
        if ware.kind == "weapon" and not arms.take_up(system, tables, after, ware):
            raise Refusal(f"{sheet.name} has too many weapons at hand. Sell one, or give it away.")
    for other in tables.wares.values():
        if (other.kind, other.key) == (field, old):
            pack.put_in(after, other.name, 1)
    setattr(after, field, ware.key)
    return fields.unflatten(system, tables, paths.flatten(after), sheet)
