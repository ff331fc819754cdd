"""The public messages of a fight: its opening, each round, and its close."""

import discord
from discord import ButtonStyle

from bot.encounter import EVERYONE, Encounter, Entry
from bot.narration import answers, board
from bot.narration.message import BRONZE, CRIMSON, LAUREL, SLATE, Button, Message
from bot.narration.story import Chapter, Story
from bot.narration.text import (
    DESCRIPTION_LIMIT,
    FIELD_LIMIT,
    MESSAGE_LIMIT,
    clip,
    counted,
    length,
    pages,
    plain,
)
from bot.narration.voices import voice_of
from rules.audience import Audience
from rules.events import Event, FightBegan, Joined
from rules.names import listed
from rules.state import Outcome

_MOST_EMBEDS = 10
_ROOM_FOR_THE_STANDING = 1800
_DRAWS = {
    "all-out": "Nobody is left standing.",
    "round-cap": "Neither side could finish it.",
    "called-off": "The fight was called off.",
}


def public_messages(encounter: Encounter, entry: Entry[Event]) -> list[Message]:
    """Return what the whole channel is told about one entry."""
    began = any(isinstance(event, FightBegan) for event in entry.events)
    told = [
        e for e in entry.events if e.audience is Audience.PUBLIC and not (began and isinstance(e, Joined))
    ]
    story = Story.of(encounter, EVERYONE, max(entry.round, began), told)
    embeds = [embed for chapter in story.chapters for embed in _embeds(encounter, chapter)]
    messages = _bundled([_opening(encounter), *embeds] if began else embeds)
    outcome = encounter.fight.outcome
    if not messages and not outcome:
        return []
    details = [Button("Details", "details", (encounter.id, encounter.revision))] if embeds else []
    if not outcome:
        _ask(messages[-1], encounter, entry)
    if messages:
        messages[-1].controls += details
    return [*messages, _closing(encounter, outcome)] if outcome else messages


def _embeds(encounter: Encounter, chapter: Chapter) -> list[discord.Embed]:
    if not chapter.lines:
        return []
    heading = board.title(encounter, chapter.round)
    return [
        discord.Embed(
            title=heading + ", continued" * (chapter.resumed or page > 0), description=text, colour=BRONZE
        )
        for page, text in enumerate(pages(chapter.lines, MESSAGE_LIMIT - _ROOM_FOR_THE_STANDING - 400))
    ]


def _bundled(embeds: list[discord.Embed]) -> list[Message]:
    """Put embeds into as few messages as will hold them: a user-installed app has only five follow-ups."""
    messages: list[Message] = []
    room = 0
    for embed in embeds:
        size = length(f"{embed.title}{embed.description}")
        if size > room or len(messages[-1].embeds) == _MOST_EMBEDS:
            messages.append(Message())
            room = MESSAGE_LIMIT - _ROOM_FOR_THE_STANDING
        messages[-1].embeds.append(embed)
        room -= size
    return messages


def _ask(message: Message, encounter: Encounter, entry: Entry[Event]) -> None:
    """End a message with how things stand, who is awaited, and their buttons."""
    embed = message.embeds[-1]
    states = (
        (fighter, board.state_of(encounter, fighter, EVERYONE)) for fighter in encounter.seen_by(EVERYONE)
    )
    standing = pages(
        [f"**{plain(fighter.name)}** {state}" for fighter, state in states if state], FIELD_LIMIT - 40
    )
    if standing[0]:
        rest = "\n…and more in /encounter status" * (len(standing) > 1)
        embed.add_field(name="As it stands", value=standing[0] + rest, inline=False)
    if questions := board.questions(encounter, EVERYONE):
        embed.colour = discord.Colour(CRIMSON)
        embed.add_field(name="The round waits", value=clip("\n".join(questions), 300), inline=False)
    embed.set_footer(text=board.waiting_for(encounter, EVERYONE))
    awaited = board.awaited(encounter, EVERYONE)
    message.controls += answers.buttons(encounter, awaited)
    people = list(dict.fromkeys(fighter.owner for fighter in awaited if fighter.owner))
    if people != [entry.user_id]:  # One who plays alone, and has just tapped, needs no ping.
        message.pings = people[:80]
        message.content = " ".join(f"<@{person}>" for person in message.pings)


def _opening(encounter: Encounter) -> discord.Embed:
    voice, scene = voice_of(encounter.system), encounter.scene()
    lines = [plain(encounter.setup.about), ""] if encounter.setup.about else []
    for fighter in encounter.seen_by(EVERYONE):
        runner = f" <@{fighter.owner}>" if fighter.owner and not fighter.npc else ""
        kit = voice.introduce(scene, fighter, exact=encounter.shows_numbers(fighter, EVERYONE))
        lines.append(f"**{plain(fighter.name)}**{runner}\n-# {kit}")
    first, *rest = pages(lines, 3000)
    description = first + "\n…and more in /encounter status" * bool(rest)
    return discord.Embed(title=f"⚔️ {board.title(encounter, 0)}", description=description, colour=BRONZE)


def _closing(encounter: Encounter, outcome: Outcome) -> Message:
    voice, scene = voice_of(encounter.system), encounter.scene()
    shown = [(fighter, encounter.shows_numbers(fighter, EVERYONE)) for fighter in encounter.seen_by(EVERYONE)]
    winners = [plain(fighter.name) for fighter, _ in shown if fighter.side == outcome.winner]
    rounds = counted(encounter.fight.round, "round")
    if outcome.winner is None:
        heading, lines = "A draw", [f"{_DRAWS[outcome.reason]} It lasted {rounds}."]
        heading = "The fight is over" if outcome.reason == "called-off" else heading
    else:
        verb = "wins" if len(winners) == 1 else "win"
        heading, lines = f"🏆 {listed(winners) or 'The unseen'} {verb}", [f"It took {rounds}."]
    for fighter, exact in shown:
        fate = f" ({plain(fighter.gone or fighter.down).replace('-', ' ')})" if fighter.is_out else ""
        lines.append(f"**{plain(fighter.name)}**{fate}: {voice.wounds(scene, fighter, exact=exact)}")
    description = clip("\n".join(lines), DESCRIPTION_LIMIT)
    embed = discord.Embed(
        title=clip(heading, 256), description=description, colour=LAUREL if winners else SLATE
    )
    message = Message(embeds=[embed], picture=voice.picture(scene, shown) if shown else None)
    if encounter.setup.billing:
        message.controls.append(Button("Rematch", "rematch", (encounter.id,), ButtonStyle.success))
    return message
