"""Send messages to channels: in order, by the quickest way that is open, and again after a passing fault."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from http import HTTPStatus
from secrets import token_hex
from typing import Any, NamedTuple

import discord

from bot.messaging import blocked, building, interaction_protocol
from bot.messaging.discord_errors import SEND_FAILURES, Code, has_code, is_blocked, is_passing
from bot.messaging.permissions import is_guest, lacking
from bot.messaging.traffic import traffic_of
from bot.model.encounter import Place
from bot.model.request import Route
from bot.narration.message import Message

log = logging.getLogger(__name__)

_LONGEST_PAUSE = 60

Job = Callable[[], Awaitable[object]]

FindPicture = Callable[[str], Awaitable[bytes | None]]
"""Returns the stored picture of a map, by its hash."""


class Posted(NamedTuple):
    """A message in a channel, and the interaction that it was sent through, if any."""

    id: int
    interaction: discord.Interaction[Any] | None = None


async def no_picture(key: str) -> None:
    return None


def _through(route: Route, message_id: int | None) -> Posted | None:
    return Posted(message_id, route.interaction) if message_id else None


class Channels:
    """Each channel with something to post has one sender, which ends when there is nothing left.

    `barred` holds the channels where a message was skipped for want of a permission, until someone
    there is told. A channel that turns out to be deleted is announced as the event `channel_gone`.
    """

    def __init__(self, client: discord.Client, find_picture: FindPicture = no_picture) -> None:
        self.barred: set[int] = set()
        self._client = client
        self._find_picture = find_picture
        self._queues: dict[int, deque[Job]] = {}
        self._senders: set[asyncio.Task[None]] = set()

    def post(
        self,
        place: Place,
        messages: Sequence[Message],
        route: Route | None = None,
        *,
        key: str = "",
        then: Job | None = None,
    ) -> None:
        """Queue messages behind the channel's others, and call `then` once each is posted or skipped.

        Give a `key` of up to 22 characters if a restart may post the same again: Discord drops the
        repeat for a few minutes. The caller sets `route.ready` once it has answered the interaction.
        """
        key = key or token_hex(8)

        async def job() -> None:
            try:
                for number, message in enumerate(messages):
                    await self.send(place, message, route, f"{key}-{number:x}")
            finally:
                if route:
                    route.offered.set()
            if then:
                await then()

        self.queue(place.channel_id, job)

    def queue(self, channel_id: int, job: Job) -> None:
        """Do `job` in the channel's turn. Use this for messages that must be made just before they go."""
        if channel_id not in self._queues:
            self._queues[channel_id] = deque()
            sender = asyncio.create_task(self._work_through(channel_id), name=f"sender-{channel_id}")
            self._senders.add(sender)
            sender.add_done_callback(self._senders.discard)
        self._queues[channel_id].append(job)

    async def caught_up(self, channel_id: int) -> None:
        """Wait until all that is now queued for a channel is done."""
        if channel_id not in self._queues:
            return
        reached = asyncio.Event()

        async def job() -> None:
            reached.set()

        self.queue(channel_id, job)
        await reached.wait()

    async def prepare(self, message: Message) -> dict[str, Any]:
        """Return the arguments that send `message`."""
        return await building.prepare(await building.with_backdrop(message, self._find_picture))

    async def drain(self, seconds: float) -> None:
        """Give the senders a last few `seconds`, and then stop them."""
        if self._senders:
            await asyncio.wait(self._senders, timeout=seconds)
        for sender in self._senders:
            sender.cancel()

    async def _work_through(self, channel_id: int) -> None:
        queue = self._queues[channel_id]
        try:
            while queue:
                try:
                    await queue.popleft()()
                except Exception:
                    log.exception("Could not post in %d", channel_id)
        finally:
            del self._queues[channel_id]

    async def send(self, place: Place, message: Message, route: Route | None, nonce: str) -> Posted | None:
        """Send a message now. Try again after a temporary failure, and skip it after a permanent one.

        Returns the message if it was posted as it is. Call this only from a job of `queue`, or the
        channel's messages may pass each other.
        """
        pause, replaced = 1, False
        while True:
            try:
                posted = await self._send(message, place.channel_id, route, nonce)
                return None if replaced else posted
            except SEND_FAILURES as fault:
                if is_blocked(fault) and not replaced:
                    log.warning("AutoMod blocked a message in %d", place.channel_id)
                    message, replaced = blocked.notice_for(message), True
                    continue
                # Once the bot's own token is revoked, the message must wait for a start with a new one.
                if not is_passing(fault) and getattr(fault, "status", 0) != HTTPStatus.UNAUTHORIZED:
                    self._skip(place, fault)
                    return None
                log.warning("Posting in %d failed (%s); trying again in %d s", place.channel_id, fault, pause)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def _send(
        self, message: Message, channel_id: int, route: Route | None, nonce: str
    ) -> Posted | None:
        """Send a message by the quickest way that is open: the response, a follow-up, or the channel."""
        if route is None:
            return await self._send_to_channel(message, channel_id, nonce)
        if route.may_respond and await self._respond(message, route):
            return _through(route, interaction_protocol.response_id(route.interaction))
        route.offered.set()
        await route.ready.wait()
        if self._should_spare_follow_ups(route):
            try:
                return await self._send_to_channel(message, channel_id, nonce)
            except (discord.Forbidden, discord.NotFound) as refusal:
                log.info("Channel %d is closed, so a message waits for a follow-up: %s", channel_id, refusal)
        # Follow-ups need no permissions, and do not count toward the global rate limit.
        if sent := await self._follow_up(message, route):
            return _through(route, sent.id)
        if is_guest(route.interaction):
            log.warning("Skipped a message in %d, where Lanista can only reply", channel_id)
            return None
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

    async def _follow_up(self, message: Message, route: Route) -> discord.WebhookMessage | None:
        """Send a message as a follow-up, and return it if it could be."""
        interaction = route.interaction
        if route.refused or interaction.is_expired():
            return None
        try:
            sent = await interaction_protocol.follow_up(
                interaction, private=False, **await self.prepare(message)
            )
            # If the receipt was lost, this has filled the private placeholder that was meant for it.
            if sent.flags.ephemeral and not is_guest(interaction):
                sent = await interaction_protocol.follow_up(
                    interaction, private=False, **await self.prepare(message)
                )
        except discord.HTTPException as refusal:
            if is_passing(refusal) or is_blocked(refusal):
                raise
            route.refused = True  # Discord bans those who keep calling a dead webhook.
            log.info("A follow-up to interaction %d was refused: %s", interaction.id, refusal)
            return None
        return sent

    async def _send_to_channel(self, message: Message, channel_id: int, nonce: str) -> Posted:
        # Discord drops a message whose nonce it has seen in the last few minutes, so a retry posts once.
        channel = self._client.get_partial_messageable(channel_id)
        sent = await channel.send(**await self.prepare(message), nonce=nonce)
        return Posted(sent.id)

    def _skip(self, place: Place, refusal: Exception) -> None:
        log.warning("Skipped a message in %d: %s", place.channel_id, refusal)
        if has_code(refusal, Code.UNKNOWN_CHANNEL):
            self._client.dispatch("channel_gone", place)
        elif isinstance(refusal, discord.Forbidden) or has_code(refusal, Code.THREAD_LOCKED):
            self.barred.add(place.channel_id)
