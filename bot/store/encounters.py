"""Encounters and their logs, in the database."""

from collections import OrderedDict
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, select

from bot.encounter import Encounter, Entry, Place, Setup, entry_type
from bot.store.database import Database, Write
from bot.store.documents import pack, unpack
from bot.store.rule_tables import RuleTables
from bot.store.schema import encounters, log
from rules.events import Event
from rules.registry import SYSTEMS

_MOST_CACHED = 4096

_STATES = select(
    *encounters.c["id", "guild_id", "channel_id", "system", "tables_hash", "setup"],
    *log.c["revision", "at", "state"],
).join_from(encounters, log)
_NEWEST = _STATES.order_by(log.c.revision.desc()).limit(1)
_LIVE_IN = _NEWEST.where(encounters.c.live_in == bindparam("channel_id"))
_BY_ID = _NEWEST.where(encounters.c.id == bindparam("id"))
_OPEN = encounters.insert()
_APPEND = log.insert()
_CLOSE = encounters.update().where(encounters.c.id == bindparam("encounter")).values(live_in=None)
_MARK_SENT = (
    log.update()
    .where(log.c.encounter_id == bindparam("encounter"), log.c.revision == bindparam("sent"))
    .values(unsent=False)
)


class _Stored(NamedTuple):
    id: int
    guild_id: int | None
    channel_id: int
    system: str
    tables_hash: str
    setup: bytes
    revision: int
    at: int
    state: bytes


class EncounterStore:
    """Reads hand out a freshly decoded encounter, so that no half-made change is ever shared."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.tables = RuleTables(database)
        # A channel belongs to one process, so what this one last wrote there is still the newest.
        self._live: OrderedDict[int, _Stored] = OrderedDict()

    async def live_in(self, channel_id: int) -> Encounter | None:
        if stored := self._live.get(channel_id):
            return await self._decode(stored)
        return await self._first(_LIVE_IN, channel_id=channel_id)

    async def by_id(self, encounter_id: int) -> Encounter | None:
        """Return an encounter as it stands, or as it ended."""
        return await self._first(_BY_ID, id=encounter_id)

    async def has_seen(self, cause: str) -> bool:
        return bool(await self._database.read(select(log.c.revision).where(log.c.cause == cause)))

    async def entry(self, encounter: Encounter, revision: int) -> Entry[Event] | None:
        query = select(log.c.entry).where(log.c.encounter_id == encounter.id, log.c.revision == revision)
        rows = await self._database.read(query)
        return unpack("entry", rows[0].entry, entry_type(encounter.system)) if rows else None

    async def unsent(self) -> list[tuple[Encounter, Entry[Event]]]:
        """Return, in order, each entry that was committed but never posted, with the state it led to."""
        query = (
            _STATES.add_columns(log.c.entry).where(log.c.unsent).order_by(log.c.encounter_id, log.c.revision)
        )
        found = []
        for *columns, entry in await self._database.read(query):
            encounter = await self._decode(_Stored(*columns))
            found.append((encounter, unpack("entry", entry, entry_type(encounter.system))))
        return found

    async def append(self, encounter: Encounter, entry: Entry[Event], cause: str, *, unsent: bool) -> None:
        """Commit an entry and the state it led to as `encounter.revision`."""
        stored = _Stored(
            encounter.id,
            *encounter.place,
            encounter.system.id,
            encounter.tables_hash,
            pack("setup", encounter.setup),
            encounter.revision,
            encounter.touched_at,
            pack("fight", encounter.fight),
        )
        row = {"encounter_id": stored.id, "revision": stored.revision, "at": stored.at, "state": stored.state}
        writes = [
            Write(
                _APPEND,
                row
                | {"cause": cause, "user_id": entry.user_id, "entry": pack("entry", entry), "unsent": unsent},
            )
        ]
        if stored.revision == 1:
            columns = {name: value for name, value in stored._asdict().items() if name in encounters.c}
            writes.insert(0, Write(_OPEN, columns | {"live_in": stored.channel_id}))
        if encounter.fight.outcome:
            writes.append(Write(_CLOSE, {"encounter": stored.id, "ended_at": stored.at}))
        # Should the commit fail in a way that leaves its fate unknown, the database is asked next time.
        self._live.pop(stored.channel_id, None)
        await self._database.write(*writes)
        if not encounter.fight.outcome:
            self._live[stored.channel_id] = stored
            if len(self._live) > _MOST_CACHED:
                self._live.popitem(last=False)

    async def mark_sent(self, encounter: Encounter) -> None:
        await self._database.write(Write(_MARK_SENT, {"encounter": encounter.id, "sent": encounter.revision}))

    async def _first(self, query: Select[*tuple[Any, ...]], **parameters: int) -> Encounter | None:
        rows = await self._database.read(query, **parameters)
        return await self._decode(_Stored(*rows[0])) if rows else None

    async def _decode(self, stored: _Stored) -> Encounter:
        system = SYSTEMS[stored.system]
        return Encounter(
            id=stored.id,
            place=Place(stored.guild_id, stored.channel_id),
            system=system,
            tables=await self.tables.get(system, stored.tables_hash),
            tables_hash=stored.tables_hash,
            setup=unpack("setup", stored.setup, Setup),
            fight=unpack("fight", stored.state, system.fight_type),
            revision=stored.revision,
            touched_at=stored.at,
        )
