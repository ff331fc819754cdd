"""What is said about a person's own data."""

import io
import zipfile

import discord

from bot.narration.confirmation import confirming
from bot.narration.message import CRIMSON, Attachment, Message
from bot.narration.text import counted

_FILE = "your-lanista-data"


def exported(content: bytes, most_bytes: int) -> Message:
    file = Attachment(f"{_FILE}.json", content)
    if len(content) > most_bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(*file)
        file = Attachment(f"{_FILE}.zip", packed.getvalue())
    return Message(
        "This is all that I store about you, on every server: your macros, your characters and your "
        "edits of them, your journal notes, your part in "
        "recent fights and adventures and in parties’ ledgers, and anything waiting for you to confirm it. "
        "`/privacy delete` deletes it.",
        attachments=[file],
    )


def deletion(key: int) -> Message:
    embed = discord.Embed(
        title="Delete all your data?",
        description=(
            "That deletes your macros, your journal notes, your characters and your edits of them "
            "**on every server**, and the fights and adventures that you played alone. "
            "You leave any other adventure. "
            "In a fight with others, I play your fighter from then on, and nothing ties it to you. "
            "A party keeps what you gave it, and its ledger no longer says from whom.\n\n"
            "It cannot be undone. `/privacy export` gives you a copy first."
        ),
        colour=CRIMSON,
    )
    return Message(embeds=[embed], controls=confirming("privacy-delete", key))


def deleted(fights_left: int) -> Message:
    if fights_left:
        runs = "adventure" if fights_left == 1 else "adventures"
        return Message(
            f"Your data is deleted, but for {counted(fights_left, 'fight')} or {runs} "
            "still on that I cannot reach from here. Use `/privacy delete` again where you are playing."
        )
    return Message("Your data is deleted. Messages already posted in Discord are not changed.")
