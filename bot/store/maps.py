"""Campaigns' maps. Each map and each picture is stored once, by hash, however many campaigns have it."""

import hashlib
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Integer, exists, select
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from bot.model.campaign import Campaign
from bot.store.connection.database import Database, Write
from bot.store.formats import gate
from bot.store.schema import campaign_maps, encounters, map_pictures, maps, rule_tables
from rules.ground.maps import Map


class StoredMap(Struct, frozen=True, omit_defaults=True):
    """A map, and the text that it was drawn in, if it was."""

    map: Map
    drawing: str = ""


def hash_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


async def names(database: Database, campaign: Campaign) -> dict[str, str]:
    """Return the names of a campaign's maps by id, in order."""
    rows = await database.read(select(campaign_maps).where(campaign_maps.c.campaign_id == campaign.id))
    return dict(sorted((row.id, row.name) for row in rows))


async def load(database: Database, campaign: Campaign, key: str) -> StoredMap | None:
    """Return one of a campaign's maps, if it has it, or raise `gate.Unreadable`."""
    query = select(campaign_maps.c.name, maps.c.document).join_from(campaign_maps, maps)
    rows = await database.read(
        query.where(campaign_maps.c.campaign_id == campaign.id, campaign_maps.c.id == key)
    )
    if not rows:
        return None
    stored = gate.read("map", rows[0].document, StoredMap)
    return replace(stored, map=replace(stored.map, name=rows[0].name))


async def picture(database: Database, key: str) -> bytes | None:
    """Return a picture, unless it is gone or damaged. A map can be drawn without it."""
    rows = await database.read(select(map_pictures.c.content).where(map_pictures.c.hash == key))
    return rows[0].content if rows and hash_of(rows[0].content) == key else None


def saving(
    database: Database, campaign: Campaign, key: str, stored: StoredMap, picture: bytes | None
) -> list[Write]:
    """Return the writes that give a campaign a map, in place of any with that id."""
    picture_hash = hash_of(picture) if picture else None
    nameless = replace(stored.map, name="", picture=picture_hash or "")
    document = gate.checked("map", replace(stored, map=nameless), StoredMap)
    # Writing a row again mends it if it was damaged, and locks it against a sweep in another process.
    writes = [database.upsert(maps, hash=hash_of(document), document=document)]
    if picture:
        writes.append(database.upsert(map_pictures, hash=picture_hash, content=picture))
    entry = database.upsert(
        campaign_maps,
        campaign_id=campaign.id,
        id=key,
        guild_id=campaign.guild_id,
        name=stored.map.name,
        map_hash=hash_of(document),
        picture_hash=picture_hash,
    )
    return [*writes, entry, *sweeping()]


def deleting(campaign: Campaign, key: str, otherwise: Exception) -> list[Write]:
    entry = campaign_maps.delete().filter_by(campaign_id=campaign.id, id=key)
    return [Write(entry, otherwise=otherwise), *sweeping()]


def sweeping() -> list[Write]:
    """Return the writes that delete the maps and pictures which no campaign or stored fight needs."""
    in_campaign = exists().where(campaign_maps.c.picture_hash == map_pictures.c.hash)
    # A fight keeps its own copy of its map with its tables, and that copy names the picture.
    in_fight = exists().where(
        rule_tables.c.hash.in_(select(encounters.c.tables_hash)),
        _Position(rule_tables.c.document, map_pictures.c.hash) > 0,
    )
    return [
        Write(maps.delete().where(maps.c.hash.not_in(select(campaign_maps.c.map_hash)))),
        Write(map_pictures.delete().where(~in_campaign, ~in_fight)),
    ]


class _Position(FunctionElement[int]):
    """Where a binary column holds some text, counting from 1, or else 0."""

    type = Integer()
    inherit_cache = True


@compiles(_Position)
def _spell_position(position: _Position, compiler: SQLCompiler, **options: Any) -> str:
    document, text = (compiler.process(clause, **options) for clause in position.clauses)
    if compiler.dialect.name == "sqlite":
        return f"instr({document}, CAST({text} AS BLOB))"
    return f"position(convert_to({text}, 'UTF8') IN {document})"
