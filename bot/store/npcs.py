"""NPCs' profiles in the database, and who has been met. Their sheets are stored as characters' are."""

from collections.abc import Sequence

from sqlalchemy import bindparam, func, select

from bot.model.campaign import Campaign
from bot.model.character import NO_OWNER, Character
from bot.model.npc import Npc, Profile
from bot.store import characters, schema, set_aside
from bot.store.connection.database import Database, Write
from bot.store.formats import gate
from bot.store.schema import npcs

_MEET = npcs.update().where(npcs.c.id == bindparam("npc"), ~npcs.c.met).values(met=True)


async def with_profiles(database: Database, campaign: Campaign, found: Sequence[Character]) -> list[Npc]:
    """Return a campaign's ownerless characters as NPCs. A profile that cannot be read is set aside."""
    known: dict[int, tuple[Profile, bool]] = {}
    for row in await database.read(select(npcs).where(npcs.c.campaign_id == campaign.id)):
        try:
            known[row.id] = gate.read("profile", row.profile, Profile), row.met
        except gate.Unreadable as fault:
            known[row.id] = Profile(), row.met
            origin = set_aside.Origin(f"the profile of NPC {row.id}", row.guild_id, row.campaign_id)
            await set_aside.keep(database, origin, row.profile, fault, describing(row.id, Profile()))
    return [Npc(character, *known.get(character.id, (Profile(), False))) for character in found]


async def count(database: Database, campaign: Campaign) -> int:
    columns = schema.characters.c
    query = select(func.count()).where(columns.campaign_id == campaign.id, columns.owner_id == NO_OWNER)
    return int((await database.read(query))[0][0])


def adding(campaign: Campaign, npc: Npc) -> list[Write]:
    place = {"id": npc.id, "guild_id": campaign.guild_id, "campaign_id": campaign.id}
    row = npcs.insert().values(**place, profile=gate.checked("profile", npc.profile, Profile), met=npc.met)
    return [characters.adding(campaign, npc.character), Write(row)]


def describing(npc_id: int, profile: Profile) -> Write:
    document = gate.checked("profile", profile, Profile)
    return Write(npcs.update().where(npcs.c.id == npc_id).values(profile=document))


def meeting(npc_id: int) -> Write:
    """Return the write that lets the players know of an NPC."""
    return Write(_MEET, {"npc": npc_id})


def forgetting(npc_id: int) -> Write:
    """Return the write that takes an NPC off the players' list."""
    return Write(npcs.update().where(npcs.c.id == npc_id).values(met=False))


def deleting(npc: Npc) -> list[Write]:
    return [characters.deleting(npc.character), Write(npcs.delete().where(npcs.c.id == npc.id))]
