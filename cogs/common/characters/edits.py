"""What the commands that edit a sheet share with the panel on which a GM judges them."""

from bot.characters.edits import Held
from bot.client import Interaction
from bot.model.campaign import Campaign
from bot.model.encounter import Caller
from bot.narration.character import edits
from bot.narration.message import Message, nearest_page
from cogs.common.replies import reply, rewrite


async def say_it_waits(interaction: Interaction, held: Held) -> None:
    """Tell the player. The channel hears only of their first, since a GM then finds the rest."""
    await rewrite(interaction, edits.held(held))
    if held.first:
        await reply(interaction, edits.call_for_a_gm(held), private=False)


async def edits_panel(
    interaction: Interaction, campaign: Campaign, reader: Caller, place: int = 0, news: str = ""
) -> Message:
    """Return the waiting edit at `place`, or the log if none waits, under a line of `news`."""
    manager = interaction.client.edits
    if waiting := await manager.waiting(campaign, reader):
        place = nearest_page(place, len(waiting))
        preview = await manager.preview(campaign, waiting[place])
        message = edits.waiting(campaign, reader, preview, place, len(waiting))
    else:
        message = edits.log(campaign, reader, await manager.log(campaign, reader), 0, 0)
    message.content = news
    return message
