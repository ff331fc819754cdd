"""All that the database holds about one person, or one server."""

from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, Table, func, select, union

from bot.store import facts, maps, schema
from bot.store.connection.database import Database, Write
from bot.store.schema import adventures, characters, departures, encounters, log, macros, pending, set_aside

_BY_PERSON = (characters.c.owner_id, macros.c.user_id, pending.c.user_id, set_aside.c.user_id)
_BY_SERVER = [table for table in reversed(schema.metadata.sorted_tables) if "guild_id" in table.c]
_LAST_USED = "last-used:"

Rows = Sequence[Row[*tuple[Any, ...]]]


async def owned(database: Database, table: Table, user_id: int) -> Rows:
    """Return a person's rows of `characters`, `macros`, `pending` or `set_aside`."""
    owner = next(column for column in _BY_PERSON if column.table is table)
    return await database.read(select(table).where(owner == user_id).order_by(*table.primary_key))


def deleting_owned(user_id: int) -> list[Write]:
    """Return the writes that delete a person's characters, macros, pending requests and damaged sheets."""
    return [Write(column.table.delete().where(column == user_id)) for column in _BY_PERSON]


async def fights_of(database: Database, user_id: int) -> Rows:
    """Return the encounters that know of a person. Whatever puts an id in a fight is an entry in its log."""
    logged = select(log.c.encounter_id).where(_mentions(database, log.c.entry, user_id))
    return await database.read(
        select(encounters).where(encounters.c.id.in_(logged)).order_by(encounters.c.id)
    )


async def runs_of(database: Database, user_id: int) -> Rows:
    """Return where the runs of adventures are that know of a person."""
    query = select(*adventures.c["id", "guild_id", "channel_id", "live_in"]).order_by(adventures.c.id)
    return await database.read(query.where(_mentions(database, adventures.c.state, user_id)))


def deleting_damaged_runs(database: Database, user_id: int) -> Write:
    """Return the write that deletes each run that was set aside with a person in it."""
    theirs = set_aside.c.what.startswith("adventure "), _mentions(database, set_aside.c.document, user_id)
    return Write(set_aside.delete().where(*theirs))


async def lines_of(database: Database, kind: str, user_id: int) -> Rows:
    """Return the lines of one kind of book, in any campaign, that a person caused or is named in."""
    lines = schema.campaign_lines
    theirs = (lines.c.user_id == user_id) | _mentions(database, lines.c.document, user_id)
    return await database.read(select(lines).where(lines.c.kind == kind, theirs).order_by(*lines.primary_key))


async def lines_by(database: Database, kind: str, user_id: int) -> Rows:
    """Return the lines of one kind of book, in any campaign, that a person caused."""
    lines = schema.campaign_lines
    return await database.read(
        select(lines).filter_by(kind=kind, user_id=user_id).order_by(*lines.primary_key)
    )


def deleting_lines_by(kind: str, user_id: int) -> Write:
    return Write(schema.campaign_lines.delete().filter_by(kind=kind, user_id=user_id))


async def documents_under(database: Database, kind: str, user_id: int) -> Rows:
    """Return the documents of one kind, in any campaign, that are shelved under a person's id."""
    return await database.read(select(schema.campaign_documents).filter_by(kind=kind, id=str(user_id)))


def deleting_documents_under(kind: str, user_id: int) -> Write:
    return Write(schema.campaign_documents.delete().filter_by(kind=kind, id=str(user_id)))


def _mentions(database: Database, document: ColumnElement[bytes], user_id: int) -> ColumnElement[bool]:
    find = func.instr if database.is_sqlite else func.pg_catalog.position
    return find(document, str(user_id).encode()) > 0


async def log_of(database: Database, encounter_id: int) -> Rows:
    return await database.read(select(log).where(log.c.encounter_id == encounter_id).order_by(log.c.revision))


def deleting_fight(encounter_id: int) -> Write:
    return Write(encounters.delete().where(encounters.c.id == encounter_id))


def rewriting_fight(
    fight: Row[*tuple[Any, ...]], steps: Rows, user_id: int, stand_in: int, scrub: Callable[[bytes], bytes]
) -> list[Write]:
    """Return the writes that put each of a fight's documents through `scrub`."""
    writes = [Write(encounters.update().where(encounters.c.id == fight.id).values(setup=scrub(fight.setup)))]
    for step in steps:
        values = {
            "user_id": stand_in if step.user_id == user_id else step.user_id,
            "entry": scrub(step.entry),
            "state": step.state and scrub(step.state),
        }
        if any(getattr(step, name) != value for name, value in values.items()):
            writes.append(
                Write(log.update().filter_by(encounter_id=fight.id, revision=step.revision).values(values))
            )
    return writes


async def servers(database: Database) -> set[int]:
    """Return the servers that must have had the bot: a person's own install can only leave a `/fight`."""
    sure = [
        select(table.c.guild_id)
        for table in (
            schema.campaigns,
            schema.campaign_maps,
            schema.campaign_documents,
            schema.campaign_lines,
            characters,
        )
    ]
    sure.append(select(encounters.c.guild_id).where(encounters.c.campaign_id.is_not(None)))
    return {row[0] for row in await database.read(union(*sure))}


async def departed(database: Database) -> dict[int, int]:
    """Return when each server removed the bot."""
    return {row.guild_id: row.at for row in await database.read(select(departures))}


def marking_departed(database: Database, guild_id: int, at: int) -> Write:
    """Return the write that records when a server removed the bot."""
    return database.upsert(departures, guild_id=guild_id, at=at)


def clearing_departed(guild_id: int) -> Write:
    """Return the write that forgets a removal, for a server that has added the bot again."""
    return Write(departures.delete().where(departures.c.guild_id == guild_id))


async def last_used(database: Database) -> dict[int, int]:
    """Return when each server that has no bot user last used the app."""
    return {int(key): int(at) for key, at in (await facts.recall_all(database, _LAST_USED)).items()}


def marking_used(database: Database, guild_id: int, at: int) -> Write:
    return facts.remembering(database, f"{_LAST_USED}{guild_id}", str(at))


def clearing_used(guild_id: int) -> Write:
    return facts.forgetting(f"{_LAST_USED}{guild_id}")


async def live_channels(database: Database, guild_id: int) -> list[int]:
    """Return a server's channels that have a fight or an adventure."""
    live = (
        select(table.c.live_in).where(table.c.guild_id == guild_id, table.c.live_in.is_not(None))
        for table in (encounters, adventures)
    )
    return sorted(row[0] for row in await database.read(union(*live)))


def deleting_server(guild_id: int) -> list[Write]:
    """Return the writes that delete a server from every table that names servers."""
    writes = [Write(table.delete().where(table.c.guild_id == guild_id)) for table in _BY_SERVER]
    return [*writes, *maps.sweeping(), clearing_used(guild_id)]
