"""For a fight that takes days: the reminder before the timer runs out, and the catch-up afterwards."""

import discord

from bot.model.encounter import PUBLIC_READER, Absence, Caller, Encounter
from bot.narration.fight import answers, board, reports
from bot.narration.message import SLATE, Button, Message
from bot.narration.text import clip, pages, plain
from rules.names import listed

CATCH_UP = "While you were away"
_MOST_PINGS = 60
_ROOM_FOR_THE_STORY = 1500  # A catch-up shares a message with a page of the board.
_ROOM_FOR_NAMES = 300
_CUT = "-# What came before this is in `/encounter status view:log`."


def reminder(encounter: Encounter) -> Message:
    """Ping those who are still awaited, and give them their buttons again."""
    encounter = encounter.known_to(PUBLIC_READER)
    awaited = board.awaited(encounter, PUBLIC_READER)
    people = list(dict.fromkeys(fighter.owner for fighter in awaited if fighter.owner))[:_MOST_PINGS]
    names = clip(listed(f"**{plain(fighter.name)}**" for fighter in awaited), _ROOM_FOR_NAMES)
    content = (
        f"⏰ {' '.join(f'<@{person}>' for person in people)} Round {encounter.fight.round} still waits for "
        f"{names or 'the GM'}. Deadline: <t:{encounter.deadline}:R>."
    )
    controls = [*answers.buttons(encounter, awaited), Button("Catch up", "catch-up", (encounter.id,))]
    return Message(content, controls=[*controls], pings=people)


def catch_up(encounter: Encounter, reader: Caller, absence: Absence) -> discord.Embed:
    """Tell a player what they missed, or the end of it if that is long, and how their fighters are now."""
    encounter = encounter.known_to(reader)
    lines = reports.story_in(encounter, reader, absence.entries, absence.last)
    newest, *earlier = pages(reversed("\n".join(lines).splitlines()), _ROOM_FOR_THE_STORY)
    story = newest.splitlines()[::-1] or ["Nothing that you could see."]
    acted = [f"You last acted <t:{absence.since}:R>."] if absence.since else []
    description = "\n".join([*acted, _CUT, *story] if earlier else [*acted, *story])
    embed = discord.Embed(title=CATCH_UP, description=description, colour=SLATE)
    states = (
        f"**{plain(fighter.name)}** {board.state_of(encounter, fighter, reader) or 'unhurt'}"
        for fighter in encounter.seen_by(reader)
        if fighter.player == reader.user_id
    )
    return embed.add_field(name="Now", value=clip("\n".join(states), _ROOM_FOR_NAMES) or "—", inline=False)
