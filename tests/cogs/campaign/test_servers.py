import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from bot.model.campaign import DAY
from bot.store import personal
from tests.support.campaigns import campaign_at, everything_stored, give_character, names_in, shown
from tests.support.table import labels_of


async def remove_bot(table):
    table.env.backend.remove_guild(table.guild.id)
    await table.env.settle()


async def add_bot(table, guild):
    """SimCord announces a server as back from an outage. A new one is announced without `unavailable`."""
    backend = table.env.backend
    backend.guilds[guild.id] = guild
    payload = guild_create_payload(backend, guild)
    del payload["unavailable"]
    backend.emit("GUILD_CREATE", payload)
    await table.env.settle()


async def test_the_welcome_goes_where_the_bot_can_post_and_starts_a_fight(table):
    guild = table.env.create_guild("New")
    closed = guild.create_text_channel(
        "rules", overwrites={guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    )
    general = guild.create_text_channel("general")
    newcomer = guild.add_member(table.env.create_user("newcomer"))
    await add_bot(table, table.env.backend.get_guild(guild.id))

    assert not closed.history()
    await newcomer.click(general.last_message, label="Fight now")
    assert await table.bot.encounters.store.live_in(general.id)


@pytest.mark.real_workers
async def test_a_servers_data_goes_thirty_days_after_removal_across_a_restart(table):
    await give_character(table, table.ann, "Brunna")
    await table.slash(table.gm, "campaign import", file=("difficulties.csv", b"id,modifier\nabsurd,-90"))
    await table.muster(table.ann, like="gray-elf")
    await remove_bot(table)

    await table.env.advance_time(29 * DAY)
    await table.restart()
    assert await names_in(table) == ["Brunna"]

    await table.env.advance_time(DAY + 1)
    stored = await everything_stored(table.bot.database)
    assert not [trace for trace in (str(table.guild.id), "Brunna", "absurd") if trace in stored]
    assert "absurd" not in (await campaign_at(table)).tables.difficulties
    assert not await table.bot.encounters.store.live_in(table.channel.id)


async def test_adding_the_bot_again_keeps_everything(table):
    await give_character(table, table.ann, "Brunna")
    guild = table.env.backend.get_guild(table.guild.id)
    await remove_bot(table)
    await table.env.advance_time(10 * DAY)

    guild.channel_ids.clear()
    await add_bot(table, guild)
    await table.env.advance_time(40 * DAY)

    assert await names_in(table) == ["Brunna"]
    assert not await personal.departed(table.bot.database)


@pytest.mark.unloads_cogs
async def test_removal_while_offline_is_noticed_only_where_the_bot_had_really_been(table):
    await give_character(table, table.ann, "Brunna")
    visited = table.env.create_guild("Only a /fight")
    lobby, guest = visited.create_text_channel("lobby"), visited.add_member(table.env.create_user("guest"))
    await guest.slash(lobby, "fight")
    await table.bot.unload_extension("cogs.campaign.servers")
    table.env.backend.remove_guild(visited.id)
    await remove_bot(table)

    await table.restart()

    assert list(await personal.departed(table.bot.database)) == [table.guild.id]


async def test_a_deleted_channel_leaves_its_campaign(table):
    panel = shown(await table.slash(table.gm, "campaign setup"))
    await table.gm.click(panel, label="New campaign here")
    await table.gm.click(panel, label=labels_of(panel)[0])

    await table.bot.get_channel(table.channel.id).delete()
    await table.env.settle()

    server = await table.bot.campaigns.server(table.guild.id)
    assert (len(server.campaigns), server.channels) == (2, {})
