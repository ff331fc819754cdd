"""Discord's protocol for answering an interaction: which call to make, given what has been sent so far.

Cogs answer through `cogs.common.replies`, which builds a `Message` and then calls these.
"""

from typing import Any

import discord

Interaction = discord.Interaction[Any]

# Whether the "thinking" message that has yet to be filled in is private.
_PLACEHOLDER = "placeholder is private"


async def defer(interaction: Interaction, *, private: bool) -> None:
    """Show Discord's "thinking" placeholder, which the next `send` or `edit` fills in."""
    await interaction.response.defer(ephemeral=private, thinking=True)
    interaction.extras[_PLACEHOLDER] = private


async def send(interaction: Interaction, *, private: bool, **arguments: Any) -> None:
    """Send a new message in answer, whether or not the interaction has been acknowledged."""
    if not interaction.response.is_done():
        await interaction.response.send_message(**arguments, ephemeral=private)
        return
    # The first follow-up fills the placeholder, and would be as public as that is, whatever it asked for.
    in_the_way = private and interaction.extras.get(_PLACEHOLDER) is False
    if in_the_way:
        await edit(interaction, content="…")
    await interaction.followup.send(**arguments, ephemeral=private)
    interaction.extras.pop(_PLACEHOLDER, None)
    if in_the_way:
        await interaction.delete_original_response()


async def edit(interaction: Interaction, **arguments: Any) -> None:
    """Change the message that a control is on, or else the placeholder."""
    if not interaction.response.is_done():
        await interaction.response.edit_message(**arguments)
        return
    await interaction.edit_original_response(**arguments)
    interaction.extras.pop(_PLACEHOLDER, None)
