import discord
import pytest

from bot.model.campaign import CampaignSettings
from rules.registry import SYSTEMS
from tests.support.campaigns import campaign_at, choose, give_character, names_in, shown
from tests.support.table import controls_of, labels_of, text_of, told


async def open_panel(table, actor=None, **options):
    return shown(await table.slash(actor or table.gm, "campaign setup", **options))


async def test_the_panel_sets_every_custom_and_outlives_a_restart(table):
    panel = await open_panel(table)
    assert panel.ephemeral
    assert "The server's default campaign" in text_of(panel)

    await table.restart()
    for label in (
        "Show foes' numbers",
        "Forbid physical dice",
        "Let the GM run rounds",
        "Drop house tactics",
    ):
        await table.gm.click(panel, label=label)
    await choose(table.gm, panel, "campaign-timer", "172800")
    await table.gm.submit_modal(await table.gm.click(panel, label="Rename"), {"0": " The  *Ford* "})

    campaign = await campaign_at(table)
    assert campaign.name == "The *Ford*"
    assert campaign.customs == CampaignSettings(
        turn_seconds=172800, secret=False, physical_dice=False, gm_resolves=True, house_tactics=False
    )
    assert r"The \*Ford\*" in text_of(panel)
    assert "2 days" in text_of(panel)


async def test_a_new_campaign_takes_channels_and_categories_and_threads_follow(table):
    category = table.guild.create_category("Tuesday")
    inside = table.guild.create_text_channel("keep", category=category)
    outside = table.guild.create_text_channel("tavern")
    await table.env.settle()
    thread = await table.bot.get_channel(inside.id).create_thread(
        name="Ambush", type=discord.ChannelType.public_thread
    )
    panel = await open_panel(table)
    await table.gm.click(panel, label="New campaign here")
    await table.gm.click(panel, label=labels_of(panel)[0])
    assert f"Played in <#{table.channel.id}>" in text_of(panel)

    await choose(table.gm, panel, "campaign-channels", category)

    assert "This channel plays in Main campaign" in text_of(panel)
    (in_thread,) = [handle for handle in inside.threads if handle.id == thread.id]
    for channel in (inside, in_thread):
        assert f"Played in <#{category.id}>" in told(await table.gm.slash(channel, "campaign setup"))
    assert "default campaign" in told(await table.gm.slash(outside, "campaign setup"))


async def test_with_several_campaigns_another_is_started_from_their_list(table):
    panel = await open_panel(table, system="osr")
    await choose(table.gm, panel, "campaign-here", "new")
    await table.gm.click(panel, label=SYSTEMS["third"].name)

    assert (await campaign_at(table)).system.id == "third"


async def test_a_gm_by_role_sets_customs_but_not_the_role_or_the_channels(table):
    role = table.guild.create_role("Referee")
    referee = table.guild.add_member(table.env.create_user("referee"), roles=[role])
    await table.env.settle()
    await choose(table.gm, await open_panel(table), "campaign-role", role)

    panel = await open_panel(table, referee)
    await referee.click(panel, label="Forbid physical dice")
    assert not (await campaign_at(table)).customs.physical_dice
    assert [c.custom_id.split("=")[0] for c in controls_of(panel) if "=" in c.custom_id] == ["campaign-timer"]
    assert "New campaign here" not in labels_of(panel)

    await choose(table.gm, await open_panel(table), "campaign-role")
    result = await referee.click(panel, label="Allow physical dice")
    assert "Only a GM" in told(result)


async def test_an_open_panel_is_no_use_to_someone_who_has_lost_manage_server(table):
    panel = await open_panel(table)
    await table.bot.get_guild(table.guild.id).get_role(table.guild.roles["Admin"].id).delete()

    assert "Manage Server" in told(await choose(table.gm, panel, "campaign-role", table.guild.default_role))


@pytest.mark.parametrize("system", list(SYSTEMS)[1:])
async def test_one_command_changes_a_channels_game_and_strands_nobody(table, system):
    other = table.guild.create_text_channel("tavern")
    await give_character(table, table.ann, "Brunna")

    assert "now plays" in text_of(await open_panel(table, system=system))
    await give_character(table, table.ann, "Wren")
    assert (await campaign_at(table)).system.id == system
    assert await names_in(table, other) == ["Brunna"]

    panel = await open_panel(table, system="mml")
    assert await names_in(table) == ["Brunna"]
    refusal = await choose(table.gm, panel, "campaign-game", system)
    assert "keeps its game" in told(refusal)

    await open_panel(table, system=system)
    assert await names_in(table) == ["Wren"]
    await choose(table.gm, await open_panel(table), "campaign-here", str(table.guild.id))
    assert await names_in(table) == ["Brunna"]


async def test_a_timer_comes_with_a_warning_where_the_bot_could_not_post_its_rounds(table):
    muted = {table.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    channel = table.guild.create_text_channel("plain", overwrites=muted)
    panel = shown(await table.gm.slash(channel, "campaign setup"))
    assert not panel.content

    await choose(table.gm, panel, "campaign-timer", "60")

    assert "I need **Embed Links**" in panel.content
