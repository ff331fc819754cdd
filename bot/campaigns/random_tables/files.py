"""Read a random table from a file or a form, whichever way it is written."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from bot.files import spreadsheets
from rules.names import fold, listed, visible
from rules.random_tables.formats import foundry, pasted
from rules.random_tables.formats.building import Entry, Listing, Reading, build, echo, require_few_enough
from rules.random_tables.formats.spans import SPAN, Span, span_of
from rules.random_tables.table import MOST_ROWS
from rules.refusal import Refusal
from rules.tables.ranges import DATE

MOST_BYTES = 2 * 2**20

_SEPARATORS = "\t|;,"
_MOST_ABOVE = 20
_MOST_COLUMNS = 50
_JSON = re.compile(r'\A\s*(?:\[\s*)?\{\s*["}]|"results" ?: ?\[')
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
_RULE = re.compile(r"[-: ]*")
_ROLL = re.compile(rf"{SPAN.pattern}(?:[.)]|[.,]0+)?", re.IGNORECASE)
_ROLL_HEADING = re.compile(r"rolls?|range|dic?e|dice roll|number|no|(?:roll )?[0-9]*d[0-9]*")
_LOW_HEADINGS, _HIGH_HEADINGS = ("min", "low", "from"), ("max", "high", "to")

_Rows = Sequence[tuple[int, list[str]]]


def read(text: str, name: str) -> Reading:
    """Return the table that `text` holds, or refuse with the row and the cause."""
    if "\0" in text:
        raise Refusal("That file is not text. Save the table as plain text, “CSV UTF-8” or Foundry’s JSON.")
    text = _FENCE.sub("", text)
    listing = foundry.read(text) if _JSON.search(text) else _spreadsheet(text) or pasted.read(text)
    return build(listing, name)


def _spreadsheet(text: str) -> Listing | None:
    """Read `text` as a spreadsheet, if some separator gives it a column of rolls."""
    for separator in _SEPARATORS:
        # Quotes mean nothing in pasted text, so the lines are tried one by one before the whole is read.
        sample = [cells for line in text.splitlines()[:200] if (cells := _cells(line, separator))]
        if (column := _column_of_rolls(sample)) is not None:
            rows = list(islice(spreadsheets.numbered_rows(text, separator), 2 * MOST_ROWS))
            require_few_enough(len(rows) - _MOST_ABOVE)
            return _listing([row for row in rows if not _RULE.fullmatch("".join(row[1]))], column, separator)
    return None


def _cells(line: str, separator: str) -> list[str]:
    with suppress(Refusal):
        return next((cells for _, cells in spreadsheets.numbered_rows(line, separator)), [])
    return line.split(separator)


def _column_of_rolls(rows: Sequence[list[str]]) -> int | None:
    for column in range(min(_MOST_COLUMNS, max(map(len, rows), default=0))):
        cells = [_cell(row, column) for row in rows if len(row) > 1]
        rolls = sum(bool(_span(cell)) for cell in cells)
        is_headed = any(_ROLL_HEADING.fullmatch(fold(cell)) for cell in cells[:_MOST_ABOVE])
        is_pasted = column and sum(row[0][:1].isdigit() for row in rows) >= rolls  # As in "1. Orcs, 3".
        is_mostly_rolls = 2 * rolls >= len(rows) and not is_pasted
        if (is_headed and (rolls or len(rows) == 1)) or is_mostly_rolls:
            return column
    return None


def _listing(rows: _Rows, column: int, separator: str) -> Listing:
    first = next((place for place, (_, row) in enumerate(rows) if _is_result(row, column)), len(rows))
    above = [cells for _, cells in rows[:first]]
    header = above.pop() if above and len([*filter(None, above[-1])]) > 1 else []
    headings = [fold(cell) for cell in header]
    column = next((place for place, word in enumerate(headings) if _ROLL_HEADING.fullmatch(word)), column)
    is_weight = _cell(headings, column) in ("weight", "weights")
    has_two_ends = _cell(headings, column) in _LOW_HEADINGS and _cell(headings, column + 1) in _HIGH_HEADINGS
    entries = []
    for number, cells in rows[first:]:
        if cells == header:
            continue
        span = _required_span(number, _cell(cells, column))
        if has_two_ends:
            span = Span(span.low, _required_span(number, _cell(cells, column + 1)).high)
        rest = [*cells[:column], *cells[column + 1 + has_two_ends :]]
        text = ("; " if separator == ";" else ", ").join(filter(None, rest))
        entries.append(Entry(number, text, None, span.low) if is_weight else Entry(number, text, span))
    others = [
        cell for place, cell in enumerate(header) if cell and not column <= place <= column + has_two_ends
    ]
    notes = [f"Each result joins the columns {listed(map(echo, others))}."] if len(others) > 1 else []
    listing = pasted.heading([" ".join(filter(None, cells)) for cells in above])
    return listing._replace(
        entries=entries, notes=notes, dice=pasted.heading([_cell(header, column)]).dice or listing.dice
    )


def _is_result(cells: list[str], column: int) -> bool:
    cell = _cell(cells, column)
    return bool(_span(cell) or (DATE.fullmatch(cell[:40]) and len([*filter(None, cells)]) > 1))


def _cell(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _span(cell: str) -> Span | None:
    found = _ROLL.fullmatch(visible(cell[:40]))
    return span_of(found) if found else None


def _required_span(number: int, cell: str) -> Span:
    if span := _span(cell):
        return span
    if DATE.fullmatch(cell[:40]):
        raise Refusal(
            f"Row {number} has the date “{echo(cell)}”, which is what a spreadsheet makes of a range such as "
            "1-4. Type the range again with an apostrophe before it, as in '1-4."
        )
    has = f"“{echo(cell)}”" if cell else "nothing"
    raise Refusal(f"Row {number} has {has} where its roll should be. Write one such as 5 or 96-100.")
