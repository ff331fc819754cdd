"""Servers that add the bot or remove it, and channels that are deleted."""

import logging

import discord
from discord.ext import commands

from bot.campaigns import campaign_changes, removed_servers
from bot.client import Interaction, Lanista
from bot.messaging.building import prepare
from bot.messaging.permissions import has_no_bot_user
from bot.model.campaign import DAY
from bot.narration.reference.welcome import welcome
from bot.runtime import clock
from bot.runtime.outages import Unavailable

log = logging.getLogger(__name__)

_TO_WELCOME = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)


class Servers(commands.Cog):
    def __init__(self, bot: Lanista) -> None:
        self._bot = bot
        self._use_noted_at: dict[int, int] = {}

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Note, once a day, that a server without the bot user is still in use."""
        guild_id, now = interaction.guild_id or 0, clock.now()
        if not has_no_bot_user(interaction) or now - self._use_noted_at.get(guild_id, 0) < DAY:
            return
        self._use_noted_at[guild_id] = now
        try:
            with self._bot.shutdown_gate.entered():
                await removed_servers.used_without_bot_user(self._bot, guild_id)
        except Unavailable as outage:
            self._use_noted_at.pop(guild_id, None)
            log.warning("Could not note that server %d is in use. %s", guild_id, outage)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await removed_servers.resume(self._bot)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._use_noted_at.pop(guild.id, None)
        await removed_servers.joined(self._bot, guild.id)
        if channel := _welcome_channel(guild):
            try:
                await channel.send(**await prepare(welcome()))
            except discord.HTTPException as refusal:
                log.info("Could not post the welcome in server %d: %s", guild.id, refusal)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await removed_servers.left(self._bot, guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await campaign_changes.forget_channel(self._bot.campaigns, channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await campaign_changes.forget_channel(self._bot.campaigns, thread.guild_id, thread.thread_id)


def _welcome_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """Return where to say hello: the system channel, or else the first in which members can talk too."""
    channels = [c for c in (guild.system_channel, *guild.text_channels) if c and guild.me]
    usable = [channel for channel in channels if channel.permissions_for(guild.me) >= _TO_WELCOME]
    chatty = (
        c for c in usable if c == guild.system_channel or c.permissions_for(guild.default_role).send_messages
    )
    return next(chatty, usable[0] if usable else None)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Servers(bot))
