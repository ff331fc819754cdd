"""What one person is told about a fight: receipts, details and standing orders."""

import discord

from bot.encounter import Caller, Encounter, Entry
from bot.narration import answers, board
from bot.narration.message import SLATE, Menu, Message, page_buttons
from bot.narration.story import Story
from bot.narration.text import CONTENT_LIMIT, DESCRIPTION_LIMIT, pages, plain
from bot.narration.voices import voice_of
from rules.audience import Audience
from rules.events import Event, FightBegan
from rules.names import listed
from rules.state import Fighter


def receipt(encounter: Encounter, entry: Entry[Event], caller: Caller) -> Message:
    """Confirm a person's command with what only they may know of it."""
    confided = (event for event in entry.events if event.audience is not Audience.PUBLIC)
    lines = Story.of(encounter, caller, entry.round, confided).lines
    own = encounter.fighters_of(caller)
    if own and any(isinstance(event, FightBegan) for event in entry.events):
        lines.append(
            f"You are **{plain(listed(f.name for f in own))}**. Press a button below, or type /attack."
        )
    message = Message()
    if not entry.is_public:
        lines.append(f"-# {plain(board.waiting_for(encounter, caller))}")
        acted = {command.actor for command in entry.commands}
        message.controls += answers.buttons(
            encounter, (f for f in own if f.id in acted and f in encounter.fight.awaited())
        )
    first, *rest = pages(lines or ["Done."], CONTENT_LIMIT - 20)
    message.content = first + "\n…and more." * bool(rest)
    return message


def details(
    encounter: Encounter, entry: Entry[Event], revision: int, reader: Caller, page: int = 0
) -> Message:
    """Show every die and modifier of an entry that the reader may know."""
    story = Story.of(encounter, reader, entry.round, entry.events)
    lines = [line for c in story.chapters if c.details for line in (f"### Round {c.round}", *c.details)]
    texts = pages(lines or ["Nothing was rolled that you can see."], DESCRIPTION_LIMIT)
    page = min(page, len(texts) - 1)
    embed = discord.Embed(title="Details", description=texts[page], colour=SLATE)
    return Message(
        embeds=[embed], controls=[*page_buttons(page, len(texts), "details", encounter.id, revision)]
    )


def orders(encounter: Encounter, fighters: list[Fighter]) -> Message:
    """Show the first fighter's standing orders, as lists that set them for all of `fighters`."""
    voice, message = voice_of(encounter.system), Message()
    seats = f"{sum(1 << encounter.seat_of(fighter) for fighter in fighters):x}"
    for name, values in encounter.system.orders.items():
        title, meanings = voice.order(name)
        chosen = fighters[0].sheet.orders.get(name, values[0])
        options = [
            discord.SelectOption(label=f"{title}: {meanings[v]}", value=v, default=v == chosen)
            for v in values
        ]
        message.controls.append(Menu("order", (encounter.id, seats, name), options, title))
    names = plain(listed(fighter.name for fighter in fighters))
    message.content = f"Standing orders for **{names}**. They answer for you, so that a round need not stop."
    return message
