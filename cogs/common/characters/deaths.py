"""Follow up the deaths that a command causes outside any fight. A fight sees to its own as it ends."""

from collections.abc import Sequence

from bot.characters.sheet_changes import is_dead
from bot.client import Interaction
from bot.encounters.manager import Played
from bot.model.character import Character
from bot.model.encounter import PUBLIC_READER
from bot.narration.party import deaths
from cogs.common.context import campaign_of
from cogs.common.replies import reply
from rules.fight.events import WentOut
from rules.fight.state import DEAD


async def mourn_the_killed(interaction: Interaction, played: Sequence[Played]) -> None:
    """Mark the deaths that the channel has just been told of. A quiet one stays quiet."""
    killed = [
        encounter.fight.fighters[event.who].character or 0
        for encounter, entry in played
        if not encounter.id
        for event in encounter.events_for(PUBLIC_READER, entry.events)
        if isinstance(event, WentOut) and event.reason == DEAD
    ]
    await _mourn(interaction, killed)


async def mourn_the_edited(interaction: Interaction, before: Sequence[Character]) -> None:
    """Mark the death of any who were alive `before` their sheets were edited, and are not now."""
    await _mourn(interaction, [character.id for character in before if not is_dead(character)])


async def _mourn(interaction: Interaction, ids: Sequence[int]) -> None:
    if ids and (dead := await interaction.client.deaths.settle(await campaign_of(interaction), ids)):
        await reply(interaction, deaths.notice(dead), private=False)
