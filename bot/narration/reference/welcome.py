"""The first thing that anyone sees, and `/help`."""

import discord

from bot.narration.message import BRONZE, Button, Message

FIGHT_NOW = Button("Fight now", "fight", style=discord.ButtonStyle.success)
_TITLE = "Lanista runs the fight. You make the choices."
_GUIDE = """\
**Fight now** puts you in the arena. A round is one tap.

**Anywhere**
`/fight` a duel, or a party on a map
`/roll` `/odds` `/macro` any dice
`/hitlocation` where a blow lands
`/rules` any rule, spell or foe

**In a fight**
Tap a button, or use `/attack` `/cast` `/aim` `/dodge` `/move` `/act` `/orders`

**With your group**
`/character` `/check` `/rest` to play
`/encounter` `/gm` to run a fight
`/map` to draw or import maps
`/campaign` for MML, OSR or 3rd
`/privacy` to see or delete your data"""


def welcome() -> Message:
    text = (
        "Press **Fight now** to take the Dwarf into the arena against the Gray Elf. A round is one tap.\n\n"
        "`/fight` has other fighters, and party fights on a map. "
        "`/roll` rolls any dice, and `/help` has the rest."
    )
    return Message(
        embeds=[discord.Embed(title=_TITLE, description=text, colour=BRONZE)], controls=[FIGHT_NOW]
    )


def guide() -> Message:
    embed = discord.Embed(title=_TITLE, description=_GUIDE, colour=BRONZE)
    return Message(embeds=[embed], controls=[FIGHT_NOW, Button("Browse the rules", "rules")])
