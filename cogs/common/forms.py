"""Pop-up forms that, like buttons, carry all they need in their ids."""

from typing import Any

import discord

from bot.client import Interaction
from bot.messaging.controls import custom_id
from bot.narration.message import Form
from bot.narration.text import clip
from cogs.common.controls import dispatch


async def show_form(interaction: Interaction, form: Form) -> None:
    """Open a form. Discord allows that only as the first response to a command or a button."""
    modal = discord.ui.Modal(
        title=clip(form.title, 45), custom_id=custom_id(form.action, ":", form.arguments)
    )
    for place, blank in enumerate(form.blanks):
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=str(place),
            style=discord.TextStyle.paragraph if blank.long else discord.TextStyle.short,
            default=blank.text or None,
            required=blank.required,
            max_length=blank.most,
        )
        modal.add_item(discord.ui.Label(text=clip(blank.label, 45), component=box))
    modal.stop()
    await interaction.response.send_modal(modal)


async def receive_form(interaction: Interaction) -> None:
    if interaction.type is discord.InteractionType.modal_submit:
        data: Any = interaction.data
        await dispatch(interaction, [label["component"].get("value") or "" for label in data["components"]])
