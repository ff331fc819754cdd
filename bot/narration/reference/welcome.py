"""The first thing that anyone sees, and `/help`."""

import discord
from discord import ButtonStyle

from bot.narration.message import BRONZE, Button, Menu, Message
from rules.tables.topics import guide_pages

FIGHT_NOW = Button("Fight now", "fight", style=ButtonStyle.success)
_WAYS_IN = (
    Button("Play an adventure", "adventure-start", style=ButtonStyle.success),
    FIGHT_NOW._replace(style=ButtonStyle.primary),
)
_TITLE = "Lanista is your game master"
_WELCOME = """\
**Play an adventure** is a whole story in under an hour, alone or with up to five friends. \
You need no GM, no character and no rulebook.

**Fight now** is a quick duel in the arena. A round is one tap.

`/help` has the rest: characters, campaigns, dice and a GM’s tools."""
_OVERVIEW = """\
`/adventure` a story, with no GM
`/fight` a duel, or a party on a map
`/character` a hero who lasts
`/party` your group and its purse
`/encounter` a GM’s own fights
`/campaign` MML, OSR or 3rd
`/roll` any dice
`/rules` any rule, spell or foe

When in doubt, press the first button."""
_FRONT = "start"


def welcome() -> Message:
    return Message(embeds=[_card(_TITLE, _WELCOME)], controls=[*_WAYS_IN])


def guide(topic: str = _FRONT) -> Message:
    """Return a page of `/help`, with a list of the others. A topic that is gone gives the front page."""
    pages = guide_pages()
    page = pages.get(topic)
    options = [discord.SelectOption(label="Where to start", value=_FRONT)]
    options += [discord.SelectOption(label=other.title, value=key) for key, other in pages.items()]
    topics = Menu("help", (), options, "Every command, by topic")
    return Message(
        embeds=[_card(page.title, page.text) if page else _card(_TITLE, _OVERVIEW)],
        controls=[*_WAYS_IN, Button("Browse the rules", "rules"), topics],
    )


def _card(title: str, text: str) -> discord.Embed:
    return discord.Embed(title=title, description=text.strip(), colour=BRONZE)
