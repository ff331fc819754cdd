"""A campaign's numbered lines of one kind, such as its ledger."""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import BigInteger, Row, Text, bindparam, func, select

from bot.runtime import clock
from bot.store import set_aside
from bot.store.connection.database import Database, Write
from bot.store.formats import gate
from bot.store.schema import campaign_lines
from bot.store.shelves.shelf import Keeper

T = TypeVar("T")

_THE_BOOK = {"campaign_id": bindparam("campaign", type_=BigInteger), "kind": bindparam("book", type_=Text)}
_OTHERS = campaign_lines.alias()
_LAST = select(func.coalesce(func.max(_OTHERS.c.number), 0)).filter_by(**_THE_BOOK).scalar_subquery()
_ADD = campaign_lines.insert().values(number=_LAST + 1).inline()
_TRIM = (
    campaign_lines.delete().filter_by(**_THE_BOOK).where(campaign_lines.c.number <= _LAST - bindparam("kept"))
)
_THEIRS = _THE_BOOK | {"user_id": bindparam("user", type_=BigInteger)}
_THEIR_NEWEST = (
    select(_OTHERS.c.number).filter_by(**_THEIRS).order_by(_OTHERS.c.number.desc()).limit(bindparam("kept"))
)
_TRIM_OWN = campaign_lines.delete().filter_by(**_THEIRS).where(campaign_lines.c.number.not_in(_THEIR_NEWEST))


class Line(NamedTuple, Generic[T]):
    """`user_id` is who caused it, or 0 for the bot, and `at` is when."""

    number: int
    user_id: int
    at: int
    body: T


class Book(Generic[T]):
    """Adding a line never conflicts with another change, so any transaction can do it."""

    def __init__(self, kind: str, shape: type[T]) -> None:
        self.kind, self.shape = kind, shape

    async def newest(
        self, database: Database, campaign: Keeper, most: int | None = None, *, user_id: int | None = None
    ) -> list[Line[T]]:
        """Return the lines, or one person's, the newest first. One that cannot be read is set aside."""
        query = select(campaign_lines).filter_by(**self._of(campaign))
        if user_id is not None:
            query = query.filter_by(user_id=user_id)
        lines = []
        for row in await database.read(query.order_by(campaign_lines.c.number.desc()).limit(most)):
            try:
                body = gate.read(self.kind, row.document, self.shape)
            except gate.Unreadable as fault:
                origin = set_aside.Origin(describe(row), row.guild_id, row.campaign_id)
                await set_aside.keep(
                    database, origin, row.document, fault, self.deleting(campaign, row.number)
                )
            else:
                lines.append(Line(row.number, row.user_id, row.at, body))
        return lines

    async def authors(self, database: Database, campaign: Keeper) -> list[int]:
        """Return who caused each line, without reading the lines."""
        rows = await database.read(select(campaign_lines.c.user_id).filter_by(**self._of(campaign)))
        return [row.user_id for row in rows]

    def adding(self, campaign: Keeper, user_id: int, body: T, at: int | None = None) -> Write:
        line = {
            "guild_id": campaign.guild_id,
            "user_id": user_id,
            "at": clock.now() if at is None else at,
            "document": gate.checked(self.kind, body, self.shape),
        }
        return Write(_ADD, line | self._of(campaign) | {"campaign": campaign.id, "book": self.kind})

    def replacing(self, campaign: Keeper, lines: Iterable[Line[T]]) -> list[Write]:
        """Return the writes that give a campaign just these lines."""
        insert, place = campaign_lines.insert(), self._of(campaign) | {"guild_id": campaign.guild_id}
        writes = [Write(campaign_lines.delete().filter_by(**self._of(campaign)))]
        for number, user_id, at, body in lines:
            document = gate.checked(self.kind, body, self.shape)
            writes.append(
                Write(insert, place | {"number": number, "user_id": user_id, "at": at, "document": document})
            )
        return writes

    def rewriting(self, campaign: Keeper, line: Line[T]) -> Write:
        update = campaign_lines.update().filter_by(**self._of(campaign), number=line.number)
        return Write(
            update.values(user_id=line.user_id, document=gate.checked(self.kind, line.body, self.shape))
        )

    def deleting(self, campaign: Keeper, number: int) -> Write:
        return Write(campaign_lines.delete().filter_by(**self._of(campaign), number=number))

    def trimming(self, campaign: Keeper, kept: int) -> Write:
        """Return the write that deletes all but the newest lines."""
        return Write(_TRIM, {"campaign": campaign.id, "book": self.kind, "kept": kept})

    def trimming_own(self, campaign: Keeper, user_id: int, most: int) -> Write:
        """Return the write that deletes all but the newest `most` of a person's lines."""
        return Write(_TRIM_OWN, {"campaign": campaign.id, "book": self.kind, "user": user_id, "kept": most})

    def _of(self, campaign: Keeper) -> dict[str, Any]:
        return {"campaign_id": campaign.id, "kind": self.kind}


def describe(row: Row[*tuple[Any, ...]]) -> str:
    """Name a row for whoever runs the bot."""
    return f"line {row.number} of the {row.kind} of campaign {row.campaign_id}"
