"""Sum up a crowded round: who did what to whom, and how badly. The dice and the story are left to Details."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import singledispatch
from itertools import groupby
from string import digits
from typing import NamedTuple

from bot.narration.story import Story, tell
from bot.narration.text import counted
from rules.fight import events
from rules.fight.state import Fighter
from rules.fight.system import AnyScene
from rules.names import listed

OURS, THEIRS = "🔵", "🔴"
_MOST_NAMED = 2
_VERB = re.compile(r"(?:^|(?<= and ))[a-z]+s\b")
_ENDING = re.compile(r"(?<=ss|sh|ch)es$|(?<!s)s$")
_IRREGULAR = {
    "is": "are",
    "has": "have",
    "does": "do",
    "goes": "go",
    "tries": "try",
    "rallies": "rally",
    "flies": "fly",
}


class Weight(IntEnum):
    """How much a player needs to hear something. What is `VITAL` is told however long the round was."""

    SLIGHT = 0
    NOTABLE = 1
    VITAL = 2


@dataclass(slots=True)
class Phrase:
    """The `text` that follows the name of `who`, or else a whole line if that is nobody.

    The `harms` that were done follow it in brackets, or `otherwise` if there were none.
    """

    who: str
    text: str
    weight: Weight
    harms: list[str] = field(default_factory=list)
    otherwise: str = ""


class _Blow(NamedTuple):
    who: str
    target: str
    phrase: Phrase


class Digest:
    """What happened in one round, fighter by fighter. Each event's `sum_up` function adds to it.

    The `party` is the ids of those on the players' side. Ask `story` for names, and for what may be known.
    """

    def __init__(self, story: Story, party: list[str]) -> None:
        self.story = story
        self.party = party
        self.phrases: list[Phrase] = []
        self.blows: list[_Blow] = []
        self.sighted: dict[str, None] = {}
        self.foes_first = False
        self._blow: _Blow | None = None
        self._states: dict[tuple[str, str], list[Phrase]] = {}

    def begin_action(self) -> None:
        self._blow = None

    def say(self, who: str, text: str, weight: Weight = Weight.NOTABLE) -> Phrase:
        self.phrases.append(phrase := Phrase(who, text, weight))
        return phrase

    def befall(self, who: str, text: str) -> None:
        """Say what happens to a fighter, which is vital if it is one of the party."""
        self.say(who, text, self.weight_for(who))

    def weight_for(self, who: str) -> Weight:
        return Weight.VITAL if who in self.party else Weight.NOTABLE

    def attack(self, who: str, target: str, *, hit: bool) -> None:
        """Begin a blow. One by a foe is only counted, unless it does harm."""
        phrase = Phrase(who, f"{'hits' if hit else 'misses'} {self.story.name(target)}", Weight.NOTABLE)
        phrase.otherwise = "no wound" if hit else ""
        self._blow = _Blow(who, target, phrase)
        self.blows.append(self._blow)
        if who in self.party:
            self.phrases.append(phrase)

    def stop(self) -> None:
        """Say that the last blow was parried, blocked or dodged."""
        if self._blow:
            self._blow.phrase.text = f"is foiled by {self.story.name(self._blow.target)}"
            self._blow.phrase.otherwise = ""

    def harm(self, who: str, how_badly: str) -> None:
        """Say that a fighter is hurt, by the last blow if that was aimed at it."""
        blow = self._blow if self._blow and self._blow.target == who else None
        if blow is None:
            self.say(who, "is hurt", self.weight_for(who)).harms.append(how_badly)
            return
        blow.phrase.harms.append(how_badly)
        if who in self.party or blow.who not in self.party:
            self.phrases = [phrase for phrase in self.phrases if phrase is not blow.phrase]
            self.befall(who, f"is hit by {self.story.name(blow.who)} ({how_badly})")

    def retell(self, event: events.Event, weight: Weight) -> None:
        """Add an event in the words that a duel would have for it."""
        story = Story(self.story.encounter, self.story.reader, self.story.encounter.fight.round)
        tell(event, story)
        name = story.name(event.who)
        for line in filter(None, story.lines):
            bare = line.removeprefix("↳ ").replace("**", "").removesuffix(".")
            if event.who and bare.startswith(f"{name} ") and not bare.startswith(f"{name} ·"):
                self.say(event.who, bare.removeprefix(f"{name} "), weight)
            else:
                self.say("", line.removeprefix("↳ "), weight)

    def restate(self, event: events.Event, state: str, weight: Weight) -> None:
        """Tell of a fighter's state once, as it last stood."""
        self.retract(event.who, state)
        first = len(self.phrases)
        self.retell(event, weight)
        self._states[event.who, state] = self.phrases[first:]

    def retract(self, who: str, state: str) -> None:
        """Take back what `restate` has said of a state."""
        earlier = {id(phrase) for phrase in self._states.pop((who, state), ())}
        self.phrases = [phrase for phrase in self.phrases if id(phrase) not in earlier]

    def lines(self) -> list[str]:
        """Return a line for each of the party and one for the foes, then whatever belongs to nobody."""
        told: dict[str, Counter[str]] = {who: Counter() for who in self.party}
        for phrase in self.phrases:
            harm = "; ".join(phrase.harms) or phrase.otherwise
            harms = f" ({harm})" if harm else ""
            told.setdefault(phrase.who, Counter())[phrase.text + harms] += 1
        others = told.pop("", Counter())
        alike: dict[tuple[bool, tuple[str, ...]], list[str]] = {}
        for who, texts in told.items():
            if texts:
                deeds = tuple(text if n == 1 else f"{text} ×{n}" for text, n in texts.items())
                alike.setdefault((who in self.party, deeds), []).append(self.story.name(who))
        ours = [f"{OURS} {_clause(names, deeds, '**')}" for (own, deeds), names in alike.items() if own]
        theirs = [_clause(names, deeds) for (own, deeds), names in alike.items() if not own]
        if vain := sum(not blow.phrase.harms for blow in self.blows if blow.who not in self.party):
            theirs.append(f"{counted(vain, 'attack')} {'wounds' if vain == 1 else 'wound'} nobody")
        foes = [f"{THEIRS} {' · '.join(theirs)}"] if theirs else []
        return [*self._sightings(), *(foes + ours if self.foes_first else ours + foes), *others]

    def _sightings(self) -> list[str]:
        names = [self.story.name(who) for who in self.sighted]
        if len(names) > _MOST_NAMED:
            return [f"{len(names)} foes come into sight."]
        return [f"{listed(names)} {'comes' if len(names) == 1 else 'come'} into sight."] if names else []

    def fold_slight_foes(self) -> None:
        """Count the foes who do the same slight thing, in place of naming them."""
        slight = [p for p in self.phrases if p.weight is Weight.SLIGHT and p.who and p.who not in self.party]
        for text in dict.fromkeys(phrase.text for phrase in slight):
            doers = {phrase.who for phrase in slight if phrase.text == text}
            if len(doers) > _MOST_NAMED:
                self.phrases = [p for p in self.phrases if not (p.text == text and p.who in doers)]
                self.say("", f"{THEIRS} {len(doers)} foes {_of_several(text)}", Weight.SLIGHT)


def _clause(names: list[str], deeds: tuple[str, ...], mark: str = "") -> str:
    """Return "Orc 1 closes in, misses Wren", or for several "Orc 1 and Orc 2 close in, miss Wren"."""
    subject = listed(f"{mark}{name}{mark}" for name in _shortened(names))
    return f"{subject} {', '.join(deeds if len(names) == 1 else map(_of_several, deeds))}"


def _shortened(names: list[str]) -> Iterator[str]:
    """Say a name once in a long run of namesakes: "Orc 1", "2", "3"."""
    for kind, namesakes in groupby(names, key=lambda name: name.rstrip(digits)):
        first, *rest = namesakes
        is_long = len(rest) >= _MOST_NAMED and kind.endswith(" ")
        yield from (first, *(name.removeprefix(kind) if is_long else name for name in rest))


def _of_several(deed: str) -> str:
    """Put the verbs of a phrase in the plural: its first word, and any that follows "and"."""
    return _VERB.sub(lambda verb: _IRREGULAR.get(verb[0]) or _ENDING.sub("", verb[0]), deed)


@singledispatch
def sum_up(event: events.Event, digest: Digest) -> None:
    """Add one event to a digest. One that no game has registered is told in full, and never left out."""
    digest.retell(event, Weight.VITAL)


@singledispatch
def how_hurt(fighter: Fighter, scene: AnyScene) -> int:
    """Return 0 for one who looks unhurt, 1 for hurt and 2 for badly hurt. Each game has its own."""
    return 0


@sum_up.register
def _(event: events.Moved, digest: Digest) -> None:
    moves = "falls back" if event.away else "closes in" if event.target else "moves"
    if event.by:
        heading = " off" if event.away else " in" if event.target else ""
        moves = ("flies" if event.by == "wing" else "rides") + heading
    digest.say(event.who, moves, Weight.SLIGHT)


@sum_up.register
def _(event: events.Breathed | events.Sickened, digest: Digest) -> None:
    digest.begin_action()  # The harm that follows is no part of the last blow.
    if isinstance(event, events.Breathed):
        digest.retell(event, Weight.VITAL)
        digest.foes_first |= event.who not in digest.party  # Or its harm would be told before its cause.
    else:
        digest.befall(event.who, "is racked by poison")


@sum_up.register
def _(event: events.Mounted | events.Unseated | events.Plummeted | events.BrokeFree, digest: Digest) -> None:
    digest.retell(event, digest.weight_for(event.who))


@sum_up.register
def _(event: events.ConditionGained, digest: Digest) -> None:
    digest.restate(event, event.condition, digest.weight_for(event.who))


@sum_up.register
def _(event: events.ConditionEnded, digest: Digest) -> None:
    fighter = digest.story.encounter.fight.fighters.get(event.who)
    if not (fighter and fighter.is_out):
        digest.retell(event, digest.weight_for(event.who))


@sum_up.register
def _(event: events.Sighted, digest: Digest) -> None:
    digest.sighted[event.who] = None


@sum_up.register
def _(event: events.RoundBegan, digest: Digest) -> None:
    digest.begin_action()
