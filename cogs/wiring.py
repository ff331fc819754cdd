"""Connect buttons and stray errors to the code that the cogs share."""

from discord import app_commands

from bot.client import Interaction, Lanista
from cogs.common.controls import receive_control
from cogs.common.errors import report


async def on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Report the error. A command that the bot does not know is a sign that Discord's list was replaced."""
    unknown = isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch)
    if unknown and interaction.client.serves(None):
        interaction.client.command_sync.run_soon()
    await report(interaction, error)


async def setup(bot: Lanista) -> None:
    bot.add_listener(receive_control, "on_interaction")
    bot.tree.error(on_command_error)
