"""Campaigns, their channels and their homebrew, in the database."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from sqlalchemy import bindparam, exists, func, or_, select

from bot.model.campaign import DEFAULT_NAME, Campaign, CampaignSettings, Server
from bot.model.character import NO_OWNER
from bot.store import maps, schema, set_aside
from bot.store.connection.database import Database, Write
from bot.store.formats import gate
from bot.store.schema import campaign_channels, campaigns, characters, encounters, homebrew
from rules.fight.system import AnySystem
from rules.registry import DEFAULT_SYSTEM, SYSTEMS
from rules.tables import Row
from rules.tables.homebrew import Homebrew, laid_over, row_types

_MINUTES = select(campaigns.c.minutes).filter_by(id=bindparam("campaign"))


class StoredSettings(Struct, kw_only=True):
    name: str = DEFAULT_NAME
    system: str = DEFAULT_SYSTEM.id
    customs: CampaignSettings = CampaignSettings()
    gm_role: int | None = None


class CampaignStore:
    """Changes come back as writes, for the caller to commit together."""

    def __init__(self, database: Database) -> None:
        self._database = database
        first = database.insert(campaigns)
        later = {"minutes": campaigns.c.minutes + first.excluded.minutes}
        self._add_minutes = first.on_conflict_do_update(index_elements=["id"], set_=later)

    async def server(self, guild_id: int) -> Server:
        read = self._database.read
        rows = await read(select(campaigns).where(campaigns.c.guild_id == guild_id).order_by(campaigns.c.id))
        settings = {guild_id: StoredSettings()} | {row.id: await self._settings(row) for row in rows}
        own: defaultdict[int, dict[str, bytes]] = defaultdict(dict)
        channels = {}
        if rows:
            for row in await read(select(homebrew).where(homebrew.c.guild_id == guild_id)):
                own[row.campaign_id][row.name] = row.document
            taken = await read(select(campaign_channels).where(campaign_channels.c.guild_id == guild_id))
            channels = {row.channel_id: row.campaign_id for row in taken}
        found = {key: await self._campaign(key, guild_id, settings[key], own[key]) for key in settings}
        return Server(guild_id, found, channels)

    async def minutes(self, campaign: Campaign) -> int:
        rows = await self._database.read(_MINUTES, campaign=campaign.id)
        return int(rows[0].minutes) if rows else 0

    async def is_used(self, campaign: Campaign) -> bool:
        """Return whether a campaign has characters or homebrew, which tie it to its system."""
        query = select(or_(*(exists().where(t.c.campaign_id == campaign.id) for t in (characters, homebrew))))
        return bool((await self._database.read(query))[0][0])

    async def is_fighting(self, campaign: Campaign) -> bool:
        live = exists().where(encounters.c.campaign_id == campaign.id, encounters.c.live_in.is_not(None))
        claimed = exists().where(
            characters.c.campaign_id == campaign.id, characters.c.claimed_by.is_not(None)
        )
        return bool((await self._database.read(select(or_(live, claimed))))[0][0])

    async def count_characters(self, campaign: Campaign) -> int:
        query = select(func.count()).where(
            characters.c.campaign_id == campaign.id, characters.c.owner_id != NO_OWNER
        )
        return int((await self._database.read(query))[0][0])

    def saving(self, campaign: Campaign) -> Write:
        return self._database.upsert(campaigns, **_row(campaign))

    def adding_minutes(self, campaign: Campaign, minutes: int) -> Write:
        return Write(self._add_minutes, _row(campaign) | {"minutes": minutes})

    def taking(self, campaign: Campaign, channel_ids: Iterable[int]) -> list[Write]:
        return [
            self._database.upsert(
                campaign_channels, channel_id=key, guild_id=campaign.guild_id, campaign_id=campaign.id
            )
            for key in channel_ids
        ]

    def releasing(self, guild_id: int, channel_ids: Iterable[int]) -> Write:
        columns = campaign_channels.c
        return Write(
            campaign_channels.delete().where(
                columns.guild_id == guild_id, columns.channel_id.in_(channel_ids)
            )
        )

    def brewing(self, campaign: Campaign, own: Homebrew) -> list[Write]:
        """Return the writes that replace all of a campaign's homebrew with `own`."""
        place = {"campaign_id": campaign.id, "guild_id": campaign.guild_id}
        shapes = row_types(campaign.system)
        return [
            Write(homebrew.delete().where(homebrew.c.campaign_id == campaign.id)),
            *(
                Write(
                    homebrew.insert().values(
                        name=name, document=gate.checked("homebrew", rows, table_type(shapes[name])), **place
                    )
                )
                for name, rows in own.items()
                if rows
            ),
        ]

    def choosing(self, campaign: Campaign, owner_id: int, folded_name: str, interaction_id: int) -> Write:
        """Return the write that makes a character its owner's active one."""
        which = {"campaign_id": campaign.id, "owner_id": owner_id, "folded_name": folded_name}
        return Write(characters.update().filter_by(**which).values(chosen=interaction_id))

    def deleting_runs(self, campaign: Campaign) -> Write:
        return Write(schema.adventures.delete().filter_by(campaign_id=campaign.id))

    def deleting(self, campaign: Campaign) -> list[Write]:
        """Return the writes that delete a campaign and all that is in it, but for a fight that is on."""
        ended = encounters.delete().where(
            encounters.c.campaign_id == campaign.id, encounters.c.live_in.is_(None)
        )
        contents = (
            characters,
            schema.adventures,
            schema.npcs,
            homebrew,
            campaign_channels,
            schema.campaign_maps,
            schema.set_aside,
            schema.campaign_documents,
            schema.campaign_lines,
        )
        return [
            *(Write(table.delete().where(table.c.campaign_id == campaign.id)) for table in contents),
            Write(ended),
            Write(campaigns.delete().where(campaigns.c.id == campaign.id)),
            *maps.sweeping(),
        ]

    async def _settings(self, row: Any) -> StoredSettings:
        """Return a campaign's settings, or the defaults if they have had to be set aside."""
        try:
            settings = gate.read("settings", row.document, StoredSettings)
            gate.system_of(settings.system)
        except gate.Unreadable as fault:
            origin = set_aside.Origin(f"the settings of campaign {row.id}", row.guild_id, row.id)
            await set_aside.keep(self._database, origin, row.document, fault)
            return StoredSettings()
        return settings

    async def _campaign(
        self, key: int, guild_id: int, settings: StoredSettings, documents: dict[str, bytes]
    ) -> Campaign:
        system = SYSTEMS[settings.system]
        own = {}
        for name, shape in row_types(system).items():
            if name in documents:
                origin = set_aside.Origin(f"the {name} of campaign {key}", guild_id, key)
                own[name] = await self._readable_rows(origin, documents[name], shape, system)
        return Campaign(
            key, guild_id, settings.name, system, laid_over(system, own), settings.customs, settings.gm_role
        )

    async def _readable_rows(
        self, origin: set_aside.Origin, document: bytes, shape: type[Row], system: AnySystem
    ) -> dict[str, Row]:
        """Return the rows of a homebrew table that can be read. If any cannot, keep a copy of it all."""
        stored, rows = {}, {}
        try:
            stored = gate.read("homebrew", document, dict[str, Any], system.id)
        except gate.Unreadable as fault:
            await set_aside.keep(self._database, origin, document, fault)
        for key, row in stored.items():
            try:
                rows[key] = gate.mended(row, shape)
            except gate.Unreadable as fault:
                await set_aside.keep(self._database, origin, document, fault)
        return rows


def _row(campaign: Campaign) -> dict[str, Any]:
    settings = StoredSettings(
        name=campaign.name, system=campaign.system.id, customs=campaign.customs, gm_role=campaign.gm_role
    )
    return {
        "id": campaign.id,
        "guild_id": campaign.guild_id,
        "document": gate.checked("settings", settings, StoredSettings),
    }


def table_type(row: type) -> type[Any]:
    """Return the type of a table of such rows, by id."""
    return dict[str, row]  # type: ignore[valid-type]
