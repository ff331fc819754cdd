"""The one way from a command or a button to stored characters."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager

from bot.campaign import Campaign
from bot.character import Character, labels
from bot.characters import EVERYONE, rewriting
from bot.client import Interaction
from bot.delivery import Route
from bot.encounter import Caller
from bot.encounters import Played, Request
from bot.narration import deeds
from cogs.common.options import Autocomplete, Choices, choices, list_choices
from cogs.common.replies import acknowledge, reply
from cogs.common.whereabouts import caller_of, campaign_of, place_of
from rules import fields
from rules.audience import Audience
from rules.intents import Award, Damage, Heal
from rules.refusal import Refusal

NOBODY = "This campaign has no characters yet. Players make them with /character create."


@asynccontextmanager
async def visit(interaction: Interaction) -> AsyncIterator[tuple[Request, Campaign]]:
    """Acknowledge, and yield who asks and in which campaign. What a fight here posts waits for the end."""
    await acknowledge(interaction)
    campaign, route = await campaign_of(interaction), Route(interaction)
    try:
        yield Request(interaction.id, place_of(interaction), await caller_of(interaction), route), campaign
    finally:
        route.ready.set()


async def announce(
    interaction: Interaction,
    caller: Caller,
    played: Sequence[Played],
    title: str | None = None,
    last: str = "",
) -> None:
    """Give the private receipt, and then tell the channel."""
    await reply(interaction, deeds.receipt(played, caller))
    for message in deeds.public(played, title, last):
        await reply(interaction, message, private=False)


async def adjust_stored(
    interaction: Interaction, who: str, intent: Damage | Heal | Award, *, quiet: bool = False
) -> None:
    """Apply a GM's intent to the characters that `who` names, in a fight or not."""
    characters, audience = interaction.client.characters, Audience.GM if quiet else Audience.PUBLIC
    async with visit(interaction) as (request, campaign):
        named = await _named(interaction, request, campaign, who)
        played = await characters.apply(request, campaign, named, lambda _: intent, audience=audience)
        await announce(interaction, request.caller, played)


async def set_stored(interaction: Interaction, who: str | None, field: str, value: str) -> None:
    """Set a field of the characters that `who` names, or of the caller's active one."""
    characters = interaction.client.characters
    edit = rewriting(lambda c: fields.assign(c.system, c.tables, c.sheet, field, value))
    async with visit(interaction) as (request, campaign):
        named = await _named(interaction, request, campaign, who)
        played = await characters.apply(request, campaign, named, edit)
        await reply(interaction, deeds.edited(named, played))


async def _named(
    interaction: Interaction, request: Request, campaign: Campaign, who: str | None
) -> list[Character]:
    characters = interaction.client.characters
    if who is None:
        return [await characters.find(campaign, request.caller, None)]
    if not (named := await characters.several(campaign, request.caller, who)):
        raise Refusal(NOBODY)
    return named


def in_campaign(
    options: Callable[[Interaction, Campaign, Caller], Awaitable[Mapping[str, str]]],
    narrow: Callable[[str, Mapping[str, str]], Choices] = choices,
) -> Autocomplete:
    """Make an autocomplete from what the channel's campaign offers."""

    async def complete(interaction: Interaction, typed: str) -> Choices:
        try:
            campaign = await campaign_of(interaction)
            return narrow(typed, await options(interaction, campaign, await caller_of(interaction)))
        except Refusal:
            return []

    return complete


async def _reach(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    return labels(await interaction.client.characters.within_reach(campaign, caller))


async def _party(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    return {EVERYONE: EVERYONE} | await _reach(interaction, campaign, caller)


offered_character = in_campaign(_reach)
"""One of the caller's characters, or for a GM one of the campaign's."""
offered_characters = in_campaign(_party, list_choices)
"""The same, as a list or everyone."""
