"""`/oracle`: yes or no, for when nobody has decided."""

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.characters import sheet_changes
from bot.client import Interaction, Lanista
from bot.narration.dice.oracle import answered
from bot.narration.text import sentence
from cogs.common.errors import guarded
from cogs.common.options import Text
from cogs.common.replies import acknowledge, reply
from rules.names import spoken
from rules.oracle import LIKELIHOODS, consult


class Oracle(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        question="Such as: Is the gate guarded?", likelihood="How likely a yes is. Even, if left out"
    )
    @app_commands.choices(
        likelihood=[
            Choice[str](name=f"{sentence(spoken(key))} ({chance}%)", value=key)
            for key, chance in LIKELIHOODS.items()
        ]
    )
    @guarded
    async def oracle(self, interaction: Interaction, question: Text, likelihood: str = "even") -> None:
        """Get a yes or a no, with now and then an "and" or a "but"."""
        await acknowledge(interaction, private=False)
        answer = consult(sheet_changes.new_dice(), likelihood)
        await reply(interaction, answered(question, answer), private=False)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Oracle())
