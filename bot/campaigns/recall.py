"""A player's way out of a fight whose channel is deleted, or closed to them."""

from bot.campaigns.services import Services
from bot.encounters import joining
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.encounter import Caller
from bot.model.request import Request
from rules import names
from rules.refusal import Refusal


async def fighting(client: Services, campaign: Campaign, user_id: int) -> dict[str, Character]:
    """Return a person's characters that are in a fight, by name."""
    own = await client.characters.all_in(campaign, user_id)
    return {character.name: character for character in own if character.claimed_by}


async def recall(
    client: Services, campaign: Campaign, caller: Caller, name: str, request_id: int
) -> Character:
    """Do as `/encounter leave` would in the channel where the caller's character fights, and return it."""
    own = await fighting(client, campaign, caller.user_id)
    if not own:
        raise Refusal(f"None of your characters in {campaign.name} is in a fight.")
    character = own[names.pick(name, {key: key for key in own}, "character in a fight")]
    for live in await client.encounters.store.all_live(campaign.id):
        if live.id == character.claimed_by:
            await client.encounters.submit(Request(request_id, live.place, caller), joining.leave)
    return character
