"""What an operation on a whole campaign or server needs from the client."""

from typing import Protocol

import discord

from bot.campaigns.manager import Campaigns
from bot.campaigns.maps import Maps
from bot.campaigns.npcs import Npcs
from bot.campaigns.party.parties import Parties
from bot.characters.manager import Characters
from bot.encounters.manager import Encounters
from bot.runtime.workers import Workers
from bot.store.connection.database import Database


class Services(Protocol):
    database: Database
    campaigns: Campaigns
    characters: Characters
    encounters: Encounters
    maps: Maps
    npcs: Npcs
    parties: Parties
    workers: Workers

    def serves(self, guild_id: int | None) -> bool: ...

    def get_guild(self, guild_id: int, /) -> discord.Guild | None: ...
