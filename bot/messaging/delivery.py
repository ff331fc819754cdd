"""Post what a fight has committed: in order, once it is safe, and again after a crash."""

import logging
from collections.abc import Awaitable, Callable, Collection
from functools import partial

import discord

from bot.campaigns.party.deaths import Death
from bot.encounters import long_work
from bot.messaging import fallback
from bot.messaging.channels import Channels, FindPicture, no_picture
from bot.messaging.editing import Editor
from bot.messaging.live_messages import LiveMessages
from bot.messaging.marking import Mark, Marker
from bot.messaging.permissions import is_guest
from bot.model.encounter import Encounter, LogEntry
from bot.model.request import Route
from bot.narration.fight import lobby
from bot.narration.fight.by_post import reminder
from bot.narration.fight.rounds import public_messages
from bot.narration.party import deaths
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
        self._markers: list[Marker] = []
        self._rounds = self.marker(store.mark_sent)

    def marker(self, record: Callable[[Collection[Mark]], Awaitable[None]]) -> Marker:
        """Return a marker for what is posted through `channels`, which is drained after them."""
        self._markers.append(Marker(record, lambda: SECONDS_BETWEEN_MARKS))
        return self._markers[-1]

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
        for marker in self._markers:
            await marker.drain()

    async def _deliver(self, encounter: Encounter, entry: LogEntry[Event], route: Route | None) -> None:
        try:
            await self._tell(encounter, entry, route)
        except Exception:
            log.exception("Could not post revision %d of fight %d", encounter.revision, encounter.id)
        self.backlog -= 1
        self._rounds.add(encounter.id, encounter.revision)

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
