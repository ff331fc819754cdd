"""JSON files: stored documents, laid out for people to read and edit."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import msgspec

from bot.files import spreadsheets
from bot.store.formats.documents import pack, unpack
from rules.refusal import Refusal

T = TypeVar("T")


class _Heading(msgspec.Struct):
    kind: str


def is_json(content: bytes) -> bool:
    return content.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{")


def write(kind: str, body: object) -> bytes:
    return msgspec.json.format(pack(kind, body)) + b"\n"


def kind_of(content: bytes) -> str:
    """Return the kind of document that a file says it is, or nothing if it is none."""
    try:
        return msgspec.json.decode(content.removeprefix(codecs.BOM_UTF8), type=_Heading).kind
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return ""


def read(kind: str, content: bytes, shape: type[T], command: str = "") -> T:
    """Return the body of a file that `/<command or kind> export` could have made, or refuse it."""
    try:
        return unpack(kind, spreadsheets.decode(content).encode(), shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            f"That is not a whole {kind} file: {cause(error)}. Start from /{command or kind} export."
        ) from None


def convert(given: object, shape: type[T], where: str) -> T:
    """Return a part of a file as `shape`, or refuse it, saying `where` it is."""
    try:
        return msgspec.convert(given, shape, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal(f"{where}: {cause(error)}.") from None


@contextmanager
def located(where: str) -> Iterator[None]:
    """Begin any refusal with `where` in a file its cause is."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}") from None


def cause(error: Exception) -> str:
    return str(error).replace("`", "").replace(" - at $.", ", at ")[:200]
