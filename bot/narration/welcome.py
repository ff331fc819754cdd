"""The first thing that anyone sees."""

import discord

from bot.narration.message import BRONZE, Button, Message

FIGHT_NOW = Button("Fight now", "fight", style=discord.ButtonStyle.success)


def welcome() -> Message:
    embed = discord.Embed(
        title="Lanista runs the fight. You make the choices.",
        description=(
            "Press **Fight now** to take the Dwarf into the arena against the Gray Elf. "
            "A round is one tap.\n\n"
            "`/fight` chooses the fighters, and `/roll` rolls any dice."
        ),
        colour=BRONZE,
    )
    return Message(embeds=[embed], controls=[FIGHT_NOW])
