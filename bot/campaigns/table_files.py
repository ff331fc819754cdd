"""One of a campaign's tables as a spreadsheet, and back."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from bot.files import spreadsheets
from bot.files.spreadsheets import Line, Spreadsheet
from bot.model.campaign import Campaign
from rules import names
from rules.refusal import Refusal
from rules.sheets import paths
from rules.sheets.paths import FieldFault, Slot
from rules.tables import Row, TableFault, Tables, homebrew, ranges
from rules.tables.homebrew import MARKS, Homebrew

_ID, _REMOVE = "id", "remove"
_REMOVE_SLOT = paths.root(Row).child("homebrew")._replace(steps=(_REMOVE,))


def file_name(campaign: Campaign, table: str) -> str:
    return f"{campaign.system.id}-{names.slug(table)}.csv"


def write(campaign: Campaign, table: str) -> bytes:
    columns, lines = _columns(campaign, table), []
    for key, row in _rows(campaign, table).items():
        cells = homebrew.cells(campaign.system, table, row)
        marks = (paths.write(getattr(row, mark) or "") for mark in MARKS)
        lines.append([key, *(cells.get(column, "") for column in columns), *marks])
    return spreadsheets.write([_ID, *columns, *MARKS], lines)


def read(campaign: Campaign, name: str, content: bytes) -> tuple[Homebrew, Tables[Any]]:
    """Return a campaign's homebrew and tables with the rows of this file. What it leaves out is kept."""
    sheet = spreadsheets.read(content, [_ID])
    if not sheet.lines:
        raise Refusal("That file has no rows under its header. Add some, and import it again.")
    table = _which_table(campaign, name, sheet)
    lines = _by_id(campaign, table, sheet.lines)
    own = homebrew.own_rows(campaign.system, campaign.tables)
    try:
        own[table] = _merged(campaign, table, _headings(campaign, table, sheet), lines, own.get(table, {}))
        return own, homebrew.checked(campaign.system, own)
    except TableFault as fault:
        if fault.table != table or fault.row not in lines:
            raise
        where = f"Row {lines[fault.row].number} (“{fault.row}” in {names.spoken(table)})"
        raise Refusal(f"{where}, {fault.column}: {fault.cause}") from None


def skipped(campaign: Campaign, name: str, content: bytes) -> str:
    """Return a sentence that names the columns which `read` leaves out of this file, if it leaves any."""
    sheet = spreadsheets.read(content, [_ID])
    table = _which_table(campaign, name, sheet)
    return _no_such_columns(campaign, table, sheet, _headings(campaign, table, sheet))


def _rows(campaign: Campaign, table: str) -> dict[str, Row]:
    rows: dict[str, Row] = getattr(campaign.tables, table)
    return rows


def _columns(campaign: Campaign, table: str) -> list[str]:
    """Return every column that a row has or must have, in the order of the row's fields."""
    used = {
        column
        for row in _rows(campaign, table).values()
        for column in homebrew.cells(campaign.system, table, row)
    }

    def under(slot: Slot) -> Iterator[str]:
        if not slot.is_branch:
            yield slot.path
        elif fields := getattr(slot.kind, "fields", ()):
            for field in fields:
                yield from under(slot.child(field.encode_name))
        else:
            yield from sorted(column for column in used if column.startswith(f"{slot.path}."))

    return [c for c in under(paths.root(homebrew.row_types(campaign.system)[table])) if c not in MARKS]


def _which_table(campaign: Campaign, name: str, sheet: Spreadsheet) -> str:
    """Tell a table by its columns. The file's name counts as one more, and so do the ids of its rows."""
    ids, words = {names.slug(line.cells[_ID]) for line in sheet.lines}, f" {names.fold(name)} "

    def fit(table: str) -> tuple[int, int, int]:
        known = 0
        for heading in sheet.headings:
            with suppress(FieldFault):
                known += bool(paths.locate(homebrew.row_types(campaign.system)[table], heading).steps)
        named = len(table) if f" {names.fold(table)} " in words else 0
        shared = len(ids.intersection(_rows(campaign, table)))
        return known + min(named, 1) + min(shared, 1), named, shared

    fits = {table: fit(table) for table in homebrew.table_names(campaign.system)}
    best = [table for table in fits if fits[table] == max(fits.values())]
    if len(best) > 1:
        raise Refusal(
            f"That file could be {names.listed(map(names.spoken, best), 'or')}. "
            f"Name it after its table, as in {file_name(campaign, best[0])}."
        )
    return best[0]


def _headings(campaign: Campaign, table: str, sheet: Spreadsheet) -> dict[str, str]:
    """Return the column that each heading stands for. One that is like no column is left out."""
    shape = homebrew.row_types(campaign.system)[table]
    known = {column.lower(): column for column in _columns(campaign, table)}
    columns: dict[str, str] = {}
    for heading, written in sheet.headings.items():
        if heading in (_ID, _REMOVE, *MARKS):
            continue
        try:
            column = known.get(heading) or paths.locate(shape, written).path
        except FieldFault as fault:
            alike = [column for column in (*known.values(), _REMOVE) if _resembles(written, column)]
            if not alike and "." not in fault.field:
                continue
            advice = f"there is no such field. Did you mean {names.listed(alike[:3], 'or')}?"
            where = f"In the header, “{paths.echo(written)}” for {campaign.system.name} {names.spoken(table)}"
            raise Refusal(f"{where}: {advice if alike else fault.cause}") from None
        if column in columns.values():
            raise Refusal(f"Two columns stand for {column}. Delete one of them.")
        columns[heading] = column
    if (
        not columns
        and _REMOVE not in sheet.headings
        and (cause := _no_such_columns(campaign, table, sheet, {}))
    ):
        raise Refusal(f"{cause} Export the table to see its columns.")
    return columns


def _resembles(heading: str, column: str) -> bool:
    """Return whether a heading is a column misspelt, with words added, or without what is before its dot."""
    typed = names.fold(heading)
    spellings = {names.fold(column), names.fold(column.rpartition(".")[2])}
    return any(names.is_misspelling(typed, it) or f"{typed} ".startswith(f"{it} ") for it in spellings)


def _no_such_columns(campaign: Campaign, table: str, sheet: Spreadsheet, columns: Mapping[str, str]) -> str:
    used = {_ID, _REMOVE, *MARKS, *columns}
    others = [
        f"“{paths.echo(written)}”" for heading, written in sheet.headings.items() if heading not in used
    ]
    where = f"{campaign.system.name} {names.spoken(table)}"
    return f"The table of {where} has no column {names.listed(others, 'or')}." if others else ""


def _by_id(campaign: Campaign, table: str, lines: list[Line]) -> dict[str, Line]:
    """Return each line by its row's id. A new row that has none takes it from its name."""
    rows = _rows(campaign, table)
    found: dict[str, Line] = {}
    for line in lines:
        typed = line.cells[_ID] or line.cells.get("name") or line.cells.get("sheet.name", "")
        key = typed if typed in rows else names.slug(typed)
        if not key:
            raise Refusal(f"Row {line.number}, id: this is missing. Give the row a short name of its own.")
        if key in found:
            raise Refusal(
                f"Row {line.number}, id: row {found[key].number} is “{paths.echo(key)}” too. Keep one."
            )
        found[key] = line
    homebrew.check_size([{key: line for key, line in found.items() if key not in rows}])
    return found


def _merged(
    campaign: Campaign,
    table: str,
    columns: Mapping[str, str],
    lines: Mapping[str, Line],
    own: Mapping[str, Row],
) -> dict[str, Row]:
    current, shipped = _rows(campaign, table), getattr(campaign.system.tables, table)
    cells, merged = partial(homebrew.cells, campaign.system, table), dict(own)
    shape = homebrew.row_types(campaign.system)[table]
    slots = {heading: paths.locate(shape, column) for heading, column in columns.items()}
    for key, line in lines.items():
        if _is_removed(table, key, line):
            if merged.pop(key, None) is None and key in shipped:
                raise TableFault(
                    table, key, _REMOVE, "only a campaign's own rows can be removed. Change it instead."
                )
            continue
        old = cells(current[key]) if key in current else {}
        try:
            typed = {slot.path: ranges.tidied(slot, line.cells[heading]) for heading, slot in slots.items()}
        except FieldFault as fault:
            raise TableFault(table, key, fault.field, fault.cause) from None
        if line.cells.get("homebrew"):
            # The mark is on a row that was exported, perhaps when any words after dice were a comment.
            typed = homebrew.with_comments_marked(campaign.system, table, typed)
        edits = {column: text for column, text in typed.items() if text != old.get(column, "")}
        if key in current and not edits:
            continue
        texts = {column: text for column, text in (old | edits).items() if text or column not in edits}
        merged[key] = homebrew.own_row(campaign.system, table, key, texts)
        if key in shipped and cells(merged[key]) == cells(shipped[key]):
            del merged[key]
    return merged


def _is_removed(table: str, key: str, line: Line) -> bool:
    try:
        return bool(paths.read(_REMOVE_SLOT, line.cells.get(_REMOVE) or "no"))
    except FieldFault as fault:
        raise TableFault(table, key, _REMOVE, fault.cause) from None
