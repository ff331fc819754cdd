"""A campaign's documents of one kind, each under an id."""

from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from sqlalchemy import Row, select

from bot.store import set_aside
from bot.store.connection.database import Database, Write
from bot.store.formats import gate
from bot.store.schema import campaign_documents
from rules.refusal import Refusal

T = TypeVar("T")


class Keeper(Protocol):
    """As much of a campaign as it takes to find its rows."""

    @property
    def id(self) -> int: ...

    @property
    def guild_id(self) -> int: ...


class CampaignKey(NamedTuple):
    """A `Keeper` for whoever has only a row that names the campaign."""

    id: int
    guild_id: int


class Kept(NamedTuple, Generic[T]):
    """A document as it was read. At `revision` 0 it has yet to be stored."""

    id: str
    body: T
    revision: int = 0


class Shelf(Generic[T]):
    """Changes come back as writes. Each fails if the document has changed since it was read."""

    def __init__(self, kind: str, shape: type[T]) -> None:
        self.kind, self.shape = kind, shape

    async def get(self, database: Database, campaign: Keeper, key: str = "") -> Kept[T] | None:
        """Return a document. A campaign's only one of its kind needs no `key`."""
        rows = await database.read(select(campaign_documents).filter_by(**self._of(campaign), id=key))
        return await self._read(database, rows[0]) if rows else None

    async def all(self, database: Database, campaign: Keeper) -> list[Kept[T]]:
        """Return the documents by id. One that cannot be read is set aside."""
        rows = await database.read(select(campaign_documents).filter_by(**self._of(campaign)))
        found = [await self._read(database, row) for row in sorted(rows, key=lambda row: row.id)]
        return [kept for kept in found if kept]

    async def ids(self, database: Database, campaign: Keeper) -> list[str]:
        rows = await database.read(select(campaign_documents.c.id).filter_by(**self._of(campaign)))
        return sorted(row.id for row in rows)

    def saving(self, database: Database, campaign: Keeper, kept: Kept[T]) -> Write:
        values = {"revision": kept.revision + 1, "document": gate.checked(self.kind, kept.body, self.shape)}
        if kept.revision:
            update = campaign_documents.update().filter_by(**self._as_read(campaign, kept))
            return Write(update.values(values), otherwise=self._overtaken())
        row = self._of(campaign) | values | {"id": kept.id, "guild_id": campaign.guild_id}
        insert = database.insert(campaign_documents).values(row).on_conflict_do_nothing()
        return Write(insert, otherwise=self._overtaken())

    def deleting(self, campaign: Keeper, kept: Kept[T]) -> Write:
        delete = campaign_documents.delete().filter_by(**self._as_read(campaign, kept))
        return Write(delete, otherwise=self._overtaken())

    def clearing(self, campaign: Keeper) -> Write:
        """Return the write that deletes all of a campaign's documents of this kind."""
        return Write(campaign_documents.delete().filter_by(**self._of(campaign)))

    def _of(self, campaign: Keeper) -> dict[str, Any]:
        return {"campaign_id": campaign.id, "kind": self.kind}

    def _as_read(self, campaign: Keeper, kept: Kept[T]) -> dict[str, Any]:
        return self._of(campaign) | {"id": kept.id, "revision": kept.revision}

    def _overtaken(self) -> Refusal:
        return Refusal(f"Someone else has just changed the {self.kind}. Look, and try again.")

    async def _read(self, database: Database, row: Row[*tuple[Any, ...]]) -> Kept[T] | None:
        try:
            return Kept(row.id, gate.read(self.kind, row.document, self.shape), row.revision)
        except gate.Unreadable as fault:
            origin = set_aside.Origin(describe(row), row.guild_id, row.campaign_id)
            unchanged = campaign_documents.delete().filter_by(
                campaign_id=row.campaign_id, kind=row.kind, id=row.id, revision=row.revision
            )
            await set_aside.keep(database, origin, row.document, fault, Write(unchanged))
            return None


def describe(row: Row[*tuple[Any, ...]]) -> str:
    """Name a row for whoever runs the bot."""
    return f"the {f'{row.kind} {row.id}'.strip()} of campaign {row.campaign_id}"
