"""Tell events to one reader: a few lines of story, and every die behind them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import singledispatch
from typing import Any

from bot.model.encounter import Caller, Encounter
from bot.narration.text import plain
from bot.narration.voice import voice_of
from rules.fight.events import Event
from rules.fight.state import Fight
from rules.names import listed


@dataclass(slots=True)
class Chapter:
    """The part of a story that falls in one round. Round 0 is the time before the fight."""

    round: int
    resumed: bool = False
    lines: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)


class Story:
    """The lines that one reader is told. Each event's `tell` function adds to them.

    It also knows which numbers its reader may learn: see `knows` and `figures`.
    """

    def __init__(self, encounter: Encounter, reader: Caller, round: int) -> None:
        self.encounter = encounter.known_to(reader)
        self.reader = reader
        self.voice = voice_of(encounter.system)
        self.chapters = [Chapter(round)]
        self._lead = ""
        self._in_action = False
        self._joinable_line = ("", "", "")
        self._shared_aside: tuple[str, str, list[str]] = ("", "", [])

    @classmethod
    def of(cls, encounter: Encounter, reader: Caller, round: int, events: Iterable[Event]) -> "Story":
        """Tell the `events` that the reader may learn of, which began in `round`."""
        story = cls(encounter, reader, round)
        for event in encounter.events_for(reader, events):
            tell(event, story)
        return story

    @property
    def lines(self) -> list[str]:
        return [line for chapter in self.chapters for line in chapter.lines]

    def name(self, fighter_id: str) -> str:
        fighter = self.encounter.fight.fighters.get(fighter_id)
        return plain(fighter.name) if fighter else "Someone"

    def knows(self, fighter_id: str) -> bool:
        """Return whether the reader may know this fighter's numbers."""
        fighter = self.encounter.fight.fighters.get(fighter_id)
        return fighter is not None and self.encounter.shows_numbers(fighter, self.reader)

    def figures(self, fighter_id: str, text: str, otherwise: str = "") -> str:
        """Return `text`, which gives away a fighter's numbers, if the reader may know them."""
        return text if self.knows(fighter_id) else otherwise

    def begin_round(self, round: int, *, resumed: bool = False) -> None:
        if self.chapters[-1].round != round:
            self.chapters.append(Chapter(round))
        self.chapters[-1].resumed = resumed
        self._lead, self._in_action = "", False

    def begin_action(self, lead: str = "") -> None:
        """Start a new action. Its first line begins with `lead`, and later ones with an arrow."""
        self._lead, self._in_action = lead, False

    def say(self, text: str) -> None:
        """Add a line to the action being told."""
        lines, (subject, said, short) = self.chapters[-1].lines, self._joinable_line
        if self._in_action and lines and lines[-1] == said and text.startswith(subject):
            lines[-1] = f"{short}, then {text.removeprefix(subject)}"
        else:
            lines.append(f"↳ {text}" if self._in_action else self._lead + text)
        self._lead, self._in_action = "", True

    def lead_in(self, subject: str, deed: str, ending: str) -> None:
        """Add the line `subject + deed + ending`, which the next line of the action may join.

        Call it for a step that usually leads to another, such as a move before an attack. If the next line
        begins with the same `subject`, the two become one and `ending` is dropped: "Ann runs up to Orc" and
        "Ann hits Orc" give "Ann runs, then hits Orc".
        """
        self.say(subject + deed + ending)
        said = self.chapters[-1].lines[-1]
        self._joinable_line = (subject, said, said.removesuffix(ending))

    def add(self, text: str) -> None:
        """Append `text` to the last line of this round, if there is one."""
        if lines := self.chapters[-1].lines:
            lines[-1] += text

    def aside(self, text: str) -> None:
        """Add a line that belongs to no action."""
        self.chapters[-1].lines.append(text)
        self._in_action = False

    def among(self, fighter_id: str, one: str, several: str) -> None:
        """Add an aside about a fighter, merged with the line before if that said the same of others.

        `one` follows a single name and `several` a list of them: "Ann flees", then "Ann and Bob flee".
        """
        lines = self.chapters[-1].lines
        names = self._shared_aside[2] if lines and self._shared_aside[:2] == (one, lines[-1]) else []
        if names:
            lines.pop()
        names.append(f"**{self.name(fighter_id)}**")
        self.aside(f"{listed(names)} {one if len(names) == 1 else several}")
        self._shared_aside = (one, lines[-1], names)

    def detail(self, fighter_id: str, text: str) -> None:
        """Add a line about a fighter's dice to the details, if the reader may know its numbers."""
        if self.knows(fighter_id):
            self.chapters[-1].details.append(f"{self.name(fighter_id)} · {text}")


@singledispatch
def tell(event: Event, story: Story) -> None:
    """Put one event into words. Each system's narration registers its own events."""
    raise TypeError(f"Nothing tells {type(event).__name__}")


@singledispatch
def rounds_played(fight: Fight[Any]) -> int:
    """Count a finished fight's rounds, less a last one in which nobody acted. Each system has its own."""
    return fight.round
