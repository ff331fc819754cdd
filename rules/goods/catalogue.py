"""All that a game has to own, and finding one thing by its name."""

from typing import Any

from rules import names
from rules.sheets.rulebook import SheetRules
from rules.tables import Tables
from rules.tables.wares import Kind, Ware

__all__ = ["Kind", "Ware", "called", "find", "of"]


def of(system: SheetRules, tables: Tables[Any]) -> dict[str, Ware]:
    """Return every ware, by the name that a `Bundle` counts it under."""
    return tables.wares


def find(system: SheetRules, tables: Tables[Any], typed: str) -> Ware:
    """Return the ware that a person means, or refuse with the choices."""
    wares = of(system, tables)
    return called(tables, typed) or wares[names.pick(typed, {name: name for name in wares}, "item")]


def called(tables: Tables[Any], name: str) -> Ware | None:
    """Return the ware with just this name, in any letter case. Free text, such as "Rope +1", has none."""
    return tables.caseless_wares.get(name.casefold())
