"""Refuse a sheet or a table that play could not use."""

from collections.abc import Collection, Iterable, Iterator
from itertools import product

from rules import dice
from rules.fight.conditions import PRONE
from rules.mml import stats
from rules.mml.body_plan import GROUPS
from rules.mml.body_tables import HUMANOID, NO_ARMOUR, ZONES
from rules.mml.character import body_checks
from rules.mml.conditions import STUNNED, UNCONSCIOUS
from rules.mml.sheet import CHECKED, PRIMARIES, UNARMED, Sheet
from rules.mml.spell_tables import SUBSTANTIVE
from rules.mml.tables import USUAL_DIFFICULTY, Tables
from rules.mml.values import Values
from rules.refusal import Refusal
from rules.tables import TableFault, validation
from rules.tables.validation import Faults, unknown

_REQUIRED: dict[str, Iterable[str]] = {
    "difficulties": [USUAL_DIFFICULTY],
    "parts": ["head", "chest", "abdomen", "right-arm", "left-arm", "right-leg", "left-leg"],
    "races": ["mannish"],
    "weapons": [UNARMED],
    "armour": [NO_ARMOUR],
    "bodies": [HUMANOID],
    "callings": ["warrior"],
    "conditions": [PRONE, STUNNED, UNCONSCIOUS],
    "dodges": ["drawn", "mechanical", "thrown"],
}
_DICE = {
    "weapons": ["damage"],
    "missiles": ["damage"],
    "spells": ["damage", "healing", "positions", "duration", "or_else_rounds"],
}


def check_sheet(tables: Tables, sheet: Sheet) -> None:
    validation.refuse_sheet(_sheet_faults(tables, sheet))


def check_tables(tables: Tables) -> None:
    validation.check_required(tables, _REQUIRED)
    validation.check_numbers(tables, Values)
    for table, column, options in _references(tables):
        for key, row in getattr(tables, table).items():
            named = (value.partition(":")[0] for value in _values(getattr(row, column)))
            validation.refuse_row(table, key, unknown(column, named, options))
    _check_dice(tables)
    _check_missiles(tables)
    for key, weapon in tables.weapons.items():
        if weapon.natural and weapon.hands:
            raise TableFault("weapons", key, "hands", "a natural weapon is not held. Make this 0.")
    _check_spells(tables)
    body_checks.check_bodies(tables)
    validation.check_gear(tables, tables.conditions, [*CHECKED, *tables.skill_names])
    validation.check_templates(tables, lambda sheet: _template_faults(tables, sheet))


def _sheet_faults(tables: Tables, sheet: Sheet) -> Faults:
    yield from unknown("race", sheet.race, tables.races)
    yield from unknown("armour", sheet.armour, tables.armour)
    yield from unknown("shield", sheet.shield, ["", *tables.shields])
    yield from unknown("weapons", sheet.weapons, tables.arms)
    yield from unknown("held", sheet.held, tables.arms)
    yield from unknown("body", sheet.body, tables.bodies)
    if not tables.plan_of(sheet).positions:
        yield "body", f"“{sheet.body}” has no hit positions yet. Import some into the positions table."
    yield from unknown("wounds", sheet.wounds, tables.plan_of(sheet).parts)
    yield from unknown("overrides", sheet.overrides, stats.overridable(tables, tables.arms, tables.spells))
    yield from unknown("ammunition", sheet.ammunition, tables.ammunition)
    yield from unknown("makers", sheet.makers, [*tables.missiles, *tables.ammunition])
    yield from unknown("makers", sheet.makers.values(), tables.races)
    yield from unknown("spells", sheet.spells, tables.spells)
    yield from unknown("effects", sheet.effects, tables.spells)
    yield from validation.nature_faults(tables, sheet, tables.weapons, tables.arms)


def _template_faults(tables: Tables, sheet: Sheet) -> Faults:
    """A sheet in play may lose a weapon that its nature names, but a ready-made one has them all."""
    yield from _sheet_faults(tables, sheet)
    if sheet.nature.beast and not any(map(tables.is_natural, sheet.weapons)):
        yield "weapons", "a beast has no fists. Give it a natural weapon, such as bite or claws."
    for field, named in (("attacks", sheet.nature.attacks), ("on_hit", sheet.nature.on_hit)):
        for key in named:
            if key not in stats.grips(sheet, tables):
                yield f"nature.{field}", f"{sheet.name} has no “{key}”. Add it to sheet.weapons."


def _references(tables: Tables) -> Iterator[tuple[str, str, Collection[str]]]:
    """Yield each column that names other rows, with what it may name."""
    yield "weapons", "grip_of", tables.weapons
    yield "positions", "part", tables.parts
    yield "positions", "body", tables.bodies
    yield "bodies", "hide", tables.armour
    yield "races", "primaries", PRIMARIES
    yield "races", "derived", stats.overridable(tables, (), ())
    yield "skills", "attribute", CHECKED
    yield "skills", "requires", tables.skill_names
    yield "skills", "stand_in", tables.skill_names
    yield "missiles", "difficulties", tables.difficulties
    yield "missiles", "ammunition", tables.ammunition
    yield "makers", "race", tables.races
    yield "makers", "makes", [*tables.missiles, *tables.ammunition]
    yield "styles", "parts", [*tables.parts, *GROUPS]
    yield "styles", "inflicts", tables.conditions
    yield "conditions", "textiles", tables.materials
    yield "spell_families", "womens_waiver", tables.skill_names
    yield "spells", "family", tables.spell_families
    yield "spells", "material", tables.gear
    yield "callings", "gear", tables.gear
    yield "callings", "schooling", tables.skill_names
    yield "spells", "dodge", tables.dodges
    for column in ("difficulty", "placed"):
        yield "spells", column, tables.difficulties
    for column in ("condition", "or_else"):
        yield "spells", column, tables.conditions
    for column in ("notice", "resist"):
        yield "spells", column, CHECKED
    for zone in ZONES:
        yield "armour", zone, tables.materials


def _values(cell: str | Iterable[str]) -> Iterable[str]:
    return filter(None, [cell] if isinstance(cell, str) else cell)


def _check_dice(tables: Tables) -> None:
    for table, columns in _DICE.items():
        for (key, row), column in product(getattr(tables, table).items(), columns):
            try:
                for notation in _values(getattr(row, column)):
                    dice.odds(notation)
            except Refusal as refusal:
                raise TableFault(table, key, column, str(refusal)) from None


def _check_missiles(tables: Tables) -> None:
    for key, row in tables.missiles.items():
        if key in tables.weapons:
            raise TableFault("missiles", key, "id", "a melee weapon has this id too. Change one of them.")
        if list(row.ranges) != sorted(row.ranges):
            raise TableFault(
                "missiles", key, "ranges", "give the four ranges from the shortest to the longest."
            )


def _check_spells(tables: Tables) -> None:
    if not tables.spell_costs:
        raise TableFault("spell_costs", "novice", "id", "the rules need at least one row. Put it back.")
    for key, spell in tables.spells.items():
        named = [
            column for column in ("placed", "ruins_wood", "disrupts", "upkeep") if getattr(spell, column)
        ]
        if len(named) > 1:
            raise TableFault("spells", key, named[1], f"a spell cannot have both this and {named[0]}.")
        for column, needed in (("placed", "damage"), ("or_else", "resist"), ("ruins_wood", "amount")):
            if getattr(spell, column) and not getattr(spell, needed):
                raise TableFault("spells", key, needed, f"a spell with {column} needs this too.")
        if spell.material and SUBSTANTIVE not in spell.components:
            raise TableFault("spells", key, "components", "a spell with a material needs substantive here.")
        if spell.condition and not spell.lasts:
            raise TableFault("spells", key, "duration", "give dice for how long the condition lasts.")
        if spell.damage and spell.target != "foe":
            raise TableFault("spells", key, "target", "a spell that does damage needs the target foe.")
