"""The lists, button and form with which `/character create` follows a game's own method."""

from bot.characters import drafts
from bot.characters.drafts import Creation
from bot.characters.sheet_changes import new_dice
from bot.client import Interaction, Lanista
from bot.model.campaign import Campaign
from bot.model.request import Request
from bot.narration.character import drafts as panels
from bot.narration.character import sheets
from bot.narration.party import deaths
from cogs.common.context import campaign_of
from cogs.common.controls import control
from cogs.common.forms import show_form
from cogs.common.replies import reply, rewrite
from cogs.common.sheets import campaign_request, campaign_request_in_place
from rules.refusal import Refusal
from rules.sheets import fields


async def begin(interaction: Interaction, request: Request, campaign: Campaign, name: str) -> None:
    await interaction.client.characters.check_room(campaign, request.caller.user_id, name)
    draft = Creation(**drafts.common_fields(request, campaign), name=name)
    await draft.save(interaction.client.database, campaign)
    await reply(interaction, panels.creation(campaign, draft))


@control("new-character")
async def ask_for_a_name(interaction: Interaction) -> None:
    await show_form(interaction, deaths.name_form())


@control("new-character-named")
async def begin_again(interaction: Interaction, name: str) -> None:
    async with campaign_request(interaction) as (request, campaign):
        await begin(interaction, request, campaign, fields.as_name(name))


@control("create-choose")
async def choose(interaction: Interaction, key: str, question: str, answer: str) -> None:
    async with campaign_request_in_place(interaction) as (_, campaign):
        draft = await _draft(interaction, campaign, key)
        draft.answers[question] = answer
        await draft.save(interaction.client.database, campaign)
        await rewrite(interaction, panels.creation(campaign, draft))


@control("create-next")
async def go_on(interaction: Interaction, key: str) -> None:
    # A form can only be the first response, so these reads come before any acknowledgement.
    campaign = await campaign_of(interaction)
    if form := panels.creation_form(campaign, await _draft(interaction, campaign, key)):
        await show_form(interaction, form)
    else:
        await finish(interaction, key)


@control("create-finish")
async def finish(interaction: Interaction, key: str, *typed: str) -> None:
    client = interaction.client
    async with campaign_request_in_place(interaction) as (request, campaign):
        system, tables = campaign.system, campaign.tables
        draft = await _draft(interaction, campaign, key)
        _, blanks = drafts.split(system.questions(tables))
        draft.answers |= {question.key: text for question, text in zip(blanks, typed, strict=False)}
        try:
            sheet = fields.checked(
                system, tables, system.create(tables, draft.name, draft.answers, new_dice())
            )
        except Refusal as refusal:
            await draft.save(client.database, campaign)
            raise Refusal(f"{refusal} Your answers are kept: press the button to go on.") from None
        character = await client.characters.add(request, campaign, sheet, draft.spending())
        await rewrite(interaction, sheets.welcomed(character))


async def _draft(interaction: Interaction, campaign: Campaign, key: str) -> Creation:
    return await Creation.load(interaction.client.database, key, campaign, interaction.user.id)


async def setup(bot: Lanista) -> None:
    """Importing this module has registered its controls."""
