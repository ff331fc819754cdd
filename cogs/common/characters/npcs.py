"""A campaign's NPCs, for the commands that take one in place of a foe."""

from bot.campaigns.npcs import recruit_names
from bot.client import Interaction
from bot.model.character import Character
from cogs.common.context import caller_of, campaign_of
from cogs.common.options import MOST_CHOICES, Autocomplete, Choices, choices
from cogs.common.replies import acknowledge

_MOST_BEFORE_FOES = 10


async def npc_meant(interaction: Interaction, like: str | None) -> Character | None:
    """Return the NPC that a GM means by `like`, ready to fight. For anyone else there are none."""
    await acknowledge(interaction)
    if not (like and (await caller_of(interaction)).is_gm):
        return None
    return await interaction.client.npcs.recruit(await campaign_of(interaction), like)


def with_npcs(foes: Autocomplete) -> Autocomplete:
    """Make an autocomplete that offers a GM the campaign's NPCs as well as `foes`."""

    async def complete(interaction: Interaction, typed: str) -> Choices:
        others = await foes(interaction, typed)
        if not (await caller_of(interaction)).is_gm:
            return others
        npcs = await interaction.client.npcs.all_in(await campaign_of(interaction))
        own = choices(typed, recruit_names(npcs))
        return [*own[:_MOST_BEFORE_FOES], *others, *own[_MOST_BEFORE_FOES:]][:MOST_CHOICES]

    return complete
