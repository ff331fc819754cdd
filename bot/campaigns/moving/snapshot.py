"""A campaign as it is stored, read in order to export it or to compare it with a file."""

import asyncio
from typing import NamedTuple

from bot.campaigns import files
from bot.campaigns.files import Contents
from bot.campaigns.moving import references
from bot.campaigns.moving.manifest import CARRIED
from bot.campaigns.party import copies
from bot.campaigns.services import Services
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.npc import Npc


class Snapshot(NamedTuple):
    characters: list[Character]
    npcs: list[Npc]
    shared: copies.Stored
    contents: Contents


async def take(client: Services, campaign: Campaign, *, whole: bool = True) -> Snapshot:
    """Read a campaign. Unless it is wanted `whole`, its maps, shelves and books are left out."""
    database = client.database
    # No deal may come between the reading of the sheets, the purse and the ledger.
    async with client.characters.lock(campaign):
        characters, npcs = await client.characters.all_in(campaign), await client.npcs.all_in(campaign)
        shared, minutes = (
            await copies.read(database, campaign),
            await client.campaigns.store.minutes(campaign),
        )
        cargo = {section: await kind.fetch(database, campaign) for section, kind in CARRIED.items() if whole}
    contents = files.contents_of(campaign, minutes, characters, npcs, shared.copy, shared.members)
    ids = references.to_file([*characters, *(npc.character for npc in npcs)])
    cargo = await asyncio.to_thread(references.followed, cargo, ids)
    return Snapshot(characters, npcs, shared, contents._replace(cargo=cargo))
