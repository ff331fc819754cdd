"""The permissions that Lanista asks for, and the names of those it lacks."""

import discord

from rules.names import listed

# Replies to commands need none of these. Rounds posted after a timer or a restart need them all.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def invitation(application_id: int) -> str:
    """Return the link that adds the app to a server, with its bot user."""
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def lacking(interaction: discord.Interaction[discord.Client]) -> str:
    """Name, as Discord's settings do, what the bot lacks to post by itself where an interaction came from."""
    if has_no_bot_user(interaction):
        link = invitation(interaction.application_id)
        return f"my bot user ([add it to this server](<{link}>))"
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
    """Return whether the app is installed only on a user here, so that all it can do is reply."""
    if interaction.is_guild_integration() or interaction.context.dm_channel:
        return False
    # It is a user integration only to whoever installed it, and not to others who press its buttons.
    return interaction.is_user_integration() or not _is_member(interaction)


def has_no_bot_user(interaction: discord.Interaction[discord.Client]) -> bool:
    """Return whether this server installed the commands alone, as Discord's own Add App link does."""
    return interaction.is_guild_integration() and not _is_member(interaction)


def _is_member(interaction: discord.Interaction[discord.Client]) -> bool:
    return interaction.client.get_guild(interaction.guild_id or 0) is not None
