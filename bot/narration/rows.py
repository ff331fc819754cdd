"""Put any row of any table into words, with the help of `data/columns.toml` where a column needs it."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from bot.narration.text import number, sentence, signed
from rules.names import spoken
from rules.tables import Row

_NOT_FIGURES = ("name", "sheet", *Row.__struct_fields__)
_PROSE = ("about", "meaning", "text", "description", "summary")
_ID = re.compile(r"[a-z]+([-_][a-z]+)+")
_CELL = re.compile(r"\{(\+?)(\w+)\}")


class Fact(NamedTuple):
    """One cell, as plain text. A sentence has no `label`, and a flag that is set has no `value`."""

    label: str
    value: str
    house: bool = False


def facts(system_id: str, table: str, row: Row) -> Iterator[Fact]:
    """Yield the cells of a row that say something: an optional cell that is empty does not."""
    wording = _wording().get(system_id, {}).get(table, {})
    for column, cell in _cells(row).items():
        label, _, form = wording.get(column, sentence(spoken(column))).partition(": ")
        if column in _NOT_FIGURES or not label:
            continue
        house = column in row.house and not row.homebrew
        if column in _PROSE:
            yield Fact("", cell, house)
        else:
            yield Fact(label, "" if cell is True else _filled(form or "{}", cell), house)


def brief(system_id: str, table: str, row: Row) -> str:
    """Sum a row up by its table's `brief`, without the parts whose cells are empty, or else by every cell."""
    if form := _wording().get(system_id, {}).get(table, {}).get("brief"):
        cells = _cells(row)
        parts = (
            part for part in form.split(" · ") if all(column in cells for _, column in _CELL.findall(part))
        )
        return _CELL.sub(lambda found: _filled(f"{{{found[1]}}}", cells[found[2]]), " · ".join(parts))
    told = sorted(facts(system_id, table, row), key=lambda fact: bool(fact.label))
    return " · ".join(f"{fact.label.lower()} {fact.value}".strip() for fact in told)


def _cells(struct: Struct) -> dict[str, Any]:
    cells = {}
    for column in msgspec.structs.fields(struct):
        cell = getattr(struct, column.name)
        is_figure = type(cell) in (int, float)
        if cell or (is_figure and column.default != 0):
            cells[column.name] = cell
    return cells


def _filled(form: str, cell: Any) -> str:
    """Put a cell in place of the `{}` in `form`. `{+}` gives a number its sign."""
    if "{+}" in form and isinstance(cell, int):
        return form.replace("{+}", signed(cell))
    return re.sub(r"\{\+?\}", lambda _: _said(cell), form)


def _said(cell: object) -> str:
    match cell:
        case bool():
            return "yes" if cell else "no"
        case int():
            return f"{cell:,}".replace("-", "−")
        case float():
            return number(cell)
        case Struct():
            kind = spoken(str(cell.__struct_config__.tag or ""))
            inside = _said(_cells(cell))
            return f"{kind} ({inside})" if kind and inside else kind or inside
        case Mapping():
            return ", ".join(
                spoken(str(key)) + ("" if value is True else f" {_said(value)}")
                for key, value in cell.items()
            )
        case tuple() | list():
            return ("; " if any(isinstance(item, Struct) for item in cell) else ", ").join(map(_said, cell))
    return spoken(str(cell)) if _ID.fullmatch(str(cell)) else str(cell)


@cache
def _wording() -> dict[str, dict[str, dict[str, str]]]:
    source = (files("data") / "columns.toml").read_bytes()
    return msgspec.toml.decode(source, type=dict[str, dict[str, dict[str, str]]])
