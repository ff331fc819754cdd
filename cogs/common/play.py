"""The one way from a command or a button into a fight."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import discord

from bot.client import Interaction
from bot.encounters import long_work, plans
from bot.encounters.manager import NO_FIGHT, Opening, Plan, Played
from bot.messaging.discord_errors import SEND_FAILURES
from bot.messaging.interaction_protocol import SECONDS_BEFORE_DEFERRING
from bot.model.encounter import Caller, Encounter
from bot.model.request import Request, Route
from bot.narration.fight.private import confides, receipt, taken_back
from bot.narration.message import Message
from bot.store.connection.database import Write
from cogs.common.context import caller_of, place_of
from cogs.common.fights.catching_up import catch_up
from cogs.common.replies import acknowledge, reply
from rules.fight.intents import AnyIntent

log = logging.getLogger(__name__)

Respond = Callable[[Played, Caller], Awaitable[None]]


async def look(interaction: Interaction) -> tuple[Encounter, Caller]:
    """Acknowledge, and return the channel's fight as the caller may know it, and the caller."""
    await acknowledge(interaction)
    encounter = await interaction.client.encounters.current(place_of(interaction))
    caller = await caller_of(interaction)
    return encounter.known_to(caller), caller


async def play(interaction: Interaction, intent: AnyIntent, as_: str | None = None) -> None:
    """Play an intent for the caller's fighter, or for those that `as_` names."""
    await submit(interaction, plans.acting(intent, as_))


async def submit(
    interaction: Interaction,
    plan: Plan,
    *,
    missing: str = NO_FIGHT,
    respond: Respond | None = None,
    also: Sequence[Write] = (),
) -> None:
    """Commit what `plan` asks for, and answer with the round or the receipt, or else by `respond`."""
    manager = interaction.client.encounters
    await _through(
        interaction, lambda request: manager.submit(request, plan, missing=missing, also=also), respond
    )


async def start(
    interaction: Interaction, opening: Opening, *, then: Plan | None = None, also: Sequence[Write] = ()
) -> None:
    manager = interaction.client.encounters
    await _through(interaction, lambda request: manager.start(request, opening, then=then, also=also), None)


async def undo(interaction: Interaction, *, reroll: bool) -> None:
    manager = interaction.client.encounters

    async def respond(played: Played, caller: Caller) -> None:
        assert played.entry.undo
        step = await manager.store.entry(played.encounter, played.entry.undo.to + 1)
        assert step
        await reply(interaction, await long_work.told(taken_back, played.encounter, step, caller))

    await _through(
        interaction, lambda request: manager.undo(request, plans.require_gm, reroll=reroll), respond
    )


async def _through(
    interaction: Interaction, work: Callable[[Request], Awaitable[Played]], respond: Respond | None
) -> None:
    await acknowledge(interaction)
    caller, route = await caller_of(interaction), Route(interaction, may_respond=respond is None)
    try:
        played = await work(Request(interaction.id, place_of(interaction), caller, route))
        missed = await catch_up(interaction, played.encounter, caller, played.encounter.revision - 1)
        if respond:
            await respond(played, caller)
            if missed:
                await reply(interaction, Message(embeds=missed))
        else:
            await _give_receipt(route, played, caller, missed)
    except SEND_FAILURES as failure:
        log.warning("Interaction %d was committed, but its receipt was lost: %s", interaction.id, failure)
    finally:
        route.ready.set()


async def _give_receipt(route: Route, played: Played, caller: Caller, missed: list[discord.Embed]) -> None:
    """Let the round be the response if it can be. A receipt then follows only if it has something to add."""
    if played.entry.is_public and not route.interaction.response.is_done():
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_BEFORE_DEFERRING):
                await route.offered.wait()
    route.may_respond = False
    if route.responded:
        route.ready.set()  # The receipt may be rate limited, and the rest of the round must not wait for it.
    needed = not route.responded or confides(*played, caller)
    if needed or missed:
        message = await long_work.told(receipt, *played, caller) if needed else Message()
        message.embeds += missed
        await reply(route.interaction, message)
