"""Refuse a sheet or a table that play could not use."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import get_args

import msgspec

from rules import dice, names
from rules.mml import stats
from rules.mml.sheet import CHECKED, PRIMARIES, UNARMED, Sheet
from rules.mml.tables import USUAL_DIFFICULTY, ZONES, Column, Tables, Values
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
}
_DIVISORS = ("blunt-trauma-divisor", "melee-damage-step", "second-action", "reach")


def check_sheet(tables: Tables, sheet: Sheet) -> None:
    def known(field: str, keys: Iterable[str], options: Collection[str]) -> None:
        for key in keys:
            if key not in options:
                raise Refusal(f"{field}: {_unknown(key, options)}")

    known("race", [sheet.race], tables.races)
    known("armour", [sheet.armour], tables.armour)
    known("shield", filter(None, [sheet.shield]), tables.shields)
    known("weapons", sheet.weapons, tables.weapons)
    known("held", [sheet.held], [*tables.weapons])
    known("wounds", sheet.wounds, tables.parts)
    known("overrides", sheet.overrides, stats.overridable(tables, tables.weapons))


def check_prerequisites(tables: Tables, skills: Mapping[str, int], skill: str) -> None:
    """Refuse a skill, such as Wizardry, without the skills that come before it."""
    needs = tables.skills[skill].prerequisites if skill in tables.skills else {}
    if any(skills.get(key, 0) < least for key, least in needs.items()):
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
            cell = getattr(row, column)
            for named in filter(None, [cell] if isinstance(cell, str) else cell):
                if named not in options:
                    raise TableFault(table, key, column, _unknown(named, options))
    _check_dice(tables)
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
    yield "races", "derived", stats.overridable(tables, ())
    yield "skills", "attribute", CHECKED
    yield "skills", "prerequisites", tables.skill_names
    for zone in ZONES:
        yield "armour", zone, tables.materials


def _check_dice(tables: Tables) -> None:
    for table, column in [("weapons", "damage")]:
        for key, row in getattr(tables, table).items():
            try:
                dice.odds(getattr(row, column))
            except Refusal as refusal:
                raise TableFault(table, key, column, str(refusal)) from None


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
            if seat.like not in tables.templates:
                raise TableFault("scenarios", key, "seats", _unknown(seat.like, tables.templates))


def _unknown(key: str, options: Iterable[str]) -> str:
    return f"there is no “{key[:40]}”. Choose {names.listed(options, 'or')}."
