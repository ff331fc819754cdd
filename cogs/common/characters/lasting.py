"""Conditions that outlast a fight: giving them, and ending them when the clock has moved."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.characters import timekeeping
from bot.characters.sheet_changes import those_it_fits
from bot.client import Interaction
from bot.encounters.manager import Played
from bot.model.campaign import Campaign
from bot.model.encounter import Caller
from bot.model.request import Request
from cogs.common import sheets
from cogs.common.context import campaign_of
from cogs.common.options import Choices, choices, in_campaign
from rules import durations, names
from rules.fight.audience import Audience
from rules.fight.changes import fighter_changes
from rules.fight.intents import Set
from rules.refusal import Refusal
from rules.sheets import fields, lasting

_UNTIL_LIFTED = "until lifted"
_USUAL = ("1 hour", "8 hours", "1 day", "3 days", "1 week", _UNTIL_LIFTED)


async def timed(interaction: Interaction, change: Set, lasts: str | None) -> Set:
    """Return a change that lasts for a length of time as it was typed, if one was."""
    if lasts is None:
        return change
    if change.rounds is not None:
        raise Refusal("Give “duration” in rounds or “lasts” in hours and days, but not both.")
    if names.fold(lasts) in (_UNTIL_LIFTED, "until cured", "forever"):
        return replace(change, lasting=True)
    hours = durations.hours_in(lasts)
    now = await interaction.client.campaigns.store.minutes(await campaign_of(interaction))
    return replace(change, lasting=True, until=lasting.later(now, hours))


async def set_stored(interaction: Interaction, who: str, change: Set, *, quiet: bool) -> None:
    """Apply `/gm set` to stored characters, on whom a condition or a modifier is a lasting one."""
    campaign = await campaign_of(interaction)
    if fighter_changes.can_last(campaign.system, campaign.tables, change):
        if change.rounds is not None:
            raise Refusal("Rounds are counted only in a fight. In place of “duration”, try lasts:3 days.")
        await _afflict(interaction, who, replace(change, lasting=True), quiet=quiet)
    elif change.rounds is not None or names.fold(change.field) in fighter_changes.FIGHTER_FIELDS:
        raise Refusal("That can be set only in a fight. Start one with /encounter start.")
    elif change.lasting:
        raise Refusal(fighter_changes.CANNOT_LAST)
    else:
        await sheets.set_stored(interaction, who, change.field, change.value, quiet=quiet)


async def clock_moved(
    interaction: Interaction, request: Request, campaign: Campaign
) -> tuple[float, list[Played]]:
    """End the conditions whose time is up. Return the hour that it is, and those endings to tell."""
    client = interaction.client
    now = await client.campaigns.store.minutes(campaign)
    return now / 60, await timekeeping.end_conditions(client.characters, request, campaign, now)


async def offered_lengths(interaction: Interaction, typed: str) -> Choices:
    """Offer only what begins as typed: a near miss would be another length of time."""
    return choices("", {text: text for text in _USUAL if text.startswith(typed.strip().lower())})


@in_campaign
async def offered_fields(interaction: Interaction, campaign: Campaign, caller: Caller) -> Mapping[str, str]:
    named = await sheets.meant_by(interaction, campaign, caller, interaction.namespace.who or "everyone")
    own = fields.names(named[0].system, named[0].tables, named[0].sheet) if named else {}
    return {field: field for field in fighter_changes.LASTING_FIELDS} | own


@in_campaign
async def offered_values(interaction: Interaction, campaign: Campaign, caller: Caller) -> Mapping[str, str]:
    named = await sheets.meant_by(interaction, campaign, caller, interaction.namespace.who or "everyone")
    field = interaction.namespace.field or ""
    if not named or field == "modifier":
        return {}
    system, tables, sheet = named[0].system, named[0].tables, named[0].sheet
    if field != "condition":
        return fields.values(system, tables, sheet, field)
    free = (character.known_to(caller) for character in named if not character.claimed_by)
    held = (name for character in free for name in character.sheet.conditions)
    lifted = {f"-{name}": f"no longer {names.spoken(name)}" for name in held}
    return lifted | dict(
        campaign.system.suggest(campaign.tables, campaign.system.sheet_type(name=""), "gm", "condition")
    )


async def _afflict(interaction: Interaction, who: str, change: Set, *, quiet: bool) -> None:
    characters, audience = interaction.client.characters, Audience.GM if quiet else Audience.PUBLIC
    async with sheets.campaign_request(interaction) as (request, campaign):
        named = await sheets.at_least_one(interaction, request, campaign, who)
        if fighter_changes.lifts(change):
            named = those_it_fits(request.caller, named, change)
        played = await characters.apply(request, campaign, named, lambda _: change, audience=audience)
        await sheets.announce(interaction, request.caller, played)
