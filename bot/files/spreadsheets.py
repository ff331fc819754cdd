"""CSV files: read as people save them, and written so that a spreadsheet leaves every cell as it is."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from rules.names import listed
from rules.refusal import Refusal

MOST_BYTES = 1024 * 1024
MOST_ROWS = 5000
MOST_COLUMNS = 500

_SEPARATORS = ",;\t"
_MOST_ABOVE_HEADER = 20

# An apostrophe goes wherever a spreadsheet could begin a formula, which includes the middle of a cell
# when it splits at semicolons. It also keeps 01-02 from becoming a date, and outer spaces from being lost.
_CELL_START = r"""(?='*(?:[\s=+\-@]|\d+[-/]\d+\Z|0\d+\Z))"""
_INNER_START = r"""(?='*[ "]*[=+\-@])"""
_UNGUARDED = re.compile(rf"\A{_CELL_START}|(?<=[;\t\n]){_INNER_START}")
_GUARDED = re.compile(rf"\A'{_CELL_START}|(?<=[;\t\n])'{_INNER_START}")
_LOOSE_END = re.compile(r"\s'*\Z")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


class Line(NamedTuple):
    """A row that is not empty, numbered as a spreadsheet shows it, with a cell under every heading."""

    number: int
    cells: dict[str, str]


class Spreadsheet(NamedTuple):
    """Cells go by their headings in lower case. `headings` gives each of those as it was written."""

    headings: dict[str, str]
    lines: list[Line]


def decode(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. From a spreadsheet, save it as “CSV UTF-8”.") from None


def read(content: bytes, required: Sequence[str]) -> Spreadsheet:
    """Read the rows under the first one that has all the `required` headings."""
    if len(content) > MOST_BYTES:
        raise Refusal(f"A spreadsheet can be at most {MOST_BYTES // 2**20} MB. Split it into smaller files.")
    header, rows = _find_header(decode(content), required)
    columns = [heading.lower() for heading in header]
    if len(columns) > MOST_COLUMNS:
        raise Refusal(f"A spreadsheet can have at most {MOST_COLUMNS} columns. Delete those you do not use.")
    if twice := [column for column, count in Counter(columns).items() if column and count > 1]:
        raise Refusal(f"Two columns are headed “{twice[0]}”. Delete one of them.")
    lines = [_line(number, cells, columns) for number, cells in islice(rows, MOST_ROWS + 1)]
    if len(lines) > MOST_ROWS:
        raise Refusal(f"A spreadsheet can have at most {MOST_ROWS:,} rows. Split it into smaller files.")
    return Spreadsheet({heading.lower(): heading for heading in header if heading}, lines)


def write(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    """Return a file that `read` gives the same text from, but for line breaks, which all become \\n."""
    file = io.StringIO()
    csv.writer(file).writerows([_guard(cell) for cell in row] for row in (header, *rows))
    # Without the byte order mark, Excel misreads everything outside ASCII.
    return file.getvalue().encode("utf-8-sig")


def _find_header(text: str, required: Sequence[str]) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """Return the header and the rows below it, split at whichever separator reveals it."""
    for separator in _SEPARATORS:
        rows = numbered_rows(text, separator)
        for _, cells in islice(rows, _MOST_ABOVE_HEADER):
            if {cell.lower() for cell in cells}.issuperset(required):
                return cells, rows
    wanted = listed(f"“{heading}”" for heading in required)
    raise Refusal(f"I found no header row with {wanted} in that file. Start from an exported one.")


def numbered_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the rows that are not empty, with their numbers."""
    # The empty line that is added comes out as an empty last row, unless an open quote swallows it.
    lines = io.StringIO(f"{text}\n\n\n", newline=None)
    number, row = 0, list[str]()
    try:
        for number, row in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            if "".join(row).strip():
                yield number, [_unguard(cell.strip()) for cell in row]
    except csv.Error:
        raise Refusal(f"Row {number + 1} has a cell that is far too long. Check its quotes.") from None
    if row:
        raise Refusal(f'Row {number} opens a quote (") and never closes it. Close it or take it out.')


def _line(number: int, cells: list[str], columns: list[str]) -> Line:
    pairs = list(zip_longest(columns, cells, fillvalue=""))
    if strays := [cell for column, cell in pairs if cell and not column]:
        raise Refusal(
            f"Row {number} has “{strays[0][:40]}” in a column with no heading. "
            "Delete it, or put quotes round a cell that has the separator in it."
        )
    return Line(number, {column: cell for column, cell in pairs if column})


def _guard(cell: str) -> str:
    if _NEGATIVE_NUMBER.fullmatch(cell):
        return cell
    cell = _UNGUARDED.sub("'", re.sub(r"\r\n?", "\n", cell))
    return f"{cell}'" if _LOOSE_END.search(cell) else cell


def _unguard(cell: str) -> str:
    if "'" not in cell:
        return cell
    return _GUARDED.sub("", cell[:-1] if _LOOSE_END.search(cell) else cell)
