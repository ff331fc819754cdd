"""`/campaign`: a group's game on a server."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.campaigns import campaign_changes, imports, recall, table_files
from bot.campaigns import files as campaign_files
from bot.campaigns.imports import Upload
from bot.campaigns.moving import snapshot
from bot.client import Interaction, Lanista
from bot.files import parts
from bot.files.parts import Incomplete
from bot.model import campaign as model
from bot.narration.campaign import files as narration
from bot.narration.campaign.panel import moved
from bot.narration.campaign.recall import recalled
from bot.narration.message import Attachment, Message
from bot.store.connection.database import Write
from bot.store.shelves.shelf import CampaignKey
from cogs.common import uploads
from cogs.common.characters.edits import edits_panel
from cogs.common.confirmation import held, hold
from cogs.common.context import caller_of, campaign_as_gm, campaign_of, channel_and_parents
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.options import Choices, Text, choices
from cogs.common.panel import panel_of, require_manager
from cogs.common.replies import acknowledge, reply, rewrite
from rules import names
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.tables.homebrew import table_names

_GAMES = {key: system.name for key, system in SYSTEMS.items()}


async def offered_systems(interaction: Interaction, typed: str) -> Choices:
    return choices(typed, _GAMES)


async def offered_tables(interaction: Interaction, typed: str) -> Choices:
    try:
        return choices(typed, table_names((await campaign_of(interaction)).system))
    except Refusal:
        return []


async def offered_fighting(interaction: Interaction, typed: str) -> Choices:
    try:
        own = await recall.fighting(interaction.client, await campaign_of(interaction), interaction.user.id)
    except Refusal:
        return []
    return choices(typed, {name: name for name in own})


class Campaign(commands.GroupCog, name="campaign", description="Set up this channel's game"):
    @app_commands.command()
    @app_commands.describe(system="The game that this channel plays from now on")
    @app_commands.autocomplete(system=offered_systems)
    @guarded
    async def setup(self, interaction: Interaction, system: Text | None = None) -> None:
        """See and change the settings of this channel's campaign."""
        await acknowledge(interaction)
        campaign, news = await campaign_as_gm(interaction), ""
        if system:
            game, left = SYSTEMS[names.pick(system, _GAMES, "game")], campaign
            if game is not left.system:
                require_manager(interaction)
                here = channel_and_parents(interaction)
                await campaign_changes.play(
                    interaction.client.campaigns, left.guild_id, here, game, interaction.id
                )
                campaign = await campaign_of(interaction)
            news = moved(left, campaign)
        await reply(interaction, await panel_of(interaction, campaign.id, news))

    @app_commands.command()
    @app_commands.describe(table="One table, as a spreadsheet to change. Leave it out for the whole campaign")
    @app_commands.autocomplete(table=offered_tables)
    @guarded
    async def export(self, interaction: Interaction, table: Text | None = None) -> None:
        """Download the whole campaign, or one of its tables."""
        await acknowledge(interaction)
        campaign = await campaign_as_gm(interaction)
        if not table:
            await _export_whole(interaction, campaign)
            return
        key = names.pick(table, table_names(campaign.system), "table")
        content = await asyncio.to_thread(table_files.write, campaign, key)
        if len(content) > interaction.filesize_limit:
            raise Refusal("That table is too big for Discord to carry. Export the whole campaign.")
        file = Attachment(table_files.file_name(campaign, key), content)
        await reply(interaction, narration.exported_table(campaign, key, file))

    @app_commands.command(name="import")
    @app_commands.describe(file="A table (.csv) or a whole campaign (.json), as /campaign export gives them")
    @guarded
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Bring in a table with your homebrew, or a whole campaign."""
        await acknowledge(interaction)
        campaign = await campaign_as_gm(interaction)
        content = await uploads.read(file, campaign_files.MOST_BYTES)
        upload = Upload(
            id=interaction.id,
            user_id=interaction.user.id,
            guild_id=campaign.guild_id,
            campaign_id=campaign.id,
            name=file.filename,
            content=content,
        )
        await reply(interaction, await _import(interaction, upload))

    @app_commands.command()
    @guarded
    async def delete(self, interaction: Interaction) -> None:
        """Delete this channel's campaign, with its characters. Asks first."""
        await acknowledge(interaction)
        campaign, campaigns = await campaign_as_gm(interaction), interaction.client.campaigns
        await campaign_changes.require_no_fight(campaigns, campaign)
        await hold(interaction, "deletion", campaign.id)
        characters = await campaigns.store.count_characters(campaign)
        npcs = await interaction.client.npcs.count(campaign)
        await reply(interaction, narration.deletion(campaign, characters, interaction.id, npcs))

    @app_commands.command()
    @guarded
    async def edits(self, interaction: Interaction) -> None:
        """See players' edits of their sheets. A GM approves them, and says whether they must wait."""
        await acknowledge(interaction)
        campaign, caller = await campaign_of(interaction), await caller_of(interaction)
        await reply(interaction, await edits_panel(interaction, campaign, caller))

    @app_commands.command(name="recall")
    @app_commands.describe(character="One of yours that is in a fight")
    @app_commands.autocomplete(character=offered_fighting)
    @guarded
    async def recall_character(self, interaction: Interaction, character: Text) -> None:
        """Leave a fight whose channel is deleted, or closed to you."""
        await acknowledge(interaction)
        campaign, caller = await campaign_of(interaction), await caller_of(interaction)
        freed = await recall.recall(interaction.client, campaign, caller, character, interaction.id)
        await reply(interaction, recalled(freed))


@control("campaign-import")
async def confirm_import(interaction: Interaction, key: str) -> None:
    upload, spending = await held(interaction, key, "upload", Upload)
    await campaign_as_gm(interaction, upload.campaign_id)
    await rewrite(interaction, await _import(interaction, upload, spending))


@control("campaign-delete")
async def confirm_deletion(interaction: Interaction, key: str) -> None:
    campaign_id, spending = await held(interaction, key, "deletion", int)
    campaign = await campaign_as_gm(interaction, campaign_id)
    await campaign_changes.delete(interaction.client.campaigns, campaign, spending, parts.dropping(campaign))
    await interaction.client.encounters.store.tables.drop_unused()
    await rewrite(interaction, narration.deleted(campaign))


async def _export_whole(interaction: Interaction, campaign: model.Campaign) -> None:
    contents = (await snapshot.take(interaction.client, campaign)).contents
    content = await asyncio.to_thread(campaign_files.write, contents)
    most_bytes = min(interaction.filesize_limit, campaign_files.MOST_BYTES)
    pieces = await asyncio.to_thread(parts.split, content, most_bytes)
    for message in narration.exported_whole(campaign, contents, pieces):
        await reply(interaction, message)


async def _import(interaction: Interaction, upload: Upload, *along: Write) -> Message:
    content: bytes | Incomplete = upload.content
    if part := await asyncio.to_thread(parts.read, upload.content):
        campaign = CampaignKey(upload.campaign_id, upload.guild_id)
        content = await parts.gather(interaction.client.database, campaign, upload.user_id, part)
    if isinstance(content, Incomplete):
        return narration.incomplete(content)
    outcome = await imports.attempt(interaction.client, replace(upload, content=content), *along)
    if not outcome.done:
        await hold(interaction, "upload", replace(upload, confirmed=outcome.fingerprint))
    return narration.imported(outcome, interaction.id, again=bool(upload.confirmed))


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Campaign())
