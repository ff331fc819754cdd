"""The Discord client, which owns the store, the manager and delivery."""

import logging
import pkgutil
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.adventures.library import Library
from bot.adventures.manager import Adventures
from bot.campaigns.drafts.manager import Drafts
from bot.campaigns.manager import Campaigns
from bot.campaigns.maps import Maps
from bot.campaigns.npcs import Npcs
from bot.campaigns.party.deaths import Deaths
from bot.campaigns.party.parties import Parties
from bot.campaigns.party.spoils import Victories
from bot.campaigns.random_tables.manager import RandomTables
from bot.characters.edits import Edits
from bot.characters.manager import Characters
from bot.encounters import retention
from bot.encounters.manager import Encounters
from bot.messaging.delivery import Delivery
from bot.messaging.permissions import invitation
from bot.messaging.scenes import Scenes
from bot.runtime.shutdown import ShutdownGate
from bot.runtime.workers import Workers
from bot.settings import Settings
from bot.slash_commands import CommandSync, keep_to_servers
from bot.store.adventures import AdventureStore
from bot.store.connection.database import Database
from bot.store.encounters import EncounterStore
from rules import released

log = logging.getLogger(__name__)

_SECONDS_TO_DRAIN = 10


class Lanista(commands.AutoShardedBot):
    def __init__(self, settings: Settings, **options: Any) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            **options,
        )
        self.database = Database(settings.database_url)
        store = EncounterStore(self.database)
        self.campaigns = Campaigns(self.database)
        self.maps = Maps(self.database, self.campaigns)
        self.random_tables = RandomTables(self.database, self.campaigns)
        self.library = Library(self.database)
        self.delivery = Delivery(self, store, self.maps.picture)
        self.channels = self.delivery.channels
        self.encounters = Encounters(store, self.delivery)
        self.encounters.on_change = self.delivery.live_messages.changed
        self.characters = Characters(self.database, self.encounters)
        self.edits = Edits(self.database, self.characters)
        self.npcs = Npcs(self.database, self.campaigns, self.characters)
        self.drafts = Drafts(self.database, self.campaigns, self.maps, self.npcs)
        self.parties = Parties(self.database, self.characters)
        self.victories = Victories(self.database, self.parties)
        self.deaths = Deaths(self.campaigns, self.parties)
        self.delivery.settle_deaths = self.deaths.after
        runs = AdventureStore(self.database, self.campaigns.server)
        self.scenes = Scenes(
            self.channels, self.delivery.marker(runs.mark_posted), self.characters, self.deaths
        )
        self.adventures = Adventures(self.database, runs, self.campaigns, self.encounters, self.scenes)
        self.command_sync = CommandSync(self.tree, self.database, self.encounters.timers)
        self.workers = Workers()
        self.shutdown_gate = ShutdownGate()

    async def setup_hook(self) -> None:
        await self.database.open()
        await self.load_cogs()
        if self.serves(None):  # One process has shard 0, so no two ever sync at once.
            await self.command_sync.run()
        await self.encounters.resume(self.serves)
        await self.delivery.live_messages.resume(self.serves)
        await self.adventures.resume(self.serves)
        await retention.sweep(self.encounters, self.serves, self.adventures.store)
        log.info("Invite Lanista with %s", invitation(self.application_id or 0))

    def serves(self, guild_id: int | None) -> bool:
        """Return whether a server is on one of this process's shards. Direct messages reach shard 0."""
        return self.shard_ids is None or ((guild_id or 0) >> 22) % (self.shard_count or 1) in self.shard_ids

    def readings(self) -> dict[str, tuple[str, Callable[[], float]]]:
        """Return the figures that metrics report: by name, what each means and how to read it."""
        return {
            "servers": ("Servers on this process's shards", lambda: len(self.guilds)),
            "gateway_latency_seconds": ("Time for Discord to answer a heartbeat", lambda: self.latency),
            "commits": ("Batches committed since the start", lambda: self.database.commits),
            "unposted_entries": ("Log entries committed and not yet posted", lambda: self.delivery.backlog),
        }

    async def load_cogs(self) -> None:
        """Load each module under `cogs` as an extension, apart from the code that they share."""
        for module in pkgutil.walk_packages(pkgutil.resolve_name("cogs").__path__, "cogs."):
            if not (module.ispkg or module.name.startswith("cogs.common.")):
                await self.load_extension(module.name)

    async def add_cog(self, cog: commands.Cog, /, **options: Any) -> None:
        await super().add_cog(cog, **options)
        keep_to_servers(self.tree)

    async def load_extension(self, name: str, *, package: str | None = None) -> None:
        await super().load_extension(released.extension_now(name), package=package)

    async def unload_extension(self, name: str, *, package: str | None = None) -> None:
        await super().unload_extension(released.extension_now(name), package=package)

    async def reload_extension(self, name: str, *, package: str | None = None) -> None:
        await super().reload_extension(released.extension_now(name), package=package)

    async def close(self) -> None:
        """Turn newcomers away, finish what is under way and post its rounds, then disconnect."""
        await self.shutdown_gate.close(_SECONDS_TO_DRAIN)
        await self.encounters.drain()
        await self.delivery.drain(_SECONDS_TO_DRAIN)
        await self.shutdown_gate.close(1)  # Someone may be in the middle of being turned away.
        await super().close()
        self.workers.close()
        await self.database.close()


Interaction = discord.Interaction[Lanista]
