"""What is stored can be read back: every document goes into the database, and comes out, through here."""

from typing import Any, TypeVar

import msgspec

from bot.store.formats import bounds
from bot.store.formats.documents import pack, unpack
from rules.fight.system import AnySystem
from rules.refusal import Refusal
from rules.registry import SYSTEMS

T = TypeVar("T")


class Unreadable(Exception):
    """A stored document that cannot be mended. The text says where its fault is."""


def checked(kind: str, body: T, shape: type[T]) -> bytes:
    """Return the document to store, or refuse a `body` that would not read back as `shape`.

    A number past its bound is held at the bound. The rules can take one there by themselves, and to
    refuse that would stop a fight for good.
    """
    try:
        document = pack(kind, body)
        try:
            unpack(kind, document, shape)
        except msgspec.ValidationError:
            return pack(kind, mended(unpack(kind, document, object), shape))
    except (Unreadable, UnicodeError) as fault:
        raise Refusal(f"I could not store that {kind}, so nothing has changed. {fault}.") from None
    return document


def read(kind: str, document: bytes, shape: type[T], game: str = "") -> T:
    """Return a stored document, with its numbers held at their bounds, or raise `Unreadable`."""
    try:
        try:
            return unpack(kind, document, shape, game)
        except msgspec.ValidationError:
            return mended(unpack(kind, document, object, game), shape)
    except (msgspec.DecodeError, UnicodeError) as fault:
        raise Unreadable(str(fault)) from None


def mended(data: Any, shape: type[T]) -> T:
    """Return plain data as `shape`, with its numbers held at their bounds, or raise `Unreadable`."""
    try:
        return msgspec.json.decode(msgspec.json.encode(bounds.held(data, shape)), type=shape)
    except msgspec.ValidationError as fault:
        raise Unreadable(str(fault)) from None


def system_of(game: str) -> AnySystem:
    """Return the game that a row names, or raise `Unreadable`."""
    if game not in SYSTEMS:
        raise Unreadable(f"There is no game called “{game}”")
    return SYSTEMS[game]
