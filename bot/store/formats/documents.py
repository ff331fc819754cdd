"""Stored and exported documents: JSON that says what it is, and is upgraded as it is read."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from rules.refusal import Refusal

FORMAT = 1
UPGRADES: dict[int, Callable[..., Any]] = {}
"""For each older format, what turns the body of a document of some kind into the next format's.

It is called with the kind and the body. If it has a third parameter, that gets the id of the document's game,
which is empty for a document that belongs to none.
"""

T = TypeVar("T")


class _Envelope(msgspec.Struct):
    format: int
    kind: str
    body: msgspec.Raw


def pack(kind: str, body: object) -> bytes:
    return msgspec.json.encode({"format": FORMAT, "kind": kind, "body": body})


def unpack(kind: str, document: bytes, shape: type[T], game: str = "") -> T:
    """Read a document of `kind`. Raises `msgspec.DecodeError` if it is damaged.

    Give the id of its `game`, unless the body names that itself as its "system".
    """
    envelope = msgspec.json.decode(document, type=_Envelope)
    if envelope.kind != kind:
        raise Refusal(f"That is a “{envelope.kind[:40]}” document, and this needs a “{kind}”.")
    if envelope.format == FORMAT:
        return msgspec.json.decode(envelope.body, type=shape)
    if envelope.format not in UPGRADES:
        raise Refusal(
            f"This {kind} is in format {envelope.format}, and I read up to {FORMAT}. Update Lanista."
        )
    body = msgspec.json.decode(envelope.body)
    if not game and isinstance(body, dict):
        game = str(body.get("system", ""))
    for version in range(envelope.format, FORMAT):
        upgrade = UPGRADES[version]
        wants_game = len(inspect.signature(upgrade).parameters) > 2
        body = upgrade(kind, body, game) if wants_game else upgrade(kind, body)
    return msgspec.convert(body, shape)
