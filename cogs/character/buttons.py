"""The buttons that turn a sheet's pages, and that confirm an import or a deletion."""

from bot.characters.accounts import closing_line
from bot.characters.drafts import Replacement
from bot.characters.edits import Held
from bot.client import Interaction, Lanista
from bot.model.edit import FromFile
from bot.narration.character import sheets
from bot.narration.message import Message
from bot.narration.text import plain
from cogs.common.characters.edits import say_it_waits
from cogs.common.confirmation import held
from cogs.common.controls import control
from cogs.common.replies import rewrite
from cogs.common.sheets import campaign_request, campaign_request_in_place
from rules.refusal import Refusal
from rules.sheets import fields


@control("sheet")
async def turn_the_sheet(interaction: Interaction, character_id: str, page: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        character = await interaction.client.characters.by_id(campaign, request.caller, int(character_id))
        await rewrite(interaction, sheets.sheet(character, page=int(page), reader=request.caller))


@control("character-replace")
async def replace(interaction: Interaction, key: str) -> None:
    client = interaction.client
    draft, spending = await held(interaction, key, "character-import", Replacement)
    async with campaign_request(interaction) as (request, campaign):
        old = await client.characters.by_id(campaign, request.caller, draft.character_id)
        if fields.known_rows(old.sheet) != draft.before:
            raise Refusal(f"{old.name} has changed since. Import the file again to see what differs now.")
        edit = FromFile.between(draft.before, draft.after)
        result = await client.edits.make(request, campaign, [old], edit, spending)
        if isinstance(result, Held):
            await say_it_waits(interaction, result)
            return
        new = await client.characters.by_id(campaign, request.caller, old.id)
        if new.owner_id == request.caller.user_id:
            await client.characters.use(request, new)
            await rewrite(interaction, sheets.welcomed(new))
        else:
            await rewrite(interaction, sheets.replaced(new))


@control("character-delete")
async def delete(interaction: Interaction, key: str) -> None:
    characters = interaction.client.characters
    character_id, spending = await held(interaction, key, "character-deletion", int)
    async with campaign_request(interaction) as (request, campaign):
        character = await characters.by_id(campaign, request.caller, character_id)
        await characters.delete(
            character, spending, *closing_line(campaign, request.caller.user_id, character)
        )
        await rewrite(interaction, Message(f"**{plain(character.name)}** is deleted."))


async def setup(bot: Lanista) -> None:
    """Importing this module is what registers its buttons."""
