"""`/npc`: a campaign's own people and creatures."""

from discord import app_commands
from discord.ext import commands

from bot.campaigns.npcs import OWN_FIELDS, field_meant, require_free
from bot.client import Interaction, Lanista
from bot.model.campaign import Campaign
from bot.model.encounter import Caller
from bot.model.npc import Npc, labels
from bot.narration.campaign import npcs as narration
from cogs.common.characters.npcs import with_npcs
from cogs.common.confirmation import held, hold
from cogs.common.context import campaign_as_gm
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.options import Text, in_campaign
from cogs.common.replies import reply, rewrite
from cogs.common.sheets import campaign_request, campaign_request_in_place
from rules.fight.staging import scenarios
from rules.sheets import fields

Name = app_commands.Range[str, 1, 40]
Value = app_commands.Range[str, 1, 2000]


async def _being_set(interaction: Interaction, caller: Caller) -> Npc:
    campaign = await campaign_as_gm(interaction)
    return await interaction.client.npcs.find(campaign, caller, interaction.namespace.name or "")


@in_campaign
async def offered_npcs(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    return labels(await interaction.client.npcs.known_to(campaign, caller))


@with_npcs
@in_campaign
async def offered_models(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    return scenarios.template_names(campaign.tables) if caller.is_gm else {}


@in_campaign
async def offered_fields(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    character = (await _being_set(interaction, caller)).character
    return OWN_FIELDS | fields.names(character.system, character.tables, character.sheet) | OWN_FIELDS


@in_campaign
async def offered_values(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    npc = await _being_set(interaction, caller)
    character, field = npc.character, field_meant(npc, interaction.namespace.field or "")
    if field in OWN_FIELDS:
        return {"yes": "yes", "no": "no"} if field == "met" else {}
    return fields.values(character.system, character.tables, character.sheet, field)


class Npcs(commands.GroupCog, name="npc", description="The campaign's own people and creatures"):
    @app_commands.command()
    @app_commands.describe(name="What they are called", like="A foe, ready-made character or NPC to copy")
    @app_commands.autocomplete(like=offered_models)
    @guarded
    async def create(self, interaction: Interaction, name: Name, like: Text | None = None) -> None:
        """GM: make someone who lasts from one fight to the next."""
        async with campaign_request(interaction) as (request, _):
            npc, model = await interaction.client.npcs.create(await campaign_as_gm(interaction), name, like)
            await reply(interaction, narration.created(npc, request.caller, model))

    @app_commands.command()
    @app_commands.describe(name="Whom to look at")
    @app_commands.autocomplete(name=offered_npcs)
    @guarded
    async def show(self, interaction: Interaction, name: Text) -> None:
        """Look at someone you have met. A GM sees the notes and the sheet too."""
        async with campaign_request(interaction) as (request, campaign):
            npc = await interaction.client.npcs.find(campaign, request.caller, name)
            await reply(interaction, narration.card(npc, request.caller))

    @app_commands.command(name="set")
    @app_commands.describe(
        name="The NPC to change",
        field="about, portrait, notes, met, or anything on the sheet",
        value="The new value. +2 or -2 changes a number, and - clears the field",
    )
    @app_commands.autocomplete(name=offered_npcs, field=offered_fields, value=offered_values)
    @guarded
    async def set_(self, interaction: Interaction, name: Text, field: Text, value: Value) -> None:
        """GM: change an NPC. The players are not told."""
        npcs = interaction.client.npcs
        async with campaign_request(interaction) as (request, _):
            campaign = await campaign_as_gm(interaction)
            before = await npcs.find(campaign, request.caller, name)
            after = await npcs.change(request, campaign, before, field, value)
            await reply(interaction, narration.changed(before, after, request.caller))

    @app_commands.command(name="list")
    @guarded
    async def list_(self, interaction: Interaction) -> None:
        """List those you have met. A GM sees them all."""
        async with campaign_request(interaction) as (request, campaign):
            known = await interaction.client.npcs.known_to(campaign, request.caller)
            await reply(interaction, narration.npc_list(known, request.caller))

    @app_commands.command()
    @app_commands.describe(name="The NPC to delete")
    @app_commands.autocomplete(name=offered_npcs)
    @guarded
    async def delete(self, interaction: Interaction, name: Text) -> None:
        """GM: delete an NPC for good. You are asked first."""
        async with campaign_request(interaction) as (request, _):
            npc = await interaction.client.npcs.find(await campaign_as_gm(interaction), request.caller, name)
            require_free(npc)
            await hold(interaction, "npc-deletion", npc.id)
            await reply(interaction, narration.about_to_delete(npc, interaction.id))


@control("npcs")
async def turn_the_list(interaction: Interaction, page: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        known = await interaction.client.npcs.known_to(campaign, request.caller)
        await rewrite(interaction, narration.npc_list(known, request.caller, int(page)))


@control("npc")
async def look_at(interaction: Interaction, npc_id: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        npc = await interaction.client.npcs.by_id(campaign, request.caller, int(npc_id))
        await rewrite(interaction, narration.card(npc, request.caller))


@control("npc-heal")
async def heal(interaction: Interaction, npc_id: str) -> None:
    npcs = interaction.client.npcs
    async with campaign_request_in_place(interaction) as (request, _):
        campaign = await campaign_as_gm(interaction)
        before = await npcs.by_id(campaign, request.caller, int(npc_id))
        after = await npcs.heal(request, campaign, before)
        await rewrite(interaction, narration.healed(before, after, request.caller))


@control("npc-delete")
async def confirm_deletion(interaction: Interaction, key: str) -> None:
    npcs = interaction.client.npcs
    npc_id, spending = await held(interaction, key, "npc-deletion", int)
    async with campaign_request(interaction) as (request, _):
        npc = await npcs.by_id(await campaign_as_gm(interaction), request.caller, npc_id)
        await npcs.delete(npc, spending)
        await rewrite(interaction, narration.deleted(npc))


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Npcs())
