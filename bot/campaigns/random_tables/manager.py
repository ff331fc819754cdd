"""The random tables that someone can roll on: the campaign's own, and the shipped ones."""

import asyncio
from typing import NamedTuple

from msgspec.structs import replace

from bot.campaigns.manager import Campaigns
from bot.model.campaign import Campaign
from bot.store.connection.database import Database, Write
from bot.store.shelves import TABLES, Kept
from rules import names, registry
from rules.random_tables import shipped
from rules.random_tables.rolling import require_no_loop
from rules.random_tables.table import MOST_TABLES, RandomTable, id_of
from rules.refusal import Refusal

_GONE = "That table has just been deleted."


class Reader(NamedTuple):
    """Where someone is. A campaign's own tables are its GMs' secret."""

    campaign: Campaign | None
    is_gm: bool


class Linked(NamedTuple):
    """A table, and by id all the tables that a roll on it can lead to."""

    table: RandomTable
    others: dict[str, RandomTable]


class RandomTables:
    """One of a campaign's own takes the place of a shipped table of the same name.

    Each is shelved under its name, so that listing them reads none.
    """

    def __init__(self, database: Database, campaigns: Campaigns) -> None:
        self._database = database
        self._campaigns = campaigns

    async def own_names(self, reader: Reader) -> dict[str, str]:
        found = await TABLES.ids(self._database, reader.campaign) if reader.campaign and reader.is_gm else []
        return {id_of(name): name for name in found}

    async def names(self, reader: Reader) -> dict[str, str]:
        """Return the name of each table by its key, the campaign's own first."""
        own = await self.own_names(reader)
        return own | {key: name for key, name in _shipped_names(reader.campaign).items() if key not in own}

    async def find(self, reader: Reader, typed: str) -> Linked:
        """Return the table that `typed` means, or refuse with the choices."""
        known = await self.names(reader)
        chosen = names.pick(typed, known, "table")
        game, key = _game(reader.campaign), chosen
        if reader.campaign is None and ":" in chosen:
            game, key = chosen.split(":")
        tables = await self._reached(reader, game, [key], {})
        if key not in tables:
            raise Refusal(_GONE)
        return Linked(tables[key] if key == chosen else replace(tables[key], name=known[chosen]), tables)

    async def own(self, campaign: Campaign, name: str) -> Kept[RandomTable] | None:
        """Return the campaign's table of just this name, if it has one."""
        shelved = (await self.own_names(Reader(campaign, is_gm=True))).get(id_of(name))
        return await TABLES.get(self._database, campaign, shelved) if shelved else None

    async def check(self, campaign: Campaign, table: RandomTable) -> list[str]:
        """Refuse a table that would close a loop. Return the names in it that are no table's."""
        reader, links = Reader(campaign, is_gm=True), await asyncio.to_thread(table.links)
        tables = await self._reached(reader, _game(campaign), list(links), {id_of(table.name): table})
        await asyncio.to_thread(require_no_loop, tables)
        return [name for key, name in links.items() if key not in tables]

    async def require_room(self, campaign: Campaign, name: str) -> None:
        own = await self.own_names(Reader(campaign, is_gm=True))
        if id_of(name) not in own and len(own) >= MOST_TABLES:
            raise Refusal(f"A campaign can have {MOST_TABLES} tables. Make room with /table delete.")

    async def save(self, campaign: Campaign, table: RandomTable, *along: Write) -> list[str]:
        """Store a table in place of any of its name, and return what `check` does."""
        async with self._campaigns.changing(campaign.guild_id) as server:
            campaign = server.campaign(campaign.id)
            await self.require_room(campaign, table.name)
            unknown, old = await self.check(campaign, table), await self.own(campaign, table.name)
            clearing = [TABLES.deleting(campaign, old)] if old else []
            saving = TABLES.saving(self._database, campaign, Kept(table.name, table))
            await self._database.write(*along, *clearing, saving)
        return unknown

    async def delete(self, campaign: Campaign, name: str, *along: Write) -> None:
        kept = await self.own(campaign, name)
        if kept is None:
            raise Refusal(_GONE)
        await self._database.write(*along, TABLES.deleting(campaign, kept))

    async def _reached(
        self, reader: Reader, game: str, wanted: list[str], known: dict[str, RandomTable]
    ) -> dict[str, RandomTable]:
        """Return the `known` tables, the `wanted` ones that exist, and all that those lead to."""
        own, others, tables = await self.own_names(reader), shipped.for_game(game), dict(known)
        while wanted:
            key = wanted.pop()
            if key in tables:
                continue
            kept = None
            if reader.campaign and key in own:
                kept = await TABLES.get(self._database, reader.campaign, own[key])
            if table := kept.body if kept else others.get(key):
                tables[key] = table
                wanted += table.links()
        return tables


def _game(campaign: Campaign | None) -> str:
    return (campaign.system if campaign else registry.DEFAULT_SYSTEM).id


def _shipped_names(campaign: Campaign | None) -> dict[str, str]:
    """Outside a campaign, the other games' tables are offered too, under keys such as "osr:treasure"."""
    found = {key: table.name for key, table in shipped.for_game(_game(campaign)).items()}
    for game, system in registry.SYSTEMS.items():
        if campaign is None and system is not registry.DEFAULT_SYSTEM:
            found |= {f"{game}:{key}": f"{t.name} ({system.name})" for key, t in shipped.tables(game).items()}
    return found
