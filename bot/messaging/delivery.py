"""Post what a fight has committed: in order, once it is safe, and again after a crash."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.campaigns.party.deaths import Death
from bot.encounters import long_work
from bot.messaging import fallback
from bot.messaging.channels import Channels, FindPicture, no_picture
from bot.messaging.editing import Editor
from bot.messaging.live_messages import LiveMessages
from bot.messaging.permissions import is_guest
from bot.model.encounter import Encounter, LogEntry
from bot.model.request import Route
from bot.narration.fight import lobby
from bot.narration.fight.by_post import reminder
from bot.narration.fight.rounds import public_messages
from bot.narration.party import deaths
from bot.runtime.outages import Unavailable
from bot.store.encounters import EncounterStore
from rules.fight.events import Event

log = logging.getLogger(__name__)

SECONDS_BETWEEN_MARKS = 0.1
_GUEST_MESSAGES = 4  # An app that is installed only on the user has five follow-ups, and one is the receipt.


async def _no_deaths(encounter: Encounter) -> list[Death]:
    return []


class Delivery:
    """Puts each entry into words when its turn comes in `channels`, and marks it as posted afterwards.

    `settle_deaths` is called before a fight's end is marked as posted, so a crash cannot skip it.
    """

    def __init__(
        self, client: discord.Client, store: EncounterStore, find_picture: FindPicture = no_picture
    ) -> None:
        self.channels = Channels(client, find_picture)
        self.live_messages = LiveMessages(self.channels, Editor(client), store)
        self.backlog = 0
        self.settle_deaths: Callable[[Encounter], Awaitable[list[Death]]] = _no_deaths
        self._store = store
        self._unmarked: set[tuple[int, int]] = set()
        self._marker: asyncio.Task[None] | None = None
        self._marked_at = -math.inf

    def post(self, encounter: Encounter, entry: LogEntry[Event], route: Route | None = None) -> None:
        """Queue the public messages of a committed entry."""
        self.channels.queue(encounter.place.channel_id, partial(self._deliver, encounter, entry, route))
        self.backlog += 1

    def remind(self, encounter: Encounter) -> None:
        """Queue the reminder that a fight's turn timer is running out."""

        async def send() -> None:
            nonce = f"{encounter.id:x}-{encounter.deadline or 0:x}"
            await self.channels.send(encounter.place, await long_work.told(reminder, encounter), None, nonce)

        self.channels.queue(encounter.place.channel_id, send)

    async def drain(self, seconds: float) -> None:
        """Give the senders a last few `seconds`. What they leave goes out at the next start."""
        await self.live_messages.stop()
        await self.channels.drain(seconds)
        if self._marker:
            self._marker.cancel()
            self._marker = None
        await self._mark_sent()

    async def _deliver(self, encounter: Encounter, entry: LogEntry[Event], route: Route | None) -> None:
        try:
            await self._tell(encounter, entry, route)
        except Exception:
            log.exception("Could not post revision %d of fight %d", encounter.revision, encounter.id)
        self.backlog -= 1
        self._unmarked.add((encounter.id, encounter.revision))
        if self._marker is None or self._marker.done():
            self._marker = asyncio.create_task(self._keep_marking(), name="marker")

    async def _tell(self, encounter: Encounter, entry: LogEntry[Event], route: Route | None) -> None:
        """Post an entry's messages, or if they cannot be made, a plain one with the buttons."""
        try:
            await self._narrate(encounter, entry, route)
        except Exception:
            log.exception("Could not narrate revision %d of fight %d", encounter.revision, encounter.id)
            nonce = f"{encounter.id:x}-{encounter.revision:x}-p"
            await self.channels.send(encounter.place, fallback.plain_message(encounter), route, nonce)
        finally:
            if route:
                route.offered.set()

    async def _narrate(self, encounter: Encounter, entry: LogEntry[Event], route: Route | None) -> None:
        if lobby.is_setting_up(encounter, entry) and await self.live_messages.has_one(encounter):
            return  # The lobby is edited to show it.
        messages = await long_work.told(public_messages, encounter, entry)
        if dead := await self.settle_deaths(encounter):
            messages.insert(-1, deaths.notice(dead))
        if route and len(messages) > _GUEST_MESSAGES and is_guest(route.interaction):
            # The last ones have the buttons.
            messages = messages[-_GUEST_MESSAGES:]
            messages[0].content = "-# Discord lets me post only the end of this here. Details has the rest."
        posted = None
        for number, message in enumerate(messages):
            nonce = f"{encounter.id:x}-{encounter.revision:x}-{number:x}"
            posted = await self.channels.send(encounter.place, message, route, nonce)
        if posted:
            await self.live_messages.posted(encounter, entry, posted)

    async def _keep_marking(self) -> None:
        """Keep recording rounds as posted, in batches when busy."""
        while self._unmarked:
            if (pause := self._marked_at + SECONDS_BETWEEN_MARKS - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            if not await self._mark_sent():
                return
            self._marked_at = time.monotonic()

    async def _mark_sent(self) -> bool:
        """Record what has been posted. What the database cannot take now, it is offered with the next."""
        posted = set(self._unmarked)
        try:
            await self._store.mark_sent(posted)
        except Unavailable as outage:
            log.warning("A posted round is not yet marked as sent. %s", outage)
            return False
        self._unmarked -= posted
        return True
