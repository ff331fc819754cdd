"""Refuse a sheet or a campaign's tables that play could not use."""

from collections.abc import Iterator
from functools import partial

from rules import dice
from rules.dice.effort import effort
from rules.fight.conditions import SURPRISED
from rules.osr.character.checks import CHECKS
from rules.osr.conditions import DISARMED, ROUTED
from rules.osr.sheet import NORMAL_MAN, UNARMED, Sheet, Spell
from rules.osr.tables import OIL, TRAITS, Tables, Values, Weapon
from rules.refusal import Refusal
from rules.sheets.nature import Affliction, Breath
from rules.tables import TableFault, validation
from rules.tables.validation import LONGEST_ID, Faults, unknown

_MOST_EFFORT = 300_000  # About 30 ms: a sheet is checked on the event loop.
_MOST_DICE = 100
_REQUIRED = {
    "weapons": (UNARMED, OIL),
    "classes": (NORMAL_MAN,),
    "armour": ("none",),
    "conditions": (DISARMED, ROUTED, SURPRISED),
}


def carriable(tables: Tables) -> dict[str, str]:
    return {key: weapon.name for key, weapon in tables.weapons.items() if weapon.use != "part"}


def steeds(tables: Tables) -> dict[str, str]:
    return {key: row.sheet.name for key, row in tables.templates.items() if row.sheet.nature.bears_rider}


def check_sheet(tables: Tables, sheet: Sheet) -> None:
    validation.refuse_sheet(_sheet_faults(tables, sheet))


def check_tables(tables: Tables) -> None:
    validation.check_required(tables, _REQUIRED)
    validation.check_numbers(tables, Values)
    for table, key, found in _rows(tables):
        if len(key) > LONGEST_ID:
            raise TableFault(table, key, "id", f"keep it to {LONGEST_ID} characters.")
        validation.refuse_row(table, key, found)
    validation.check_gear(tables, tables.conditions, CHECKS)
    validation.check_templates(tables, partial(_sheet_faults, tables))


def _rows(tables: Tables) -> Iterator[tuple[str, str, Faults]]:
    for key, weapon in tables.weapons.items():
        yield "weapons", key, _weapon_faults(tables, weapon)
    for key, shield in tables.shields.items():
        yield "shields", key, unknown("bash", shield.bash, _melee(tables))
    for key, row in tables.ranges.items():
        if not row.least <= row.short <= row.medium <= row.long:
            yield "ranges", key, iter([("short", "the bands must grow from least to long.")])
    for key, spell in tables.spells.items():
        yield "spells", key, _spell_faults(tables, spell)
    for key in tables.classes:
        yield "classes", key, _class_faults(tables, key)


def _melee(tables: Tables) -> list[str]:
    return [key for key, row in tables.weapons.items() if not row.shoots]


def _sheet_faults(tables: Tables, sheet: Sheet) -> Faults:
    weapons = carriable(tables)
    yield from unknown("character_class", sheet.character_class, tables.classes)
    yield from unknown("armour", sheet.armour, tables.armour)
    yield from unknown("shield", filter(None, [sheet.shield]), tables.shields)
    yield from unknown("held", filter(None, [sheet.held]), weapons)
    for field in ("weapons", "loaded", "clubbed", "broken"):
        yield from unknown(field, getattr(sheet, field), weapons)
    for field in ("trained", "strange"):
        yield from unknown(field, getattr(sheet, field), tables.weapons)
    for key, shots in sheet.loaded.items():
        if key in weapons and shots > (
            capacity := tables.weapons[key].capacity * max(1, sheet.weapons.count(key))
        ):
            yield f"loaded.{key}", f"it holds at most {capacity}."
    yield from unknown("spells", sheet.spells, tables.spells | sheet.own_spells)
    yield from unknown("effects", sheet.effects, tables.conditions)
    for key, spell in sheet.own_spells.items():
        yield from ((f"own_spells.{key}.{field}", cause) for field, cause in _spell_faults(tables, spell))
    yield from _nature_faults(tables, sheet)


def _nature_faults(tables: Tables, sheet: Sheet) -> Faults:
    nature = sheet.nature
    if nature.beast and not sheet.weapons:
        yield "weapons", "a beast has no fists. Give it a natural weapon, such as bite or claws."
    carried = sheet.weapons if nature.beast else [*sheet.weapons, UNARMED]
    for field, keys in (("attacks", nature.attacks), ("on_hit", nature.on_hit)):
        for key in keys:
            if key in tables.weapons and key not in carried:
                yield f"nature.{field}", f"“{key}” is not among its weapons. List it in both, or in neither."
        yield from unknown(f"nature.{field}", keys, carried)
    rolled: dict[str, Affliction | Breath] = {f"on_hit.{key}": row for key, row in nature.on_hit.items()}
    for path, row in (rolled | {"breath": nature.breath}).items():
        yield from ((f"nature.{path}.{field}", cause) for field, cause in _bad_dice(row, "damage"))
    if sheet.steed:
        yield from unknown("steed", sheet.steed, steeds(tables))


def _weapon_faults(tables: Tables, weapon: Weapon) -> Faults:
    if not weapon.damage:
        yield "damage", "give dice such as d6."
    yield from _bad_dice(weapon, "damage", "vs_large", "vs_heavy", "charge", "set", "fan", "run_load")
    yield from unknown("range", [weapon.range] if weapon.range or weapon.shoots else [], tables.ranges)
    yield from unknown("club", filter(None, [weapon.club]), _melee(tables))
    yield from unknown("traits", weapon.traits, TRAITS)
    if "hurled" in weapon.traits and not weapon.range:
        yield "range", "a hurled weapon needs one."
    if weapon.fan and not (weapon.capacity and weapon.shoots):
        yield "fan", "only a gun with a capacity can be fanned."


def _spell_faults(tables: Tables, spell: Spell) -> Faults:
    yield from _bad_dice(spell, "damage", "healing")
    yield from unknown("condition", filter(None, [spell.condition]), tables.conditions)


def _class_faults(tables: Tables, key: str) -> Faults:
    kind, weapons = tables.classes[key], carriable(tables)
    for attacks_as in (kind.attacks_as, NORMAL_MAN):
        if (attacks_as, 0) not in tables.thac0s:
            yield "attacks_as", f"attack ranks needs a row for “{attacks_as}” at level 0."
    yield from unknown("familiar", kind.familiar, ["all", *tables.weapons])
    yield from unknown("weapons", kind.weapons, weapons)
    yield from unknown("armour", kind.armour, tables.armour)
    yield from unknown("shield", filter(None, [kind.shield]), tables.shields)
    yield from unknown("spell", filter(None, [kind.spell]), tables.spells)


def _bad_dice(row: Weapon | Spell | Affliction | Breath, *columns: str) -> Faults:
    for column in filter(partial(getattr, row), columns):
        notation = getattr(row, column)
        try:
            if dice.parse(notation).dice > _MOST_DICE:
                yield column, f"give at most {_MOST_DICE} dice."
            if "/" in notation and effort(dice.parse(notation)) > _MOST_EFFORT:
                yield column, "that is too intricate to divide. Use fewer or smaller dice."
            dice.evaluate(notation, lambda sides: 1)
            # The tactics weigh a weapon by its odds, and only the odds show that a divisor can be 0.
            if isinstance(row, Weapon) or "/" in notation:
                dice.odds(notation)
        except Refusal as refusal:
            yield column, str(refusal)
