"""The button that passes a dead character's goods to the party."""

from bot.client import Interaction, Lanista
from bot.narration.party import deaths
from cogs.common.controls import control
from cogs.common.replies import reply
from cogs.common.sheets import campaign_request


@control("bequeath")
async def bequeath(interaction: Interaction, character_id: str) -> None:
    client = interaction.client
    async with campaign_request(interaction) as (request, campaign):
        dead = await client.characters.by_id(campaign, request.caller, int(character_id))
        death = await client.deaths.bequeath(campaign, request.caller.user_id, dead.id)
        await reply(interaction, deaths.bequeathed(death), private=False)


async def setup(bot: Lanista) -> None:
    """Importing this module has registered its control."""
