"""The adventures that can be played somewhere: the shipped ones, and a campaign's own."""

import asyncio

from bot.encounters.manager import new_seed
from bot.model.campaign import Campaign
from bot.model.own_adventure import MOST_ADVENTURES, OwnAdventure, id_of
from bot.store.connection.database import Database, Write
from bot.store.shelves import OWN_ADVENTURES, Kept
from rules import names
from rules.adventure import delve
from rules.adventure.files import checking, reading, shipped
from rules.adventure.script import Adventure
from rules.ground.maps import Map
from rules.refusal import Refusal
from rules.registry import DEFAULT_SYSTEM, SYSTEMS

_SEED_LETTERS = 6
_GONE = "That adventure has just been deleted. See /adventure list."


class Library:
    """Anyone may know the names of a campaign's own adventures, and play them. Their text is its GMs' secret.

    Each is shelved under its name, so that listing them reads none.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._saving = asyncio.Lock()

    async def own_names(self, campaign: Campaign | None) -> dict[str, str]:
        found = await OWN_ADVENTURES.ids(self._database, campaign) if campaign else []
        return {id_of(name): name for name in found}

    async def names(self, campaign: Campaign | None) -> dict[str, str]:
        """Return a label for each id: the shipped one of the campaign's game first, and its own last."""
        labels = {key: f"{one.name} ({SYSTEMS[one.game].name})" for key, one in shipped_for(campaign).items()}
        return labels | {delve.ID: "Delve (a new dungeon each time)"} | await self.own_names(campaign)

    async def find(self, campaign: Campaign | None, typed: str) -> Adventure:
        """Return the adventure that an id or a name means, if it can be played here, or refuse."""
        key = names.pick(typed, await self.names(campaign), "adventure")
        if key == delve.ID:
            return await new_delve(campaign)
        if key in shipped.ids():
            adventure = shipped.adventure(key)
        else:
            adventure = await asyncio.to_thread(reading.read, await self.text(campaign, key))
        # A campaign's homebrew may have changed since, and its file can bring an adventure unchecked.
        is_proven = key in shipped.ids() and not (campaign and _has_homebrew_for(campaign, adventure))
        if campaign and not is_proven and await asyncio.to_thread(_has_faults, campaign, adventure):
            raise Refusal(
                f"{adventure.name} does not fit this campaign’s tables as they now are. "
                "To see why, a GM can use /adventure export and import the file again."
            )
        return adventure

    async def text(self, campaign: Campaign | None, key: str) -> str:
        """Return an adventure's file. Give that of a campaign's own only to its GMs."""
        if key in shipped.ids():
            return shipped.text(key)
        if kept := await self.own(campaign, key):
            return kept.body.text
        raise Refusal(_GONE)

    async def own(self, campaign: Campaign | None, key: str) -> Kept[OwnAdventure] | None:
        name = (await self.own_names(campaign)).get(key)
        return await OWN_ADVENTURES.get(self._database, campaign, name) if campaign and name else None

    async def save(self, campaign: Campaign, adventure: OwnAdventure, *along: Write) -> None:
        """Store an adventure that `checked` has passed, in place of any of its name."""
        async with self._saving:
            old = await self.own(campaign, id_of(adventure.name))
            if not old and len(await self.own_names(campaign)) >= MOST_ADVENTURES:
                raise Refusal(
                    f"A campaign can have {MOST_ADVENTURES} adventures. Make room with /adventure delete."
                )
            clearing = [OWN_ADVENTURES.deleting(campaign, old)] if old else []
            saving = OWN_ADVENTURES.saving(self._database, campaign, Kept(adventure.name, adventure))
            await self._database.write(*along, *clearing, saving)

    async def delete(self, campaign: Campaign, key: str, *along: Write) -> None:
        kept = await self.own(campaign, key)
        if kept is None:
            raise Refusal(_GONE)
        await self._database.write(*along, OWN_ADVENTURES.deleting(campaign, kept))


async def new_delve(campaign: Campaign | None, seed: str | None = None, map: Map | None = None) -> Adventure:
    """Return a delve in the campaign's game, or the default one. With no seed, it is a new one."""
    system = campaign.system if campaign else DEFAULT_SYSTEM
    tables = campaign.tables if campaign else system.tables
    return await asyncio.to_thread(delve.generate, system, tables, seed or new_seed()[:_SEED_LETTERS], map)


def shipped_for(campaign: Campaign | None) -> dict[str, Adventure]:
    """Return the shipped adventures by id, with those of the campaign's game, or the default one, first."""
    game = (campaign.system if campaign else DEFAULT_SYSTEM).id
    in_order = sorted(shipped.ids(), key=lambda key: shipped.adventure(key).game != game)
    return {key: shipped.adventure(key) for key in in_order}


def checked(campaign: Campaign, text: str) -> Adventure:
    """Return the adventure in a file, or refuse it with a line for each fault. Call this in a thread."""
    adventure = reading.read(text)
    if adventure.game != campaign.system.id:
        raise Refusal(
            f"game: It is for {SYSTEMS[adventure.game].name}, but this campaign is {campaign.system.name}. "
            "Import it in a campaign of its own game."
        )
    reading.refuse(checking.faults(campaign.system, campaign.tables, adventure))
    return adventure


def _has_homebrew_for(campaign: Campaign, adventure: Adventure) -> bool:
    return campaign.system.id == adventure.game and campaign.tables is not campaign.system.tables


def _has_faults(campaign: Campaign, adventure: Adventure) -> bool:
    system = SYSTEMS[adventure.game]
    tables = campaign.tables if system is campaign.system else system.tables
    return any(checking.faults(system, tables, adventure))
