"""A character as a file: JSON, or two columns to edit in a spreadsheet."""

import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, Literal

import msgspec
from msgspec import inspect as kinds

from bot.files import json_files, spreadsheets
from bot.model.character import Character
from bot.store.formats import documents
from rules.fight.system import AnySystem
from rules.names import fold, slug
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.sheets import fields, lasting, paths
from rules.sheets.paths import FieldFault, Slot
from rules.sheets.sheet import Sheet
from rules.tables import Tables

Format = Literal["json", "csv"]
Replaced = Callable[[str], Character | None]
"""Finds, by the name in a file, the character that the file would replace."""

_KIND = "character"
_HEADER = ("field", "value")
_NUMBERED = re.compile(r"(?P<head>(?P<mapping>[^#]+)#[ 0-9]*)(?P<rest>\..+)?")


class _Body(msgspec.Struct, forbid_unknown_fields=True):
    system: str
    sheet: dict[str, Any]


def file_name(character: Character, format: Format) -> str:
    return f"{slug(character.name) or _KIND}.{format}"


def write(character: Character, format: Format) -> bytes:
    """Return a file that depends on nothing but the sheet and its game, and has none of the GM's secrets."""
    sheet = lasting.as_known(character.sheet)
    if format == "json":
        return json_files.write(_KIND, _Body(character.system.id, paths.nested(sheet)))
    about = [("format", str(documents.FORMAT)), ("system", character.system.id)]
    rows = _rows(character, paths.root(character.system.sheet_type), sheet)
    return spreadsheets.write(_HEADER, [*about, *rows])


def read(
    system: AnySystem, tables: Tables[Any], name: str, content: bytes, replaced: Replaced = lambda _: None
) -> Sheet:
    """Return the checked sheet in a file, or refuse the file whole."""
    if name.lower().endswith(".json") or json_files.is_json(content):
        return _from_json(system, tables, content, replaced)
    return _from_csv(system, tables, content, replaced)


def _rows(character: Character, slot: Slot, value: Any, field: str = "") -> Iterator[tuple[str, str]]:
    """Yield fields and values. An entry that a user named is numbered, and its name goes in the value."""
    if isinstance(slot.kind, kinds.StructType):
        for name in value.__struct_fields__:
            yield from _rows(character, slot.child(name), getattr(value, name), f"{field}.{name}".lstrip("."))
    elif isinstance(slot.kind, kinds.DictType):
        system, numbers = character.system, count(1)
        known = fields.keys(system, character.tables, system.sheet_type(name=""), slot.path)
        for key, item in value.items():
            entry = slot.child(key)
            if key in known:
                yield from _rows(character, entry, item, f"{field}.{key}")
            elif entry.is_branch:
                yield (numbered := f"{field} #{next(numbers)}"), key
                yield from _rows(character, entry, item, numbered)
            else:
                yield f"{field} #{next(numbers)}", f"{key}: {paths.write(item)}"
    else:
        yield field, paths.write(value)


def _from_json(system: AnySystem, tables: Tables[Any], content: bytes, replaced: Replaced) -> Sheet:
    body = json_files.read(_KIND, content, _Body)
    _check_system(system, body.system)
    return _sheet(system, tables, dict(_leaves(paths.root(system.sheet_type), body.sheet)), replaced)


def _sheet(system: AnySystem, tables: Tables[Any], rows: dict[str, str], replaced: Replaced) -> Sheet:
    old = replaced(rows.get("name", ""))
    return fields.unflatten(system, tables, rows, old.sheet if old and old.system is system else None)


def _leaves(slot: Slot, value: Any) -> Iterator[tuple[str, str]]:
    if slot.is_branch and isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(slot.child(key), item)
    elif isinstance(value, dict) or (
        isinstance(value, list) and not isinstance(slot.kind, kinds.CollectionType)
    ):
        raise FieldFault(slot.path, "this has the wrong shape. Compare it with an exported file.")
    else:
        yield slot.path, paths.write(value)


def _from_csv(system: AnySystem, tables: Tables[Any], content: bytes, replaced: Replaced) -> Sheet:
    lines = spreadsheets.read(content, _HEADER).lines
    texts = {fold(cells["field"]): cells["value"] for _, cells in lines}
    rows: dict[str, str] = {}
    numbers: dict[str, int] = {}
    # The game comes first, wherever its row was sorted to: it explains every field that would not fit.
    for number, cells in sorted(
        lines, key=lambda line: fold(line.cells["field"]) not in ("format", "system")
    ):
        try:
            if entry := _entry(system, cells["field"], cells["value"], texts):
                path, text = entry
                if path in rows:
                    raise FieldFault(path, f"row {numbers[path]} has this too. Keep one of them.")
                rows[path], numbers[path] = text, number
        except Refusal as refusal:
            raise Refusal(f"Row {number}, {refusal}") from None
    try:
        return _sheet(system, tables, rows, replaced)
    except Refusal as refusal:
        row = _row_of(refusal, numbers)
        raise Refusal(f"Row {row}, {refusal}" if row else str(refusal)) from None


def _entry(system: AnySystem, field: str, text: str, texts: dict[str, str]) -> tuple[str, str] | None:
    """Return the path and text that a row stands for, if it stands for part of the sheet."""
    if fold(field) == "system":
        _check_system(system, text)
    elif fold(field) == "format":
        if text not in map(str, range(1, documents.FORMAT + 1)):
            raise FieldFault(field, f"I read up to format {documents.FORMAT}, not “{paths.echo(text)}”.")
    elif not field:
        raise FieldFault("field", "this is empty. Name the field, or delete the row.")
    elif numbered := _NUMBERED.fullmatch(field):
        mapping = paths.locate(system.sheet_type, numbered["mapping"])
        if not isinstance(mapping.kind, kinds.DictType):
            raise FieldFault(field, "there is only one of this. Take off the #.")
        if numbered["rest"]:
            if not (key := texts.get(fold(numbered["head"]))):
                raise FieldFault(field, f"add a row “{numbered['head']}” that gives its name.")
            return paths.locate(system.sheet_type, mapping.child(key).path + numbered["rest"]).path, text
        if text and not mapping.child("").is_branch:
            return _named_entry(mapping, field, text)
    else:
        return paths.locate(system.sheet_type, field).path, text
    return None


def _named_entry(mapping: Slot, field: str, text: str) -> tuple[str, str]:
    if mapping.path == "items" and ":" not in text:
        text += ": 1"
    is_text = isinstance(mapping.child("").kind, kinds.StrType)
    key, colon, value = text.partition(":") if is_text else text.rpartition(":")
    if not (key.strip() and colon and value.strip()):
        raise FieldFault(field, "give a name, a colon and a value, as in “Torch: 3”.")
    return mapping.child(key).path, value


def _row_of(refusal: Refusal, numbers: dict[str, int]) -> int | None:
    """Return the row of the field that a refusal begins with. Of a group, it is the entry that it quotes."""
    field, _, cause = str(refusal).partition(": ")
    field = refusal.field if isinstance(refusal, FieldFault) else field
    quoted = re.findall("“(.*?)”", cause)[:1]
    for wanted in [*(fold(f"{field} {key}") for key in quoted), fold(field)]:
        rows = [
            (fold(path) != wanted, n)
            for path, n in numbers.items()
            if f"{fold(path)} ".startswith(f"{wanted} ")
        ]
        if rows:
            return min(rows)[1]
    return None


def _check_system(system: AnySystem, named: str) -> None:
    other = next((s for s in SYSTEMS.values() if fold(named) in (s.id, fold(s.name))), None)
    if other is not system:
        game = other.name if other else f"“{paths.echo(named)}”"
        raise FieldFault(
            "system",
            f"this character is for {game}, and this campaign plays {system.name}. "
            "Import it where its game is played: see /campaign setup.",
        )
