"""What `/macro` says."""

from collections.abc import Mapping

import discord

from bot.narration.message import BRONZE, Message, nearest_page, page_buttons
from bot.narration.text import pages, plain

_PAGE_LENGTH = 1500


def saved(name: str, dice: str, replaced: str | None) -> Message:
    was = f" It was {plain(replaced)}" if replaced else ""
    return Message(
        f"Saved **{plain(name)}** as {plain(dice)}\n"
        f"-# Use it anywhere: /roll {plain(name)}, or /roll {plain(name)}+2.{was}"
    )


def deleted(name: str, dice: str) -> Message:
    return Message(f"Deleted **{plain(name)}**, which was {plain(dice)}")


def listing(macros: Mapping[str, str], page: int) -> Message:
    if not macros:
        return Message("You have no macros yet. Make one with /macro save, such as sword for 1d8+3.")
    texts = pages((f"**{plain(name)}** · {plain(dice)}" for name, dice in macros.items()), _PAGE_LENGTH)
    page = nearest_page(page, len(texts))
    embed = discord.Embed(title=f"Your macros ({len(macros)})", description=texts[page], colour=BRONZE)
    if len(texts) > 1:
        embed.set_footer(text=f"Page {page + 1} of {len(texts)}")
    return Message(embeds=[embed], controls=[*page_buttons(page, len(texts), "macros")])
