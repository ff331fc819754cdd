"""How long a run is kept, and what takes it away."""

import json

import pytest
from sqlalchemy import select

from bot.campaigns import campaign_changes
from bot.model.campaign import DAY
from bot.store import schema
from bot.store.connection.database import Write
from bot.store.upkeep import health
from bot.users import privacy
from rules.registry import SYSTEMS
from tests.cogs.campaign.test_servers import remove_bot
from tests.support.campaigns import campaign_at, everything_stored, file_of, give_character, names_in, shown
from tests.support.table import text_of, told
from tests.support.toll import TOLL


async def gather(table, *players):
    await table.adopt("osr")
    await table.bot.library.save(await campaign_at(table), TOLL)
    for player, name in zip(players, ("Brunna", "Wren"), strict=False):
        await give_character(table, player, name, notes=f"The diary of {name}")
    await table.slash(players[0], "adventure start", name="The Toll")
    for player in players[1:]:
        await table.slash(player, "adventure join")
    await players[0].click(table.last, label="Begin")


async def vote(table, label, *players):
    scene = table.last
    for player in players:
        await player.click(scene, label=label)


async def stored_runs(table):
    return await table.bot.database.read(schema.adventures.select())


async def erase(table, player):
    await player.click(shown(await table.slash(player, "privacy delete")), label="Confirm")


@pytest.fixture
async def pair(table):
    await gather(table, table.ann, table.bob)
    return table


@pytest.fixture
async def fighting(pair):
    await vote(pair, "Refuse", pair.ann, pair.bob)
    assert (await pair.encounter()).setup.adventure
    return pair


async def test_an_export_has_ones_own_hero_and_vote_and_nothing_to_come(pair):
    await vote(pair, "Turn back", pair.ann)

    _, content = await file_of(await pair.ann.user.slash("privacy export"))

    (run,) = json.loads(content)["body"]["adventures"]
    assert (run["adventure"], run["vote"], run["ended"]) == ("The Toll", "Turn back", False)
    assert [sheet["name"] for sheet in run["heroes"]] == ["Brunna"]
    assert not [text for text in (str(pair.bob.id), "Wren", "miller", "seed") if text.encode() in content]


async def test_erasing_the_one_who_is_awaited_lets_the_vote_close(pair):
    await vote(pair, "Turn back", pair.bob)

    await erase(pair, pair.ann)

    assert "Nobody believes" in text_of(pair.last)
    stored = await everything_stored(pair.bot.database)
    assert str(pair.ann.id) not in stored
    assert "diary of Brunna" not in stored
    await erase(pair, pair.bob)
    assert not await stored_runs(pair)


async def test_erasing_in_a_fight_leaves_no_trace_and_the_others_go_on(fighting):
    await erase(fighting, fighting.ann)
    await fighting.slash(fighting.gm, "encounter end")

    assert "The far bank" in text_of(fighting.last)
    await vote(fighting, "Go home", fighting.bob)
    assert "Nobody believes" in text_of(fighting.last)
    stored = await everything_stored(fighting.bot.database)
    assert str(fighting.ann.id) not in stored
    assert "diary of Brunna" not in stored


async def test_a_run_that_was_ones_own_goes_with_its_fight(table):
    await gather(table, table.ann)
    await vote(table, "Refuse", table.ann)

    await erase(table, table.ann)

    assert str(table.ann.id) not in await everything_stored(table.bot.database)
    assert "no adventure here" in told(await table.slash(table.bob, "adventure status"))
    assert not await table.bot.encounters.store.live_in(table.channel.id)


async def test_a_live_run_on_another_shard_is_left_to_it(pair):
    bot = pair.bot
    assert await privacy.delete(
        bot.database, bot.encounters, pair.ann.id, lambda guild: False, bot.adventures
    )
    assert str(pair.ann.id).encode() in (await stored_runs(pair))[0].state


async def test_a_run_goes_with_its_campaign(pair):
    await pair.gm.click(shown(await pair.slash(pair.gm, "campaign delete")), label="Confirm")

    assert not await stored_runs(pair)
    assert "no adventure here" in told(await pair.slash(pair.ann, "adventure status"))


async def test_a_run_with_nobody_in_it_goes_when_its_campaign_changes_game(table):
    await table.adopt("osr")
    await table.slash(table.ann, "adventure start")
    assert await stored_runs(table)

    await campaign_changes.change_game(table.bot.campaigns, await campaign_at(table), SYSTEMS["third"])

    assert not await stored_runs(table)


async def test_a_run_goes_with_a_server_that_removed_the_bot(pair):
    await remove_bot(pair)
    await pair.env.advance_time(30 * DAY + 1)

    assert str(pair.guild.id) not in await everything_stored(pair.bot.database)
    assert not await pair.bot.adventures.store.live_in(pair.channel.id)


async def test_a_deleted_channel_takes_its_run_and_frees_the_heroes(fighting):
    await fighting.bot.get_channel(fighting.channel.id).delete()
    await fighting.env.settle()

    assert not await stored_runs(fighting)
    heroes = await fighting.bot.characters.all_in(await campaign_at(fighting))
    assert [(hero.claimed_by, hero.sheet.coins < 500) for hero in heroes] == [(None, True)] * 2


async def test_an_ended_run_is_kept_for_thirty_days(pair):
    await pair.env.advance_time(5 * DAY)
    await vote(pair, "Turn back", pair.ann, pair.bob)
    await pair.env.advance_time(29 * DAY)
    assert await stored_runs(pair)

    await pair.env.advance_time(DAY + 1)

    assert not await stored_runs(pair)


async def test_a_run_waits_for_180_days(pair):
    await pair.env.advance_time(179 * DAY)
    assert "wants a toll" in text_of(shown(await pair.slash(pair.ann, "adventure status")))

    await pair.env.advance_time(DAY + 1)

    assert not await stored_runs(pair)
    assert await names_in(pair) == ["Brunna", "Wren"]


async def test_a_run_lasts_as_long_as_its_fight_and_both_go_in_silence(fighting):
    await fighting.env.advance_time(100 * DAY)
    await fighting.slash(fighting.gm, "gm award", who="Brunna", coins=1)
    await fighting.env.advance_time(179 * DAY)
    assert await stored_runs(fighting)
    assert await fighting.encounter()
    posted = len(fighting.public())

    await fighting.env.advance_time(DAY + 1)

    assert not await stored_runs(fighting)
    assert not await fighting.bot.encounters.store.live_in(fighting.channel.id)
    assert len(fighting.public()) == posted


@pytest.mark.logs_errors
@pytest.mark.parametrize("column", [schema.adventures.c.state, schema.adventure_scripts.c.script], ids=str)
async def test_a_damaged_run_is_set_aside_until_one_of_its_players_erases_it(pair, column):
    database = pair.bot.database
    (row,) = await stored_runs(pair)
    ((document,),) = await database.read(select(column))
    await database.write(Write(column.table.update().values({column: document[:-1]})))
    (fault,) = (await health.examine(database.address)).faults
    assert fault.what.endswith(f"adventure {row.id}")

    await pair.restart()

    assert "no adventure here" in told(await pair.slash(pair.ann, "adventure status"))
    assert str(pair.ann.id).encode() in (await pair.bot.database.read(schema.set_aside.select()))[0].document
    await erase(pair, pair.ann)
    assert str(pair.ann.id) not in await everything_stored(pair.bot.database)


@pytest.mark.logs_errors
async def test_a_damaged_fight_begins_again(fighting):
    first = await fighting.encounter()
    await fighting.bot.database.write(Write(schema.log.update().values(state=b"{")))
    await fighting.restart()

    await fighting.slash(fighting.ann, "adventure status")

    again = await fighting.encounter()
    assert again.id != first.id
    assert again.claims == first.claims
    await fighting.slash(fighting.gm, "encounter end")
    assert "The far bank" in text_of(fighting.last)
