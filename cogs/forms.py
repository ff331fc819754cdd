"""Hand submitted forms to their handlers."""

from bot.client import Lanista
from cogs.common.forms import receive_form


async def setup(bot: Lanista) -> None:
    bot.add_listener(receive_form, "on_interaction")
