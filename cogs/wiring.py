"""Connect buttons and stray errors to the code that the cogs share."""

from bot.client import Lanista
from cogs.common.controls import Choose, Press
from cogs.common.errors import report


async def setup(bot: Lanista) -> None:
    bot.add_dynamic_items(Press, Choose)
    bot.tree.error(report)
