"""`/journal`: the story so far, and the notes in it."""

from discord import app_commands
from discord.ext import commands

from bot.campaigns import journal
from bot.client import Interaction, Lanista
from bot.model.campaign import Campaign
from bot.model.encounter import Caller
from bot.model.journal import LONGEST_NOTE, JournalEntry
from bot.narration.campaign import journal as wording
from bot.narration.message import Message
from cogs.common.context import caller_of, campaign_of
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.forms import show_form
from cogs.common.replies import acknowledge, reply, rewrite
from cogs.common.sheets import campaign_request, campaign_request_in_place
from rules.refusal import Refusal


class Journal(commands.Cog):
    @app_commands.command(name="journal")
    @app_commands.describe(note="What to add. Leave it out to read", secret="Keep the note for GMs alone")
    @guarded
    async def add_or_show(
        self,
        interaction: Interaction,
        note: app_commands.Range[str, 1, LONGEST_NOTE] | None = None,
        secret: bool = False,
    ) -> None:
        """Read the story so far, or add a note to it."""
        if note is None:
            await open_journal(interaction)
            return
        async with campaign_request(interaction) as (request, campaign):
            entry = await _add(interaction, campaign, request.caller, note, secret)
            await reply(interaction, wording.noted(entry, request.caller.user_id), private=secret)


@control("journal-open")
async def open_journal(interaction: Interaction) -> None:
    await acknowledge(interaction)
    await turn_to(interaction, "0")


@control("journal")
async def turn_to(interaction: Interaction, page: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        await rewrite(interaction, await _story(interaction, campaign, request.caller, page))


@control("journal-add")
async def ask_for_note(interaction: Interaction) -> None:
    await show_form(interaction, wording.new_note())


@control("journal-added")
async def add_note(interaction: Interaction, text: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        entry = await _add(interaction, campaign, request.caller, text, secret=False)
        await rewrite(interaction, await _story(interaction, campaign, request.caller, "0"))
        await reply(interaction, wording.noted(entry, request.caller.user_id), private=False)


@control("journal-which")
async def ask_which(interaction: Interaction, verb: str, page: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        shown = await _page(interaction, campaign, request.caller, page)
        own = (line for line in shown.lines if journal.may_change(line, request.caller))
        if not (choices := {journal.key_of(line): line.body for line in own}):
            raise Refusal("None of the entries on that page is yours now. See /journal.")
        await rewrite(interaction, wording.which(shown, verb, choices))


@control("journal-edit")
async def ask_for_wording(interaction: Interaction, page: str, key: str) -> None:
    campaign, caller = await campaign_of(interaction), await caller_of(interaction)
    line = await journal.find(interaction.client.database, campaign, caller, key)
    await show_form(interaction, wording.editing(line.body, int(page), key))


@control("journal-edited")
async def edit(interaction: Interaction, page: str, key: str, text: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        await journal.edit(interaction.client.database, campaign, request.caller, key, text)
        await rewrite(interaction, await _story(interaction, campaign, request.caller, page, "Changed."))


@control("journal-delete")
async def ask_to_confirm(interaction: Interaction, page: str, key: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        line = await journal.find(interaction.client.database, campaign, request.caller, key)
        await rewrite(interaction, wording.deletion(line, int(page), key))


@control("journal-deleted")
async def delete(interaction: Interaction, page: str, key: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        await journal.delete(interaction.client.database, campaign, request.caller, key)
        await rewrite(interaction, await _story(interaction, campaign, request.caller, page, "Deleted."))


async def _add(
    interaction: Interaction, campaign: Campaign, author: Caller, text: str, secret: bool
) -> JournalEntry:
    client = interaction.client
    active = await client.characters.active(campaign, author.user_id)
    signed = "GM" if author.is_gm else active.name if active else ""
    return await journal.add(client.database, campaign, author, text, secret, signed)


async def _page(interaction: Interaction, campaign: Campaign, reader: Caller, page: str) -> wording.Page:
    return wording.page_of(await journal.read(interaction.client.database, campaign, reader), int(page))


async def _story(
    interaction: Interaction, campaign: Campaign, reader: Caller, page: str, news: str = ""
) -> Message:
    shown = await _page(interaction, campaign, reader, page)
    changeable = any(journal.may_change(line, reader) for line in shown.lines)
    return wording.story(shown, changeable=changeable, news=news)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Journal())
