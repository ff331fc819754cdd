"""The encounter manager: one fight and one lock per channel, one transaction per intent."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from secrets import token_hex
from typing import Any, NamedTuple, Protocol
from weakref import WeakValueDictionary

from msgspec import structs

from bot.encounters import long_work, undoing
from bot.encounters.by_post.reminders import Reminders
from bot.encounters.steps import entry_for, is_timed, next_step, step_after_undo
from bot.model.encounter import PUBLIC_READER, Caller, Encounter, LogEntry, Place, Setup
from bot.model.request import Request, Route
from bot.runtime import clock
from bot.runtime.timers import Timers
from bot.store.connection.database import Write
from bot.store.encounters import EncounterStore, FightSetAside, Step
from rules.fight import engine
from rules.fight.events import Event
from rules.fight.intents import Command, End, Rolled, Timeout, Undo
from rules.fight.state import Terms
from rules.fight.system import AnySystem
from rules.refusal import Refusal
from rules.tables import Tables

GIVES_WAY_AFTER = 60 * 60
NO_FIGHT = "There is no fight here. Start one with /fight, or as a GM with /encounter start."

Plan = Callable[[Encounter, Caller], Sequence[Command]]
"""Decides, under the channel's lock, what a person's request means for the fight as it then stands."""


class ChannelQueues(Protocol):
    def queue(self, channel_id: int, job: Callable[[], Awaitable[None]]) -> None: ...


class Outbox(Protocol):
    """Whatever posts the public messages of a committed entry."""

    @property
    def channels(self) -> ChannelQueues: ...

    def post(self, encounter: Encounter, entry: LogEntry[Event], route: Route | None = None) -> None: ...

    def remind(self, encounter: Encounter) -> None: ...


class Opening(NamedTuple):
    """All that it takes to start an encounter."""

    system: AnySystem
    tables: Tables[Any]
    setup: Setup
    terms: Terms
    commands: Sequence[Command]


class Played(NamedTuple):
    """A committed entry, and the encounter as it left it."""

    encounter: Encounter
    entry: LogEntry[Event]


class Sequel(NamedTuple):
    """What else a fight's end changes: `writes` for the same transaction, and what to do after it."""

    writes: Sequence[Write]
    then: Callable[[Route | None], None]


FindSequel = Callable[[Encounter], Awaitable[Sequel | None]]


class AlreadyDone(Exception):
    """Discord delivered an interaction that has been dealt with."""


class NoFight(Refusal):
    """The channel has no fight."""


def new_seed() -> str:
    return token_hex(16)


class Encounters:
    """`on_change` is called after each commit that asks nothing new, whether or not it has messages.

    `sequel` is asked about each fight that is about to close, while its channel is locked.
    """

    def __init__(self, store: EncounterStore, delivery: Outbox) -> None:
        self.store = store
        self.timers = Timers()
        self.on_change: Callable[[Encounter, Route | None], None] = lambda encounter, route: None
        self.sequel: FindSequel | None = None
        self._delivery = delivery
        self._reminders = Reminders(store, self.timers, self.holding, self._remind)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._working: set[asyncio.Task[Played]] = set()

    async def current(self, place: Place) -> Encounter:
        """Return the channel's fight, to read, or refuse."""
        encounter = await self.store.live_in(place.channel_id)
        if encounter is None:
            raise NoFight(NO_FIGHT)
        return encounter

    async def start(
        self, request: Request, opening: Opening, *, then: Plan | None = None, also: Sequence[Write] = ()
    ) -> Played:
        """Open an encounter in a channel that has none, or only an abandoned one on throwaway copies.

        What `then` plans for the empty encounter is part of the same step, which is committed with `also`.
        """

        async def work() -> Played:
            await self._clear_the_way(request)
            encounter = Encounter(
                id=request.id,
                place=request.place,
                system=opening.system,
                tables=opening.tables,
                tables_hash=self.store.tables.hash_of(opening.tables),
                setup=opening.setup,
                fight=opening.system.fight_type(terms=opening.terms),
            )
            commands = [*opening.commands, *(then(encounter, request.caller) if then else ())]
            return await self._play(request, encounter, commands, also=also)

        return await self._under_lock(request, work)

    async def submit(
        self, request: Request, plan: Plan, *, missing: str = NO_FIGHT, also: Sequence[Write] = ()
    ) -> Played:
        """Play what `plan` makes of the channel's fight. Returns only once that is committed, with `also`."""

        async def work() -> Played:
            encounter = await self.store.live_in(request.place.channel_id)
            if encounter is None:
                raise NoFight(missing)
            commands = await long_work.done(partial(plan, encounter, request.caller), encounter)
            return await self._play(request, encounter, commands, also=also)

        return await self._under_lock(request, work)

    async def end(self, request: Request, encounter_id: int, sequel: FindSequel) -> None:
        """End a fight, with a sequel in place of the usual one, or refuse if it is not the channel's."""

        async def work() -> Played:
            encounter = await self.current(request.place)
            if encounter.id != encounter_id:
                raise NoFight(NO_FIGHT)
            entry = await entry_for(request.caller, encounter, [Command(End())])
            return await self._commit(request, next_step(request.id, encounter, entry), find_sequel=sequel)

        await self._under_lock(request, work)

    async def undo(
        self, request: Request, permit: Callable[[Encounter, Caller], None], *, reroll: bool
    ) -> Played:
        """Store, as a new revision, the state before the last step that has not been undone.

        What players have since changed on their own sheets is played again, as a step of the bot's own.
        """

        async def work() -> Played:
            encounter = await self.current(request.place)
            permit(encounter, request.caller)
            way = await undoing.way_back(self.store, encounter)
            undo = Undo(to=way.earlier.revision, reroll=reroll, quiet=way.step.is_secret and not reroll)
            events = engine.rewind(way.earlier.fight, encounter.fight, undo)
            encounter.fight = way.earlier.fight
            entry = LogEntry(
                user_id=request.caller.user_id,
                round=encounter.fight.round,
                commands=[Command(undo)],
                events=events,
                asks=not undo.quiet,
            )
            steps = [next_step(request.id, encounter, entry)]
            if kept := undoing.keeping(way):
                steps.append(await step_after_undo(encounter, kept))
            return await self._commit(request, *steps)

        return await self._under_lock(request, work)

    async def change_timer(self, campaign_id: int, seconds: int | None) -> None:
        """Give a campaign's fights a new turn timer, or none. Whoever is awaited has all of it from now."""
        for live in await self.store.all_live(campaign_id):
            async with self.holding(live.place.channel_id):
                encounter = await self.store.live_in(live.place.channel_id)
                if encounter is None or encounter.id != live.id:
                    continue
                customs = structs.replace(encounter.setup.customs, turn_seconds=seconds)
                encounter.setup = structs.replace(encounter.setup, customs=customs)
                encounter.deadline = clock.now() + (seconds or 0) if is_timed(encounter) else None
                await self.store.save_timer(encounter)
                self.on_change(encounter, None)
                self._set_timer(encounter.id, encounter.place, encounter.deadline)
                self._reminders.follow(encounter)

    async def resume(self, serves: Callable[[int | None], bool]) -> None:
        """Post what the last run left unposted, and set its timers, where this process `serves`."""
        for encounter, entry in await self.store.unsent():
            if serves(encounter.place.guild_id):
                self._delivery.post(encounter, entry)
        for live in await self.store.all_live():
            if serves(live.place.guild_id):
                self._set_timer(live.id, live.place, live.deadline)
                self._reminders.resume(live)

    async def drain(self) -> None:
        """Stop the timers, and wait for every intent under way."""
        await self.timers.stop()
        while self._working:
            await asyncio.wait(self._working)

    @asynccontextmanager
    async def holding(self, channel_id: int) -> AsyncIterator[None]:
        """Lock a channel's fight. Use this while its rows are rewritten or deleted."""
        async with self._lock(channel_id):
            try:
                yield
            finally:
                self.store.forget(channel_id)

    def _lock(self, channel_id: int) -> asyncio.Lock:
        return self._locks.setdefault(channel_id, asyncio.Lock())

    async def _under_lock(self, request: Request, work: Callable[[], Awaitable[Played]]) -> Played:
        """Do `work` under the channel's lock, to its end even if the caller is cancelled."""

        async def locked() -> Played:
            async with self._lock(request.place.channel_id):
                try:
                    return await work()
                except Exception:
                    # A repeat is refused by the rules or by the log's unique cause. Only then is it
                    # worth a look-up.
                    if await self.store.has_seen(str(request.id)):
                        raise AlreadyDone from None
                    raise

        task = asyncio.create_task(locked())
        self._working.add(task)
        task.add_done_callback(self._working.discard)
        return await asyncio.shield(task)

    async def _clear_the_way(self, request: Request) -> None:
        try:
            old = await self.store.live_in(request.place.channel_id)
        except FightSetAside:
            return
        if old is None:
            return
        if not old.setup.throwaway or clock.now() - old.touched_at < GIVES_WAY_AFTER:
            raise Refusal(
                "A fight is already on here. Finish it, stop it with /encounter end, or use a thread."
            )
        await self._play(request._replace(id=0), old, [Command(End())], publish=False)

    async def _play(
        self,
        request: Request,
        encounter: Encounter,
        commands: Sequence[Command],
        *,
        publish: bool = True,
        also: Sequence[Write] = (),
    ) -> Played:
        if not encounter.setup.customs.physical_dice and any(
            isinstance(c.intent, Rolled) and c.intent.dice for c in commands
        ):
            raise Refusal("This campaign does not use physical dice. Leave “dice” out, and I will roll.")
        entry = await entry_for(request.caller, encounter, commands)
        return await self._commit(
            request, next_step(request.id, encounter, entry, publish=publish), also=also
        )

    async def _commit(
        self,
        request: Request,
        *steps: Step,
        also: Sequence[Write] = (),
        find_sequel: FindSequel | None = None,
    ) -> Played:
        """Commit and post `steps`, and return the first, which is what was asked for."""
        latest, find_sequel = steps[-1].encounter, find_sequel or self.sequel
        sequel = await find_sequel(latest) if find_sequel and latest.fight.outcome else None
        await self.store.append_all(steps, also, sequel.writes if sequel else ())
        self._set_timer(latest.id, latest.place, latest.deadline)
        self._reminders.follow(latest)
        for step in steps:
            if step.unsent:
                self._delivery.post(step.encounter, step.entry, request.route)
        if sequel:
            sequel.then(request.route)
        if not (steps[-1].entry.asks and latest.fight.round):
            self.on_change(latest, request.route)
        return Played(steps[0].encounter, steps[0].entry)

    def _remind(self, encounter: Encounter, when_posted: Callable[[], None]) -> None:
        async def next_in_line() -> None:
            when_posted()

        self._delivery.remind(encounter)
        self._delivery.channels.queue(encounter.place.channel_id, next_in_line)

    def _set_timer(self, encounter_id: int, place: Place, deadline: int | None) -> None:
        def is_due(encounter: Encounter) -> bool:
            return (encounter.id, encounter.deadline) == (encounter_id, deadline)

        self.timers.set(encounter_id, deadline, partial(self.unprompted, place, Timeout(), is_due))

    async def unprompted(
        self, place: Place, intent: Timeout | End, is_due: Callable[[Encounter], bool]
    ) -> None:
        """Play a timeout or an ending that no person asked for. Timers and the clean-up call this.

        `is_due` is asked once the channel is locked, since someone may have acted in the meantime.
        """
        request = Request(0, place, PUBLIC_READER)

        async def work() -> Played:
            encounter = await self.store.live_in(place.channel_id)
            if encounter is None or not is_due(encounter):
                raise AlreadyDone
            return await self._play(
                request, encounter, [Command(intent)], publish=isinstance(intent, Timeout)
            )

        with suppress(AlreadyDone, FightSetAside):
            await self._under_lock(request, work)
