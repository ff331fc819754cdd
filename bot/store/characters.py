"""Characters in the database. No write here touches a sheet that an encounter has claimed."""

from typing import Any

from sqlalchemy import Executable, Row, bindparam, select
from sqlalchemy.exc import IntegrityError

from bot.model.campaign import Campaign
from bot.model.character import NO_OWNER, Character, folded
from bot.store import set_aside
from bot.store.connection.database import Database, Write
from bot.store.formats import gate
from bot.store.schema import characters
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet

_AS_READ = (
    characters.c.id == bindparam("character"),
    characters.c.revision == bindparam("as_read"),
    characters.c.claimed_by.is_(None),
)
_REPLACE = characters.update().where(*_AS_READ)
_DELETE = characters.delete().where(*_AS_READ)
_EVERYONE = select(characters).filter_by(guild_id=bindparam("guild"), campaign_id=bindparam("campaign"))
_OF_PLAYERS = _EVERYONE.where(characters.c.owner_id != NO_OWNER)
_OF_OWNER = _EVERYONE.filter_by(owner_id=bindparam("owner"))
_WITH_IDS = _EVERYONE.where(characters.c.id.in_(bindparam("ids", expanding=True)))


class Overtaken(Refusal):
    """A character was changed, claimed or released after it was read."""

    def __init__(self, character: Character) -> None:
        super().__init__(f"{character.name} has just been changed, or is in a fight. Look, and try again.")


async def load(
    database: Database, campaign: Campaign, *, owner_id: int | None = None, ids: list[int] | None = None
) -> list[Character]:
    """Return a campaign's characters as stored, by name. One that cannot be read is set aside.

    NPCs are left out, unless they are asked for by `ids` or as those of `NO_OWNER`.
    """
    if ids is not None:
        found = await _read(database, campaign, _WITH_IDS, ids=ids)
        return [character for character in found if owner_id in (None, character.owner_id)]
    if owner_id is not None:
        return await _read(database, campaign, _OF_OWNER, owner=owner_id)
    return await _read(database, campaign, _OF_PLAYERS)


async def load_with_npcs(database: Database, campaign: Campaign) -> list[Character]:
    return await _read(database, campaign, _EVERYONE)


async def _read(database: Database, campaign: Campaign, query: Executable, **more: object) -> list[Character]:
    rows = await database.read(query, guild=campaign.guild_id, campaign=campaign.id, **more)
    found = []
    for row in sorted(rows, key=lambda row: (row.folded_name, row.owner_id)):
        try:
            system = gate.system_of(row.system)
            sheet = gate.read("sheet", row.sheet, system.sheet_type, system.id)
        except gate.Unreadable as fault:
            await _set_aside(database, row, fault)
            continue
        found.append(
            Character(
                id=row.id,
                owner_id=row.owner_id,
                campaign_id=row.campaign_id,
                system=system,
                tables=campaign.tables if system is campaign.system else system.tables,
                sheet=sheet,
                revision=row.revision,
                claimed_by=row.claimed_by,
                chosen=row.chosen,
            )
        )
    return found


async def commit(database: Database, *writes: Write) -> None:
    try:
        await database.write(*writes)
    except IntegrityError:
        raise Refusal("Its owner already has a character of that name. Choose another name.") from None


def adding(campaign: Campaign, character: Character) -> Write:
    return Write(
        characters.insert().values(
            id=character.id,
            guild_id=campaign.guild_id,
            campaign_id=campaign.id,
            owner_id=character.owner_id,
            folded_name=folded(character.name),
            system=character.system.id,
            sheet=gate.checked("sheet", character.sheet, character.system.sheet_type),
            revision=character.revision,
            chosen=character.chosen,
        )
    )


def replacing(character: Character, sheet: Sheet) -> Write:
    values = {
        "folded_name": folded(sheet.name),
        "system": character.system.id,
        "sheet": gate.checked("sheet", sheet, character.system.sheet_type),
        "revision": character.revision + 1,
    }
    return Write(_REPLACE, values | _as_read(character), otherwise=Overtaken(character))


def deleting(character: Character) -> Write:
    return Write(_DELETE, _as_read(character), otherwise=Overtaken(character))


def choosing(character: Character, interaction_id: int) -> Write:
    return Write(characters.update().where(characters.c.id == character.id).values(chosen=interaction_id))


async def _set_aside(database: Database, row: Row[*tuple[Any, ...]], fault: gate.Unreadable) -> None:
    # One that is in a fight stays: the fight has its true sheet, and will write that back.
    unchanged = characters.delete().filter_by(id=row.id, revision=row.revision, claimed_by=None)
    origin = set_aside.Origin(f"character {row.id}", row.guild_id, row.campaign_id, row.owner_id)
    await set_aside.keep(database, origin, row.sheet, fault, Write(unchanged))


def _as_read(character: Character) -> dict[str, int]:
    return {"character": character.id, "as_read": character.revision}
