"""Campaigns, their channels and their homebrew, in the database."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import BigInteger, Text, cast, exists, or_, select
from sqlalchemy.dialects import postgresql, sqlite

from bot.campaign import Campaign, Customs, Server
from bot.store.database import Database, Write
from bot.store.documents import pack, unpack
from bot.store.schema import campaign_channels, campaigns, characters, facts, homebrew
from rules.homebrew import laid_over, row_types
from rules.registry import DEFAULT_SYSTEM, SYSTEMS


class _Settings(Struct, kw_only=True):
    name: str = "Main campaign"
    system: str = DEFAULT_SYSTEM.id
    customs: Customs = Customs()
    gm_role: int | None = None


class CampaignStore:
    """Changes come back as writes, for the caller to commit together."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def server(self, guild_id: int) -> Server:
        read = self._database.read
        rows = await read(select(campaigns).where(campaigns.c.guild_id == guild_id).order_by(campaigns.c.id))
        settings = {guild_id: _Settings()} | {r.id: unpack("settings", r.document, _Settings) for r in rows}
        own: defaultdict[int, dict[str, bytes]] = defaultdict(dict)
        channels = {}
        if rows:
            for row in await read(select(homebrew).where(homebrew.c.guild_id == guild_id)):
                own[row.campaign_id][row.name] = row.document
            taken = await read(select(campaign_channels).where(campaign_channels.c.guild_id == guild_id))
            channels = {row.channel_id: row.campaign_id for row in taken}
        return Server(guild_id, {k: _campaign(k, guild_id, settings[k], own[k]) for k in settings}, channels)

    async def minutes(self, campaign: Campaign) -> int:
        rows = await self._database.read(select(facts.c.value).where(facts.c.name == f"clock:{campaign.id}"))
        return int(rows[0].value) if rows else 0

    async def is_used(self, campaign: Campaign) -> bool:
        """Return whether a campaign has characters or homebrew, which tie it to its system."""
        query = select(or_(*(exists().where(t.c.campaign_id == campaign.id) for t in (characters, homebrew))))
        return bool((await self._database.read(query))[0][0])

    def saving(self, campaign: Campaign) -> Write:
        settings = _Settings(
            name=campaign.name, system=campaign.system.id, customs=campaign.customs, gm_role=campaign.gm_role
        )
        return self._database.upsert(
            campaigns, id=campaign.id, guild_id=campaign.guild_id, document=pack("settings", settings)
        )

    def adding_minutes(self, campaign: Campaign, minutes: int) -> Write:
        insert = (sqlite.insert if self._database.is_sqlite else postgresql.insert)(facts)
        later = {"value": cast(cast(facts.c.value, BigInteger) + minutes, Text)}
        first = insert.values(name=f"clock:{campaign.id}", value=str(minutes))
        return Write(first.on_conflict_do_update(index_elements=["name"], set_=later))

    def taking(self, campaign: Campaign, channel_ids: Iterable[int]) -> list[Write]:
        return [
            self._database.upsert(
                campaign_channels, channel_id=key, guild_id=campaign.guild_id, campaign_id=campaign.id
            )
            for key in channel_ids
        ]


def _campaign(key: int, guild_id: int, settings: _Settings, documents: dict[str, bytes]) -> Campaign:
    system = SYSTEMS[settings.system]
    own = {
        name: {key: msgspec.convert(row, shape) for key, row in _rows(documents[name]).items()}
        for name, shape in row_types(system).items()
        if name in documents
    }
    return Campaign(
        key, guild_id, settings.name, system, laid_over(system, own), settings.customs, settings.gm_role
    )


def _rows(document: bytes) -> dict[str, Any]:
    return unpack("homebrew", document, dict[str, Any])
