"""`/map`: the shipped maps, and a campaign's own."""

import hashlib
from pathlib import PurePath

import discord
from discord import app_commands
from discord.ext import commands
from msgspec import Struct

from bot.campaigns import map_files
from bot.campaigns.maps import id_of, map_name
from bot.client import Interaction, Lanista
from bot.model.campaign import Campaign
from bot.narration.campaign import maps as narration
from bot.narration.fight.map import map_picture
from bot.narration.message import Message
from bot.narration.text import length
from bot.store import pending
from cogs.common import uploads
from cogs.common.confirmation import held, hold
from cogs.common.context import campaign_as_gm, campaign_of, has_campaign, is_gm_of
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.forms import show_form
from cogs.common.options import Choices, Text, choices
from cogs.common.replies import acknowledge, reply, rewrite
from rules import names
from rules.ground.formats.limits import LONGEST_NAME
from rules.refusal import Refusal


class _Draft(Struct):
    """What was in a form whose map was refused."""

    campaign_id: int
    opened: str
    name: str
    drawing: str


class _Deletion(Struct):
    campaign_id: int
    key: str
    name: str


async def _campaign_if_gm(interaction: Interaction) -> Campaign | None:
    campaign = await campaign_of(interaction) if has_campaign(interaction) else None
    return campaign if campaign and is_gm_of(interaction, campaign) else None


async def offered_maps(interaction: Interaction, typed: str) -> Choices:
    return choices(typed, await interaction.client.maps.names(await _campaign_if_gm(interaction)))


async def offered_own(interaction: Interaction, typed: str) -> Choices:
    return choices(typed, await interaction.client.maps.own_names(await _campaign_if_gm(interaction)))


class Maps(commands.GroupCog, name="map", description="Maps to fight on"):
    @app_commands.command(name="import")
    @app_commands.describe(
        file="Universal VTT (.dd2vtt), One Page Dungeon (.json) or a map in text (.txt)",
        name="What to call it. Leave it out for its own name",
    )
    @guarded
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, name: Text | None = None
    ) -> None:
        """Bring a map into this campaign from a file."""
        await acknowledge(interaction)
        campaign, client = await campaign_as_gm(interaction), interaction.client
        if name:
            await client.maps.require_room(campaign, map_name(name))
        content = await uploads.read(file, map_files.MOST_BYTES)
        found = await client.workers.run(interaction.user.id, map_files.read, content)
        from_file = names.spoken(PurePath(file.filename).stem)[:LONGEST_NAME]
        key = await client.maps.save(campaign, map_name(name or found.map.name or from_file), found)
        news = narration.saved(key, lacks_picture=found.lacks_picture)
        await reply(interaction, await _shown(interaction, campaign, key, news))

    @app_commands.command()
    @app_commands.describe(name="A new name, or a map whose text you want to change")
    @app_commands.autocomplete(name=offered_maps)
    @guarded
    async def draw(self, interaction: Interaction, name: Text) -> None:
        """Type a map, one character for each square."""
        campaign, maps, name = await campaign_as_gm(interaction), interaction.client.maps, names.clean(name)
        stored, drawing = await maps.get(campaign, id_of(name)), narration.EXAMPLE
        if stored is None:
            await maps.require_room(campaign, map_name(name))
        elif 0 < length(stored.drawing) <= narration.LONGEST_DRAWING:
            name, drawing = stored.map.name, stored.drawing
        else:
            raise Refusal(f"{stored.map.name} came from a file. Change it there, or draw under another name.")
        await show_form(
            interaction, narration.form(campaign.id, _digest(name) if stored else "", name, drawing)
        )

    @app_commands.command()
    @app_commands.describe(name="A shipped map, or for a GM one of the campaign's")
    @app_commands.autocomplete(name=offered_maps)
    @guarded
    async def show(self, interaction: Interaction, name: Text) -> None:
        """See a whole map, privately."""
        await acknowledge(interaction)
        await reply(interaction, await _shown(interaction, await _campaign_if_gm(interaction), name))

    @app_commands.command(name="list")
    @guarded
    async def list_(self, interaction: Interaction) -> None:
        """List the maps that you can fight on."""
        await acknowledge(interaction)
        campaign = await _campaign_if_gm(interaction)
        own = await interaction.client.maps.own_names(campaign) if campaign else None
        await reply(interaction, narration.listed(own))

    @app_commands.command()
    @app_commands.describe(name="One of this campaign's maps")
    @app_commands.autocomplete(name=offered_own)
    @guarded
    async def delete(self, interaction: Interaction, name: Text) -> None:
        """Delete one of this campaign's maps. Asks first."""
        await acknowledge(interaction)
        campaign = await campaign_as_gm(interaction)
        own = await interaction.client.maps.own_names(campaign)
        key = names.pick(name, own, "map of this campaign's own")
        await hold(interaction, "map-deletion", _Deletion(campaign.id, key, own[key]))
        await reply(interaction, narration.deletion(campaign, own[key], interaction.id))


@control("map-drawn")
async def save_drawing(
    interaction: Interaction, campaign_id: str, opened: str, name: str, drawing: str
) -> None:
    await acknowledge(interaction)
    campaign = await campaign_as_gm(interaction, int(campaign_id))
    try:
        key = await interaction.client.maps.save(
            campaign, map_name(name), map_files.drawn(drawing), replacing=opened == _digest(name)
        )
    except Refusal as refusal:
        await hold(interaction, "drawing", _Draft(campaign.id, opened, name, drawing))
        await reply(interaction, narration.not_drawn(str(refusal), interaction.id))
    else:
        await reply(interaction, await _shown(interaction, campaign, key, narration.saved(key)))


@control("map-redraw")
async def reopen_drawing(interaction: Interaction, key: str) -> None:
    draft = await pending.get(interaction.client.database, int(key), "drawing", _Draft)
    if draft is None:
        raise Refusal("That drawing waited too long. Start again with /map draw.")
    await campaign_as_gm(interaction, draft.campaign_id)
    await show_form(interaction, narration.form(draft.campaign_id, draft.opened, draft.name, draft.drawing))


@control("map-delete")
async def confirm_deletion(interaction: Interaction, key: str) -> None:
    deletion, spending = await held(interaction, key, "map-deletion", _Deletion)
    campaign = await campaign_as_gm(interaction, deletion.campaign_id)
    await interaction.client.maps.delete(campaign, deletion.key, spending)
    await rewrite(interaction, narration.deleted(deletion.name))


async def _shown(interaction: Interaction, campaign: Campaign | None, typed: str, news: str = "") -> Message:
    maps = interaction.client.maps
    _, map = await maps.find(campaign, typed)
    picture = map_picture(map, await maps.picture(map.picture), for_gm=campaign is not None)
    return narration.shown(map, picture, news)


def _digest(name: str) -> str:
    """Return what stands for a map in a form's id, where there is no room for a name."""
    return hashlib.sha256(id_of(names.visible(name)).encode()).hexdigest()[:16]


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Maps())
