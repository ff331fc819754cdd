"""A campaign's file that is too large for Discord travels in parts, which wait here until all have come."""

import asyncio
import hashlib
import zlib
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from bot.files import json_files
from bot.store import pending
from bot.store.connection.database import Database, Write
from bot.store.shelves.shelf import Keeper
from rules.refusal import Refusal

KIND = "campaign-part"
MOST_PARTS = 25
MOST_BYTES_IN_ALL = 200 * 2**20
MINUTES_KEPT = 60

_ROOM_FOR_THE_HEADING = 256


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """`export` is the hash of the whole file, and `data` a slice of that file, compressed."""

    export: Annotated[str, Meta(max_length=64)]
    number: Annotated[int, Meta(ge=1, le=MOST_PARTS)]
    of: Annotated[int, Meta(ge=1, le=MOST_PARTS)]
    data: bytes


class Incomplete(NamedTuple):
    """A `part` has come, and others are `missing`. With `strays`, some of another export are waiting."""

    part: Part
    missing: list[int]
    strays: bool


def split(content: bytes, most_bytes: int) -> list[bytes]:
    """Return a file as it is if it fits in `most_bytes`, or else in parts that do."""
    if len(content) <= most_bytes:
        return [content]
    packed, room = zlib.compress(content), (most_bytes - _ROOM_FOR_THE_HEADING) // 4 * 3
    slices = [packed[start : start + room] for start in range(0, len(packed), room)]
    if len(slices) > MOST_PARTS or len(content) > MOST_BYTES_IN_ALL:
        raise Refusal(
            f"This campaign is too large for {MOST_PARTS} files, or over {MOST_BYTES_IN_ALL // 2**20} MB. "
            "Delete some maps or random tables that you have the originals of."
        )
    export = hashlib.sha256(content).hexdigest()
    return [json_files.write(KIND, Part(export, n, len(slices), data)) for n, data in enumerate(slices, 1)]


def read(content: bytes) -> Part | None:
    """Return the part that a file is, or None if it is another kind of file."""
    if json_files.kind_of(content) != KIND:
        return None
    part = json_files.read(KIND, content, Part, "campaign")
    if part.number > part.of:
        raise Refusal(f"That file says that it is part {part.number} of {part.of}. Export it again.")
    return part


async def gather(database: Database, campaign: Keeper, user_id: int, part: Part) -> bytes | Incomplete:
    """Keep a part, and return the whole file if the others have come."""
    key, seconds = _key(campaign, part.number), MINUTES_KEPT * 60
    await pending.put(database, key, KIND, part, user_id=user_id, guild_id=campaign.guild_id, seconds=seconds)
    held = [await pending.get(database, _key(campaign, n), KIND, Part) for n in range(1, part.of + 1)]
    own = {other.number: other.data for other in held if other and other.export == part.export}
    if missing := [number for number in range(1, part.of + 1) if number not in own]:
        return Incomplete(part, missing, strays=len(own) < len(held) - held.count(None))
    return await asyncio.to_thread(_joined, part.export, list(own.values()))


def dropping(campaign: Keeper) -> Write:
    """Return the write that deletes the parts that wait for a campaign."""
    return pending.dropping([_key(campaign, number) for number in range(1, MOST_PARTS + 1)])


def _joined(export: str, slices: list[bytes]) -> bytes:
    try:
        content = zlib.decompressobj().decompress(b"".join(slices), MOST_BYTES_IN_ALL)
    except zlib.error:
        content = b""
    if not content or hashlib.sha256(content).hexdigest() != export:
        raise Refusal("Those parts do not fit together, so one has been changed. Send them as I gave them.")
    return content


def _key(campaign: Keeper, number: int) -> int:
    """Return where a part waits. It is below 0, where no interaction's id is."""
    return -1 - int.from_bytes(hashlib.sha256(f"{campaign.id} {number}".encode()).digest()[:7])
