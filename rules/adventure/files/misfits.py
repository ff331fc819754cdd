"""Find every value in a file that does not fit the shape of an adventure. msgspec stops at the first."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import inspect as kinds

from rules import names
from rules.adventure.script import Adventure
from rules.sheets.paths import echo

Place = tuple[str, ...]
Faults = Iterator[tuple[Place, str]]

_TAKES: dict[type[kinds.Type], tuple[str, tuple[type, ...]]] = {
    kinds.StructType: ("a table, such as { … }", (dict,)),
    kinds.DictType: ("a table, such as { … }", (dict,)),
    kinds.VarTupleType: ("a list, such as [ … ]", (list,)),
    kinds.StrType: ("text in quotes", (str,)),
    kinds.LiteralType: ("a word in quotes", (str,)),
    kinds.IntType: ("a whole number", (int,)),
    kinds.FloatType: ("a number", (int, float)),
    kinds.BoolType: ("true or false", (bool,)),
}
_ENTRIES = {"scenes": "Scene", "maps": "Map"}
_ANY_TEXT = r"\S"


def in_adventure(document: dict[str, Any]) -> Iterator[str]:
    for place, cause in _of(kinds.type_info(Adventure), document, ()):
        yield f"{', '.join(place) or 'The top of the file'}: {cause}"


def _of(kind: kinds.Type, value: Any, place: Place) -> Faults:
    options = [k for k in (kind.types if isinstance(kind, kinds.UnionType) else [kind]) if type(k) in _TAKES]
    match next((option for option in options if type(value) in _TAKES[type(option)][1]), None):
        case None:
            hint = " Give each choice double brackets: [[…choices]]." if place[-1] == "choices" else ""
            yield place, f"It must be {' or '.join(_TAKES[type(option)][0] for option in options)}.{hint}"
        case kinds.StructType() as table:
            yield from _of_table(table, value, place)
        case kinds.DictType() as mapping:
            yield from _of_size(mapping, len(value), "entries", place)
            for key, entry in value.items():
                inner = (f"{_ENTRIES[place[0]]} “{echo(key)}”",) if place[-1] in _ENTRIES else place
                yield from _of(mapping.key_type, key, inner)
                yield from _of(mapping.value_type, entry, inner)
        case kinds.VarTupleType() as row:
            yield from _of_size(row, len(value), "entries", place)
            for number, entry in enumerate(value, 1):
                yield from _of(row.item_type, entry, (*place[:-1], _entry(place[-1], number, entry)))
        case kinds.StrType() as text:
            yield from _of_text(text, value, place)
        case kinds.LiteralType(values=words) if value not in words:
            allowed = names.listed((f'"{word}"' for word in words if word), "or")
            yield place, f"It cannot be “{echo(value)}”. Choose {allowed}."
        case kinds.IntType(ge=least, le=most) | kinds.FloatType(ge=least, le=most):
            if least is not None and most is not None and not least <= value <= most:
                yield place, f"It must be from {least:,.0f} to {most:,.0f}."


def _of_table(table: kinds.StructType, given: dict[str, Any], place: Place) -> Faults:
    fields = {field.encode_name: field for field in table.fields}
    meant = set()
    for key, value in given.items():
        if key in fields:
            yield from _of(fields[key].type, value, (*place, key))
            continue
        near = names.near_misses(key, {name: name for name in fields})[:1]
        meant.update(near)
        advice = f"Did you mean {near[0]}?" if near else f"These can: {', '.join(fields)}."
        yield place, f"“{echo(key)}” cannot go here. {advice}"
    for name, field in fields.items():
        if field.required and name not in given and name not in meant:
            yield place, f"It needs “{name}”."


def _of_text(kind: kinds.StrType, text: str, place: Place) -> Faults:
    yield from _of_size(kind, len(text), "characters", place)
    if kind.pattern == _ANY_TEXT and not text.strip():
        yield place, "It cannot be empty."
    elif kind.pattern and not re.search(kind.pattern, text):
        yield place, f"“{echo(text)}” is no id. Use up to 40 of a-z, 0-9 and -, and begin with a letter."


def _of_size(
    kind: kinds.StrType | kinds.DictType | kinds.VarTupleType, size: int, unit: str, place: Place
) -> Faults:
    if kind.max_length is not None and size > kind.max_length:
        yield place, f"It has {size:,} {unit}, and can have {kind.max_length:,}."
    if size < (kind.min_length or 0):
        yield place, "It cannot be empty."


def _entry(key: str, number: int, entry: object) -> str:
    if key != "choices":
        return f"{key} {number}"
    label = entry.get("label") if isinstance(entry, dict) else None
    return f"choice “{echo(label)}”" if isinstance(label, str) and label.strip() else f"choice {number}"
