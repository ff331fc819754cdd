"""The entries of a fight's log as documents. Long ones are written and read off the event loop."""

import asyncio
import logging
from collections.abc import Sequence

from bot.model.encounter import Encounter, LogEntry, entry_type
from bot.store.formats import gate
from rules.fight.events import Event

logger = logging.getLogger(__name__)

_MOST_BYTES_ON_THE_LOOP = 200_000
_MOST_EVENTS_ON_THE_LOOP = 1000


async def document_of(encounter: Encounter, entry: LogEntry[Event]) -> bytes:
    """Return the document to store, or refuse an entry that would not read back."""
    shape = entry_type(encounter.system)
    if len(entry.events) > _MOST_EVENTS_ON_THE_LOOP:
        return await asyncio.to_thread(gate.checked, "entry", entry, shape)
    return gate.checked("entry", entry, shape)


def entry_in(encounter: Encounter, document: bytes) -> LogEntry[Event]:
    """Return an entry of the log, or an empty one in the place of one that cannot be read."""
    try:
        return gate.read("entry", document, entry_type(encounter.system), encounter.system.id)
    except gate.Unreadable as fault:
        logger.error("A step of fight %d cannot be read: %s", encounter.id, fault)
        return LogEntry(user_id=0, round=0, commands=[], events=[])


async def entries_in(encounter: Encounter, documents: Sequence[bytes]) -> list[LogEntry[Event]]:
    entries = (entry_in(encounter, document) for document in documents)
    if sum(map(len, documents)) > _MOST_BYTES_ON_THE_LOOP:
        return await asyncio.to_thread(lambda: list(entries))
    return list(entries)
