"""Files that people attach to commands."""

import discord

from bot.files import spreadsheets
from rules.refusal import Refusal


async def read(attachment: discord.Attachment, most_bytes: int = spreadsheets.MOST_BYTES) -> bytes:
    """Return what a file holds. One that is too big is refused without being fetched."""
    if attachment.size > most_bytes:
        raise Refusal(f"That file is over {most_bytes / 2**20:g} MB, the most I read. Send a smaller one.")
    if not attachment.size:
        raise Refusal("That file is empty. Save it again, and attach the new copy.")
    try:
        return await attachment.read()
    except discord.HTTPException:
        raise Refusal("Discord would not give me that file. Attach it again.") from None
