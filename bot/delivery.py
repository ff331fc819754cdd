"""Post what has been committed: in order, once it is safe, and again after a crash."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import aiohttp
import discord

from bot.encounter import Encounter, Entry
from bot.narration.message import Message
from bot.narration.rounds import public_messages
from bot.store.encounters import EncounterStore
from rules.events import Event

log = logging.getLogger(__name__)

_LONGEST_PAUSE = 60
_PASSING_FAULTS = (discord.DiscordServerError, aiohttp.ClientError, OSError, TimeoutError)

Prepare = Callable[[Message], Awaitable[dict[str, Any]]]
"""Turns a message into the arguments of a `send`. The cogs supply it, since they build the buttons."""


@dataclass
class Route:
    """An interaction to post through, once it is `ready`: its first follow-up is the private receipt."""

    interaction: discord.Interaction[Any]
    ready: asyncio.Event = field(default_factory=asyncio.Event)


class _Parcel(NamedTuple):
    encounter: Encounter
    entry: Entry[Event]
    route: Route | None


class Delivery:
    """Each channel with something to post has one sender, which ends when there is nothing left."""

    prepare: Prepare

    def __init__(self, client: discord.Client, store: EncounterStore) -> None:
        self._client = client
        self._store = store
        self._queues: dict[int, deque[_Parcel]] = {}
        self._senders: set[asyncio.Task[None]] = set()

    def post(self, encounter: Encounter, entry: Entry[Event], route: Route | None = None) -> None:
        """Queue the public messages of a committed entry."""
        channel_id = encounter.place.channel_id
        if channel_id not in self._queues:
            self._queues[channel_id] = deque()
            sender = asyncio.create_task(self._empty(channel_id), name=f"sender-{channel_id}")
            self._senders.add(sender)
            sender.add_done_callback(self._senders.discard)
        self._queues[channel_id].append(_Parcel(encounter, entry, route))

    async def drain(self, seconds: float) -> None:
        """Give the senders a last few `seconds`. What they leave goes out at the next start."""
        if self._senders:
            await asyncio.wait(self._senders, timeout=seconds)
        for sender in self._senders:
            sender.cancel()

    async def _empty(self, channel_id: int) -> None:
        queue = self._queues[channel_id]
        try:
            while queue:
                parcel = queue.popleft()
                try:
                    await self._deliver(parcel)
                except Exception:
                    log.exception("Could not post revision %d in %d", parcel.encounter.revision, channel_id)
        finally:
            del self._queues[channel_id]

    async def _deliver(self, parcel: _Parcel) -> None:
        if parcel.route:
            await parcel.route.ready.wait()
        for message in public_messages(parcel.encounter, parcel.entry):
            await self._insist(message, parcel)
        await self._store.mark_sent(parcel.encounter)

    async def _insist(self, message: Message, parcel: _Parcel) -> None:
        """Send a message, waiting out faults that pass and skipping it for those that will not."""
        channel_id, pause = parcel.encounter.place.channel_id, 1
        while True:
            try:
                await self._send(message, channel_id, parcel.route)
            except _PASSING_FAULTS as fault:
                log.warning("Posting in %d failed (%s); trying again in %d s", channel_id, fault, pause)
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
                continue
            except discord.HTTPException as refusal:
                log.warning("Skipped a message in %d: %s", channel_id, refusal)
            return

    async def _send(self, message: Message, channel_id: int, route: Route | None) -> None:
        # Follow-ups need no permissions, and do not count toward the global rate limit.
        if route and not route.interaction.is_expired():
            try:
                await route.interaction.followup.send(**await self.prepare(message))
            except discord.HTTPException as refusal:
                log.info("A follow-up failed (%s); posting in channel %d instead", refusal, channel_id)
            else:
                return
        await self._client.get_partial_messageable(channel_id).send(**await self.prepare(message))
