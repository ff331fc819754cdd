"""Keep what cannot be read where it is in nobody's way."""

import hashlib
import logging
from typing import NamedTuple

from bot.runtime import clock
from bot.store.connection.database import Database, Write
from bot.store.formats.gate import Unreadable
from bot.store.schema import characters, encounters, set_aside

log = logging.getLogger(__name__)


class Origin(NamedTuple):
    """What a document was, such as "character 12", and whose deletion takes it along."""

    what: str
    guild_id: int | None
    campaign_id: int | None = None
    user_id: int | None = None


async def keep(database: Database, origin: Origin, document: bytes, fault: Unreadable, *also: Write) -> None:
    """Keep a copy of a document, once, in one transaction with `also`."""
    key = hashlib.sha256(origin.what.encode() + document).hexdigest()
    row = origin._asdict() | {"hash": key, "at": clock.now(), "reason": str(fault), "document": document}
    log.error("Set aside %s, which cannot be read: %s", origin.what, fault)
    await database.write(Write(database.insert(set_aside).values(row).on_conflict_do_nothing()), *also)


async def fight(database: Database, encounter_id: int, fault: Unreadable) -> None:
    """Free a fight's channel and characters. With no time of ending, its rows outlast the clean-up."""
    log.error("Set aside fight %d, which cannot be read: %s", encounter_id, fault)
    claimed = characters.update().where(characters.c.claimed_by == encounter_id)
    await database.write(
        Write(encounters.update().where(encounters.c.id == encounter_id).values(live_in=None)),
        Write(claimed.values(claimed_by=None, revision=characters.c.revision + 1)),
    )
