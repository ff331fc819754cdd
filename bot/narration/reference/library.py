"""All that `/rules` can look up: every topic, and every row of every game's tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cache, lru_cache
from typing import Any, NamedTuple

import msgspec

from bot.model.campaign import Campaign, short_name
from bot.model.encounter import PUBLIC_READER, Caller
from bot.model.own_foes import tables_known_to
from rules.fight.system import AnySystem
from rules.names import fold, likeness, slug, spoken
from rules.refusal import Refusal
from rules.registry import DEFAULT_SYSTEM, SYSTEMS
from rules.tables import Row, Tables, Template
from rules.tables.rows import table_fields
from rules.tables.topics import Topic, meanings, topics_of

RULES = "rules"
"""The section of a book that holds its topics. The others are its tables."""

_LONGEST_ADDRESS = 80
_LIKENESS = 75
_MOST_ECHOED = 40
_FILLER = re.compile(r"\b(a|an|the|of|to|in|i|my|do|does|can|is|are|how|what|when|works?)\b")
_ENDING = re.compile(r"(?<=\w{3})(ing|e[sd]?|(?<!s)s)\b")
_SPELLINGS = {"armor": "armour", "defense": "defence", "defenses": "defences", "grey": "gray"}


class Book(NamedTuple):
    """One game as it is played here. The book of what all games share has no `system`."""

    id: str
    name: str
    system: AnySystem | None = None
    tables: Tables[Any] | None = None


@dataclass(frozen=True, eq=False)
class ReferenceEntry:
    """A topic or a row, or else, with no `content`, a section that lists those in its `rows`."""

    book: Book
    section: str
    key: str
    name: str
    content: Topic | Row | None = None
    rows: list["ReferenceEntry"] = field(default_factory=list)

    @property
    def address(self) -> str:
        """The id that buttons and menus carry. It is short, and has no "|", which separates arguments."""
        return f"{self.book.id}/{self.section}/{self.key}".replace("|", "/")[:_LONGEST_ADDRESS]

    @property
    def prose(self) -> str:
        """What is said of it in sentences, as against its figures."""
        cells = msgspec.structs.astuple(self.content) if self.content else ()
        return " ".join(cell for cell in cells if isinstance(cell, str) and " " in cell)


class Library:
    """The books as one reader may see them. Where names clash, the game of their campaign comes first."""

    def __init__(self, campaign: Campaign | None = None, reader: Caller | None = None) -> None:
        self.home = (campaign.system if campaign else DEFAULT_SYSTEM).id
        entries = {key: _shipped(key) for key in dict.fromkeys((self.home, "", *SYSTEMS))}
        if campaign and campaign.tables is not campaign.system.tables:
            tables = tables_known_to(reader or PUBLIC_READER, campaign.system, campaign.tables)
            entries[self.home] = list(_entries(_book(campaign.system, tables)))
        self.entries = {entry.address: entry for book in entries.values() for entry in book}

    def sections(self) -> list[ReferenceEntry]:
        return [entry for entry in self.entries.values() if entry.content is None]

    def find(self, typed: str) -> tuple[ReferenceEntry, list[ReferenceEntry]]:
        """Return what an address or some words most likely mean, and what else they could."""
        if entry := self.entries.get(typed):
            return entry, [other for other in self.search(entry.name) if other is not entry]
        if found := self.search(typed):
            return found[0], found[1:]
        echo = typed if len(typed) <= _MOST_ECHOED else typed[:_MOST_ECHOED] + "…"
        raise Refusal(f"I found nothing on “{echo}”. Try another word, or use /rules alone to browse.")

    def search(self, typed: str) -> list[ReferenceEntry]:
        """Return all that fits, best first."""
        if not (words := _words(typed)):
            return []
        ranks = {entry: rank for entry in self.entries.values() if (rank := _rank(words, entry))}
        if meant := self._by_synonym(words):
            ranks[meant] = Fit.WORDS, 0
        ruled_here = any(
            (entry.book.id, entry.section) == (self.home, RULES) and fit <= Fit.TEXT
            for entry, (fit, _) in ranks.items()
        )

        def order(entry: ReferenceEntry) -> tuple[object, ...]:
            fit, distance = ranks[entry]
            abroad = entry.book.id not in (self.home, _SHARED.id)
            as_typed = fit is Fit.WORDS and entry.name.casefold() == typed.strip().casefold()
            is_rule = fit is not Fit.SPELLING and entry.section == RULES
            # A rule of this game that speaks of it is worth more than another game's page on it.
            tier = max(fit, Fit.TEXT) if abroad and ruled_here else fit
            closeness = not as_typed, entry is not meant, not is_rule, distance
            return tier, abroad, fit, *closeness, _prominence(entry), len(entry.name)

        return sorted(ranks, key=order)

    def _by_synonym(self, words: tuple[str, ...]) -> ReferenceEntry | None:
        """Return the topic that a common word means in the game that is named, or else in this one."""
        game = next((key for key in SYSTEMS if _words(key)[0] in words), self.home)
        asked = tuple(word for word in words if word not in _words(game))
        topics = self.entries[f"{game}/{RULES}/"].rows
        known = {slug(entry.name): entry for entry in topics} | {entry.key: entry for entry in topics}
        wanted = (key for it in meanings() if asked in map(_words, it.words) for key in it.topics)
        return next((known[key] for key in wanted if key in known), None)


_SHARED = Book("lanista", "Lanista")


class Fit(IntEnum):
    """How an entry fits what was typed, from best to worst."""

    WORDS = auto()
    BEGINNINGS = auto()
    TEXT = auto()
    SPELLING = auto()


def _rank(words: tuple[str, ...], entry: ReferenceEntry) -> tuple[Fit, float] | None:
    """Return how an entry fits `words`, and how far off it is among those that fit in that way."""
    name, key = _words(entry.name), _words(entry.key)
    named = name + key
    placed = named + _words(f"{entry.book.id} {entry.book.name} {entry.section}")
    # A word of the name must be among those typed, or "mml" would find all of that game.
    if all(_begins(word, placed) for word in words) and any(_begins(word, named) for word in words):
        distance = 0 if words in (name, key) else 1 + sum(word not in words for word in name)
        if entry.section == "numbers":
            return Fit.TEXT, distance  # A lone figure says less than the rule that quotes it.
        return Fit.WORDS if set(words) <= set(placed) else Fit.BEGINNINGS, distance
    text = _words(entry.prose)
    if (text or not entry.content) and all(word in placed or _begins(word, text) for word in words):
        return Fit.TEXT, -sum(map(text.count, words))
    phrase = " ".join(words)
    nearest = max(likeness(phrase, " ".join(name)), *(likeness(phrase, word) - 5 for word in named), 0)
    return (Fit.SPELLING, -nearest) if nearest >= _LIKENESS else None


def _prominence(entry: ReferenceEntry) -> int:
    """Rank entries of the same name: the rule, then the list, the thing itself, and a table about it."""
    kinds = (isinstance(entry.content, Topic), not entry.content, _own_name(entry.content), True)
    return next(place for place, fits in enumerate(kinds) if fits)


def _begins(start: str, words: tuple[str, ...]) -> bool:
    return any(word.startswith(start) for word in words)


@lru_cache(maxsize=8192)
def _words(text: str) -> tuple[str, ...]:
    """Return the words that matter, without their endings, so that "how do I dodge" finds "Dodging"."""
    folded = fold(text)
    words = _FILLER.sub("", folded).split() or folded.split()
    return tuple(_ENDING.sub("", _SPELLINGS.get(word, word)) for word in words)


@cache
def _shipped(system_id: str) -> list[ReferenceEntry]:
    system = SYSTEMS.get(system_id)
    return list(_entries(_book(system, system.tables) if system else _SHARED))


def _book(system: AnySystem, tables: Tables[Any]) -> Book:
    return Book(system.id, short_name(system), system, tables)


def _entries(book: Book) -> Iterator[ReferenceEntry]:
    tables = (
        {t.name: getattr(book.tables, t.name) for t in table_fields(type(book.tables))} if book.tables else {}
    )
    for section, rows in ({RULES: topics_of(book.system.id if book.system else "")} | tables).items():
        entries = [
            ReferenceEntry(book, section, key, _name(section, key, row), row) for key, row in rows.items()
        ]
        if entries:
            yield ReferenceEntry(book, section, "", spoken(section).capitalize(), rows=entries)
            yield from entries


def _name(section: str, key: str, row: Topic | Row) -> str:
    return _own_name(row) or (spoken(key) if key[0].isalpha() else f"{spoken(section)} {key}").capitalize()


def _own_name(row: Topic | Row | None) -> str:
    if isinstance(row, Topic):
        return row.title
    return str(getattr(row.sheet if isinstance(row, Template) else row, "name", ""))
