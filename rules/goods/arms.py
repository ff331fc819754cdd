"""What a sheet has ready for a fight: the weapons at hand, the armour on its back, and its shield."""

from copy import copy
from typing import Any, Protocol, cast

from msgspec.structs import replace

from rules.goods.catalogue import Ware
from rules.sheets import fields
from rules.sheets.rulebook import SheetRules
from rules.sheets.sheet import Sheet
from rules.tables import Tables

MOST_AT_HAND = 20
WORN = ("armour", "shield")
"""The kinds of ware that go in the sheet's field of the same name, one at a time."""


class _Armed(Protocol):
    """The sheet of any game that has weapons among its wares."""

    weapons: list[str]


def count(sheet: Sheet, ware: Ware) -> int:
    """Return how many of a ware are at hand or worn."""
    if ware.kind == "weapon":
        return _weapons(sheet).count(ware.key)
    return int(ware.kind in WORN and getattr(sheet, ware.kind) == ware.key)


def take_up(system: SheetRules, tables: Tables[Any], sheet: Sheet, ware: Ware) -> bool:
    """Put one of a ware at hand or on, in place, if there is room and the game allows it. Say if it did."""
    value: str | list[str]
    if sheet.nature.beast:
        return False
    if ware.kind == "weapon" and len(_weapons(sheet)) < MOST_AT_HAND:
        field, value = "weapons", [*_weapons(sheet), ware.key]
    elif ware.kind in WORN and getattr(sheet, ware.kind) == _nothing(sheet, ware):
        field, value = ware.kind, ware.key
    else:
        return False
    trial = copy(sheet)
    setattr(trial, field, value)
    if allowed := fields.fits(system, tables, trial):
        setattr(sheet, field, value)
    return allowed


def lay_down(sheet: Sheet, ware: Ware) -> None:
    """Take away, in place, one of a ware that is at hand or worn."""
    if ware.kind == "weapon":
        _drop(sheet, ware.key)
    else:
        setattr(sheet, ware.kind, _nothing(sheet, ware))


def set_throwing(sheet: Sheet, ware: Ware, *, has_any: bool) -> None:
    """List the weapon that some ammunition is thrown as, in place, for as long as there is any to throw."""
    weapons = _weapons(sheet)
    if ware.thrown_as in weapons:
        if not has_any:
            _drop(sheet, ware.thrown_as)
    elif has_any and len(weapons) < MOST_AT_HAND and not sheet.nature.beast:
        weapons.append(ware.thrown_as)


def _drop(sheet: Sheet, key: str) -> None:
    weapons, nature = _weapons(sheet), sheet.nature
    del weapons[max(place for place, other in enumerate(weapons) if other == key)]
    if key not in weapons:
        attacks = tuple(other for other in nature.attacks if other != key)
        on_hit = {other: effect for other, effect in nature.on_hit.items() if other != key}
        sheet.nature = replace(nature, attacks=attacks, on_hit=on_hit)


def _weapons(sheet: Sheet) -> list[str]:
    return cast(_Armed, sheet).weapons


def _nothing(sheet: Sheet, ware: Ware) -> str:
    """Return what a game writes where nothing of this kind is worn."""
    blank: str = getattr(type(sheet)(name=""), ware.kind)
    return blank
