"""`/roll`."""

from random import SystemRandom

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.narration.message import Message
from bot.narration.text import clip, number, plain
from cogs.common.errors import guarded
from cogs.common.replies import reply
from rules.dice import roll


class Dice(commands.Cog):
    @app_commands.command()
    @app_commands.describe(dice="What to roll, such as 4d10+2", secret="Show it to you alone")
    @guarded
    async def roll(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        """Roll some dice."""
        result = roll(dice, SystemRandom())
        shown = clip(", ".join(map(str, result.faces)), 1000)
        await reply(
            interaction, Message(f"# {number(result.totals[0])}\n{plain(dice)} ({shown})"), private=secret
        )


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Dice())
