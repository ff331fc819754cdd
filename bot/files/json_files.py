"""JSON files: stored documents, laid out for people to read and edit."""

import codecs
from typing import TypeVar

import msgspec

from bot.files import spreadsheets
from bot.store.formats.documents import pack, unpack
from rules.refusal import Refusal

T = TypeVar("T")


def is_json(content: bytes) -> bool:
    return content.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{")


def write(kind: str, body: object) -> bytes:
    return msgspec.json.format(pack(kind, body)) + b"\n"


def read(kind: str, content: bytes, shape: type[T]) -> T:
    """Return the body of a file that `/<kind> export` could have made, or refuse it."""
    try:
        return unpack(kind, spreadsheets.decode(content).encode(), shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            f"That is not a whole {kind} file: {cause(error)}. Start from /{kind} export."
        ) from None


def cause(error: Exception) -> str:
    return str(error).replace("`", "").replace(" - at $.", ", at ")[:200]
