"""The permissions that Lanista asks for, and the names of those it lacks."""

import discord

from rules.names import listed

# Replies to commands need none of these. Rounds posted after a timer or a restart need them all.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def lacking(interaction: discord.Interaction[discord.Client]) -> str:
    """Name, as Discord's settings do, what the bot lacks to post by itself where an interaction came from."""
    granted, channel = interaction.app_permissions, interaction.channel
    in_thread = isinstance(channel, discord.Thread)
    needs = {
        "View Channel": granted.view_channel,
        "Send Messages": granted.send_messages or in_thread,
        "Send Messages in Threads": granted.send_messages_in_threads or not in_thread,
        "Embed Links": granted.embed_links,
        "Attach Files": granted.attach_files,
        "Manage Threads": granted.manage_threads or not getattr(channel, "locked", False),
    }
    return listed(name for name, met in needs.items() if not met)


def is_guest(interaction: discord.Interaction[discord.Client]) -> bool:
    """Return whether the app is installed only on the user here, so that all it can do is reply."""
    only_on_the_user = interaction.is_user_integration() and not interaction.is_guild_integration()
    return only_on_the_user and not interaction.context.dm_channel
