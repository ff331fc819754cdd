"""`/character`: making, keeping and taking away a lasting character."""

import asyncio
from functools import partial

import msgspec
from discord import Attachment, app_commands
from discord.ext import commands

from bot.campaigns.party import sharing
from bot.characters import files as character_files
from bot.characters.drafts import Replacement
from bot.characters.edits import Held
from bot.characters.manager import replaced_by_file
from bot.characters.sheet_changes import in_a_fight, rewriting
from bot.client import Interaction, Lanista
from bot.model.campaign import Campaign
from bot.model.character import Character, labels, pick
from bot.model.edit import AddItem
from bot.model.encounter import Caller
from bot.model.request import Request
from bot.narration import message
from bot.narration.character import drafts as panels
from bot.narration.character import sheet_changes, sheets
from bot.narration.message import Message
from bot.narration.text import plain
from cogs.character import creation
from cogs.common import uploads
from cogs.common.characters.edits import say_it_waits
from cogs.common.confirmation import hold
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.options import Text, in_campaign
from cogs.common.replies import reply, rewrite
from cogs.common.sheets import (
    campaign_request,
    campaign_request_in_place,
    offered_character,
    offered_own,
    set_stored,
)
from rules import goods, names
from rules.goods.sharing import part_of
from rules.refusal import Refusal
from rules.sheets import fields, items

Name = app_commands.Range[str, 1, 40]
Value = app_commands.Range[str, 1, 2000]
Count = app_commands.Range[int, -1_000_000, 1_000_000]

_WHOSE = "By default, your active character"


async def _meant(interaction: Interaction, campaign: Campaign, caller: Caller) -> Character:
    return await interaction.client.characters.find(campaign, caller, interaction.namespace.name or None)


@in_campaign
async def offered_templates(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    rows = campaign.tables.characters.items()
    return {key: f"{row.sheet.name}: {row.about}" if row.about else row.sheet.name for key, row in rows}


@in_campaign
async def offered_fields(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    character = await _meant(interaction, campaign, caller)
    return fields.names(character.system, character.tables, character.sheet)


@in_campaign
async def offered_values(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    character = await _meant(interaction, campaign, caller)
    return fields.values(
        character.system, character.tables, character.sheet, interaction.namespace.field or ""
    )


@in_campaign
async def offered_items(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    character = await interaction.client.characters.find(campaign, caller, None)
    owned = character.sheet.items
    if interaction.namespace.to:
        owned = goods.carried(character.system, character.tables, character.sheet).goods
    return {item: f"{item} (has {count})" for item, count in owned.items()}


@in_campaign
async def offered_takers(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    return labels(await interaction.client.characters.all_in(campaign))


class Characters(commands.GroupCog, name="character", description="Your lasting characters"):
    @app_commands.command()
    @app_commands.describe(name="What the character is called", template="A ready-made one to start from")
    @app_commands.autocomplete(template=offered_templates)
    @guarded
    async def create(self, interaction: Interaction, name: Name, template: Text | None = None) -> None:
        """Make a character: from a template at once, or step by step."""
        client = interaction.client
        async with campaign_request(interaction) as (request, campaign):
            system, tables = campaign.system, campaign.tables
            name = fields.as_name(name)
            if template:
                known = {key: row.sheet.name for key, row in tables.characters.items()}
                model = tables.characters[names.pick(template, known, "template")].sheet
                sheet = fields.checked(system, tables, msgspec.structs.replace(model, name=name))
                await reply(
                    interaction, sheets.welcomed(await client.characters.add(request, campaign, sheet))
                )
                return
            await creation.begin(interaction, request, campaign, name)

    @app_commands.command()
    @app_commands.describe(name=_WHOSE)
    @app_commands.autocomplete(name=offered_character)
    @guarded
    async def show(self, interaction: Interaction, name: Text | None = None) -> None:
        """See a character's sheet, and advance from it."""
        async with campaign_request(interaction) as (request, campaign):
            character = await interaction.client.characters.find(campaign, request.caller, name)
            await reply(interaction, sheets.sheet(character, reader=request.caller))

    @app_commands.command(name="list")
    @guarded
    async def list_(self, interaction: Interaction) -> None:
        """List your characters in this campaign. A GM sees everyone's."""
        async with campaign_request(interaction) as (request, campaign):
            await reply(interaction, await _character_list(interaction, campaign, request.caller))

    @app_commands.command()
    @app_commands.describe(name="One of your own")
    @app_commands.autocomplete(name=offered_own)
    @guarded
    async def use(self, interaction: Interaction, name: Text) -> None:
        """Choose the character that your commands are for."""
        characters = interaction.client.characters
        async with campaign_request(interaction) as (request, campaign):
            character = await characters.find(campaign, Caller(request.caller.user_id), name)
            await characters.use(request, character)
            await reply(interaction, Message(f"**{plain(character.name)}** is now your active character."))

    @app_commands.command(name="set")
    @app_commands.describe(
        field="Anything on the sheet, such as strength, notes or portrait",
        value="The new value. +2 or -2 changes a number, and - clears the field",
        name=_WHOSE,
    )
    @app_commands.autocomplete(field=offered_fields, value=offered_values, name=offered_character)
    @guarded
    async def set_(
        self, interaction: Interaction, field: Text, value: Value, name: Text | None = None
    ) -> None:
        """Change something on a sheet."""
        await set_stored(interaction, name, field, value)

    @app_commands.command()
    @app_commands.describe(
        name="The item, in your own words",
        count="How many: by default 1. Below zero, they are used up",
        to="Another character, to give them to",
    )
    @app_commands.autocomplete(name=offered_items, to=offered_takers)
    @guarded
    async def item(
        self, interaction: Interaction, name: Text, count: Count = 1, to: Text | None = None
    ) -> None:
        """Add items to your active character, use them up, or give them away."""
        characters = interaction.client.characters
        async with campaign_request(interaction) as (request, campaign):
            if count == 0 or (to and count < 0):
                raise Refusal("Give a count above zero to add or give items, or below zero to use them up.")
            holder = await characters.find(campaign, request.caller, None)
            if to:
                await _give(interaction, request, campaign, holder, name, count, to)
                return
            item = items.meant(holder.system, holder.tables, holder.sheet, name, carried=count < 0)
            result = await interaction.client.edits.make(request, campaign, [holder], AddItem(item, count))
            if isinstance(result, Held):
                await say_it_waits(interaction, result)
            else:
                await reply(interaction, sheet_changes.stock(holder, item, result))

    @app_commands.command(name="import")
    @app_commands.describe(file="A JSON or CSV file, as /character export makes them")
    @guarded
    async def import_(self, interaction: Interaction, file: Attachment) -> None:
        """Bring in a character from a file. If it would replace one, you see the differences first."""
        client = interaction.client
        async with campaign_request(interaction) as (request, campaign):
            content = await uploads.read(file)
            reach = await client.characters.within_reach(campaign, request.caller)
            replaced = partial(replaced_by_file, reach, request.caller)
            sheet = await asyncio.to_thread(
                character_files.read, campaign.system, campaign.tables, file.filename, content, replaced
            )
            old = replaced(sheet.name)
            own = old is None or old.owner_id == request.caller.user_id
            if old is None:
                result = await client.edits.bring_in(request, campaign, sheet)
                if isinstance(result, Held):
                    await say_it_waits(interaction, result)
                else:
                    await reply(interaction, sheets.welcomed(result))
            elif fields.differences(old.sheet, sheet):
                waiting = Replacement(old.id, fields.known_rows(old.sheet), fields.known_rows(sheet))
                await hold(interaction, "character-import", waiting)
                await reply(interaction, panels.replacement(old, sheet, interaction.id, own=own))
            elif not own:
                await reply(interaction, Message(f"**{plain(old.name)}** is already just as in that file."))
            else:
                await client.characters.use(request, old)
                text = f"**{plain(old.name)}** is already just as in that file, and is your active character."
                await reply(interaction, Message(text))

    @app_commands.command()
    @app_commands.describe(name=_WHOSE, format="By default json. Choose csv to edit it in a spreadsheet")
    @app_commands.autocomplete(name=offered_character)
    @guarded
    async def export(
        self, interaction: Interaction, name: Text | None = None, format: character_files.Format = "json"
    ) -> None:
        """Get a character as a file, to keep, edit or import elsewhere."""
        async with campaign_request(interaction) as (request, campaign):
            character = await interaction.client.characters.find(campaign, request.caller, name)
            file = message.Attachment(
                character_files.file_name(character, format), character_files.write(character, format)
            )
            text = f"Here is **{plain(character.name)}**. Bring the file back with /character import."
            await reply(interaction, Message(text, attachments=[file]))

    @app_commands.command()
    @app_commands.describe(name="The character to delete")
    @app_commands.autocomplete(name=offered_character)
    @guarded
    async def delete(self, interaction: Interaction, name: Text) -> None:
        """Delete a character for good. You are asked first."""
        async with campaign_request(interaction) as (request, campaign):
            character = await interaction.client.characters.find(campaign, request.caller, name)
            if character.claimed_by:
                raise in_a_fight(character)
            await hold(interaction, "character-deletion", character.id)
            await reply(interaction, sheets.about_to_delete(character, interaction.user.id, interaction.id))


async def _give(
    interaction: Interaction,
    request: Request,
    campaign: Campaign,
    giver: Character,
    item: str,
    count: int,
    to: str,
) -> None:
    characters = interaction.client.characters
    taker = pick(await characters.all_in(campaign), to)
    if taker.id == giver.id:
        raise Refusal(f"{giver.name} has that already. Name another character, or leave “to” out.")
    sharing.require_living(taker)
    gift = part_of(goods.carried(giver.system, giver.tables, giver.sheet), giver.name, item, count)
    (item,) = gift.goods
    change = rewriting(
        lambda c: goods.with_bundle(c.system, c.tables, c.sheet, -gift if c.id == giver.id else gift)
    )
    played = await characters.apply(request, campaign, [giver, taker], change, together=True)
    await reply(interaction, sheet_changes.after_giving(giver, item, played))
    await reply(interaction, sheet_changes.given(giver, taker, item, count), private=False)


async def _character_list(
    interaction: Interaction, campaign: Campaign, caller: Caller, page: int = 0
) -> Message:
    characters = interaction.client.characters
    active = await characters.active(campaign, caller.user_id)
    return sheets.character_list(
        await characters.within_reach(campaign, caller), active, caller.user_id, page
    )


@control("characters")
async def turn_the_list(interaction: Interaction, page: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        await rewrite(interaction, await _character_list(interaction, campaign, request.caller, int(page)))


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Characters())
