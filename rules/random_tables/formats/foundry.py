"""A RollTable, as Foundry VTT exports it."""

import html
import re
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from rules.random_tables.formats.building import DESCRIPTION_MARK, Entry, Listing, require_few_enough
from rules.random_tables.formats.spans import Span
from rules.random_tables.table import LONGEST_TEXT
from rules.refusal import Refusal

_Total = Annotated[int, Meta(ge=-(10**6), le=10**6)]
_BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|tr|td|h[1-6])\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_REFERENCE = re.compile(r"[@&](?P<kind>\w{1,30})\[(?P<target>[^\[\]]*)\](?:\{(?P<label>[^{}]*)\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?(?P<dice>[^\[\]#]*)(?:#[^\[\]]*)?\]\](?:\{[^{}]*\})?")


class _Result(Struct, rename="camel"):
    """Up to version 12 it has `text`, and from 13 `name` and `description`."""

    range: Annotated[list[_Total | None], Meta(max_length=2)] | None = None
    weight: Annotated[int, Meta(ge=0, le=10**4)] | None = None
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = None
    document_collection: str | None = None
    document_uuid: str | None = None


class _RollTable(Struct):
    results: list[msgspec.Raw]
    name: str | None = None
    formula: str | None = None
    description: str | None = None


def read(text: str) -> Listing:
    try:
        table = msgspec.json.decode(text, type=_RollTable, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            f"That is not a whole Foundry RollTable: {_cause(error)}. Use Export Data on the table."
        ) from None
    require_few_enough(len(table.results))
    entries = [_entry(number, result) for number, result in enumerate(table.results, 1)]
    lacking = [entry for entry in entries if entry.span is None]
    if lacking and len(lacking) < len(entries):
        raise Refusal(f"Row {lacking[0].number} has no range, and others have. Give it one.")
    dice = "" if lacking else table.formula or ""
    entries = [entry for entry in entries if entry.span or entry.weight]
    about = _plain(table.description)[:LONGEST_TEXT]
    return Listing(entries, _plain(table.name), dice, about, rerolls=True)


def _entry(number: int, raw: msgspec.Raw) -> Entry:
    try:
        result = msgspec.json.decode(raw, type=_Result, strict=False)
    except msgspec.DecodeError as error:
        raise Refusal(f"Row {number} cannot be read: {_cause(error)}.") from None
    name, description = _plain(result.text or result.name), _plain(result.description)
    if "RollTable" in f"{result.collection} {result.document_collection} {result.document_uuid}":
        name = f"[{name}]"
    ends = [end for end in result.range or () if end is not None]
    span = Span(ends[0], ends[-1]) if ends else None
    text = name if description in ("", name) else f"{name}{DESCRIPTION_MARK}{description}"
    return Entry(number, text, span, 1 if result.weight is None else result.weight)


def _plain(text: str | None) -> str:
    """Return Foundry's rich text as a result is written here."""
    words = html.unescape(_TAG.sub("", _BLOCK_TAG.sub(" ", text or "")))
    words = _INLINE_ROLL.sub(lambda found: f"[[{found['dice'].strip()}]]", _REFERENCE.sub(_label, words))
    return " ".join(words.split())


def _label(reference: re.Match[str]) -> str:
    label = reference["label"] or reference["target"].rpartition(".")[2]
    return f"[{label}]" if "RollTable" in reference["kind"] + reference["target"] else label


def _cause(error: Exception) -> str:
    return str(error).replace("`", "").replace(" - at $.", ", at ")[:200]
