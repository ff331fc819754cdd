"""Refuse a sheet or a homebrew table that play could not use."""

from collections.abc import Collection, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

import msgspec

from rules import names
from rules.refusal import Refusal
from rules.tables import TableFault
from rules.third import equipment, experience
from rules.third.actions import SPELLCRAFT
from rules.third.sheet import CLOTHING, KINDS, NO_ARMOUR, OVERRIDES, UNARMED, Sheet
from rules.third.tables import Numbers, Tables, names_of

_MOST_ABILITIES = 30
_LONGEST_ABILITY = 40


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
    for field, allowed in vocabulary(tables).items():
        value: str | Collection[str] = getattr(sheet, field)
        keys = [value] if isinstance(value, str) else value
        for key in keys:
            if key not in allowed and (key or field != "shield"):
                raise Refusal(f"{field}: there is no “{key[:40]}”. Choose {names.listed(allowed, 'or')}.")
        if len(set(keys)) < len(keys):
            raise Refusal(f"{field}: something is there twice. Name each once.")
    equipment.check_wearable(sheet, tables, sheet.armour, field="armour: ")
    for key in sheet.proficiencies:
        if missing := experience.missing_prerequisites(tables, key, sheet.proficiencies):
            name = tables.proficiencies[key].name
            raise Refusal(f"proficiencies: {name} needs {missing} as a prerequisite. Add that too.")
    if tables.weapons[sheet.held].natural and sheet.held not in sheet.abilities:
        raise Refusal(f"held: {sheet.name} has no ability “{sheet.held}”. Add it, or hold something else.")
    if sheet.overrides.get("creature") == 0:
        raise Refusal("overrides.creature: a creature with Creature 0 is always Dying. Give it at least 1.")
    _check_abilities(tables, sheet)


def _check_abilities(tables: Tables, sheet: Sheet) -> None:
    """An ability can have any name, since the glossary has no list of them."""
    seen: set[str] = set()
    for kind in KINDS:
        abilities: dict[str, int] = getattr(sheet, kind)
        if len(abilities) > _MOST_ABILITIES or not all(0 < len(key) <= _LONGEST_ABILITY for key in abilities):
            raise Refusal(
                f"{kind}: keep to {_MOST_ABILITIES} abilities, named in {_LONGEST_ABILITY} letters or less."
            )
        if twice := seen.intersection(abilities):
            raise Refusal(f"{kind}: “{min(twice)}” is already an ability of another kind. Keep one of them.")
        seen.update(abilities)
    if tables.n.supernatural_spirit * len(sheet.supernatural) > sheet.attributes.spirit:
        raise Refusal(
            "supernatural: each ability costs Spirit, and there is too little. Drop one, or raise Spirit."
        )


def check_tables(tables: Tables) -> None:
    _check_numbers(tables)
    _check_required(tables)
    for table, rows, column, allowed in (
        ("weapons", tables.weapons, "damage_type", tables.damage_types),
        ("weapons", tables.weapons, "proficiency", tables.proficiencies),
        ("spells", tables.spells, "damage_type", tables.damage_types),
        ("spells", tables.spells, "inflicts", ["", *tables.conditions]),
        ("proficiencies", tables.proficiencies, "requires", tables.proficiencies),
        ("armour-classes", tables.armour_classes, "proficiency", tables.proficiencies),
        ("armour-classes", tables.armour_classes, "concealed_by", CLOTHING),
    ):
        _check_references(table, rows, column, allowed)
    try:
        TopologicalSorter({key: row.requires for key, row in tables.proficiencies.items()}).prepare()
    except CycleError as error:
        raise TableFault(
            "proficiencies", error.args[1][0], "requires", "it is its own prerequisite."
        ) from None
    for table, templates in (("characters", tables.characters), ("foes", tables.foes)):
        for key, template in templates.items():
            try:
                check_sheet(tables, template.sheet)
            except Refusal as refusal:
                field, _, cause = str(refusal).partition(": ")
                raise TableFault(table, key, f"sheet.{field}", cause) from None
    for key, scenario in tables.scenarios.items():
        for seat in scenario.seats:
            _check_references("scenarios", {key: seat}, "like", tables.templates)


def _check_numbers(tables: Tables) -> None:
    for field in msgspec.structs.fields(Numbers):
        key = field.name.replace("_", "-")
        _check_present("numbers", tables.numbers, [key])
        try:
            msgspec.convert(tables.numbers[key].value, field.type)
        except msgspec.ValidationError as error:
            raise TableFault("numbers", key, "value", f"{error}.") from None


def _check_required(tables: Tables) -> None:
    _check_present("weapons", tables.weapons, [UNARMED])
    _check_present("armour", tables.armour, [NO_ARMOUR])
    _check_present("armour-classes", tables.armour_classes, [NO_ARMOUR])
    _check_present("proficiencies", tables.proficiencies, [equipment.SHIELD, SPELLCRAFT])
    _check_present("ranks", tables.ranks, ["boss"])


def _check_present(table: str, rows: Mapping[str, object], keys: Iterable[str]) -> None:
    for key in keys:
        if key not in rows:
            raise TableFault(table, key, "id", "the rules need this row. Put it back.")


def _check_references(table: str, rows: Mapping[str, object], column: str, allowed: Collection[str]) -> None:
    for key, row in rows.items():
        cell: str | tuple[str, ...] = getattr(row, column)
        for value in [cell] if isinstance(cell, str) else cell:
            if value not in allowed:
                choices = names.listed(filter(None, allowed), "or")
                raise TableFault(table, key, column, f"there is no “{value}”. Choose {choices}.")
