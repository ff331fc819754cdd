"""Refuse a sheet or a homebrew table that play could not use."""

from collections.abc import Collection
from functools import partial
from graphlib import CycleError, TopologicalSorter

from rules.tables import TableFault, validation
from rules.tables.validation import LONGEST_ID, Faults, unknown
from rules.third.character import experience
from rules.third.character.challenges import subjects
from rules.third.combat import equipment
from rules.third.combat.action_ratings import SPELLCRAFT
from rules.third.sheet import CLOTHING, KINDS, MOST_ABILITIES, NO_ARMOUR, OVERRIDES, UNARMED, Sheet
from rules.third.tables import Tables, Values, names_of

_REQUIRED = {
    "weapons": (UNARMED,),
    "armour": (NO_ARMOUR,),
    "armour_classes": (NO_ARMOUR,),
    "proficiencies": (equipment.SHIELD, SPELLCRAFT),
    "ranks": ("boss",),
}


def vocabulary(tables: Tables) -> dict[str, dict[str, str]]:
    """Return, for each field of a sheet that names things, what it can name."""
    damage_types = names_of(tables.damage_types)
    return {
        "rank": names_of(tables.ranks),
        "proficiencies": names_of(tables.proficiencies),
        "weapons": {key: row.name for key, row in tables.weapons.items() if not row.natural},
        "held": names_of(tables.weapons),
        "armour": names_of(tables.armour),
        "shield": names_of(tables.shields),
        "clothing": {key: key.capitalize() for key in CLOTHING},
        "spells": names_of(tables.spells),
        "resistances": damage_types,
        "immunities": damage_types,
        "vulnerabilities": damage_types,
        "overrides": {key: key.capitalize() for key in OVERRIDES},
    }


def check_sheet(tables: Tables, sheet: Sheet) -> None:
    validation.refuse_sheet(_sheet_faults(tables, sheet))


def check_tables(tables: Tables) -> None:
    validation.check_required(tables, _REQUIRED)
    validation.check_numbers(tables, Values)
    for table, column, known in (
        ("weapons", "damage_type", tables.damage_types),
        ("weapons", "proficiency", tables.proficiencies),
        ("spells", "damage_type", tables.damage_types),
        ("spells", "inflicts", ["", *tables.conditions]),
        ("proficiencies", "requires", tables.proficiencies),
        ("armour_classes", "proficiency", tables.proficiencies),
        ("armour_classes", "concealed_by", CLOTHING),
    ):
        for key, row in getattr(tables, table).items():
            validation.refuse_row(table, key, unknown(column, getattr(row, column), known))
    try:
        TopologicalSorter({key: row.requires for key, row in tables.proficiencies.items()}).prepare()
    except CycleError as error:
        key = error.args[1][0]
        raise TableFault("proficiencies", key, "requires", "it is its own prerequisite.") from None
    validation.check_gear(tables, tables.conditions, subjects(tables))
    validation.check_templates(tables, partial(_sheet_faults, tables))


def _sheet_faults(tables: Tables, sheet: Sheet) -> Faults:
    for field, known in vocabulary(tables).items():
        named: str | Collection[str] = getattr(sheet, field)
        if named or field != "shield":
            yield from unknown(field, named, known)
        if isinstance(named, list) and len(set(named)) < len(named):
            yield field, "something is there twice. Name each once."
    if not (
        sheet.armour in tables.armour
        and sheet.held in tables.weapons
        and set(sheet.proficiencies) <= set(tables.proficiencies)
    ):
        return
    if reason := equipment.why_unusable(sheet, tables, sheet.armour):
        yield "armour", reason
    for key in sheet.proficiencies:
        if missing := experience.missing_prerequisites(tables, key, sheet.proficiencies):
            name = tables.proficiencies[key].name
            yield "proficiencies", f"{name} needs {missing} as a prerequisite. Add that too."
    if tables.weapons[sheet.held].natural and sheet.held not in sheet.abilities:
        yield "held", f"{sheet.name} has no ability “{sheet.held}”. Add it, or hold something else."
    if sheet.overrides.get("creature") == 0:
        yield "overrides.creature", "a creature with Creature 0 is always Dying. Give it at least 1."
    yield from _ability_faults(tables, sheet)
    arms = equipment.weapons(sheet, tables)
    melee = [key for key in arms if tables.weapons[key].attack == "strike"]
    yield from validation.nature_faults(tables, sheet, melee, arms)


def _ability_faults(tables: Tables, sheet: Sheet) -> Faults:
    """An ability can have any name, since the glossary has no list of them."""
    seen: set[str] = set()
    for kind in KINDS:
        abilities: dict[str, int] = getattr(sheet, kind)
        if len(abilities) > MOST_ABILITIES or not all(0 < len(key) <= LONGEST_ID for key in abilities):
            yield kind, f"keep to {MOST_ABILITIES} abilities, named in {LONGEST_ID} letters or less."
        if twice := seen.intersection(abilities):
            yield kind, f"“{min(twice)}” is already an ability of another kind. Keep one of them."
        seen.update(abilities)
    if tables.value.supernatural_spirit * len(sheet.supernatural) > sheet.attributes.spirit:
        yield "supernatural", "each ability costs Spirit, and there is too little. Drop one, or raise Spirit."
