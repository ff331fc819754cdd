"""The one way from a command or a button to stored characters."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from msgspec.structs import replace

from bot.campaigns.party import aid, membership
from bot.characters.edits import Held
from bot.characters.manager import EVERYONE
from bot.characters.sheet_changes import those_it_fits
from bot.client import Interaction
from bot.encounters.manager import NO_FIGHT, Played
from bot.model.campaign import Campaign
from bot.model.character import Character, folded, labels
from bot.model.edit import SetField
from bot.model.encounter import Caller
from bot.model.request import Request, Route
from bot.narration.character import sheet_changes
from bot.narration.message import Message
from bot.store import last_fight
from cogs.common.characters.deaths import mourn_the_edited, mourn_the_killed
from cogs.common.characters.edits import say_it_waits
from cogs.common.context import caller_of, campaign_of, has_campaign, place_of
from cogs.common.options import in_campaign, list_choices
from cogs.common.replies import acknowledge, acknowledge_in_place, reply
from rules.fight.audience import Audience
from rules.fight.intents import Attack, Award, Cast, Check, Damage, Dodge, Heal, Rolled
from rules.fight.targets import PARTY
from rules.refusal import Refusal

NOBODY = "This campaign has no characters yet. Players make them with /character create."
_ALL_DEAD = "Every character is dead, and “everyone” means the living. Name those that you mean."
NOTHING_TO_ROLL = (
    "There is no fight here for you, and no sheet to roll from. Try /fight or /character create."
)


@asynccontextmanager
async def campaign_request(interaction: Interaction) -> AsyncIterator[tuple[Request, Campaign]]:
    """Acknowledge an interaction, and yield its request and the channel's campaign.

    Reply inside the block: whatever a fight posts through this interaction waits until the block ends.
    """
    await acknowledge(interaction)
    campaign, route = await campaign_of(interaction), Route(interaction)
    try:
        yield Request(interaction.id, place_of(interaction), await caller_of(interaction), route), campaign
    finally:
        route.ready.set()


@asynccontextmanager
async def campaign_request_in_place(interaction: Interaction) -> AsyncIterator[tuple[Request, Campaign]]:
    """Do as `campaign_request` does, for a control that will rewrite its own message."""
    await acknowledge_in_place(interaction)
    async with campaign_request(interaction) as here:
        yield here


async def announce(
    interaction: Interaction, caller: Caller, played: Sequence[Played], footer: str = ""
) -> None:
    """Give the private receipt, if there is anything to put in it, and tell the channel."""
    receipt, news = sheet_changes.receipt(played, caller), sheet_changes.public(played, footer)
    if receipt or not news:
        await reply(interaction, receipt or Message("That changed nothing."))
    for message in news:
        await reply(interaction, message, private=False)
    await mourn_the_killed(interaction, played)


async def adjust_stored(
    interaction: Interaction, who: str, intent: Damage | Heal | Award, *, quiet: bool = False
) -> None:
    """Apply a GM's intent to the characters that `who` names, in a fight or not."""
    characters, audience = interaction.client.characters, Audience.GM if quiet else Audience.PUBLIC
    async with campaign_request(interaction) as (request, campaign):
        named = await at_least_one(interaction, request, campaign, who)
        fitting = those_it_fits(request.caller, named, intent) if isinstance(intent, Heal) else named
        played = await characters.apply(request, campaign, fitting, lambda _: intent, audience=audience)
        passed_over = [character for character in named if character not in fitting]
        await announce(interaction, request.caller, played, sheet_changes.not_healed(passed_over))


async def set_stored(
    interaction: Interaction, who: str | None, field: str, value: str, *, quiet: bool = False
) -> None:
    """Set a field of the characters that `who` names, or of the caller's active one."""
    async with campaign_request(interaction) as (request, campaign):
        named = await at_least_one(interaction, request, campaign, who)
        result = await interaction.client.edits.make(request, campaign, named, SetField(field, value))
        if isinstance(result, Held):
            await say_it_waits(interaction, result)
        else:
            await reply(interaction, sheet_changes.edited(named, result))
            if request.caller.is_gm and not quiet:
                await mourn_the_edited(interaction, named)


async def roll_outside(
    interaction: Interaction,
    intent: Attack | Cast | Dodge | Check,
    as_: str | None = None,
    audience: Audience = Audience.PUBLIC,
) -> None:
    """Roll from the caller's active sheet, or from those that `as_` names, with no fight around them."""
    if not has_campaign(interaction):
        raise Refusal(NO_FIGHT)
    characters = interaction.client.characters
    async with campaign_request(interaction) as (request, campaign):
        if isinstance(intent, Rolled) and intent.dice and not campaign.customs.physical_dice:
            raise Refusal("In this campaign I roll all the dice. Leave “dice” out, or ask the GM.")
        if as_ is None and not await characters.active(campaign, request.caller.user_id):
            raise Refusal(NOTHING_TO_ROLL)
        named = await at_least_one(interaction, request, campaign, as_)
        footer = ""
        if (
            isinstance(intent, Cast)
            and intent.target
            and await _cast_on_others(interaction, request, campaign, named, intent)
        ):
            return
        if isinstance(intent, Cast) and intent.target and len(named) == 1 and named[0].goes_by(intent.target):
            intent = replace(intent, target=named[0].name)
        elif isinstance(intent, Attack | Cast) and intent.target:
            footer = sheet_changes.aimed_at(intent.target, is_spell=isinstance(intent, Cast))
        played = await characters.apply(request, campaign, named, lambda _: intent, audience=audience)
        await announce(interaction, request.caller, played, footer)


async def _cast_on_others(
    interaction: Interaction, request: Request, campaign: Campaign, casters: Sequence[Character], cast: Cast
) -> bool:
    """Cast a helpful spell on the characters that it names, and return whether it was such a one."""
    parties, caller = interaction.client.parties, request.caller
    seen = await parties.look(campaign)
    subjects = {caster.id: aid.subjects_of(seen, caster.id, cast, is_gm=caller.is_gm) for caster in casters}
    if not all(subjects.values()):
        return False
    async with parties.dealing(campaign, caller.user_id, "spell") as deal:
        played = [aid.cast(deal, key, cast, named) for key, named in subjects.items()]
    await announce(interaction, caller, played)
    return True


async def meant_by(
    interaction: Interaction, campaign: Campaign, caller: Caller, who: str | None, *, whole: bool = False
) -> list[Character]:
    """Return the characters that `who` names.

    “Party” is the living members whom the caller may change, or with `whole`, all of them for any member.
    While the party has no members, it is that side in the channel's last fight.
    """
    client = interaction.client
    words = [word.strip() for word in (who or "").split(",") if word.strip()]
    if any(membership.means_party(word, ()) for word in words):
        reach = await client.characters.within_reach(campaign, caller)
        others = [word for word in words if not membership.means_party(word, reach)]
        if others != words and not any(folded(c.name) == folded(who or "") for c in reach):
            deal = await client.parties.look(campaign)
            party = (
                membership.led_by(deal, caller, whole=whole)
                if deal.members
                else await _last_party(interaction, reach)
            )
            rest = [await client.characters.find(campaign, caller, word) for word in others]
            return list({character.id: character for character in (*party, *rest)}.values())
    return await client.characters.several(campaign, caller, who)


async def _last_party(interaction: Interaction, reach: Sequence[Character]) -> list[Character]:
    bot = interaction.client
    for key in await last_fight.ended_in(bot.database, place_of(interaction).channel_id):
        last = await bot.encounters.store.by_id(key)
        fighters = last.fight.present() if last else []
        ids = {fighter.character for fighter in fighters if fighter.side == PARTY and not fighter.is_dead}
        if party := [character for character in reach if character.id in ids]:
            return party
    raise Refusal("The party has no members yet. Join it on /party, or name the characters, or say everyone.")


async def at_least_one(
    interaction: Interaction, request: Request, campaign: Campaign, who: str | None
) -> list[Character]:
    """Return the characters that `who` names, or refuse if that is nobody."""
    if named := await meant_by(interaction, campaign, request.caller, who):
        return named
    raise Refusal(_ALL_DEAD if await interaction.client.characters.all_in(campaign) else NOBODY)


@in_campaign
async def offered_own(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    return labels(await interaction.client.characters.all_in(campaign, caller.user_id))


@in_campaign
async def offered_character(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    """Offer one of the caller's characters, or for a GM one of the campaign's."""
    return labels(await interaction.client.characters.within_reach(campaign, caller))


async def _party(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    has_members = (await interaction.client.parties.look(campaign)).members
    groups = [membership.PARTY, EVERYONE] if has_members else [EVERYONE]
    reach = await interaction.client.characters.within_reach(campaign, caller)
    return {group: group for group in groups} | labels(reach)


offered_characters = in_campaign(_party, list_choices)
