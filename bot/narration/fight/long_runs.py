"""Sum up a long run of rounds in which no person was asked. Details has all of it."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import discord

from bot.model.encounter import PUBLIC_READER, Encounter, LogEntry
from bot.narration.fight import board, crowds
from bot.narration.message import BRONZE
from bot.narration.story import Chapter, Story
from bot.narration.text import clip, pages, plain
from rules.fight.events import CameBack, Event, Paused, RoundBegan, WentOut
from rules.fight.intents import Action, Stunt, Yield
from rules.names import listed, spoken

_MOST_EVENTS_TOLD = 200
"""About what two messages hold."""
_PAGE = 3700
_LONGEST_LINE = 400
_MOST_ROUNDS_LISTED = 20


class Run(NamedTuple):
    """The public events of the rounds to sum up, and those to tell in full `before` and `after` them."""

    before: list[Event]
    rounds: list[Event]
    after: list[Event]


def run_in(encounter: Encounter, entry: LogEntry[Event]) -> Run | None:
    """Return an entry's long run, if it has one. A round that a person acts in is no part of it."""
    if len(entry.events) <= _MOST_EVENTS_TOLD:
        return None
    events = list(encounter.events_for(PUBLIC_READER, entry.events))
    starts = [place for place, event in enumerate(events) if isinstance(event, RoundBegan)]
    rounds = list(pairwise([*starts, len(events)]))
    if any(isinstance(command.intent, Action | Stunt | Yield) for command in entry.commands):
        rounds = rounds[1:]
    if board.awaited(encounter, PUBLIC_READER):
        rounds = rounds[:-1]
    if not rounds:
        return None
    start, end = rounds[0][0], rounds[-1][1]
    if end - start <= _MOST_EVENTS_TOLD:
        return None
    return Run(events[:start], events[start:end], events[end:])


def summary(encounter: Encounter, run: Run) -> list[discord.Embed]:
    """Say who fell in each round of a run, and how the sides stand now."""
    numbers = [event.round for event in run.rounds if isinstance(event, RoundBegan)]
    pauses = (event for event in run.rounds if isinstance(event, Paused))
    lines = [
        *(_falls(encounter, run.rounds, numbers) or ["Nobody fell."]),
        "",
        *_sides(encounter),
        *Story.of(encounter, PUBLIC_READER, numbers[-1], pauses).lines,
        "-# Details has the whole story, and the dice.",
    ]
    heading = f"{board.title(encounter, 0)} · {_span(numbers)}"
    return [discord.Embed(title=heading, description=text, colour=BRONZE) for text in pages(lines, _PAGE)]


def details(story: Story, entry: LogEntry[Event]) -> list[str]:
    """Return the dice of an entry under a heading for each round, and its story too if that was summed up."""
    whole = crowds.is_crowded(story.encounter) or run_in(story.encounter, entry) is not None

    def shown(chapter: Chapter) -> list[str]:
        return [*chapter.lines, *chapter.details] if whole else chapter.details

    return [line for c in story.chapters if shown(c) for line in (f"### Round {c.round}", *shown(c))]


def _falls(encounter: Encounter, events: list[Event], numbers: list[int]) -> list[str]:
    """Return a line for each round in which anyone went out or came back, or for every few of many rounds."""
    size = -(-len(numbers) // _MOST_ROUNDS_LISTED)
    spans = {n: _span(numbers[at - at % size :][:size]) for at, n in enumerate(numbers)}
    fates: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    story, span = Story(encounter, PUBLIC_READER, 0), ""
    for event in events:
        if isinstance(event, RoundBegan):
            span = spans[event.round]
        elif isinstance(event, WentOut):
            fates[span][spoken(event.reason)].append(story.name(event.who))
        elif isinstance(event, CameBack):
            fates[span]["back in the fight"].append(story.name(event.who))
    return [
        clip(
            f"**{span}** " + " · ".join(f"*{fate}*: {listed(names)}" for fate, names in fallen.items()),
            _LONGEST_LINE,
        )
        for span, fallen in fates.items()
    ]


def _sides(encounter: Encounter) -> list[str]:
    standing: dict[str, list[bool]] = defaultdict(list)
    for fighter in encounter.seen_by(PUBLIC_READER):
        standing[fighter.side].append(not fighter.is_out)
    return [f"**{plain(side)}**: {sum(up)} of {len(up)} standing" for side, up in standing.items()]


def _span(rounds: list[int]) -> str:
    return f"Round {rounds[0]}" if rounds[0] == rounds[-1] else f"Rounds {rounds[0]} to {rounds[-1]}"
