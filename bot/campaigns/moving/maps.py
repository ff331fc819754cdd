"""A campaign's maps, on their way to its file and back."""

import asyncio
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.campaigns import differences, map_files
from bot.campaigns.differences import Difference
from bot.campaigns.maps import MOST_MAPS, id_of, map_name
from bot.campaigns.moving.cargo import Cargo, Documents, require_at_most
from bot.files import json_files
from bot.model.campaign import Campaign
from bot.store import maps
from bot.store.connection.database import Database, Write
from bot.store.formats import gate
from bot.store.maps import StoredMap
from rules.ground.formats import limits
from rules.ground.maps import Map
from rules.refusal import Refusal
from rules.sheets.paths import echo


class MapCopy(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A map is its `drawing` in text, or else its `plan`, with the `picture` as it is stored."""

    name: str
    drawing: str = ""
    plan: Map | None = None
    picture: bytes = b""

    def stored(self) -> StoredMap:
        plan = self.plan or map_files.drawn(self.drawing).map
        return StoredMap(replace(plan, name=self.name), self.drawing)


class MapCargo(Cargo):
    async def fetch(self, database: Database, campaign: Campaign) -> Documents:
        copies = {}
        for key, name in (await maps.names(database, campaign)).items():
            try:
                stored = await maps.load(database, campaign, key)
            except gate.Unreadable:
                raise Refusal(f"My copy of the map “{name}” is damaged. Use /map delete first.") from None
            if stored and stored.drawing:
                copies[key] = MapCopy(name, stored.drawing)
            elif stored:
                picture = await maps.picture(database, stored.map.picture) or b""
                copies[key] = MapCopy(name, plan=replace(stored.map, name="", picture=""), picture=picture)
        return copies

    def load(self, given: object) -> Documents:
        found = json_files.convert(given, dict[str, Any], "its ids")
        return {key: json_files.convert(copy, MapCopy, f"“{echo(key)}”") for key, copy in found.items()}

    def check(self, documents: Documents) -> None:
        require_at_most(MOST_MAPS, len(documents), "maps")
        for key, copy in documents.items():
            with json_files.located(f"“{echo(key)}”"):
                _check(key, copy)

    def differences(self, old: Documents, new: Documents) -> list[Difference]:
        return differences.by_name("map", old, new)

    async def replacing(self, database: Database, campaign: Campaign, documents: Documents) -> list[Write]:
        old = await self.fetch(database, campaign)
        overtaken = Refusal("Someone else has just deleted a map. Try again.")
        writes = [
            write for key in old if key not in documents for write in maps.deleting(campaign, key, overtaken)
        ]
        for key, copy in documents.items():
            if copy != old.get(key):
                stored = await asyncio.to_thread(copy.stored)
                writes += await asyncio.to_thread(maps.saving, database, campaign, key, stored, copy.picture)
        return writes


def _check(key: str, copy: MapCopy) -> None:
    if not copy.name or map_name(copy.name) != copy.name:
        raise Refusal(f"Give the map a plain name of 1 to {limits.LONGEST_NAME} characters.")
    if id_of(copy.name) != key:
        raise Refusal(f"With that name, it must be listed as “{id_of(copy.name)}”.")
    if bool(copy.drawing) == bool(copy.plan) or (copy.drawing and copy.picture):
        raise Refusal("A map has either a drawing, or a plan with any picture.")
    if len(copy.drawing) > map_files.MOST_BYTES_OF_TEXT:
        raise Refusal("That drawing is too long to be a map in text.")
    limits.check_whole(copy.stored().map)
    if copy.picture:
        map_files.check_stored_picture(copy.picture)
