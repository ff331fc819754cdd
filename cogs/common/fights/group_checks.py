"""`/gm ask`, and the buttons on its message."""

import asyncio
from weakref import WeakValueDictionary

from bot.campaigns.party import membership
from bot.characters.group_checks import GroupChecks, asked_in, may_roll
from bot.characters.manager import EVERYONE
from bot.client import Interaction
from bot.encounters import plans
from bot.model.encounter import PUBLIC_READER, Caller, Encounter
from bot.model.group_check import Asked, Standing
from bot.model.request import Request
from bot.narration.character import sheet_changes
from bot.narration.character.group_checks import note_result, summary
from cogs.common.context import caller_of, campaign_of, has_campaign, place_of
from cogs.common.controls import control
from cogs.common.replies import acknowledge_in_place, reply, rewrite
from cogs.common.sheets import meant_by
from rules.fight.intents import Check
from rules.refusal import Refusal

_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def call_for(
    interaction: Interaction, check: Check, who: str | None, encounter: Encounter | None
) -> None:
    """Ask those in `encounter`, or stored characters if there is none or no player has joined it."""
    checks = await _checks(interaction)
    caller, campaign = checks.request.caller, checks.campaign
    if encounter:
        plans.require_gm(encounter, caller)
    elif not caller.is_gm:
        raise Refusal("Only a GM can call for a check. Roll your own with /check.")
    asked = asked_in(encounter, caller, who) if encounter else []
    if campaign and caller.is_gm and not (encounter and (asked or who)):
        party = membership.PARTY if (await interaction.client.parties.look(campaign)).members else EVERYONE
        named = await meant_by(interaction, campaign, caller, who or party)
        asked = [Asked(name=character.name, character=character.id) for character in named]
    await reply(interaction, summary(await checks.open(check, asked, encounter), calling=True), private=False)


@control("group-check")
async def roll(interaction: Interaction, key: str, whose: str) -> None:
    await acknowledge_in_place(interaction)
    checks = await _checks(interaction)
    # The message is rewritten under the lock too, so that an older summary never replaces a newer one.
    async with _locks.setdefault(key, asyncio.Lock()):
        standing = await checks.find(int(key))
        places = _meant(standing, checks.request.caller, whose) if standing.rollers else []
        secret = None
        for place, played in (await checks.roll(standing, places)).items():
            encounter, fighter, _ = standing.rollers.pop(place)
            note_result(standing.call.asked[place], fighter.id, played)
            if not encounter.shows_numbers(fighter, PUBLIC_READER):
                secret = played
        await checks.database.write(checks.saving(standing.call))
        await rewrite(interaction, summary(standing))
    if secret and (figures := sheet_changes.receipt([secret], checks.request.caller)):
        await reply(interaction, figures)


def _meant(standing: Standing, caller: Caller, whose: str) -> list[int]:
    """Return the places of those whom a button rolls for, or refuse the person who pressed it."""
    call, rollers, obstacles = standing
    allowed = [place for place, roller in rollers.items() if may_roll(caller, call, roller)]
    if whose == "own":
        if own := [place for place in allowed if rollers[place].player in (None, caller.user_id)]:
            return own
        hint = "To roll for a player, press their name." if allowed else "Each who is asked rolls once."
        raise Refusal(f"You have no roll to make here. {hint}")
    if whose == "rest":
        if not (caller.is_gm or (caller.user_id == call.gm and allowed)):
            raise Refusal("Only a GM can roll for other players. Press Roll for your own.")
        return allowed
    place = int(whose)
    if place not in rollers:
        raise Refusal(obstacles.get(place, f"{call.asked[place].name} has rolled already."))
    if place not in allowed:
        raise Refusal(f"{call.asked[place].name} is not yours. Press Roll for your own.")
    return [place]


async def _checks(interaction: Interaction) -> GroupChecks:
    bot = interaction.client
    request = Request(interaction.id, place_of(interaction), await caller_of(interaction))
    campaign = await campaign_of(interaction) if has_campaign(interaction) else None
    return GroupChecks(bot.database, bot.encounters, bot.characters, request, campaign)
