"""Post what has been committed: in order, once it is safe, and again after a crash."""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any, NamedTuple

import discord

from bot.campaigns.party.deaths import Death
from bot.encounters import long_work
from bot.messaging import building, fallback, interaction_protocol
from bot.messaging.discord_errors import SEND_FAILURES, Code, has_code, is_blocked, is_passing
from bot.messaging.permissions import is_guest, lacking
from bot.messaging.traffic import traffic_of
from bot.model.encounter import Encounter, LogEntry
from bot.model.request import Route
from bot.narration.fight.rounds import public_messages
from bot.narration.message import Message
from bot.narration.party import deaths
from bot.runtime.outages import Unavailable
from bot.store.encounters import EncounterStore
from rules.fight.events import Event

log = logging.getLogger(__name__)

SECONDS_BETWEEN_MARKS = 0.1
_LONGEST_PAUSE = 60
_GUEST_MESSAGES = 4  # An app that is installed only on the user has five follow-ups, and one is the receipt.


class _QueuedEntry(NamedTuple):
    encounter: Encounter
    entry: LogEntry[Event]
    route: Route | None


FindPicture = Callable[[str], Awaitable[bytes | None]]
"""Returns the stored picture of a map, by its hash."""


async def _no_picture(key: str) -> None:
    return None


async def _no_deaths(encounter: Encounter) -> list[Death]:
    return []


class Delivery:
    """Each channel with something to post has one sender, which ends when there is nothing left.

    `barred` holds the channels where a message was skipped for want of a permission, until someone
    there is told. A channel that turns out to be deleted is announced as the event `channel_gone`.
    `settle_deaths` is called before a fight's end is marked as posted, so a crash cannot skip it.
    """

    def __init__(
        self, client: discord.Client, store: EncounterStore, find_picture: FindPicture = _no_picture
    ) -> None:
        self.barred: set[int] = set()
        self.backlog = 0
        self.settle_deaths: Callable[[Encounter], Awaitable[list[Death]]] = _no_deaths
        self._client = client
        self._store = store
        self._find_picture = find_picture
        self._queues: dict[int, deque[_QueuedEntry]] = {}
        self._senders: set[asyncio.Task[None]] = set()
        self._unmarked: set[tuple[int, int]] = set()
        self._marker: asyncio.Task[None] | None = None
        self._marked_at = -math.inf

    def post(self, encounter: Encounter, entry: LogEntry[Event], route: Route | None = None) -> None:
        """Queue the public messages of a committed entry."""
        channel_id = encounter.place.channel_id
        if channel_id not in self._queues:
            self._queues[channel_id] = deque()
            sender = asyncio.create_task(self._send_queue(channel_id), name=f"sender-{channel_id}")
            self._senders.add(sender)
            sender.add_done_callback(self._senders.discard)
        self._queues[channel_id].append(_QueuedEntry(encounter, entry, route))
        self.backlog += 1

    async def prepare(self, message: Message) -> dict[str, Any]:
        """Return the arguments that send `message`."""
        return await building.prepare(await building.with_backdrop(message, self._find_picture))

    async def drain(self, seconds: float) -> None:
        """Give the senders a last few `seconds`. What they leave goes out at the next start."""
        if self._senders:
            await asyncio.wait(self._senders, timeout=seconds)
        for sender in self._senders:
            sender.cancel()
        if self._marker:
            self._marker.cancel()
            self._marker = None
        await self._mark_sent()

    async def _send_queue(self, channel_id: int) -> None:
        queue = self._queues[channel_id]
        try:
            while queue:
                queued = queue.popleft()
                try:
                    await self._deliver(queued)
                except Exception:
                    log.exception("Could not post revision %d in %d", queued.encounter.revision, channel_id)
                self.backlog -= 1
                self._unmarked.add((queued.encounter.id, queued.encounter.revision))
                if self._marker is None or self._marker.done():
                    self._marker = asyncio.create_task(self._keep_marking(), name="marker")
        finally:
            del self._queues[channel_id]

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

    async def _deliver(self, queued: _QueuedEntry) -> None:
        """Post an entry's messages, or if they cannot be made, a plain one with the buttons."""
        encounter = queued.encounter
        try:
            await self._narrate(queued)
        except Exception:
            log.exception("Could not narrate revision %d of fight %d", encounter.revision, encounter.id)
            nonce = f"{encounter.id:x}-{encounter.revision:x}-p"
            await self._send_with_retries(fallback.plain_message(encounter), queued, nonce)
        finally:
            if queued.route:
                queued.route.offered.set()

    async def _narrate(self, queued: _QueuedEntry) -> None:
        encounter, entry, route = queued
        messages = await long_work.told(public_messages, encounter, entry)
        if dead := await self.settle_deaths(encounter):
            messages.insert(-1, deaths.notice(dead))
        if route and len(messages) > _GUEST_MESSAGES and is_guest(route.interaction):
            # The last ones have the buttons.
            messages = messages[-_GUEST_MESSAGES:]
            messages[0].content = "-# Discord lets me post only the end of this here. Details has the rest."
        for number, message in enumerate(messages):
            await self._send_with_retries(
                message, queued, nonce=f"{encounter.id:x}-{encounter.revision:x}-{number:x}"
            )

    async def _send_with_retries(self, message: Message, queued: _QueuedEntry, nonce: str) -> None:
        """Send a message. Try again after a temporary failure, and skip it after a permanent one."""
        place, pause, replaced = queued.encounter.place, 1, False
        while True:
            try:
                return await self._send(message, place.channel_id, queued.route, nonce)
            except SEND_FAILURES as fault:
                if is_blocked(fault) and not replaced:
                    log.warning("AutoMod blocked a message in %d", place.channel_id)
                    message, replaced = fallback.in_place_of_blocked(message), True
                    continue
                # Once the bot's own token is revoked, the round must wait for a start with a new one.
                if not is_passing(fault) and getattr(fault, "status", 0) != HTTPStatus.UNAUTHORIZED:
                    return self._skip(queued.encounter, fault)
                log.warning("Posting in %d failed (%s); trying again in %d s", place.channel_id, fault, pause)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def _send(self, message: Message, channel_id: int, route: Route | None, nonce: str) -> None:
        """Send a message by the quickest way that is open: the response, a follow-up, or the channel."""
        if route is None:
            return await self._send_to_channel(message, channel_id, nonce)
        if route.may_respond and await self._respond(message, route):
            return None
        route.offered.set()
        await route.ready.wait()
        if self._should_spare_follow_ups(route):
            try:
                return await self._send_to_channel(message, channel_id, nonce)
            except (discord.Forbidden, discord.NotFound) as refusal:
                log.info("Channel %d is closed, so a round waits for a follow-up: %s", channel_id, refusal)
        # Follow-ups need no permissions, and do not count toward the global rate limit.
        if await self._follow_up(message, route):
            return None
        if is_guest(route.interaction):
            return log.warning("Skipped a message in %d, where Lanista can only reply", channel_id)
        return await self._send_to_channel(message, channel_id, nonce)

    async def _respond(self, message: Message, route: Route) -> bool:
        """Send a message as the interaction's own response, and return whether it could be."""
        if route.interaction.response.is_done():
            return False
        arguments = await self.prepare(message)
        try:
            route.responded = await interaction_protocol.respond(
                route.interaction, private=False, **arguments
            )
        except discord.HTTPException as refusal:
            if is_passing(refusal) or is_blocked(refusal):
                raise
            log.info("The response to interaction %d was refused: %s", route.interaction.id, refusal)
            # discord.py repeats a call whose answer was lost, and is then told that the first one arrived.
            route.responded = has_code(refusal, Code.ALREADY_ACKNOWLEDGED)
            route.refused = has_code(refusal, Code.UNKNOWN_INTERACTION)
        route.may_respond = False
        route.offered.set()
        return route.responded

    def _should_spare_follow_ups(self, route: Route) -> bool:
        interaction = route.interaction
        near_the_limit = traffic_of(self._client).is_near_the_limit(interaction.channel_id or 0)
        return near_the_limit and not is_guest(interaction) and not lacking(interaction)

    async def _follow_up(self, message: Message, route: Route) -> bool:
        """Send a message as a follow-up, and return whether it could be."""
        interaction = route.interaction
        if route.refused or interaction.is_expired():
            return False
        try:
            sent = await interaction_protocol.follow_up(
                interaction, private=False, **await self.prepare(message)
            )
            # If the receipt was lost, this has filled the private placeholder that was meant for it.
            if sent.flags.ephemeral and not is_guest(interaction):
                await interaction_protocol.follow_up(
                    interaction, private=False, **await self.prepare(message)
                )
        except discord.HTTPException as refusal:
            if is_passing(refusal) or is_blocked(refusal):
                raise
            route.refused = True  # Discord bans those who keep calling a dead webhook.
            log.info("A follow-up to interaction %d was refused: %s", interaction.id, refusal)
        return not route.refused

    async def _send_to_channel(self, message: Message, channel_id: int, nonce: str) -> None:
        # Discord drops a message whose nonce it has seen in the last few minutes, so a retry posts once.
        channel = self._client.get_partial_messageable(channel_id)
        await channel.send(**await self.prepare(message), nonce=nonce)

    def _skip(self, encounter: Encounter, refusal: Exception) -> None:
        log.warning("Skipped a message in %d: %s", encounter.place.channel_id, refusal)
        if has_code(refusal, Code.UNKNOWN_CHANNEL):
            self._client.dispatch("channel_gone", encounter.place)
        elif isinstance(refusal, discord.Forbidden) or has_code(refusal, Code.THREAD_LOCKED):
            self.barred.add(encounter.place.channel_id)
