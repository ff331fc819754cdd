"""The encounter manager: one fight and one lock per channel, one transaction per intent."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from secrets import token_hex
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from bot import clock
from bot.delivery import Delivery, Route
from bot.encounter import Caller, Encounter, Entry, Place, Setup
from bot.store.encounters import EncounterStore
from rules import engine
from rules.events import Event
from rules.intents import Command, End
from rules.refusal import Refusal
from rules.state import Terms
from rules.system import AnySystem
from rules.tables import Tables

ABANDONED_AFTER = 60 * 60
NO_FIGHT = "There is no fight here. Start one with /fight."

Plan = Callable[[Encounter, Caller], Sequence[Command]]
"""Decides, under the channel's lock, what a person's request means for the fight as it then stands."""


class Request(NamedTuple):
    """Who asks, where, by which interaction, and the way back to them."""

    id: int
    place: Place
    caller: Caller
    route: Route | None = None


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
    entry: Entry[Event]


class AlreadyDone(Exception):
    """Discord delivered an interaction that has been dealt with."""


def new_seed() -> str:
    return token_hex(16)


class Encounters:
    def __init__(self, store: EncounterStore, delivery: Delivery) -> None:
        self.store = store
        self._delivery = delivery
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._working: set[asyncio.Task[Played]] = set()

    async def current(self, place: Place) -> Encounter:
        """Return the channel's fight, to read, or refuse."""
        encounter = await self.store.live_in(place.channel_id)
        if encounter is None:
            raise Refusal(NO_FIGHT)
        return encounter

    async def start(self, request: Request, opening: Opening) -> Played:
        """Open an encounter in a channel that has none, or only an abandoned `/fight`."""

        async def work() -> Played:
            await self._clear_the_way(request)
            encounter = Encounter(
                id=request.id,
                place=request.place,
                system=opening.system,
                tables=opening.tables,
                tables_hash=await self.store.tables.keep(opening.tables),
                setup=opening.setup,
                fight=opening.system.fight_type(terms=opening.terms),
            )
            return await self._play(request, encounter, opening.commands)

        return await self._alone(request, work)

    async def submit(self, request: Request, plan: Plan, *, missing: str = NO_FIGHT) -> Played:
        """Play what `plan` makes of the channel's fight. Returns only once that is committed."""

        async def work() -> Played:
            encounter = await self.store.live_in(request.place.channel_id)
            if encounter is None:
                raise Refusal(missing)
            return await self._play(request, encounter, plan(encounter, request.caller))

        return await self._alone(request, work)

    async def resume(self, serves: Callable[[int | None], bool]) -> None:
        """Post what the last run committed and never posted, in the servers that this process `serves`."""
        for encounter, entry in await self.store.unsent():
            if serves(encounter.place.guild_id):
                self._delivery.post(encounter, entry)

    async def drain(self) -> None:
        """Wait for every intent under way."""
        while self._working:
            await asyncio.wait(self._working)

    async def _alone(self, request: Request, work: Callable[[], Awaitable[Played]]) -> Played:
        """Do `work` under the channel's lock, to its end even if the caller is cancelled."""
        lock = self._locks.setdefault(request.place.channel_id, asyncio.Lock())

        async def locked() -> Played:
            async with lock:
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
        old = await self.store.live_in(request.place.channel_id)
        if old is None:
            return
        if old.setup.billing is None or clock.now() - old.touched_at < ABANDONED_AFTER:
            raise Refusal(
                "A fight is already on here. Finish it, stop it with /encounter end, or use a thread."
            )
        await self._play(request, old, [Command(End())], cause=f"{request.id}:abandoned", publish=False)

    async def _play(
        self,
        request: Request,
        encounter: Encounter,
        commands: Sequence[Command],
        *,
        cause: str | None = None,
        publish: bool = True,
    ) -> Played:
        before = encounter.fight.round
        events = engine.play(encounter.system, encounter.fight, encounter.tables, commands)
        entry = Entry(user_id=request.caller.user_id, round=before, commands=list(commands), events=events)
        encounter.revision += 1
        encounter.touched_at = clock.now()
        publish = publish and entry.is_public
        await self.store.append(encounter, entry, cause or str(request.id), unsent=publish)
        if publish:
            self._delivery.post(encounter, entry, request.route)
        return Played(encounter, entry)
