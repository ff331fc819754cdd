"""Refuse a sheet or a table that play could not use."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from typing import get_args

import msgspec

from rules import dice, names
from rules.mml import stats
from rules.mml.cells import levels_in
from rules.mml.sheet import CHECKED, PRIMARIES, UNARMED, Sheet
from rules.mml.tables import USUAL_DIFFICULTY, ZONES, Column, Tables
from rules.mml.values import Values
from rules.refusal import Refusal
from rules.tables import TableFault

_REQUIRED = {
    "numbers": [field.name.replace("_", "-") for field in msgspec.structs.fields(Values)],
    "difficulties": [USUAL_DIFFICULTY],
    "parts": ["head", "chest", "abdomen", "right-arm", "left-arm", "right-leg", "left-leg"],
    "races": ["mannish"],
    "weapons": [UNARMED],
    "armour": ["none"],
    "conditions": ["prone", "stunned", "unconscious"],
    "dodges": ["drawn", "mechanical", "thrown"],
}
_DIVISORS = ("blunt-trauma-divisor", "melee-damage-step", "second-action", "reach", "ep-recovery-divisor")
_DICE = {
    "weapons": ["damage"],
    "missiles": ["damage"],
    "spells": ["damage", "positions", "duration", "or_else_rounds"],
}


def check_sheet(tables: Tables, sheet: Sheet) -> None:
    def known(field: str, keys: Iterable[str], options: Collection[str]) -> None:
        for key in keys:
            if key not in options:
                raise Refusal(f"{field}: {_unknown(key, options)}")

    known("race", [sheet.race], tables.races)
    known("armour", [sheet.armour], tables.armour)
    known("shield", filter(None, [sheet.shield]), tables.shields)
    known("weapons", sheet.weapons, tables.arms)
    known("held", [sheet.held], tables.arms)
    known("wounds", sheet.wounds, tables.parts)
    known("overrides", sheet.overrides, stats.overridable(tables, tables.arms, tables.spells))
    known("ammunition", sheet.ammunition, tables.ammunition)
    known("makers", sheet.makers, [*tables.missiles, *tables.ammunition])
    known("makers", sheet.makers.values(), tables.races)
    known("spells", sheet.spells, tables.spells)
    known("effects", sheet.effects, tables.spells)


def has_skills(skills: Mapping[str, int], needs: Mapping[str, int]) -> bool:
    return all(skills.get(key, 0) >= least for key, least in needs.items())


def check_prerequisites(tables: Tables, skills: Mapping[str, int], skill: str) -> None:
    """Refuse a skill, such as Wizardry, without the skills that come before it."""
    needs = levels_in(tables.skills[skill].requires) if skill in tables.skills else {}
    if not has_skills(skills, needs):
        wanted = names.listed(f"{tables.skill_names[key]} {least}" for key, least in needs.items())
        raise Refusal(f"{tables.skill_names[skill]} needs {wanted}. Raise those first.")


def check_tables(tables: Tables) -> None:
    for table, keys in _REQUIRED.items():
        for key in keys:
            if key not in getattr(tables, table):
                raise TableFault(table, key, "id", "the rules need this row. Put it back.")
    _check_numbers(tables)
    for table, column, options in _references(tables):
        for key, row in getattr(tables, table).items():
            for named in _values(getattr(row, column)):
                if named.partition(":")[0] not in options:
                    raise TableFault(table, key, column, _unknown(named, options))
    _check_dice(tables)
    _check_missiles(tables)
    _check_spells(tables)
    _check_positions(tables)
    _check_cast(tables)


def _check_numbers(tables: Tables) -> None:
    for field in msgspec.structs.fields(Values):
        key = field.name.replace("_", "-")
        number = tables.numbers[key].value
        if field.type is int and not isinstance(number, int):
            raise TableFault("numbers", key, "value", "give a whole number.")
        if (key in _DIVISORS or key.startswith("heal-")) and number <= 0:
            raise TableFault("numbers", key, "value", "give a number over 0.")


def _references(tables: Tables) -> Iterator[tuple[str, str, Collection[str]]]:
    """Yield each column that names other rows, with what it may name."""
    yield "weapons", "grip_of", tables.weapons
    yield "positions", "part", tables.parts
    yield "positions", "adjacent", [key for key, row in tables.positions.items() if row.part]
    yield "races", "primaries", PRIMARIES
    yield "races", "derived", stats.overridable(tables, (), ())
    yield "skills", "attribute", CHECKED
    yield "skills", "requires", tables.skill_names
    yield "skills", "stand_in", tables.skill_names
    yield "missiles", "difficulties", tables.difficulties
    yield "missiles", "ammunition", tables.ammunition
    yield "makers", "race", tables.races
    yield "makers", "makes", [*tables.missiles, *tables.ammunition]
    yield "conditions", "textiles", tables.materials
    yield "spell_families", "womens_waiver", tables.skill_names
    yield "spells", "family", tables.spell_families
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
        if spell.condition and not spell.lasts:
            raise TableFault("spells", key, "duration", "give dice for how long the condition lasts.")
        if spell.damage and spell.target != "foe":
            raise TableFault("spells", key, "target", "a spell that does damage needs the target foe.")


def _check_positions(tables: Tables) -> None:
    for key, row in tables.positions.items():
        if row.part and not row.zone:
            raise TableFault("positions", key, "zone", f"choose {names.listed(ZONES, 'or')}.")
    for column in get_args(Column):
        if not any(row.part and row.rolls(column) for row in tables.positions.values()):
            raise TableFault("positions", "1", column, "no roll strikes the body. Give some rows a part.")
        covered: Counter[int] = Counter()
        for key, row in tables.positions.items():
            covered.update(row.rolls(column))
            if twice := [roll for roll in row.rolls(column) if covered[roll] > 1]:
                raise TableFault("positions", key, column, f"another row also has the roll {twice[0]}.")
        if gaps := [roll for roll in range(1, 101) if roll not in covered]:
            before = (key for key, row in tables.positions.items() if gaps[0] - 1 in row.rolls(column))
            cause = f"no row has the roll {gaps[0]}. Cover 01 to 00."
            raise TableFault("positions", next(before, "1"), column, cause)


def _check_cast(tables: Tables) -> None:
    for table in ("characters", "foes"):
        for key, template in getattr(tables, table).items():
            try:
                check_sheet(tables, template.sheet)
            except Refusal as refusal:
                raise TableFault(table, key, "sheet", str(refusal)) from None
    for key, scenario in tables.scenarios.items():
        for seat in scenario.seats:
            for like in (seat.like, *seat.also):
                if like not in tables.templates:
                    raise TableFault("scenarios", key, "seats", _unknown(like, tables.templates))


def _unknown(key: str, options: Iterable[str]) -> str:
    return f"there is no “{key[:40]}”. Choose {names.listed(options, 'or')}."
