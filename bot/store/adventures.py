"""Runs of adventures, in the database."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Row, Update, bindparam, func, or_, select

from bot.model.adventure import Run, state_type
from bot.model.campaign import Server
from bot.model.encounter import Place
from bot.store import set_aside
from bot.store.connection.database import Database, Write
from bot.store.formats import gate
from bot.store.schema import adventure_scripts, adventures, campaigns, characters
from rules.adventure.script import Adventure
from rules.refusal import Refusal

_SCRIPTS_KEPT = 64
_MOST_CACHED = 1024


class _Stored(NamedTuple):
    id: int
    guild_id: int | None
    channel_id: int
    campaign_id: int | None
    system: str
    state: bytes
    revision: int
    touched_at: int
    deadline: int | None


_RUNS = select(*adventures.c[_Stored._fields])
_IS_LIVE = adventures.c.live_in.is_not(None)
_LIVE_IN = _RUNS.where(adventures.c.live_in == bindparam("channel"))
_BY_ID = _RUNS.where(adventures.c.id == bindparam("run"))
_OF_RUN = adventures.update().where(adventures.c.id == bindparam("run"))
_SAVE = _OF_RUN.where(adventures.c.revision == bindparam("as_read"))
_MARK_POSTED = _OF_RUN.where(adventures.c.posted < bindparam("shown")).values(posted=bindparam("shown"))


class Recalled(NamedTuple):
    """What a step took for granted: its characters' `revisions` by their ids, and the campaign's time."""

    revisions: dict[int, int]
    minutes: int

    def parameters(self) -> dict[str, int]:
        values = {"minutes": self.minutes}
        for n, pair in enumerate(self.revisions.items()):
            values[f"hero_{n}"], values[f"revision_{n}"] = pair
        return values


@cache
def _save_if_as_recalled(heroes: int) -> Update:
    minutes = select(campaigns.c.minutes).where(campaigns.c.id == adventures.c.campaign_id)
    revisions = (select(characters.c.revision).filter_by(id=bindparam(f"hero_{n}")) for n in range(heroes))
    return _SAVE.where(
        func.coalesce(minutes.scalar_subquery(), 0) == bindparam("minutes"),
        *(stored.scalar_subquery() == bindparam(f"revision_{n}") for n, stored in enumerate(revisions)),
    )


class Unfinished(NamedTuple):
    """A run that a start must look at: it is live, or its last scene was never posted."""

    id: int
    place: Place
    is_posted: bool


class AdventureStore:
    def __init__(self, database: Database, server: Callable[[int], Awaitable[Server]]) -> None:
        self._database, self._server = database, server
        self._scripts: OrderedDict[int, Adventure] = OrderedDict()
        # A channel belongs to one process, so what this one last wrote there is still the newest. Whatever
        # deletes a campaign's or a server's runs also makes that server anew, so it is kept to compare.
        self._live: OrderedDict[int, tuple[_Stored, Server | None]] = OrderedDict()

    async def live_in(self, channel_id: int) -> Run | None:
        if cached := self._live.get(channel_id):
            stored, server = cached
            if server is None or server is await self._server(server.id):
                return await self._decode(stored)
            self._live.pop(channel_id, None)
        rows = await self._database.read(_LIVE_IN, channel=channel_id)
        return await self._decode(rows[0]) if rows else None

    async def by_id(self, run_id: int) -> Run | None:
        rows = await self._database.read(_BY_ID, run=run_id)
        return await self._decode(rows[0]) if rows else None

    async def live_of(self, campaign_id: int) -> list[Run]:
        query = _RUNS.where(adventures.c.campaign_id == campaign_id, adventures.c.live_in.is_not(None))
        return [run for row in await self._database.read(query) if (run := await self._decode(row))]

    async def unfinished(self) -> list[Unfinished]:
        columns = adventures.c
        query = select(*columns["id", "guild_id", "channel_id"], columns.posted >= columns.step).where(
            or_(_IS_LIVE, columns.posted < columns.step)
        )
        rows = await self._database.read(query)
        return [Unfinished(key, Place(guild, channel), bool(done)) for key, guild, channel, done in rows]

    async def commit(self, run: Run, saving: Write, *also: Write) -> None:
        """Commit a run's `saving` and what goes with it, so that its next step need not read it back."""
        guild_id, channel_id = run.place
        server = await self._server(guild_id) if guild_id else None
        await self._database.write(saving, *also)
        if (values := saving.parameters) and not run.progress.ending:
            changing = (values[name] for name in ("state", "revision", "touched_at", "deadline"))
            stored = _Stored(
                run.id,
                guild_id,
                channel_id,
                run.campaign.id if run.campaign else None,
                run.system.id,
                *changing,
            )
            self._live[channel_id] = stored, server
            if len(self._live) > _MOST_CACHED:
                self._live.popitem(last=False)

    def saving(self, run: Run, recalled: Recalled | None = None) -> Write:
        """Return the write that stores a run as its next revision, which fails if it has changed since.

        It also fails if what was `recalled` is no longer true. Hold the run's channel from now until the
        write is committed, as for `deleting`.
        """
        self._live.pop(run.place.channel_id, None)
        values = {
            "state": gate.checked("adventure-run", run.state, state_type(run.system)),
            "revision": run.revision + 1,
            "touched_at": run.touched_at,
            "deadline": run.deadline,
            "step": run.progress.step,
        }
        if run.progress.ending:
            values["live_in"] = None
        if run.revision:
            values |= {"run": run.id, "as_read": run.revision, **(recalled.parameters() if recalled else {})}
            overtaken = Refusal("The adventure has just changed. Try again.")
            return Write(
                _save_if_as_recalled(len(recalled.revisions)) if recalled else _SAVE, values, overtaken
            )
        first = {
            "id": run.id,
            "campaign_id": run.campaign and run.campaign.id,
            "system": run.system.id,
            "live_in": run.place.channel_id,
            "posted": -1,
        }
        return Write(adventures.insert(), first | values | run.place._asdict())

    def adding_script(self, run: Run) -> Write:
        """Return the write that must follow a run's first `saving`."""
        script = gate.checked("adventure", run.adventure, Adventure)
        return Write(adventure_scripts.insert(), {"run_id": run.id, "script": script})

    def deleting(self, run: Run) -> Write:
        return self._deleting(run.id, run.place.channel_id)

    def _deleting(self, run_id: int, channel_id: int) -> Write:
        self._live.pop(channel_id, None)
        return Write(adventures.delete().filter_by(id=run_id))

    async def rewrite(self, run_id: int, change: Callable[[bytes], bytes]) -> None:
        """Put a run's stored state through `change`. Hold its channel meanwhile."""
        for row in await self._database.read(_BY_ID, run=run_id):
            self._live.pop(row.channel_id, None)
            values = {"run": run_id, "state": change(row.state), "revision": row.revision + 1}
            await self._database.write(Write(_OF_RUN, values))

    async def untouched_since(self, time: int) -> list[Place]:
        """Return where the live runs are that have taken no step since a time. Their fights may have."""
        query = select(*adventures.c["guild_id", "channel_id"]).where(
            _IS_LIVE, adventures.c.touched_at <= time
        )
        return [Place(*row) for row in await self._database.read(query)]

    async def oldest_touch(self, *, after: int) -> int | None:
        """Return the earliest time `after` another at which a live run took its last step."""
        query = select(func.min(adventures.c.touched_at)).where(_IS_LIVE, adventures.c.touched_at > after)
        oldest: int | None = (await self._database.read(query))[0][0]
        return oldest

    async def delete_ended(self, before: int) -> int | None:
        """Delete the runs that ended `before` a time, and return when the oldest that remains ended."""
        ended_at = adventures.c.touched_at
        await self._database.write(Write(adventures.delete().where(~_IS_LIVE, ended_at <= before)))
        oldest: int | None = (await self._database.read(select(func.min(ended_at)).where(~_IS_LIVE)))[0][0]
        return oldest

    async def delete(self, run: Run) -> None:
        await self._database.write(self.deleting(run))

    async def mark_posted(self, posted: Iterable[tuple[int, int]]) -> None:
        """Record some scenes as posted, each named by its run's id and its step."""
        marks = (Write(_MARK_POSTED, {"run": key, "shown": step}) for key, step in posted)
        await self._database.write_unsynced(marks)

    async def _decode(self, row: _Stored | Row[*tuple[Any, ...]]) -> Run | None:
        """Return a run. One that cannot be read is set aside, and one whose campaign is gone is deleted."""
        try:
            system = gate.system_of(row.system)
            state = gate.read("adventure-run", row.state, state_type(system), system.id)
            adventure = await self._script(row.id)
            if state.progress.scene and state.progress.scene not in adventure.scenes:
                raise gate.Unreadable(f"It has no scene called “{state.progress.scene}”")
        except gate.Unreadable as fault:
            origin = set_aside.Origin(f"adventure {row.id}", row.guild_id, row.campaign_id)
            await set_aside.keep(
                self._database, origin, row.state, fault, self._deleting(row.id, row.channel_id)
            )
            return None
        campaign = (
            (await self._server(row.guild_id or 0)).campaigns.get(row.campaign_id)
            if row.campaign_id
            else None
        )
        if row.campaign_id and not (campaign and campaign.system is system):
            await self._database.write(self._deleting(row.id, row.channel_id))
            return None
        return Run(
            id=row.id,
            place=Place(row.guild_id, row.channel_id),
            campaign=campaign,
            system=system,
            adventure=adventure,
            state=state,
            revision=row.revision,
            touched_at=row.touched_at,
            deadline=row.deadline,
        )

    async def _script(self, run_id: int) -> Adventure:
        if run_id not in self._scripts:
            rows = await self._database.read(select(adventure_scripts.c.script).filter_by(run_id=run_id))
            if not rows:
                raise gate.Unreadable("Its text is missing")
            if len(self._scripts) >= _SCRIPTS_KEPT:
                self._scripts.popitem(last=False)
            self._scripts[run_id] = gate.read("adventure", rows[0].script, Adventure)
        self._scripts.move_to_end(run_id)
        return self._scripts[run_id]
