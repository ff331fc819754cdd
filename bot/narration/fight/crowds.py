"""Tell a crowded round briefly: what happened to the party first, and the rest as far as there is room."""

from collections.abc import Iterable

from bot.model.encounter import PUBLIC_READER, Encounter
from bot.narration.fight import board
from bot.narration.fight.digest import Digest, Weight, sum_up
from bot.narration.story import Chapter, Story
from bot.narration.text import length, plain
from rules.fight.events import Event, RoundBegan
from rules.fight.state import Fighter

MOST_CHARACTERS = 1000
"""How long the whole message may be, unless what is vital takes more."""
_MOST_IN_A_SKIRMISH = 4
_MOST_LINES_TOLD = 3
_MORE = "-# More in Details"


def is_crowded(encounter: Encounter) -> bool:
    """Return whether too many have taken part, as far as the channel knows, to tell every blow."""
    everyone = (encounter.whole or encounter).fight.fighters.values()
    return sum(not fighter.is_stranger for fighter in everyone) > _MOST_IN_A_SKIRMISH


def party_of(fighters: list[Fighter]) -> list[Fighter]:
    """Return those on a side with a player's character, or else on the first side."""
    sides = {f.side for f in fighters if f.owner and not f.npc} or {f.side for f in fighters[:1]}
    return [fighter for fighter in fighters if fighter.side in sides]


class Summary:
    """The story of some events, with each round summed up. A few lines with no blow stay as they are."""

    def __init__(self, story: Story, events: Iterable[Event]) -> None:
        party = [fighter.id for fighter in party_of(list(story.encounter.fight.fighters.values()))]
        digests = [Digest(story, party) for _ in story.chapters]
        place = 0
        for event in story.encounter.events_for(story.reader, events):
            if isinstance(event, RoundBegan) and event.round != story.chapters[place].round:
                place += 1
            sum_up(event, digests[place])
        self._parts: list[tuple[Chapter, Digest | None]] = []
        any_news = any(digest.lines() for digest in digests)
        for chapter, digest in zip(story.chapters, digests, strict=True):
            digest.fold_slight_foes()
            # A round that has just begun keeps its first line, so that its question has its title.
            is_idle = not digest.phrases and (chapter.resumed or chapter is not story.chapters[-1])
            busy = digest.blows or len(chapter.lines) > _MOST_LINES_TOLD or is_idle
            self._parts.append((chapter, digest if chapter.round and any_news and busy else None))

    def chapters(self, room: int) -> list[Chapter]:
        """Return the rounds in `room` characters, by leaving out what matters least: first of the foes."""
        spare = [(d, p) for _, d in self._parts if d for p in d.phrases if p.weight < Weight.VITAL]
        spare.sort(key=lambda pair: (pair[1].weight, pair[1].who in pair[0].party))
        chapters = whole = self._chapters()
        for digest, phrase in spare:
            if sum(length(line) + 1 for c in chapters for line in c.lines) + len(_MORE) <= room:
                break
            digest.phrases.remove(phrase)
            chapters = self._chapters()
        if chapters is not whole:
            next((c for c in reversed(chapters) if c.lines), chapters[-1]).lines.append(_MORE)
        return chapters

    def _chapters(self) -> list[Chapter]:
        return [Chapter(c.round, c.resumed, d.lines() if d else [*c.lines]) for c, d in self._parts]


def standing(encounter: Encounter) -> list[str]:
    """Say how each of the party stands, and how many of each other side do."""
    fighters = encounter.heard_of(PUBLIC_READER)
    party = party_of(fighters)
    lines = board.standing(encounter, party, brief=True)
    for side in dict.fromkeys(fighter.side for fighter in fighters if fighter not in party):
        up = [not fighter.is_out for fighter in fighters if fighter.side == side]
        lines.append(f"**{plain(side)}** {sum(up)} of {len(up)} standing")
    return lines
