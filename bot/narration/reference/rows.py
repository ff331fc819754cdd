"""Put any row of any table into words, with the help of `data/columns.toml` where a column needs it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, field

from bot.narration.reference.library import Book
from bot.narration.text import number, sentence
from rules.names import spoken
from rules.tables import Row

_NOT_FIGURES = ("name", "sheet", *Row.__struct_fields__)
_PROSE = ("about", "meaning")
_ID = re.compile(r"[a-z][a-z-]*(:\d+)?")


class Wording(Struct, frozen=True, forbid_unknown_fields=True):
    """How one table is worded. The head of `data/columns.toml` explains each part."""

    brief: str = ""
    quiet: tuple[str, ...] = ()
    columns: dict[str, str] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)


class Fact(NamedTuple):
    """One cell, as plain text. A sentence has no `label`, and a flag that is set has no `value`."""

    label: str
    value: str
    house: str = ""
    """The mark "house" if the value is ours, or "house ranges" if only that much of it is."""


@dataclass(frozen=True)
class _Cell:
    """A value as `str.format` should show it. The name of a table, as its format, looks it up there."""

    value: Any
    book: Book
    words: Mapping[str, str]

    def __getitem__(self, index: int) -> "_Cell":
        return replace(self, value=self.value[index])

    def __format__(self, spec: str) -> str:
        if not spec:
            return self._said(self.value)
        if not spec.isidentifier():
            return format(self.value, spec).replace("-", "−")
        row = getattr(self.book.tables, spec)[self.value]
        shown = {"all", *(columns_in(wording_of(self.book.id, spec).brief) or row.house)}
        summary = brief(self.book, spec, row)
        if row.homebrew:
            return f"{summary} (this campaign's own)"
        return summary if shown.isdisjoint(row.house) else f"{summary} (house)"

    def _said(self, value: object) -> str:
        match value:
            case int():
                return f"{value:,}".replace("-", "−")
            case float():
                return number(value)
            case Mapping():
                return ", ".join(f"{spoken(key)} {self._said(item)}" for key, item in value.items())
            case tuple():
                return ", ".join(map(self._said, value))
        text = str(value)
        return self.words.get(text) or (spoken(text).replace(":", " ") if _ID.fullmatch(text) else text)


def facts(book: Book, table: str, row: Row) -> Iterator[Fact]:
    """Yield the cells of a row that say something, the sentences first."""
    wording = wording_of(book.id, table)
    cells = _cells(book, wording, row)
    for column in sorted(_filled(wording, row), key=lambda column: column not in _PROSE):
        label, _, form = wording.columns.get(column, sentence(spoken(column))).partition(": ")
        if column in _NOT_FIGURES or not label:
            continue
        shown = {column, *columns_in(form)}
        ours = [] if row.homebrew else [name for name in row.house if name in shown]
        house = "house" if len(ours) == len(shown) else ", ".join(f"house {spoken(name)}" for name in ours)
        value = "" if cells[column].value is True else (form or "{}").format(cells[column], **cells)
        yield Fact("" if column in _PROSE else label, value, house)


def brief(book: Book, table: str, row: Row) -> str:
    """Sum a row up by its table's `brief`, without the parts whose cells are empty, or else by every cell."""
    wording = wording_of(book.id, table)
    if not wording.brief:
        return " · ".join(f"{fact.label.lower()} {fact.value}".strip() for fact in facts(book, table, row))
    filled = set(_filled(wording, row))
    parts = (part for part in wording.brief.split(" · ") if filled.issuperset(columns_in(part)))
    return " · ".join(parts).format(**_cells(book, wording, row))


def columns_in(form: str) -> list[str]:
    """Return the columns that a form names."""
    names = (name.partition("[")[0] for _, name, _, _ in Formatter().parse(form) if name)
    return [name for name in names if not name.isdigit()]


def wording_of(system_id: str, table: str) -> Wording:
    return wordings().get(system_id, {}).get(table, Wording())


@cache
def wordings() -> dict[str, dict[str, Wording]]:
    return msgspec.toml.decode(
        (files("data") / "columns.toml").read_bytes(), type=dict[str, dict[str, Wording]]
    )


def _cells(book: Book, wording: Wording, row: Row) -> dict[str, _Cell]:
    return {
        column: _Cell(value, book, wording.words) for column, value in msgspec.structs.asdict(row).items()
    }


def _filled(wording: Wording, row: Row) -> Iterator[str]:
    """Yield the columns that are not empty. A 0 counts as empty only where it is the default."""
    for column in msgspec.structs.fields(row):
        value = getattr(row, column.name)
        if value == column.default and (not value or column.name in wording.quiet):
            continue
        if value or type(value) in (int, float):
            yield column.name
