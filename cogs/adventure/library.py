"""`/adventure list`, `import`, `export` and `delete`."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands
from msgspec import Struct

from bot.adventures import library
from bot.client import Interaction, Lanista
from bot.model.campaign import Campaign
from bot.model.own_adventure import OwnAdventure, id_of
from bot.narration.adventure import library as narration
from cogs.common import uploads
from cogs.common.characters.own_characters import campaign_here
from cogs.common.confirmation import held, hold
from cogs.common.context import caller_of, campaign_as_gm
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.options import Choices, Text, choices
from cogs.common.replies import acknowledge, reply, rewrite
from rules import names
from rules.adventure import delve
from rules.adventure.files import reading
from rules.refusal import Refusal


class _Replacement(Struct):
    campaign_id: int
    adventure: OwnAdventure


class _Deletion(Struct):
    campaign_id: int
    name: str


async def _campaign_if_gm(interaction: Interaction) -> Campaign | None:
    return await campaign_here(interaction) if (await caller_of(interaction)).is_gm else None


async def offered_to_read(interaction: Interaction, typed: str) -> Choices:
    known = await interaction.client.library.names(await _campaign_if_gm(interaction))
    return choices(typed, {key: label for key, label in known.items() if key != delve.ID})


async def offered_own(interaction: Interaction, typed: str) -> Choices:
    return choices(typed, await interaction.client.library.own_names(await _campaign_if_gm(interaction)))


class LibraryCommands(commands.Cog):
    """Subcommands that the cog of `/adventure` inherits."""

    @app_commands.command(name="list")
    @guarded
    async def list_(self, interaction: Interaction) -> None:
        """List the adventures that you can play here."""
        await acknowledge(interaction)
        campaign = await campaign_here(interaction)
        own = await interaction.client.library.own_names(campaign)
        await reply(interaction, narration.listing(list(own.values()), library.shipped_for(campaign)))

    @app_commands.command(name="import")
    @app_commands.describe(file="An adventure (.toml). /adventure export gives you one to start from")
    @guarded
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: give the campaign an adventure of your own, or hear what is wrong with it."""
        await acknowledge(interaction)
        campaign = await campaign_as_gm(interaction)
        if file.size > reading.MOST_BYTES:
            raise Refusal(reading.TOO_LARGE)
        text = reading.decode(await uploads.read(file))
        try:
            adventure = await asyncio.to_thread(library.checked, campaign, text)
        except Refusal as faults:
            await reply(interaction, narration.not_imported(str(faults)))
            return
        own = OwnAdventure(adventure.name, text)
        if await interaction.client.library.own(campaign, id_of(own.name)):
            await hold(interaction, "adventure-replacement", _Replacement(campaign.id, own))
            await reply(interaction, narration.about_to_replace(adventure, interaction.id))
        else:
            await interaction.client.library.save(campaign, own)
            await reply(interaction, narration.imported(own.name))

    @app_commands.command()
    @app_commands.describe(name="A shipped adventure, or for a GM one of the campaign's")
    @app_commands.autocomplete(name=offered_to_read)
    @guarded
    async def export(self, interaction: Interaction, name: Text) -> None:
        """Get an adventure's file, to change it or to learn from it. It gives the whole story away."""
        await acknowledge(interaction)
        shelf, campaign = interaction.client.library, await campaign_here(interaction)
        key = names.pick(name, await shelf.names(campaign), "adventure")
        if key == delve.ID:
            raise Refusal("A delve has no file: it is made afresh from its seed. Export another adventure.")
        if key in await shelf.own_names(campaign):
            await campaign_as_gm(interaction)
        await reply(interaction, narration.exported(key, await shelf.text(campaign, key)))

    @app_commands.command()
    @app_commands.describe(name="One of this campaign's adventures")
    @app_commands.autocomplete(name=offered_own)
    @guarded
    async def delete(self, interaction: Interaction, name: Text) -> None:
        """GM: delete one of this campaign's own adventures. You are asked first."""
        await acknowledge(interaction)
        campaign = await campaign_as_gm(interaction)
        own = await interaction.client.library.own_names(campaign)
        name = own[names.pick(name, own, "adventure of this campaign’s own")]
        await hold(interaction, "adventure-deletion", _Deletion(campaign.id, name))
        await reply(interaction, narration.about_to_delete(name, interaction.id))


@control("adventure-replace")
async def confirm_replacement(interaction: Interaction, key: str) -> None:
    new, spending = await held(interaction, key, "adventure-replacement", _Replacement)
    campaign = await campaign_as_gm(interaction, new.campaign_id)
    await interaction.client.library.save(campaign, new.adventure, spending)
    await rewrite(interaction, narration.imported(new.adventure.name))


@control("adventure-delete")
async def confirm_deletion(interaction: Interaction, key: str) -> None:
    deletion, spending = await held(interaction, key, "adventure-deletion", _Deletion)
    campaign = await campaign_as_gm(interaction, deletion.campaign_id)
    await interaction.client.library.delete(campaign, id_of(deletion.name), spending)
    await rewrite(interaction, narration.deleted(deletion.name))


async def setup(bot: Lanista) -> None:
    """Importing this module has registered its controls."""
