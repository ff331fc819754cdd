"""End the fight and the adventure of a deleted channel or thread, so that its characters are free."""

import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import Lanista
from bot.encounters import plans
from bot.encounters.manager import AlreadyDone
from bot.messaging.discord_errors import SEND_FAILURES, Code, has_code
from bot.model.encounter import Caller, Place
from bot.model.request import Request
from bot.store import personal
from rules.fight.intents import End
from rules.refusal import Refusal

log = logging.getLogger(__name__)


class Deletions(commands.Cog):
    def __init__(self, bot: Lanista) -> None:
        self._bot = bot

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Catch up with channels that were deleted while the bot was off, or the server was in an outage."""
        for channel_id in await personal.live_channels(self._bot.database, guild.id):
            if guild.get_channel_or_thread(channel_id) is None and await self._is_deleted(channel_id):
                await self.on_channel_gone(Place(guild.id, channel_id))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for channel_id in (channel.id, *threads):
            await self.on_channel_gone(Place(channel.guild.id, channel_id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.on_channel_gone(Place(thread.guild_id, thread.thread_id))

    @commands.Cog.listener()
    async def on_channel_gone(self, place: Place) -> None:
        await self._bot.adventures.drop(place)  # First, or the fight's end would lead to another scene.
        # A channel is deleted only once, so its id serves as the cause in the log.
        request = Request(place.channel_id, place, Caller(0, is_gm=True))
        with suppress(Refusal, AlreadyDone):
            await self._bot.encounters.submit(request, plans.as_gm(End()))

    async def _is_deleted(self, channel_id: int) -> bool:
        """Ask Discord, since archived and private threads are missing from the cache too."""
        try:
            await self._bot.fetch_channel(channel_id)
        except SEND_FAILURES as fault:
            log.info("Could not look up channel %d, which is in play: %s", channel_id, fault)
            return has_code(fault, Code.UNKNOWN_CHANNEL)
        return False


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Deletions(bot))
