"""The public messages of a fight: its opening, each round, and its close."""

from collections import Counter

import discord
from discord import ButtonStyle

from bot.model.encounter import PUBLIC_READER, Encounter, LogEntry
from bot.narration.fight import answers, board, crowds, lobby, long_runs
from bot.narration.fight.closing import closing
from bot.narration.fight.map import battle_map
from bot.narration.message import BRONZE, CRIMSON, Button, Message
from bot.narration.story import Chapter, Story
from bot.narration.text import FIELD_LIMIT, MESSAGE_LIMIT, clip, length, pages, plain
from bot.narration.voice import voice_of
from rules.fight import field
from rules.fight.engine import seal_of
from rules.fight.events import DoorWorked, Event, FightBegan, Joined, Moved, Revealed, Sighted
from rules.names import listed

_MOST_EMBEDS = 10
_MOST_PINGS = 80
_ROOM_FOR_THE_STANDING = 1800
_ROOM_FOR_HANDOVERS = 2000
_MORE = "\n…and more in /encounter status"


def public_messages(encounter: Encounter, entry: LogEntry[Event]) -> list[Message]:
    """Return what the whole channel is told about one entry."""
    encounter = encounter.known_to(PUBLIC_READER)
    if lobby.is_setting_up(encounter, entry):
        return [lobby.lobby(encounter)]
    if handovers := lobby.handovers(encounter, entry):
        return [Message(page) for page in pages(handovers, _ROOM_FOR_HANDOVERS)]
    crowded = crowds.is_crowded(encounter)
    states = crowds.standing(encounter) if crowded else board.standing(encounter, encounter.fight.present())
    messages = _messages(encounter, entry, states, crowded=crowded)
    if crowded and messages and not encounter.fight.outcome and _size(messages[-1]) > crowds.MOST_CHARACTERS:
        # How things stand gives way to what is vital. The map and /encounter status still have it.
        shorter = _messages(encounter, entry, [], crowded=True)
        return shorter if _size(shorter[-1]) <= crowds.MOST_CHARACTERS else messages
    if lobby.is_opening(encounter, entry):
        return [*messages, lobby.lobby(encounter)]
    return messages


def brought_up_to_date(then: Encounter, entry: LogEntry[Event], now: Encounter) -> Message | None:
    """Return the last message of an entry, saying who is awaited `now`, if its question still stands."""
    if then.fight.prompt_id != now.fight.prompt_id or not (messages := public_messages(then, entry)):
        return None
    then, now, message = then.known_to(PUBLIC_READER), now.known_to(PUBLIC_READER), messages[-1]
    embed = message.embeds[-1]
    embed.set_footer(text=_waiting(now) + (embed.footer.text or "").removeprefix(_waiting(then)))
    if board.questions(then, PUBLIC_READER):
        embed.remove_field(len(embed.fields) - 1)
    _add_questions(embed, now)
    people = {fighter.owner for fighter in board.awaited(now, PUBLIC_READER)}
    if now.fight.is_held or now.fight.paused:
        people.add(now.setup.host)
    _call_on(message, [person for person in message.pings if person in people], now)
    return message


def still_to_come(encounter: Encounter) -> list[str]:
    """Return all that `brought_up_to_date` takes from the present, to tell whether an edit is due."""
    encounter = encounter.known_to(PUBLIC_READER)
    return [_waiting(encounter), *board.questions(encounter, PUBLIC_READER), str(encounter.deadline)]


def _size(message: Message) -> int:
    return length(message.content) + sum(map(len, message.embeds))


def _messages(
    encounter: Encounter, entry: LogEntry[Event], states: list[str], *, crowded: bool
) -> list[Message]:
    began = any(isinstance(event, FightBegan) for event in entry.events)
    run = long_runs.run_in(encounter, entry)
    told = [e for e in (run.before if run else entry.events) if not (began and isinstance(e, Joined))]
    story = Story.of(encounter, PUBLIC_READER, max(entry.round, int(began)), told)
    opening = [_short_opening(encounter) if crowded else _opening(encounter)] if began else []
    room = _room(encounter, entry, story, states) - sum(map(len, opening)) if crowded else 0
    chapters = crowds.Summary(story, told).chapters(room) if crowded else story.chapters
    embeds = [*opening, *(embed for chapter in chapters for embed in _embeds(encounter, chapter))]
    if run:
        rest = Story.of(encounter, PUBLIC_READER, encounter.fight.round, run.after)
        embeds += long_runs.summary(encounter, run)
        chapters = crowds.Summary(rest, run.after).chapters(room) if crowded else rest.chapters
        embeds += [embed for chapter in chapters for embed in _embeds(encounter, chapter)]
    outcome = encounter.fight.outcome
    if entry.asks and not embeds and not outcome:
        embeds.append(discord.Embed(title=board.title(encounter, encounter.fight.round), colour=BRONZE))
    messages = _bundled(embeds)
    if messages and not outcome:
        _ask(messages[-1], encounter, entry, states, joinable=began)
        if (
            (crowded or encounter.fight.terms.ground.map)
            and encounter.fight.round
            and _changes_the_map(encounter, entry)
        ):
            _add_map(messages[-1], encounter)
    if run or (
        story.lines
        and (entry.asks or outcome or chapters != story.chapters or any(c.details for c in story.chapters))
    ):
        messages[-1].controls.append(Button("Details", "details", (encounter.id, encounter.revision)))
    return [*messages, closing(encounter, outcome)] if outcome else messages


def _add_map(message: Message, encounter: Encounter) -> None:
    """Add the battle map. Its key goes under who is awaited, which it would otherwise replace."""
    picture, embed = battle_map(encounter, PUBLIC_READER), message.embeds[-1]
    if picture.key:
        embed.set_footer(text=f"{embed.footer.text}\n{clip(picture.key, 100)}")
    message.picture = picture._replace(key="")


def _changes_the_map(encounter: Encounter, entry: LogEntry[Event]) -> bool:
    shown = encounter.events_for(PUBLIC_READER, entry.events)
    return entry.asks or any(
        isinstance(event, DoorWorked | FightBegan | Joined | Moved | Revealed | Sighted) for event in shown
    )


def _room(encounter: Encounter, entry: LogEntry[Event], story: Story, states: list[str]) -> int:
    """Return the characters that are left for the story of a crowded round, after all that goes round it."""
    frame = Message(embeds=[discord.Embed()])
    _ask(frame, encounter, entry, states, joinable=False)
    titles = sum(length(f"{board.title(encounter, c.round)}, continued") for c in story.chapters if c.lines)
    return crowds.MOST_CHARACTERS - _size(frame) - titles


def _embeds(encounter: Encounter, chapter: Chapter) -> list[discord.Embed]:
    if not chapter.lines:
        return []
    heading = board.title(encounter, chapter.round)
    return [
        discord.Embed(
            title=f"{heading}, continued" if chapter.resumed or page > 0 else heading,
            description=text,
            colour=BRONZE,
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


def _ask(
    message: Message, encounter: Encounter, entry: LogEntry[Event], states: list[str], *, joinable: bool
) -> None:
    """End a message with how things stand, who is awaited, and their buttons."""
    embed, fight = message.embeds[-1], encounter.fight
    standing, *rest = pages(states, FIELD_LIMIT - len(_MORE))
    if standing and fight.round:
        embed.add_field(name="As it stands", value=standing + _MORE if rest else standing, inline=False)
    _add_questions(embed, encounter)
    seal = f" · Dice seal {seal_of(fight.terms.seed)}" if encounter.revision == 1 else ""
    embed.set_footer(text=_waiting(encounter) + seal)
    message.controls += answers.buttons(encounter, board.awaited(encounter, PUBLIC_READER))
    message.controls += answers.gm_buttons(encounter)
    if joinable or not fight.round:
        style = ButtonStyle.secondary if fight.round else ButtonStyle.primary
        run = encounter.setup.adventure
        join = (
            Button("Join", "adventure-join", (run,))
            if run
            else Button("Join", "join", (encounter.id,), style)
        )
        message.controls.insert(len(message.controls) if fight.round else 0, join)
    people = _newly_awaited(encounter, entry)
    # One who plays alone, and has just tapped, needs no ping.
    _call_on(message, [] if people == [entry.user_id] else people, encounter)


def _add_questions(embed: discord.Embed, encounter: Encounter) -> None:
    if questions := board.questions(encounter, PUBLIC_READER):
        embed.colour = discord.Colour(CRIMSON)
        embed.add_field(name="The round waits", value=clip("\n".join(questions), 300), inline=False)


def _waiting(encounter: Encounter) -> str:
    waiting = [board.waiting_for(encounter, PUBLIC_READER)]
    if crowds.is_crowded(encounter):
        waiting.append(board.ready(encounter, PUBLIC_READER))
    return clip(" · ".join(filter(None, waiting)), 300)


def _call_on(message: Message, people: list[int], encounter: Encounter) -> None:
    """Head a message with pings, and with the time that is left."""
    message.pings = people[:_MOST_PINGS]
    timer = [f"⏳ <t:{encounter.deadline}:R>"] if encounter.deadline else []
    message.content = " ".join([*(f"<@{person}>" for person in message.pings), *timer])


def _newly_awaited(encounter: Encounter, entry: LogEntry[Event]) -> list[int]:
    """Return the people to ping: those just asked something, or the GM if a ruling is due."""
    fight = encounter.fight
    if fight.is_held or fight.paused:
        return [encounter.setup.host] if encounter.setup.host else []
    return list(dict.fromkeys(f.owner for f in fight.awaited() if f.owner and entry.asks))


def _short_opening(encounter: Encounter) -> discord.Embed:
    """Open a crowded fight with who is on each side. Their kit is in /encounter status."""
    sides: dict[str, Counter[str]] = {}
    for fighter in encounter.heard_of(PUBLIC_READER):
        kind = fighter.name.rstrip("0123456789").rstrip() if not fighter.is_players else ""
        sides.setdefault(fighter.side, Counter())[kind or fighter.name] += 1
    against = " **against** ".join(
        clip(listed(plain(name) if n == 1 else f"{plain(name)} ×{n}" for name, n in names.items()), 200)
        for names in sides.values()
    )
    lines = [clip(plain(encounter.setup.about), 1000), *_about_the_ground(encounter), clip(against, 1000)]
    description = "\n".join(filter(None, lines))
    return discord.Embed(title=f"⚔️ {board.title(encounter, 0)}", description=description, colour=BRONZE)


def _about_the_ground(encounter: Encounter) -> list[str]:
    chart = field.chart(encounter.scene())
    return [f"*{clip(plain(chart.about), 300).strip()}*"] if chart and chart.about else []


def _opening(encounter: Encounter) -> discord.Embed:
    voice, scene, setup = voice_of(encounter.system), encounter.scene(), encounter.setup
    kits: dict[tuple[str, str], list[str]] = {}
    for fighter in encounter.heard_of(PUBLIC_READER):
        kit = voice.introduce(scene, fighter, exact=encounter.shows_numbers(fighter, PUBLIC_READER))
        kits.setdefault((fighter.side, kit), []).append(plain(fighter.name))
    lines = _about_the_ground(encounter)
    lines += [f"**{', '.join(alike)}**\n*{kit}*" for (_, kit), alike in kits.items()]
    first, *rest = pages([clip(plain(setup.about), 1000), "", *lines] if setup.about else lines, 3000)
    description = first + _MORE if rest else first
    return discord.Embed(title=f"⚔️ {board.title(encounter, 0)}", description=description, colour=BRONZE)
