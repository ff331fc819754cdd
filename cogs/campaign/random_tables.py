"""`/table`: the shipped random tables, and a campaign's own."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands
from msgspec import Struct

from bot.campaigns.random_tables import files
from bot.campaigns.random_tables.manager import Reader
from bot.characters import sheet_changes
from bot.client import Interaction, Lanista
from bot.files import spreadsheets
from bot.model.campaign import Campaign
from bot.narration.campaign import random_tables as narration
from bot.narration.message import Message
from bot.narration.text import length
from bot.store import pending
from cogs.common import uploads
from cogs.common.characters.own_characters import campaign_here
from cogs.common.confirmation import held, hold
from cogs.common.context import caller_of, campaign_as_gm
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.fights import table_finds
from cogs.common.forms import show_form
from cogs.common.options import Choices, Text, choices
from cogs.common.replies import acknowledge, acknowledge_in_place, reply, rewrite
from rules import names
from rules.random_tables import rolling
from rules.random_tables.formats import pasted
from rules.random_tables.table import RandomTable, id_of, table_name
from rules.refusal import Refusal


class _Paste(Struct):
    """What was in a form whose table was refused."""

    campaign_id: int
    name: str
    text: str


class _Replacement(Struct):
    campaign_id: int
    table: RandomTable
    notes: list[str]


class _Deletion(Struct):
    campaign_id: int
    name: str


async def _reader(interaction: Interaction) -> Reader:
    return Reader(await campaign_here(interaction), (await caller_of(interaction)).is_gm)


async def offered_tables(interaction: Interaction, typed: str) -> Choices:
    return choices(typed, await interaction.client.random_tables.names(await _reader(interaction)))


async def offered_own(interaction: Interaction, typed: str) -> Choices:
    own = await interaction.client.random_tables.own_names(await _reader(interaction))
    return choices(typed, {name: name for name in own.values()})


class Tables(commands.GroupCog, name="table", description="Random tables"):
    @app_commands.command()
    @app_commands.describe(
        name="A new name, or a table that you want to change",
        file="Text, a spreadsheet (.csv) or a Foundry RollTable (.json). Leave it out to paste",
    )
    @app_commands.autocomplete(name=offered_own)
    @guarded
    async def add(self, interaction: Interaction, name: Text, file: discord.Attachment | None = None) -> None:
        """GM: give the campaign a random table, pasted or from a file."""
        if file:
            await acknowledge(interaction)
        campaign, name = await campaign_as_gm(interaction), table_name(name)
        await interaction.client.random_tables.require_room(campaign, name)
        if file:
            text = spreadsheets.decode(await uploads.read(file, files.MOST_BYTES))
            await reply(interaction, await _add(interaction, campaign, name, text))
        else:
            old = await interaction.client.random_tables.own(campaign, name)
            text = pasted.write(old.body) if old else ""
            fitting = text if length(text) <= narration.LONGEST_PASTE else ""
            await show_form(interaction, narration.form(campaign.id, name, fitting))

    @app_commands.command()
    @app_commands.describe(
        name="A shipped table, or for a GM one of the campaign's",
        count="How many results",
        secret="Show it to you alone",
    )
    @app_commands.autocomplete(name=offered_tables)
    @guarded
    async def roll(
        self,
        interaction: Interaction,
        name: Text,
        count: app_commands.Range[int, 1, rolling.MOST_RESULTS] = 1,
        secret: bool = False,
    ) -> None:
        """Roll on a random table."""
        await _roll(interaction, name, count, secret=secret)

    @app_commands.command()
    @app_commands.describe(name="A shipped table, or for a GM one of the campaign's")
    @app_commands.autocomplete(name=offered_tables)
    @guarded
    async def show(self, interaction: Interaction, name: Text) -> None:
        """Read a whole table, privately."""
        await look_at(interaction, name)

    @app_commands.command(name="list")
    @guarded
    async def list_(self, interaction: Interaction) -> None:
        """List the tables that you can roll on."""
        await acknowledge(interaction)
        await reply(interaction, await _list(interaction, 0))

    @app_commands.command()
    @app_commands.describe(name="One of this campaign's tables")
    @app_commands.autocomplete(name=offered_own)
    @guarded
    async def delete(self, interaction: Interaction, name: Text) -> None:
        """GM: delete one of this campaign's tables. You are asked first."""
        await acknowledge(interaction)
        campaign = await campaign_as_gm(interaction)
        own = await interaction.client.random_tables.own_names(Reader(campaign, is_gm=True))
        name = own[names.pick(name, own, "table of this campaign's own")]
        await hold(interaction, "table-deletion", _Deletion(campaign.id, name))
        await reply(interaction, narration.about_to_delete(name, interaction.id))


@control("table-pasted")
async def save_paste(interaction: Interaction, campaign_id: str, name: str, text: str) -> None:
    await acknowledge(interaction)
    campaign = await campaign_as_gm(interaction, int(campaign_id))
    try:
        answer = await _add(interaction, campaign, table_name(name), text)
    except Refusal as refusal:
        await hold(interaction, "pasted-table", _Paste(campaign.id, name, text))
        answer = narration.not_read(str(refusal), interaction.id)
    await reply(interaction, answer)


@control("table-repaste")
async def reopen_paste(interaction: Interaction, key: str) -> None:
    paste = await pending.get(interaction.client.database, int(key), "pasted-table", _Paste)
    if paste is None:
        raise Refusal("That table waited too long. Start again with /table add.")
    await campaign_as_gm(interaction, paste.campaign_id)
    await show_form(interaction, narration.form(paste.campaign_id, paste.name, paste.text))


@control("table-replace")
async def confirm_replacement(interaction: Interaction, key: str) -> None:
    new, spending = await held(interaction, key, "table-replacement", _Replacement)
    campaign = await campaign_as_gm(interaction, new.campaign_id)
    unknown = await interaction.client.random_tables.save(campaign, new.table, spending)
    await rewrite(interaction, narration.saved(new.table, new.notes, unknown))


@control("table-delete")
async def confirm_deletion(interaction: Interaction, key: str) -> None:
    deletion, spending = await held(interaction, key, "table-deletion", _Deletion)
    campaign = await campaign_as_gm(interaction, deletion.campaign_id)
    await interaction.client.random_tables.delete(campaign, deletion.name, spending)
    await rewrite(interaction, narration.deleted(deletion.name))


@control("tables")
async def turn_the_list(interaction: Interaction, page: str) -> None:
    await acknowledge_in_place(interaction)
    await rewrite(interaction, await _list(interaction, int(page)))


@control("table")
async def look_at(interaction: Interaction, name: str) -> None:
    await acknowledge(interaction)
    linked = await interaction.client.random_tables.find(await _reader(interaction), name)
    await reply(interaction, narration.shown(linked.table))


@control("table-page")
async def turn_page(interaction: Interaction, page: str) -> None:
    await acknowledge_in_place(interaction)
    name = await _named_on_the_message(interaction)
    linked = await interaction.client.random_tables.find(await _reader(interaction), name)
    await rewrite(interaction, narration.shown(linked.table, int(page)))


@control("table-roll")
async def roll_again(interaction: Interaction, how: str, count: str) -> None:
    await _roll(interaction, await _named_on_the_message(interaction), int(count), secret=how == "secret")


async def _named_on_the_message(interaction: Interaction) -> str:
    """Return the name of the table whose button was pressed. No other table is taken for it."""
    embeds = interaction.message.embeds if interaction.message else []
    name = (embeds[0].author.name if embeds else None) or ""
    known = await interaction.client.random_tables.names(await _reader(interaction))
    if id_of(name) not in map(id_of, known.values()):
        raise Refusal("That table is a GM’s to roll on, or has been deleted. See /table list.")
    return name


async def _add(interaction: Interaction, campaign: Campaign, name: str, text: str) -> Message:
    """Save a table, or ask first if it would replace one."""
    tables = interaction.client.random_tables
    table, notes = await asyncio.to_thread(files.read, text, name)
    if old := await tables.own(campaign, name):
        await tables.check(campaign, table)
        await hold(interaction, "table-replacement", _Replacement(campaign.id, table, notes))
        return narration.about_to_replace(old.body, table, interaction.id)
    return narration.saved(table, notes, await tables.save(campaign, table))


async def _roll(interaction: Interaction, name: str, count: int, *, secret: bool) -> None:
    await acknowledge(interaction, private=secret)
    reader = await _reader(interaction)
    table, others = await interaction.client.random_tables.find(reader, name)
    dice = sheet_changes.new_dice()
    results = await asyncio.to_thread(lambda: [rolling.roll(table, others, dice) for _ in range(count)])
    offers = []
    if reader.campaign and (reader.is_gm or not secret):
        offers = await table_finds.offer(interaction, reader.campaign, results)
    await reply(interaction, narration.rolled(table.name, results, offers, secret=secret), private=secret)


async def _list(interaction: Interaction, page: int) -> Message:
    tables, reader = interaction.client.random_tables, await _reader(interaction)
    everything, own = await tables.names(reader), await tables.own_names(reader)
    return narration.table_list(everything, own, page, is_gm=reader.is_gm)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Tables())
