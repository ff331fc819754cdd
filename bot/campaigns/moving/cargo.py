"""How one kind of shelf or book goes into a campaign's file, and comes back."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping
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

_Id = Annotated[str, Meta(max_length=200, pattern=r"^[^\x00]*$")]
_Number = Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,8}\Z")]


class FileLine(Struct, Generic[T], frozen=True, forbid_unknown_fields=True):
    """`by` is the id of whoever caused it, as text, and `at` is in seconds since 1970."""

    by: Annotated[str, Meta(pattern=r"^(0|[1-9][0-9]{0,17}|[1-8][0-9]{18})\Z")]
    at: Annotated[int, Meta(ge=0, le=2**33)]
    line: T


class Cargo(ABC):
    """`section` is its name in the file."""

    section: str

    @abstractmethod
    async def fetch(self, database: Database, campaign: Campaign) -> Documents: ...

    @abstractmethod
    def load(self, given: object) -> Documents:
        """Return a file's section as documents, if it has the right shape."""

    @abstractmethod
    def check(self, campaign: Campaign, documents: Documents) -> None:
        """Refuse what the commands would not have stored in `campaign`."""

    @abstractmethod
    def differences(self, old: Documents, new: Documents) -> list[Difference]: ...

    @abstractmethod
    async def replacing(self, database: Database, campaign: Campaign, documents: Documents) -> list[Write]:
        """Return the writes that give a campaign just these documents."""


@dataclass(frozen=True)
class Shelved(Cargo, Generic[T]):
    """A shelf of at `most` so many documents. `checking` refuses a bad one, and `key` gives its proper id."""

    section: str
    shelf: Shelf[T]
    noun: str
    most: int
    checking: Callable[[Campaign, T], object]
    key: Callable[[T], str] | None = None

    async def fetch(self, database: Database, campaign: Campaign) -> Documents:
        return {kept.id: kept.body for kept in await self.shelf.all(database, campaign)}

    def load(self, given: object) -> Documents:
        found = json_files.convert(given, dict[_Id, Any], f"In {self.section}")
        return {key: json_files.convert(found[key], self.shelf.shape, self._where(key)) for key in found}

    def check(self, campaign: Campaign, documents: Documents) -> None:
        require_at_most(self.most, len(documents), names.spoken(self.section))
        for key, body in documents.items():
            with json_files.located(self._where(key)):
                self.checking(campaign, body)
                if self.key and self.key(body) != key:
                    raise Refusal(f"With that name, it must be listed as “{self.key(body)}”.")

    def differences(self, old: Documents, new: Documents) -> list[Difference]:
        return differences.by_name(self.noun, old, new)

    async def replacing(self, database: Database, campaign: Campaign, documents: Documents) -> list[Write]:
        old = {kept.id: kept for kept in await self.shelf.all(database, campaign)}
        writes = [self.shelf.deleting(campaign, kept) for key, kept in old.items() if key not in documents]
        for key, body in documents.items():
            kept = Kept(key, body, old[key].revision if key in old else 0)
            if kept != old.get(key):
                writes.append(self.shelf.saving(database, campaign, kept))
        return writes

    def _where(self, key: str) -> str:
        return f"In {self.section}, “{echo(key)}”"


@dataclass(frozen=True)
class Written(Cargo, Generic[T]):
    """A book of at `most` so many lines, in all or by `each` person. `checking` refuses a bad one."""

    section: str
    book: Book[T]
    most: int
    checking: Callable[[T], object]
    each: bool = False

    async def fetch(self, database: Database, campaign: Campaign) -> Documents:
        lines = reversed(await self.book.newest(database, campaign))
        return {str(line.number): FileLine(str(line.user_id), line.at, line.body) for line in lines}

    def load(self, given: object) -> Documents:
        found = json_files.convert(given, dict[_Number, Any], f"In {self.section}")
        shape = FileLine[self.book.shape]  # type: ignore[name-defined]
        return {number: json_files.convert(found[number], shape, self._where(number)) for number in found}

    def check(self, campaign: Campaign, documents: Documents) -> None:
        for by, count in Counter(
            f" by {line.by}" if self.each else "" for line in documents.values()
        ).items():
            require_at_most(self.most, count, f"lines{by} in {self.section}")
        for number, line in documents.items():
            with json_files.located(self._where(number)):
                self.checking(line.line)

    def differences(self, old: Documents, new: Documents) -> list[Difference]:
        was, now = (Counter(map(msgspec.json.encode, lines.values())) for lines in (old, new))
        fates: dict[differences.Fate, int] = {"removed": (was - now).total(), "added": (now - was).total()}
        return [
            Difference(
                f"{count:,} {'line' if count == 1 else 'lines'} of the {names.spoken(self.section)}", fate
            )
            for fate, count in fates.items()
            if count
        ]

    async def replacing(self, database: Database, campaign: Campaign, documents: Documents) -> list[Write]:
        lines = [Line(int(number), int(line.by), line.at, line.line) for number, line in documents.items()]
        return self.book.replacing(campaign, lines)

    def _where(self, number: str) -> str:
        return f"In {self.section}, line {number}"


def require_at_most(most: int, count: int, things: str) -> None:
    if count > most:
        raise Refusal(f"That file has {count:,} {things}, and the most is {most:,}. Leave some out.")
