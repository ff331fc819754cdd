"""Keep a sheet in agreement with itself: the weapon in hand, the quiver and the printed figures."""

from msgspec.structs import asdict, replace

from rules import names
from rules.fight.intents import Cast
from rules.mml import stats
from rules.mml.body import capacity
from rules.mml.magic import spells
from rules.mml.sheet import Sheet
from rules.mml.state import Fighter
from rules.mml.tables import Tables
from rules.sheets.paths import FieldFault
from rules.sheets.sheet import MOST


def reconcile(tables: Tables, sheet: Sheet, before: Sheet | None) -> None:
    """Make all that follows from a change to a sheet follow it, or refuse the change."""
    if sheet.shield not in tables.shields and names.fold(sheet.shield) in ("none", "no"):
        sheet.shield = ""
    sheet.makers = {
        names.slug(item) if names.slug(item) in tables.ammunition else item: race
        for item, race in sheet.makers.items()
    }
    if before and sheet.body != before.body:
        _check_wounds_fit(tables, sheet)
    _hold_what_is_carried(tables, sheet, before)
    _gather_ammunition(tables, sheet)
    if before:
        _supply_new_missiles(tables, sheet, before)
        while outdated := _outdated_figure(tables, sheet, before):
            del sheet.overrides[outdated]


def ammunition_called(tables: Tables, sheet: Sheet, item: str) -> str | None:
    """Return the ammunition that an item is. One knife or hammer is that only to someone who throws them."""
    wanted = names.fold(item)
    for key, (many, one) in tables.ammunition_words.items():
        if wanted in many or (wanted == one and _uses(tables, sheet, key)):
            return key
    return None


def make_ready(tables: Tables, fighter: Fighter) -> None:
    """Fill a newcomer's quiver from its pack, and arm it with its usual weapon or the next it can wield."""
    sheet = fighter.sheet
    _gather_ammunition(tables, sheet)
    if sheet.held not in fighter.stats.weapons:
        sheet.held = next(iter(fighter.stats.weapons))
    if (usual := sheet.usual_weapon or sheet.held) in fighter.stats.weapons:
        choices = (usual, *fighter.stats.weapons)
        sheet.held = next(key for key in choices if capacity.can_wield(fighter, key, tables))
        sheet.usual_weapon = "" if sheet.held == usual else usual


def _uses(tables: Tables, sheet: Sheet, ammunition: str) -> bool:
    return any(row.ammunition == ammunition for key, row in tables.missiles.items() if key in sheet.weapons)


def _check_wounds_fit(tables: Tables, sheet: Sheet) -> None:
    plan = tables.plan_of(sheet)
    if plan.key == sheet.body and (stray := [part for part in sheet.wounds if part not in plan.parts]):
        parts = names.listed(map(names.spoken, stray))
        cause = f"{sheet.name} is wounded in the {parts}, which a {plan.row.name.lower()} body lacks."
        raise FieldFault("body", f"{cause} Heal that first.")


def _hold_what_is_carried(tables: Tables, sheet: Sheet, before: Sheet | None) -> None:
    ways = stats.grips(sheet, tables)
    chosen = before is not None and sheet.held != before.held
    if (before and chosen and sheet.usual_weapon == before.usual_weapon) or sheet.usual_weapon not in ways:
        sheet.usual_weapon = ""
    if sheet.held in ways:
        if before and not (chosen or before.weapons):
            sheet.held = ways[0]
    elif not chosen and (before or sheet.held in tables.arms):
        sheet.held = ways[0]
    elif sheet.held in tables.arms:
        weapon, choices = tables.arms[sheet.held].name.lower(), names.listed(ways, "or")
        raise FieldFault("held", f"{sheet.name} carries no {weapon}. Add it to weapons, or choose {choices}.")


def _gather_ammunition(tables: Tables, sheet: Sheet) -> None:
    for item in list(sheet.items):
        if key := ammunition_called(tables, sheet, item):
            sheet.ammunition[key] = min(MOST, sheet.ammunition.get(key, 0) + sheet.items.pop(item))


def _supply_new_missiles(tables: Tables, sheet: Sheet, before: Sheet) -> None:
    """A first bow comes with arrows, as it does for a new character."""
    for key, missile in tables.missiles.items():
        if key in sheet.weapons and key not in before.weapons:
            sheet.ammunition.setdefault(missile.ammunition, tables.ammunition[missile.ammunition].bundle)


def _outdated_figure(tables: Tables, sheet: Sheet, before: Sheet) -> str | None:
    """Return a ready-made sheet's override whose formula now gives another result. A person's own stay."""
    printed = {pair for row in tables.templates.values() for pair in row.sheet.overrides.items()}
    for name, figure in sheet.overrides.items():
        inherited = (name, figure) in printed and before.overrides.get(name) == figure
        if inherited and _by_formula(tables, sheet, name) != _by_formula(tables, before, name):
            return name
    return None


def _by_formula(tables: Tables, sheet: Sheet, name: str) -> object:
    """Return what a figure would be without its override."""
    plain = replace(sheet, overrides={key: n for key, n in sheet.overrides.items() if key != name})
    if name == "carried":
        plain.items = {}  # The override stands for the arms alone, and the pack is added to it.
    derived, (owner, _, column) = stats.derive(plain, tables), name.rpartition("-")
    if column == "ep" and owner in tables.spells:
        return spells.cost_of(plain, tables, Cast(spell=owner))
    if owner in derived.weapons:
        return derived.weapons[owner]._asdict().get(column)
    return (derived.paces | derived.hit_points).get(name, asdict(derived).get(name.replace("-", "_")))
