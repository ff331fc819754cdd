"""What one person is told about a fight: receipts, details and standing orders."""

import discord

from bot.model.encounter import Caller, Encounter, LogEntry
from bot.narration.fight import answers, board, closing, declarations, long_runs
from bot.narration.message import SLATE, Menu, Message, nearest_page, page_buttons
from bot.narration.story import Story
from bot.narration.text import CONTENT_LIMIT, DESCRIPTION_LIMIT, clip, pages, plain
from bot.narration.voice import voice_of
from rules.fight.audience import Audience
from rules.fight.events import Declared, Event, FieldSet, Joined, Opened, StuntProposed
from rules.fight.intents import Aim, Damage, Heal, Set
from rules.fight.state import Fighter
from rules.names import listed

_GLIMPSE = 600


def receipt(encounter: Encounter, entry: LogEntry[Event], caller: Caller) -> Message:
    """Confirm a person's command with what only they may know of it."""
    encounter = encounter.known_to(caller)
    confided = (event for event in entry.events if event.audience is not Audience.PUBLIC)
    if not caller.is_gm and _taken_over(entry) & {fighter.id for fighter in encounter.fighters_of(caller)}:
        confided = (event for event in confided if not isinstance(event, FieldSet))
    lines = Story.of(encounter, caller, entry.round, confided).lines + _hints(encounter, entry, caller)
    lines = lines or _consequences(encounter, entry, caller) or ["Done."]
    message = Message()
    if not entry.is_public:
        acted = {command.actor for command in entry.commands}
        unfinished = [
            f for f in board.awaited(encounter, caller) if f.id in acted and f.owner == caller.user_id
        ]
        message.controls += answers.buttons(encounter, unfinished)
        if any(isinstance(event, Declared) for event in entry.events):
            lines += declarations.of_allies(encounter, caller)
        lines.append(f"-# {plain(board.waiting_for(encounter, caller))}")
    first, *rest = pages(lines, CONTENT_LIMIT - 20)
    message.content = f"{first}\n…and more." if rest else first
    return message


def confides(encounter: Encounter, entry: LogEntry[Event], caller: Caller) -> bool:
    """Return whether the receipt of a public entry tells the caller more than the channel is told."""
    encounter = encounter.known_to(caller)
    moved_on = entry.asks or encounter.fight.outcome
    confided = [
        event
        for event in entry.events
        if event.audience is not Audience.PUBLIC and not (moved_on and _is_stale_once_played(event))
    ]
    if confided and Story.of(encounter, caller, entry.round, confided).lines:
        return True
    return bool(_hints(encounter, entry, caller) or _consequences(encounter, entry, caller))


def _is_stale_once_played(event: Event) -> bool:
    """Return whether this is a bare declaration. A warning still matters, and aiming gives the next odds."""
    return isinstance(event, Declared) and not event.notes and not isinstance(event.action, Aim)


def taken_back(encounter: Encounter, step: LogEntry[Event], gm: Caller) -> Message:
    """Tell the GM what an undo has taken back."""
    lines = Story.of(encounter, gm, step.round, step.events).lines or ["A step with nothing to tell."]
    first, *rest = pages(lines, _GLIMPSE)
    more = "\n…and all that followed." if rest else ""
    return Message(f"Taken back:\n>>> {first}{more}")


def _hints(encounter: Encounter, entry: LogEntry[Event], caller: Caller) -> list[str]:
    """Say what to do next, to someone who has just opened, joined or ended a fight."""
    joined = {event.who for event in entry.events if isinstance(event, Joined)}
    joined |= _taken_over(entry)
    if own := [fighter for fighter in encounter.fighters_of(caller) if fighter.id in joined]:
        return [f"You are **{plain(listed(f.name for f in own))}**. {_outlook(encounter, own)}"]
    if any(isinstance(event, Opened) for event in entry.events):
        if joined:
            return ["The encounter is open. Press Begin once the players have joined."]
        return ["The encounter is open. Add foes with /encounter add, such as like:orc count:3."]
    if encounter.fight.is_held and any(isinstance(event, StuntProposed) for event in entry.events):
        return ["The round waits for the GM’s ruling. Any other action takes this back."]
    proposal = closing.experience(encounter) if encounter.fight.outcome and encounter.is_gm(caller) else ""
    return [proposal] if proposal else []


def _taken_over(entry: LogEntry[Event]) -> set[str]:
    """Return the ids of the fighters whose controller an entry changed."""
    commands = (c for c in entry.commands if isinstance(c.intent, Set) and c.intent.field == "controller")
    return {command.actor for command in commands if command.actor}


def _outlook(encounter: Encounter, own: list[Fighter]) -> str:
    """Say what comes next for one whose fighters have just joined."""
    fight = encounter.fight
    if fight.outcome:
        return "The fight was over before you could act."
    if all(fighter.is_out for fighter in own):
        return "You are out of the fight for now."
    if not fight.round:
        return "The GM will begin."
    if prompts := [fight.prompts[fighter.id] for fighter in own if fighter.id in fight.prompts]:
        if all(prompt.answered for prompt in prompts):
            return "Your action for this round is already chosen. A command such as /attack changes it."
        return "Press a button to act, or type /attack."
    return "You will be pinged when it is your turn."


def _consequences(encounter: Encounter, entry: LogEntry[Event], caller: Caller) -> list[str]:
    """Show the figures of those whom a command added or changed, which the channel may not be told."""
    joined = {event.who for event in entry.events if isinstance(event, Joined)}
    changed = {command.actor for command in entry.commands if isinstance(command.intent, Damage | Heal | Set)}
    if not (joined or changed):
        return []
    voice, scene = voice_of(encounter.system), encounter.scene()
    lines: list[str] = []
    for fighter in encounter.seen_by(caller):
        if fighter.id in joined and not lines:
            names = clip(plain(listed(f.name for f in encounter.seen_by(caller) if f.id in joined)), 200)
            kit = voice.introduce(scene, fighter, exact=encounter.shows_numbers(fighter, caller))
            lines.append(f"Added **{names}**: {kit}")
        elif fighter.id in changed:
            lines.append(
                f"**{plain(fighter.name)}** {board.state_of(encounter, fighter, caller) or 'unhurt'}"
            )
    return lines


def details(
    encounter: Encounter, entry: LogEntry[Event], revision: int, reader: Caller, page: int = 0
) -> Message:
    """Show every die and modifier of an entry that the reader may know."""
    story = Story.of(encounter, reader, entry.round, entry.events)
    lines = long_runs.details(story, entry)
    texts = pages(lines or ["Nothing was rolled that you can see."], DESCRIPTION_LIMIT)
    page = nearest_page(page, len(texts))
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
