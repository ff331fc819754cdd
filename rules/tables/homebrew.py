"""A campaign's own rows, laid over the tables that ship."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, Protocol, get_args

from msgspec.structs import replace

from rules import names
from rules.dice import DiceError, parse
from rules.dice.effort import effort
from rules.dice.parser import is_roll, retyped
from rules.refusal import Refusal
from rules.sheets import fields, paths
from rules.sheets.paths import FieldFault
from rules.sheets.rulebook import SheetRules
from rules.tables import Number, Row, TableFault, Tables, Template
from rules.tables.rows import table_fields

MOST_ROWS = 2000
LONGEST_ID = 32
LONGEST_NAME = 60
MARKS = Row.__struct_fields__
"""The columns that say whose a row's values are. Lanista fills them in."""

_NAMES = ("name", "sheet.name")
# The games work out the odds of their tables' dice, on import and in the middle of a round.
_MOST_STEPS_EACH = 300_000
_MOST_STEPS_IN_ALL = 20_000_000
_DIE = re.compile(r"d[\d%f]", re.IGNORECASE)

Homebrew = Mapping[str, Mapping[str, Row]]
"""By table, the rows that a campaign has changed or added. The rest follow each release."""


class TableRules(SheetRules, Hashable, Protocol):
    """As much of a game as it takes to check homebrew. Every `rules.fight.system.System` is one."""

    @property
    def tables_type(self) -> type[Tables[Any]]: ...

    @property
    def tables(self) -> Tables[Any]: ...

    def check_tables(self, tables: Any) -> None: ...


@cache
def row_types(system: TableRules) -> dict[str, type[Row]]:
    """Return the shape of a row in each of a system's tables."""
    return {table.name: get_args(table.type)[1] for table in table_fields(system.tables_type)}


def table_names(system: TableRules) -> dict[str, str]:
    return {table: names.spoken(table) for table in sorted(row_types(system))}


def laid_over(system: TableRules, homebrew: Homebrew) -> Tables[Any]:
    changed = {name: {**getattr(system.tables, name), **rows} for name, rows in homebrew.items() if rows}
    tables: Tables[Any] = replace(system.tables, **changed) if changed else system.tables
    return tables


def own_rows(system: TableRules, tables: Tables[Any]) -> dict[str, dict[str, Row]]:
    """Return the homebrew in `tables`."""
    marked = {
        name: {key: row for key, row in getattr(tables, name).items() if row.homebrew}
        for name in row_types(system)
    }
    return {name: rows for name, rows in marked.items() if rows}


def cells(system: TableRules, table: str, row: Row) -> dict[str, str]:
    """Return a row's values as text, by dotted column. Only its table knows a template's kind of sheet."""
    return with_comments_marked(system, table, _texts(system, table, row))


def with_comments_marked(system: TableRules, table: str, texts: Mapping[str, str]) -> dict[str, str]:
    """Return these cells with a # before any words after dice that would be refused without it."""
    dice = _dice_columns(system, table)
    return {column: retyped(text) if column in dice else text for column, text in texts.items()}


def own_row(system: TableRules, table: str, key: str, texts: Mapping[str, str]) -> Row:
    """Return the campaign's own row with these cells."""
    shape = row_types(system)[table]
    if key not in getattr(system.tables, table):
        if shape is Number:
            raise TableFault(
                table, key, "id", "no rule uses a number of that name. Export the table to see them."
            )
        if key != names.slug(key) or not 0 < len(key) <= LONGEST_ID:
            raise TableFault(
                table, paths.echo(key), "id", f"give 1 to {LONGEST_ID} small letters, digits or hyphens."
            )
    # A name goes on buttons and in the middle of lines.
    tidy = {column: " ".join(text.split()) if column in _NAMES else text for column, text in texts.items()}
    if len(tidy.get("name", "")) > LONGEST_NAME:
        raise TableFault(table, key, "name", f"the most is {LONGEST_NAME} characters. Shorten it.")
    for column, text in tidy.items():
        if column in _dice_columns(system, table) and (marked := retyped(text)) != text:
            cause = (
                f"those words would not change the roll. If they are a comment, give “{paths.echo(marked)}”."
            )
            raise TableFault(table, key, column, cause)
    try:
        return replace(paths.build(shape, tidy), homebrew=True)
    except FieldFault as fault:
        raise TableFault(table, key, paths.echo(fault.field), fault.cause) from None


def check_size(rows: Iterable[Mapping[str, object]]) -> None:
    if sum(map(len, rows)) > MOST_ROWS:
        raise Refusal(f"A campaign can change or add {MOST_ROWS:,} rows in all. Leave some out.")


def checked(system: TableRules, homebrew: Homebrew) -> Tables[Any]:
    """Return the tables with this homebrew, or refuse it if play could not use it."""
    check_size(homebrew.values())
    _check_effort(system, homebrew)
    tables = laid_over(system, homebrew)
    system.check_tables(tables)
    for table, rows in homebrew.items():
        for key, row in rows.items():
            try:
                if isinstance(row, Template):
                    fields.unflatten(system, tables, paths.flatten(row.sheet))
            except Refusal as refusal:
                raise TableFault(table, key, "sheet", str(refusal)) from None
    return tables


@cache
def _dice_columns(system: TableRules, table: str) -> set[str]:
    """Return the columns that hold dice in the rows that ship."""
    rows = (_texts(system, table, row) for row in getattr(system.tables, table).values())
    return {column for row in rows for column, text in row.items() if _DIE.search(text) and is_roll(text)}


def _texts(system: TableRules, table: str, row: Row) -> dict[str, str]:
    slots = paths.walk(paths.root(row_types(system)[table]), row)
    return {
        slot.path: paths.write(value)
        for slot, value in slots
        if not slot.is_branch and slot.path not in MARKS
    }


def _check_effort(system: TableRules, homebrew: Homebrew) -> None:
    """Refuse dice whose odds would hold up play, before any are worked out."""
    spent, seen = 0, set[str]()
    for table, key, column, notation in _rolls(system, homebrew):
        steps = 0 if notation in seen else _steps(notation)
        spent += steps
        seen.add(notation)
        if steps > _MOST_STEPS_EACH:
            raise TableFault(table, key, column, "those dice are too large. Use fewer, or smaller.")
        if spent > _MOST_STEPS_IN_ALL:
            raise TableFault(table, key, column, "there are too many large dice in all. Make some smaller.")


def _rolls(system: TableRules, homebrew: Homebrew) -> Iterator[tuple[str, str, str, str]]:
    """Yield whatever looks like dice, after its table, row and column."""
    for table, rows in homebrew.items():
        for key, row in rows.items():
            for column, text in cells(system, table, row).items():
                yield from ((table, key, column, part) for part in text.split(",") if _DIE.search(part))


def _steps(notation: str) -> int:
    try:
        return effort(parse(notation))
    except DiceError:
        return 0  # Only the game knows whether this column should hold dice.
