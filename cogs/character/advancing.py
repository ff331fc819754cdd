"""The Advance button on a sheet, and the panel that it opens."""

from msgspec.structs import replace

from bot.characters import drafts
from bot.characters.drafts import Advancement
from bot.client import Interaction, Lanista
from bot.narration.character import drafts as panels
from bot.narration.character import sheet_changes
from cogs.common.controls import control
from cogs.common.replies import reply, rewrite
from cogs.common.sheets import campaign_request, campaign_request_in_place
from rules.fight.intents import Advance


@control("advance")
async def open_the_panel(interaction: Interaction, character_id: str) -> None:
    client = interaction.client
    async with campaign_request(interaction) as (request, campaign):
        character = await client.characters.by_id(campaign, request.caller, int(character_id))
        steps = character.system.suggest(character.tables, character.sheet, "advance", "what")
        only = next(iter(steps)) if len(steps) == 1 else ""
        draft = Advancement(**drafts.common_fields(request, campaign), character_id=character.id, what=only)
        await draft.save(client.database, campaign)
        await reply(interaction, panels.advancement(character, draft))


@control("advance-page")
@control("advance-what")
async def choose(interaction: Interaction, key: str, page: str, what: str = "") -> None:
    await _amend(interaction, key, page, what=what)


@control("advance-how")
async def choose_how(interaction: Interaction, key: str, page: str, *how: str) -> None:
    await _amend(interaction, key, page, how=how)


@control("advance-confirm")
async def confirm(interaction: Interaction, key: str) -> None:
    client = interaction.client
    async with campaign_request_in_place(interaction) as (request, campaign):
        draft = await Advancement.load(client.database, key, campaign, request.caller.user_id)
        character = await client.characters.by_id(campaign, request.caller, draft.character_id)
        intent = Advance(what=draft.what, how=", ".join(draft.how) or None)
        played = await client.characters.apply(
            request, campaign, [character], lambda _: intent, also=[draft.spending()]
        )
        await rewrite(interaction, sheet_changes.advanced(character, played, request.caller))
        for message in sheet_changes.public(played):
            await reply(interaction, message, private=False)


async def _amend(interaction: Interaction, key: str, page: str, **changes: object) -> None:
    client = interaction.client
    async with campaign_request_in_place(interaction) as (request, campaign):
        draft = replace(
            await Advancement.load(client.database, key, campaign, request.caller.user_id), **changes
        )
        character = await client.characters.by_id(campaign, request.caller, draft.character_id)
        await draft.save(client.database, campaign)
        await rewrite(interaction, panels.advancement(character, draft, int(page)))


async def setup(bot: Lanista) -> None:
    """Importing this module has registered its controls."""
