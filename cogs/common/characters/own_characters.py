"""The caller's own characters, for commands that also work where there is no campaign."""

from collections.abc import Mapping

from bot.client import Interaction
from bot.model.campaign import Campaign
from bot.model.character import Character, labels
from cogs.common.context import campaign_of, has_campaign
from rules import names
from rules.fight.system import AnySystem
from rules.refusal import Refusal


async def campaign_here(interaction: Interaction) -> Campaign | None:
    return await campaign_of(interaction) if has_campaign(interaction) else None


async def own_characters(interaction: Interaction, system: AnySystem | None = None) -> list[Character]:
    """Return the caller's characters that can be played here, in `system` if one is given."""
    campaign = await campaign_here(interaction)
    if campaign is None or system not in (None, campaign.system):
        return []
    return await interaction.client.characters.all_in(campaign, interaction.user.id)


async def own_character(
    interaction: Interaction, system: AnySystem | None, typed: str | None, ready_made: Mapping[str, str]
) -> Character | None:
    """Return the caller's character that `typed` means, or their active one.

    None means look among `ready_made`. One's own character wins over its namesake there.
    """
    own = await own_characters(interaction, system)
    if typed is None:
        return max(own, key=lambda character: character.chosen, default=None)
    by_id = {str(character.id): character for character in own}
    if namesake := next((c for c in own if names.fold(c.name) == names.fold(typed)), None):
        return namesake
    try:
        return by_id.get(names.pick(typed, labels(own) | dict(ready_made), "character"))
    except Refusal:
        return None
