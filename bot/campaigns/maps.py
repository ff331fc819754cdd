"""The maps that a campaign can fight on: its own, and the shipped ones."""

from msgspec.structs import replace

from bot.campaigns.manager import Campaigns
from bot.campaigns.map_files import MapFile
from bot.model.campaign import Campaign
from bot.store import maps
from bot.store.connection.database import Database, Write
from bot.store.formats import gate
from bot.store.maps import StoredMap
from rules import names, namesakes
from rules.ground import atlas
from rules.ground.formats.limits import LONGEST_NAME
from rules.ground.maps import Map
from rules.refusal import Refusal

MOST_MAPS = 50


def map_name(typed: str) -> str:
    """Return a name that a GM gave a map, fit to store, or refuse it."""
    name = names.clean(typed.replace("\0", ""))  # A file can hold a NUL, and PostgreSQL's text cannot.
    if len(name) > LONGEST_NAME:
        raise Refusal(f"Give the map a name of 1 to {LONGEST_NAME} characters.")
    return name


def id_of(name: str) -> str:
    return namesakes.identity(name).replace(" ", "-")


class Maps:
    """A campaign's own maps are its GMs' secret, so for anyone else pass None as the campaign.

    One of its own takes the place of a shipped map with the same id.
    """

    def __init__(self, database: Database, campaigns: Campaigns) -> None:
        self._database = database
        self._campaigns = campaigns

    async def names(self, campaign: Campaign | None) -> dict[str, str]:
        """Return the name of each map by its id, the campaign's own first."""
        own = await self.own_names(campaign)
        return own | {key: map.name for key, map in atlas.SHIPPED.items() if key not in own}

    async def own_names(self, campaign: Campaign | None) -> dict[str, str]:
        return await maps.names(self._database, campaign) if campaign else {}

    async def find(self, campaign: Campaign | None, typed: str) -> tuple[str, Map]:
        """Return the id and the map that `typed` means, or refuse with the choices."""
        key = names.pick(typed, await self.names(campaign), "map")
        stored = await self.get(campaign, key)
        if stored is None:
            raise Refusal("That map has just been deleted.")
        return key, stored.map

    async def get(self, campaign: Campaign | None, key: str) -> StoredMap | None:
        """Return the map with just this id, and its text, if there is one."""
        try:
            own = await maps.load(self._database, campaign, key) if campaign else None
        except gate.Unreadable:
            raise Refusal("My copy of that map is damaged. Use /map delete, and bring it in again.") from None
        if own is None and key in atlas.SHIPPED:
            return StoredMap(atlas.SHIPPED[key], atlas.drawings()[key])
        return own

    async def picture(self, hash: str) -> bytes | None:
        """Return the picture that a `Map.picture` names, if it names one that is stored."""
        return await maps.picture(self._database, hash) if hash else None

    async def require_room(self, campaign: Campaign, name: str) -> None:
        """Refuse a new map if the campaign has one of that name, or all that it may have."""
        own = await self.own_names(campaign)
        if id_of(name) in own:
            raise Refusal(
                f"{campaign.name} has a map called “{own[id_of(name)]}”. "
                "Give this one another name, or use /map delete first."
            )
        if len(own) >= MOST_MAPS:
            raise Refusal(f"A campaign can have {MOST_MAPS} maps. Make room with /map delete.")

    async def save(self, campaign: Campaign, name: str, file: MapFile, *, replacing: bool = False) -> str:
        """Give a campaign a map, and return its id. Unless it is `replacing` one, its name must be free."""
        key, stored = id_of(name), StoredMap(replace(file.map, name=name), file.drawing)
        async with self._campaigns.changing(campaign.guild_id) as server:
            campaign = server.campaign(campaign.id)
            if not (replacing and key in await self.own_names(campaign)):
                await self.require_room(campaign, name)
            await self._database.write(*maps.saving(self._database, campaign, key, stored, file.picture))
        return key

    async def delete(self, campaign: Campaign, key: str, *along: Write) -> None:
        """Delete one of a campaign's own maps. A fight that is on it keeps its copy, and the picture."""
        gone = Refusal("That map has been deleted already.")
        await self._database.write(*along, *maps.deleting(campaign, key, gone))
