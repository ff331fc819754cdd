"""Characters' ids differ from server to server, so a file refers to each by a number made from its name."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count
from secrets import randbits
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.model.character import Character, folded
from rules.sheets.downtime import Downtime

_KEYED_BY_ID = {(Downtime, "spent")}


def to_file(characters: Iterable[Character]) -> Mapping[int, int]:
    """Return the reference for each id. Those of deleted characters are counted from 1, as they come up."""
    return defaultdict(count(1).__next__, {character.id: _reference(character) for character in characters})


def from_file(characters: Iterable[Character]) -> Mapping[int, int]:
    """Return the id for each reference. One to a character who is not there gets an id that nobody has."""
    return defaultdict(
        lambda: randbits(62), {_reference(character): character.id for character in characters}
    )


def followed(value: Any, ids: Mapping[int, int]) -> Any:
    """Return a copy of a document in which each character's id is what `ids` has for it.

    An id is what a struct has in a field called `character`, or a key of a field in `_KEYED_BY_ID`.
    """
    if isinstance(value, Struct):
        return replace(value, **{name: _field(value, name, ids) for name in asdict(value)})
    if isinstance(value, dict):
        return {key: followed(held, ids) for key, held in value.items()}
    if type(value) in (list, tuple):
        return type(value)(followed(held, ids) for held in value)
    return value


def _field(struct: Struct, name: str, ids: Mapping[int, int]) -> Any:
    held = getattr(struct, name)
    if name == "character" and isinstance(held, int):
        return ids[held]
    if (type(struct), name) in _KEYED_BY_ID:
        return {str(ids[int(key)]): figure for key, figure in held.items()}
    return followed(held, ids)


def _reference(character: Character) -> int:
    # Six bytes, since an editor that reads JSON numbers as floats would round more.
    return int.from_bytes(
        hashlib.sha256(f"{character.owner_id} {folded(character.name)}".encode()).digest()[:6]
    )
