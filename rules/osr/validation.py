"""Refuse a sheet or a campaign's tables that play could not use."""

from collections.abc import Collection, Iterable, Iterator

import msgspec

from rules import names
from rules.osr.damage import PLAIN_DICE
from rules.osr.sheet import NORMAL_MAN, UNARMED, Sheet, Spell
from rules.osr.tables import OIL, TRAITS, Tables, Values, Weapon
from rules.refusal import Refusal
from rules.tables import TableFault

Faults = Iterator[tuple[str, str]]
"""Fields or columns, each with what is wrong in it."""

_LONGEST_ID = 40
_NEEDED = {
    "weapons": (UNARMED, OIL),
    "classes": (NORMAL_MAN,),
    "armour": ("none",),
    "conditions": ("disarmed", "routed", "surprised"),
}


def carriable(tables: Tables) -> dict[str, str]:
    return {key: weapon.name for key, weapon in tables.weapons.items() if weapon.use != "part"}


def check_sheet(tables: Tables, sheet: Sheet) -> None:
    for field, cause in _sheet_faults(tables, sheet):
        raise Refusal(f"{field}: {cause}")


def check_tables(tables: Tables) -> None:
    for table, keys in _NEEDED.items():
        for key in set(keys).difference(getattr(tables, table)):
            raise TableFault(table, key, "id", "the rules need this row. Put it back.")
    for number in msgspec.structs.fields(Values):
        key = number.name.replace("_", "-")
        try:
            msgspec.convert(tables.numbers[key].value if key in tables.numbers else None, number.type)
        except msgspec.ValidationError as error:
            raise TableFault("numbers", key, "value", f"{error}.") from None
    for table, key, faults in _rows(tables):
        if len(key) > _LONGEST_ID:
            raise TableFault(table, key, "id", f"keep it to {_LONGEST_ID} characters.")
        for column, cause in faults:
            raise TableFault(table, key, column, cause)


def _rows(tables: Tables) -> Iterator[tuple[str, str, Faults]]:
    for key, weapon in tables.weapons.items():
        yield "weapons", key, _weapon_faults(tables, weapon)
    for key, shield in tables.shields.items():
        yield (
            "shields",
            key,
            _unknown("bash", [shield.bash], [k for k, w in tables.weapons.items() if not w.shoots]),
        )
    for key, row in tables.ranges.items():
        if not row.least <= row.short <= row.medium <= row.long:
            yield "ranges", key, iter([("short", "the bands must grow from least to long.")])
    for key, spell in tables.spells.items():
        yield "spells", key, _spell_faults(tables, spell)
    for key in tables.classes:
        yield "classes", key, _class_faults(tables, key)
    for table, templates in (("characters", tables.characters), ("foes", tables.foes)):
        for key, template in templates.items():
            yield table, key, _sheet_faults(tables, template.sheet)
    for key, scenario in tables.scenarios.items():
        yield "scenarios", key, _unknown("seats", (seat.like for seat in scenario.seats), tables.templates)


def _sheet_faults(tables: Tables, sheet: Sheet) -> Faults:
    weapons = carriable(tables)
    yield from _unknown("character_class", [sheet.character_class], tables.classes)
    yield from _unknown("armour", [sheet.armour], tables.armour)
    yield from _unknown("shield", filter(None, [sheet.shield]), tables.shields)
    yield from _unknown("held", filter(None, [sheet.held]), weapons)
    for field in ("weapons", "trained", "strange", "loaded", "clubbed", "broken"):
        yield from _unknown(field, getattr(sheet, field), weapons)
    for key, shots in sheet.loaded.items():
        if shots > (capacity := tables.weapons[key].capacity):
            yield f"loaded.{key}", f"it holds at most {capacity}."
    yield from _unknown("spells", sheet.spells, tables.spells | sheet.own_spells)
    for key, spell in sheet.own_spells.items():
        yield from ((f"own_spells.{key}.{field}", cause) for field, cause in _spell_faults(tables, spell))


def _weapon_faults(tables: Tables, weapon: Weapon) -> Faults:
    if not weapon.damage:
        yield "damage", "give dice such as d6."
    yield from _bad_dice(weapon, "damage", "vs_large", "vs_heavy", "charge", "set", "fan", "run_load")
    yield from _unknown("range", [weapon.range] if weapon.range or weapon.shoots else [], tables.ranges)
    melee = [key for key, row in tables.weapons.items() if not row.shoots]
    yield from _unknown("club", filter(None, [weapon.club]), melee)
    yield from _unknown("traits", weapon.traits, TRAITS)
    if "hurled" in weapon.traits and not weapon.range:
        yield "range", "a hurled weapon needs one."
    if weapon.fan and not (weapon.capacity and weapon.shoots):
        yield "fan", "only a gun with a capacity can be fanned."


def _spell_faults(tables: Tables, spell: Spell) -> Faults:
    yield from _bad_dice(spell, "damage", "healing")
    yield from _unknown("condition", filter(None, [spell.condition]), tables.conditions)


def _class_faults(tables: Tables, key: str) -> Faults:
    kind, weapons = tables.classes[key], carriable(tables)
    for attacks_as in (kind.attacks_as, NORMAL_MAN):
        if (attacks_as, 0) not in tables.thac0s:
            yield "attacks_as", f"attack ranks needs a row for “{attacks_as}” at level 0."
    yield from _unknown("familiar", kind.familiar, ["all", *weapons])
    yield from _unknown("weapons", kind.weapons, weapons)
    yield from _unknown("armour", [kind.armour], tables.armour)
    yield from _unknown("shield", filter(None, [kind.shield]), tables.shields)
    yield from _unknown("spell", filter(None, [kind.spell]), tables.spells)


def _bad_dice(row: Weapon | Spell, *columns: str) -> Faults:
    for column in columns:
        if (dice := getattr(row, column)) and not PLAIN_DICE.fullmatch(dice):
            yield column, "give one kind of die and perhaps a bonus, such as 2d6+1."


def _unknown(field: str, keys: Iterable[str], known: Collection[str]) -> Faults:
    for key in keys:
        if key not in known:
            likely = names.search(key, {option: option for option in known}) or known
            yield field, f"there is no “{key[:_LONGEST_ID]}”. Choose {names.listed(likely, 'or')}."
