"""How one kind of shelf or book goes into a campaign's file, and comes back."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from bot.campaigns import differences
from bot.campaigns.differences import Difference
from bot.files import json_files
from bot.model.campaign import Campaign
from bot.store.connection.database import Database, Write
from bot.store.shelves import Book, Kept, Line, Shelf
from rules import names
from rules.refusal import Refusal
from rules.sheets.paths import echo

T = TypeVar("T")

Documents = Mapping[str, Any]
"""A shelf's documents by id, or a book's lines by number."""

_MOST_LINES = 100_000
_Id = Annotated[str, Meta(max_length=200, pattern=r"^[^\x00]*$")]
_Number = Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,8}\Z")]


class FileLine(Struct, Generic[T], frozen=True, forbid_unknown_fields=True):
    """`by` is the id of whoever caused it, as text, and `at` is in seconds since 1970."""

    by: Annotated[str, Meta(pattern=r"^(0|[1-9][0-9]{0,17}|[1-8][0-9]{18})\Z")]
    at: Annotated[int, Meta(ge=0, le=2**33)]
    line: T


class Cargo(ABC):
    """One section of a campaign's file."""

    @abstractmethod
    async def fetch(self, database: Database, campaign: Campaign) -> Documents: ...

    @abstractmethod
    def load(self, given: object) -> Documents:
        """Return a file's section as documents, if it has the right shape."""

    @abstractmethod
    def check(self, documents: Documents) -> None:
        """Refuse what the commands would not have stored."""

    @abstractmethod
    def differences(self, old: Documents, new: Documents) -> list[Difference]: ...

    @abstractmethod
    async def replacing(self, database: Database, campaign: Campaign, documents: Documents) -> list[Write]:
        """Return the writes that give a campaign just these documents."""


@dataclass(frozen=True)
class ShelfCargo(Cargo, Generic[T]):
    """A shelf of at `most` so many documents, each under the id that `key` gives it.

    `checking` refuses a bad document, and `together` those that cannot share a campaign.
    """

    shelf: Shelf[T]
    most: int
    checking: Callable[[T], object]
    key: Callable[[T], str]
    together: Callable[[Collection[T]], object] | None = None

    async def fetch(self, database: Database, campaign: Campaign) -> Documents:
        return {kept.id: kept.body for kept in await self.shelf.all(database, campaign)}

    def load(self, given: object) -> Documents:
        found = json_files.convert(given, dict[_Id, Any], "its ids")
        return {key: json_files.convert(found[key], self.shelf.shape, f"“{echo(key)}”") for key in found}

    def check(self, documents: Documents) -> None:
        require_at_most(self.most, len(documents), "of these")
        for key, body in documents.items():
            with json_files.located(f"“{echo(key)}”"):
                self.checking(body)
                if self.key(body) != key:
                    raise Refusal(f"It must be listed as “{self.key(body)}”.")
        if self.together:
            self.together(list(documents.values()))

    def differences(self, old: Documents, new: Documents) -> list[Difference]:
        return differences.by_name(names.spoken(self.shelf.kind), old, new)

    async def replacing(self, database: Database, campaign: Campaign, documents: Documents) -> list[Write]:
        old = {kept.id: kept for kept in await self.shelf.all(database, campaign)}
        writes = [self.shelf.deleting(campaign, kept) for key, kept in old.items() if key not in documents]
        for key, body in documents.items():
            kept = Kept(key, body, old[key].revision if key in old else 0)
            if kept != old.get(key):
                writes.append(self.shelf.saving(database, campaign, kept))
        return writes


@dataclass(frozen=True)
class BookCargo(Cargo, Generic[T]):
    """A book with limits on its lines: the `most` in all, by `each` person, and `by_the_bot`.

    `checking` refuses a bad line.
    """

    book: Book[T]
    checking: Callable[[T], object]
    most: int = _MOST_LINES
    each: int = _MOST_LINES
    by_the_bot: int = _MOST_LINES

    async def fetch(self, database: Database, campaign: Campaign) -> Documents:
        lines = reversed(await self.book.newest(database, campaign))
        return {str(line.number): FileLine(str(line.user_id), line.at, line.body) for line in lines}

    def load(self, given: object) -> Documents:
        found = json_files.convert(given, dict[_Number, Any], "its lines’ numbers")
        shape = FileLine[self.book.shape]  # type: ignore[name-defined]
        return {number: json_files.convert(found[number], shape, f"line {number}") for number in found}

    def check(self, documents: Documents) -> None:
        require_at_most(self.most, len(documents), "lines")
        for by, count in Counter(line.by for line in documents.values()).items():
            require_at_most(self.each if int(by) else self.by_the_bot, count, f"lines by {by}")
        for number, line in documents.items():
            with json_files.located(f"line {number}"):
                self.checking(line.line)

    def differences(self, old: Documents, new: Documents) -> list[Difference]:
        was, now = (Counter(map(msgspec.json.encode, lines.values())) for lines in (old, new))
        fates: dict[differences.Fate, int] = {"removed": (was - now).total(), "added": (now - was).total()}
        return [
            Difference(
                f"{count:,} {'line' if count == 1 else 'lines'} of the {names.spoken(self.book.kind)}", fate
            )
            for fate, count in fates.items()
            if count
        ]

    async def replacing(self, database: Database, campaign: Campaign, documents: Documents) -> list[Write]:
        lines = [Line(int(number), int(line.by), line.at, line.line) for number, line in documents.items()]
        return self.book.replacing(campaign, lines)


def require_at_most(most: int, count: int, things: str) -> None:
    if count > most:
        raise Refusal(f"That file has {count:,} {things}, and the most is {most:,}. Leave some out.")
