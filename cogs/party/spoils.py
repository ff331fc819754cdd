"""The Loot and Prisoners buttons under a won fight."""

from bot.campaigns.party import prisoners
from bot.client import Interaction, Lanista
from bot.model.encounter import Encounter
from bot.narration.party import spoils
from cogs.common.controls import control
from cogs.common.replies import acknowledge, reply, rewrite
from cogs.common.sheets import campaign_request, campaign_request_in_place
from cogs.party import commands
from rules.refusal import Refusal

_REASONS = {"question": "questioning"}


@control("loot")
async def loot(interaction: Interaction, fight_id: str) -> None:
    async with campaign_request(interaction) as (request, campaign):
        fight = await _won(interaction, fight_id)
        deal = await interaction.client.victories.loot(campaign, request.caller, fight)
        await reply(interaction, spoils.looted(deal, fight), private=False)


@control("loot-split")
async def split(interaction: Interaction) -> None:
    await acknowledge(interaction)
    await commands.split(interaction)


@control("party-open")
async def open_party(interaction: Interaction) -> None:
    await acknowledge(interaction)
    await commands.show(interaction)


@control("prisoners-open")
async def open_prisoners(interaction: Interaction, fight_id: str) -> None:
    await acknowledge(interaction)
    await show_prisoners(interaction, fight_id)


@control("prisoners")
async def show_prisoners(interaction: Interaction, fight_id: str, who: str = prisoners.EVERYONE) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        fight = await _taken_in(interaction, fight_id)
        held = await interaction.client.victories.prisoners(campaign, request.caller, fight)
        await rewrite(interaction, spoils.panel(held, int(fight_id), who))


@control("prisoner")
async def judge(interaction: Interaction, fight_id: str, fate: str, who: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        fight, reason = await _taken_in(interaction, fight_id), _REASONS.get(fate, fate)
        async with interaction.client.victories.judging(campaign, request.caller, fight, reason) as (
            deal,
            held,
        ):
            those = prisoners.judge(deal, held, fate, who)
        await rewrite(interaction, spoils.panel(held, int(fight_id), who))
        await reply(interaction, spoils.judged(campaign.system, fate, those), private=False)


async def _taken_in(interaction: Interaction, fight_id: str) -> Encounter | None:
    return None if int(fight_id) == spoils.KEPT else await _won(interaction, fight_id)


async def _won(interaction: Interaction, fight_id: str) -> Encounter:
    if fight := await interaction.client.encounters.store.by_id(int(fight_id)):
        return fight
    raise Refusal("A fight’s spoils wait for 30 days after its end, and that one’s are gone.")


async def setup(bot: Lanista) -> None:
    """Importing this module has registered its controls."""
