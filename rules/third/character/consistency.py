"""Keep a sheet in agreement with itself when it is edited."""

from rules.refusal import Refusal
from rules.third import stats
from rules.third.combat import equipment
from rules.third.sheet import HIGHEST_OVERRIDE, UNARMED, Sheet
from rules.third.tables import Tables


def reconcile(tables: Tables, sheet: Sheet, before: Sheet | None) -> None:
    """Put a weapon that is carried in hand, and move a stat block's figures with its Attributes."""
    if before is not None:
        _check_still_listed(tables, sheet, before)
        _change_hands(tables, sheet, before)
        follow_attributes(tables, sheet, before)
    if sheet.nature.beast and sheet.held == UNARMED:
        sheet.held = _owned(tables, sheet)[0]
    held = tables.weapons.get(sheet.held)
    # A file or an older sheet may name a weapon only as the one in hand. It is not to be lost.
    if held and not held.natural and sheet.held not in _owned(tables, sheet):
        sheet.weapons.append(sheet.held)


def follow_attributes(tables: Tables, sheet: Sheet, before: Sheet) -> None:
    """Move each override that was left alone by as much as the figure that it stands in for has moved."""
    was, now = stats.usual_figures(before, tables), stats.usual_figures(sheet, tables)
    for key, figure in sheet.overrides.items():
        if key in now and now[key] != was[key] and figure == before.overrides.get(key):
            lowest = 1 if key == "creature" else 0
            sheet.overrides[key] = min(max(lowest, figure + now[key] - was[key]), HIGHEST_OVERRIDE)


def _check_still_listed(tables: Tables, sheet: Sheet, before: Sheet) -> None:
    for key in sheet.weapons:
        if key in before.weapons and key not in tables.weapons:
            raise Refusal(
                f"weapons: {sheet.name} carries “{key}”, which is no longer in the tables. "
                f"Set weapons to -{key}, or import its row again."
            )


def _change_hands(tables: Tables, sheet: Sheet, before: Sheet) -> None:
    owned, had = _owned(tables, sheet), _owned(tables, before)
    if sheet.held != before.held:
        weapon = tables.weapons.get(sheet.held)
        if weapon and not weapon.natural and sheet.held not in owned:
            raise Refusal(
                f"held: {sheet.name} carries no {weapon.name.lower()}. Set weapons to +{sheet.held} first."
            )
        return
    lost = sheet.held not in tables.weapons or (sheet.held in had and sheet.held not in owned)
    had_nothing = had == [sheet.held] == [UNARMED]
    if lost or had_nothing:
        sheet.held = next((key for key in owned if key not in had), owned[0])


def _owned(tables: Tables, sheet: Sheet) -> list[str]:
    return [*equipment.own_weapons(sheet, tables), UNARMED]
