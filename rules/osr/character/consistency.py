"""Keep a sheet that was changed from outside in agreement with itself."""

from rules.osr.combat import equipment
from rules.osr.sheet import UNARMED, Sheet
from rules.osr.tables import Tables, Weapon
from rules.sheets.paths import FieldFault
from rules.sheets.sheet import MOST


def reconcile(tables: Tables, sheet: Sheet, before: Sheet | None) -> None:
    """Mend what follows from the weapons, in place, or refuse a weapon in hand that is not carried."""
    _take_up_weapon(tables, sheet, before)
    _stack_ammunition(tables, sheet)
    if before:
        _forget_lost_weapons(tables, sheet, before)
        for key in sheet.weapons:
            if key not in before.weapons and key in tables.weapons:
                supply(tables, sheet, tables.weapons[key])


def counted_in(tables: Tables, sheet: Sheet, item: str) -> str | None:
    """Return the path of the stack that `item` belongs to, if it is ammunition."""
    for weapon in tables.weapons.values():
        if equipment.is_ammunition(item, weapon):
            stacks = equipment.stocks(sheet, weapon)
            return f"items.{max(stacks, key=sheet.items.__getitem__, default=weapon.ammunition)}"
    return None


def supply(tables: Tables, sheet: Sheet, weapon: Weapon) -> None:
    """Give a new weapon its first ammunition. A stack that is there, even an empty one, stays as it is."""
    if weapon.ammunition and not equipment.stocks(sheet, weapon):
        value = tables.value
        count = value.starting_flasks if weapon.use == "oil" else value.starting_ammunition
        sheet.items[weapon.ammunition] = count


def _take_up_weapon(tables: Tables, sheet: Sheet, before: Sheet | None) -> None:
    if sheet.held in ("", UNARMED, *sheet.weapons):
        return
    was_in_hand = before is not None and sheet.held == before.held
    if not was_in_hand and sheet.held not in tables.weapons:
        return  # `check_sheet` offers the near misses.
    if before and not was_in_hand:
        name = tables.weapons[sheet.held].name.lower()
        raise FieldFault("held", f"{sheet.name} carries no {name}. Add it to “weapons” first.")
    sheet.held = next(iter(sheet.weapons), "")


def _stack_ammunition(tables: Tables, sheet: Sheet) -> None:
    for weapon in {row.ammunition: row for row in tables.weapons.values()}.values():
        stacks = equipment.stocks(sheet, weapon)
        if stacks and stacks != [weapon.ammunition]:
            sheet.items[weapon.ammunition] = min(MOST, sum(sheet.items.pop(stack) for stack in stacks))


def _forget_lost_weapons(tables: Tables, sheet: Sheet, before: Sheet) -> None:
    """Drop the state of guns that are no longer carried, and skill with weapons that no longer exist."""
    for key in before.weapons:
        if key not in sheet.weapons:
            sheet.loaded.pop(key, None)
            sheet.clubbed.pop(key, None)
            sheet.broken = [other for other in sheet.broken if other != key]
        elif key in sheet.loaded and key in tables.weapons and sheet.loaded[key] == before.loaded.get(key):
            sheet.loaded[key] = equipment.loaded(tables, sheet, key)
    gone = {key for key in (*before.trained, *before.strange) if key not in tables.weapons}
    sheet.trained = [key for key in sheet.trained if key not in gone]
    sheet.strange = [key for key in sheet.strange if key not in gone]
