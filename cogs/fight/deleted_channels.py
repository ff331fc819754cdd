"""End the fight of a channel or thread that is deleted, so that its characters are free again."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import Lanista
from bot.encounters import plans
from bot.encounters.manager import AlreadyDone
from bot.model.encounter import Caller, Place
from bot.model.request import Request
from rules.fight.intents import End
from rules.refusal import Refusal


class Deletions(commands.Cog):
    def __init__(self, bot: Lanista) -> None:
        self._bot = bot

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
        # A channel is deleted only once, so its id serves as the cause in the log.
        request = Request(place.channel_id, place, Caller(0, is_gm=True))
        with suppress(Refusal, AlreadyDone):
            await self._bot.encounters.submit(request, plans.as_gm(End()))


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Deletions(bot))
