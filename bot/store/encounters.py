"""Encounters and their logs, in the database."""

import logging
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, func, select

from bot.model.encounter import Encounter, LogEntry, Place, Setup
from bot.store import claims, pending, set_aside
from bot.store.books import journal
from bot.store.connection.database import Database, Write
from bot.store.entries import document_of, entries_in, entry_in
from bot.store.formats import gate
from bot.store.live_messages import LiveMessageStore
from bot.store.rule_tables import RuleTables
from bot.store.schema import encounters, log
from rules.fight.events import Event
from rules.refusal import Refusal

logger = logging.getLogger(__name__)

UNDO_DEPTH = 50
# An undo is a revision too, and what it keeps is another, so going 50 back reads a state 150 revisions old.
_STATES_KEPT = 3 * UNDO_DEPTH
_MOST_CACHED = 4096

_STATES = select(
    *encounters.c["id", "guild_id", "channel_id", "system", "tables_hash", "setup"],
    *log.c["revision", "at", "deadline", "state"],
).join_from(encounters, log)
_NEWER = log.alias("newer")
_IS_NEWEST = log.c.revision == (
    select(func.max(_NEWER.c.revision)).where(_NEWER.c.encounter_id == encounters.c.id).scalar_subquery()
)
_LIVE_IN = _STATES.where(encounters.c.live_in == bindparam("channel_id"), _IS_NEWEST)
_BY_ID = _STATES.where(encounters.c.id == bindparam("id"), _IS_NEWEST)
_AT_REVISION = _STATES.where(
    encounters.c.id == bindparam("id"), log.c.revision == bindparam("revision"), log.c.state.is_not(None)
)
_SEEN = select(log.c.revision).where(log.c.cause == bindparam("cause"))
_OPEN = encounters.insert()
_APPEND = log.insert()
_CLOSE = encounters.update().where(encounters.c.id == bindparam("encounter")).values(live_in=None)
_OF_ENCOUNTER = log.update().where(log.c.encounter_id == bindparam("encounter"))
_MARK_SENT = _OF_ENCOUNTER.where(log.c.revision == bindparam("sent")).values(unsent=False)
_DROP_STATES = _OF_ENCOUNTER.where(
    log.c.revision.between(bindparam("first"), bindparam("last")), ~log.c.unsent
).values(state=None)


class _Stored(NamedTuple):
    id: int
    guild_id: int | None
    channel_id: int
    system: str
    tables_hash: str
    setup: bytes
    revision: int
    at: int
    deadline: int | None
    state: bytes


class Live(NamedTuple):
    """What timers need to know of a fight that has not ended."""

    id: int
    place: Place
    revision: int
    touched_at: int
    deadline: int | None


class Step(NamedTuple):
    """An entry to commit, with the encounter as it left it. An `unsent` one has messages to post."""

    encounter: Encounter
    entry: LogEntry[Event]
    cause: str
    unsent: bool


class FightSetAside(Refusal):
    """The channel's fight could not be read, and the channel is now free."""

    def __init__(self) -> None:
        super().__init__(
            "The fight here was damaged in my database, so I have set it aside. Its characters are as they "
            "were when they joined. Start another, and tell whoever runs me."
        )


class EncounterStore:
    """Reads hand out a freshly decoded encounter, so that no half-made change is ever shared."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.tables = RuleTables(database)
        self.live_messages = LiveMessageStore(database)
        # A channel belongs to one process, so what this one last wrote there is still the newest.
        self._live: OrderedDict[int, _Stored] = OrderedDict()

    async def live_in(self, channel_id: int) -> Encounter | None:
        """Return a channel's fight. One that cannot be read raises `FightSetAside`, once."""
        stored = self._live.get(channel_id) or await self._first(_LIVE_IN, channel_id=channel_id)
        if stored is None:
            return None
        if encounter := await self._newest(stored):
            return encounter
        raise FightSetAside

    async def by_id(self, encounter_id: int) -> Encounter | None:
        """Return an encounter as it stands, or as it ended. One that cannot be read is set aside."""
        stored = await self._first(_BY_ID, id=encounter_id)
        return await self._newest(stored) if stored else None

    async def glance_at(self, encounter_id: int) -> Encounter | None:
        """Do as `by_id` does, but leave a damaged fight to be set aside when there is someone to tell."""
        stored = await self._first(_BY_ID, id=encounter_id)
        return await self._earlier(stored) if stored else None

    async def at_revision(self, encounter_id: int, revision: int) -> Encounter | None:
        """Return an encounter as it was, if that is recent enough to be kept, and can be read."""
        stored = await self._first(_AT_REVISION, id=encounter_id, revision=revision)
        return await self._earlier(stored) if stored else None

    async def all_live(self, campaign_id: int | None = None) -> list[Live]:
        """Return the fights that have not ended: all of them, or one campaign's."""
        columns = (*encounters.c["id", "guild_id", "channel_id"], *log.c["revision", "at", "deadline"])
        query = (
            select(*columns).join_from(encounters, log).where(encounters.c.live_in.is_not(None), _IS_NEWEST)
        )
        if campaign_id is not None:
            query = query.where(encounters.c.campaign_id == campaign_id)
        return [
            Live(key, Place(guild, channel), *rest)
            for key, guild, channel, *rest in await self._database.read(query)
        ]

    async def save_timer(self, encounter: Encounter) -> None:
        """Store a fight's settings and deadline, which are no step of it. Hold its channel meanwhile."""
        setup = gate.checked("setup", encounter.setup, Setup)
        newest = log.c.encounter_id == encounter.id, log.c.revision == encounter.revision
        await self._database.write(
            Write(encounters.update().where(encounters.c.id == encounter.id).values(setup=setup)),
            Write(log.update().where(*newest).values(deadline=encounter.deadline)),
        )

    async def has_seen(self, cause: str) -> bool:
        return bool(await self._database.read(_SEEN, cause=cause))

    async def entry(self, encounter: Encounter, revision: int) -> LogEntry[Event] | None:
        return next(iter(await self.entries(encounter, revision, revision)), None)

    async def entries(self, encounter: Encounter, first: int, last: int) -> list[LogEntry[Event]]:
        """Return the log from revision `first` to `last`."""
        query = select(log.c.entry).where(
            log.c.encounter_id == encounter.id, log.c.revision.between(first, last)
        )
        rows = await self._database.read(query.order_by(log.c.revision))
        return await entries_in(encounter, [row.entry for row in rows])

    async def last_step_by(self, encounter: Encounter, user_id: int, *, up_to: int) -> tuple[int, int] | None:
        """Return the revision and the time of a person's newest step, `up_to` a revision."""
        query = select(log.c.revision, log.c.at).where(
            log.c.encounter_id == encounter.id, log.c.revision <= up_to, log.c.user_id == user_id
        )
        rows = await self._database.read(query.order_by(log.c.revision.desc()).limit(1))
        return (rows[0].revision, rows[0].at) if rows else None

    async def unsent(self) -> list[tuple[Encounter, LogEntry[Event]]]:
        """Return, in order, each entry that was committed but never posted, with the state it led to."""
        query = (
            _STATES.add_columns(log.c.entry).where(log.c.unsent).order_by(log.c.encounter_id, log.c.revision)
        )
        found = []
        for *columns, entry in await self._database.read(query):
            stored = _Stored(*columns)
            if encounter := await self._earlier(stored):
                found.append((encounter, entry_in(encounter, entry)))
            else:
                await self.mark_sent([(stored.id, stored.revision)])
        return found

    async def append(self, encounter: Encounter, entry: LogEntry[Event], cause: str, *, unsent: bool) -> None:
        """Commit an entry, the state it led to as `encounter.revision`, and the claims that it changed."""
        await self.append_all([Step(encounter, entry, cause, unsent)])

    async def append_all(
        self, steps: Sequence[Step], also: Sequence[Write] = (), after: Sequence[Write] = ()
    ) -> None:
        """Commit consecutive steps of one encounter, between the writes `also` and `after`: all or none."""
        writes = list(also)
        for step in steps:
            stored, own = await self._appending(*step)
            writes += own
        # Should the commit fail in a way that leaves its fate unknown, the database is asked next time.
        self.forget(stored.channel_id)
        await self._database.write(*writes, *after)
        if not steps[-1].encounter.fight.outcome:
            self._live[stored.channel_id] = stored
            if len(self._live) > _MOST_CACHED:
                self._live.popitem(last=False)

    async def _appending(
        self, encounter: Encounter, entry: LogEntry[Event], cause: str, unsent: bool
    ) -> tuple[_Stored, list[Write]]:
        stored = _Stored(
            encounter.id,
            *encounter.place,
            encounter.system.id,
            encounter.tables_hash,
            self._setup_of(encounter),
            encounter.revision,
            encounter.touched_at,
            encounter.deadline,
            gate.checked("fight", encounter.fight, encounter.system.fight_type),
        )
        row = {
            "encounter_id": stored.id,
            "revision": stored.revision,
            "cause": cause,
            "user_id": entry.user_id,
            "at": stored.at,
            "entry": await document_of(encounter, entry),
            "state": stored.state,
            "deadline": stored.deadline,
            "unsent": unsent,
        }
        writes = [Write(_APPEND, row), *await self._side_effects(encounter, entry)]
        if stored.revision == 1:
            columns = {name: value for name, value in stored._asdict().items() if name in encounters.c}
            where = {"live_in": stored.channel_id, "campaign_id": encounter.setup.campaign_id}
            writes[:0] = [
                self.tables.storing(stored.tables_hash, encounter.tables),
                Write(_OPEN, columns | where),
            ]
        return stored, writes

    def _setup_of(self, encounter: Encounter) -> bytes:
        """Return the setup's document, which is stored with the first step and changed by no other."""
        last = self._live.get(encounter.place.channel_id)
        return (
            last.setup if last and last.id == encounter.id else gate.checked("setup", encounter.setup, Setup)
        )

    async def mark_sent(self, posted: Iterable[tuple[int, int]]) -> None:
        """Record some entries as posted, each named by its encounter's id and its revision."""
        marks = (Write(_MARK_SENT, {"encounter": key, "sent": revision}) for key, revision in posted)
        await self._database.write_unsynced(marks)

    async def delete_ended(self, before: int) -> int | None:
        """Delete the fights that ended `before` a time, and return when the oldest that remains ended."""
        await self._database.write(Write(encounters.delete().where(encounters.c.ended_at <= before)))
        await self.tables.drop_unused()
        await self._database.write(pending.clearing())
        oldest: int | None = (await self._database.read(select(func.min(encounters.c.ended_at))))[0][0]
        return oldest

    def forget(self, channel_id: int) -> None:
        """Drop the copy in memory of a channel's fight. Call this after changing its rows by other means."""
        self._live.pop(channel_id, None)

    async def _side_effects(self, encounter: Encounter, entry: LogEntry[Event]) -> list[Write]:
        writes = await claims.changes(self._database, encounter, entry.commands)
        writes += claims.meetings(encounter)
        key, revision = {"encounter": encounter.id}, encounter.revision
        if encounter.fight.outcome:
            writes += journal.of_finished(encounter)
            writes.append(Write(_CLOSE, key | {"ended_at": encounter.touched_at}))
            writes.append(Write(_DROP_STATES, key | {"first": 1, "last": revision - 1}))
        elif revision > _STATES_KEPT and revision % UNDO_DEPTH == 0:
            writes.append(
                Write(
                    _DROP_STATES,
                    key | {"first": revision - 2 * _STATES_KEPT, "last": revision - _STATES_KEPT - 1},
                )
            )
        return writes

    async def _first(self, query: Select[*tuple[Any, ...]], **parameters: int) -> _Stored | None:
        rows = await self._database.read(query, **parameters)
        return _Stored(*rows[0]) if rows else None

    async def _newest(self, stored: _Stored) -> Encounter | None:
        try:
            return await self._decode(stored)
        except gate.Unreadable as fault:
            self.forget(stored.channel_id)
            await set_aside.fight(self._database, stored.id, fault)
            return None

    async def _earlier(self, stored: _Stored) -> Encounter | None:
        try:
            return await self._decode(stored)
        except (gate.Unreadable, Refusal) as fault:
            logger.error("Step %d of fight %d cannot be read: %s", stored.revision, stored.id, fault)
            return None

    async def _decode(self, stored: _Stored) -> Encounter:
        system = gate.system_of(stored.system)
        encounter = Encounter(
            id=stored.id,
            place=Place(stored.guild_id, stored.channel_id),
            system=system,
            tables=await self.tables.get(system, stored.tables_hash),
            tables_hash=stored.tables_hash,
            setup=gate.read("setup", stored.setup, Setup, system.id),
            fight=gate.read("fight", stored.state, system.fight_type, system.id),
            revision=stored.revision,
            touched_at=stored.at,
            deadline=stored.deadline,
        )
        encounter.claims = claims.held(encounter)
        return encounter
