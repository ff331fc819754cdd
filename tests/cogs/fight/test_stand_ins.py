import pytest

from bot.users import privacy
from tests.support.campaigns import campaign_at, everything_stored, give_character, shown
from tests.support.table import controls_of, labels_of, text_of, told


async def open_without_bob(table, **options):
    """Begin a fight with Ann's Brunna, and Bob's Wren, whom the GM brings in."""
    await give_character(table, table.ann, "Brunna")
    await give_character(table, table.bob, "Wren")
    await table.slash(table.gm, "encounter start", distance=200)
    await table.slash(table.gm, "encounter add", like="orc")
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter join", character="wren", **options)
    await table.slash(table.gm, "encounter begin")


def channel_text(table):
    return "\n".join(map(text_of, table.public()))


async def awaited(table):
    return [fighter.name for fighter in (await table.encounter()).fight.awaited()]


@pytest.mark.parametrize("game", ["mml", "osr", "third"])
async def test_the_bot_plays_an_absent_players_character_until_they_join(table, game):
    await table.adopt(game)
    await give_character(table, table.bob, "Wren")
    await table.muster(table.ann, like="orc" if game != "third" else "thug")
    await table.slash(table.gm, "encounter join", character="Wren")
    assert f"**Wren** is played by the bot until {table.bob.mention}" in channel_text(table)
    assert (await table.fighter("wren")).is_bot_run
    await table.slash(table.bob, "encounter join")
    assert f"**Wren** is now played by {table.bob.mention}" in channel_text(table)
    wren = await table.fighter("wren")
    assert (wren.owner, wren.is_bot_run, wren.absent) == (table.bob.id, False, None)


async def test_a_gm_runs_it_with_the_buttons_and_its_player_is_told_how_to_take_over(table):
    await open_without_bob(table, run_by="me")
    round_one = table.last
    assert table.gm.mention in round_one.content
    assert table.bob.mention not in round_one.content
    refusal = told(await table.bob.click(round_one, label=labels_of(round_one)[0]))
    assert "The GM is playing Wren for you. Take over with /encounter join." in refusal
    await table.gm.click(round_one, label=labels_of(round_one)[0])
    assert await awaited(table) == ["Brunna"]
    assert "You are **Wren**" in told(await table.slash(table.bob, "encounter join"))
    await table.slash(table.ann, "act", what="pass")
    assert await awaited(table) == ["Brunna", "Wren"]
    assert table.bob.mention in table.last.content


async def test_one_who_goes_missing_in_a_fight_can_be_stood_in_for_and_return_by_their_orders(table):
    await open_without_bob(table)
    await table.slash(table.gm, "encounter join", character="Brunna", run_by="me")
    assert f"**Brunna** is played by {table.gm.mention} until {table.ann.mention}" in channel_text(table)
    assert "The bot is already playing" in told(
        await table.slash(table.gm, "encounter join", character="Wren")
    )
    panel = shown(await table.slash(table.bob, "orders"))
    await table.bob.select(panel, ["no"], custom_id=controls_of(panel)[-1].custom_id)
    assert f"**Wren** is now played by {table.bob.mention}" in channel_text(table)


async def test_a_player_can_bring_in_nobody_elses_character(table):
    await give_character(table, table.bob, "Wren")
    await table.muster(table.ann)
    revision = (await table.encounter()).revision
    assert "Wren" in told(await table.slash(table.ann, "encounter join", character="Wren"))
    assert "is for a GM" in told(await table.slash(table.ann, "encounter join", run_by="bot"))
    assert (await table.encounter()).revision == revision


async def test_a_character_that_the_gm_has_seized_is_not_the_players_to_take_back(table):
    await open_without_bob(table)
    await table.slash(table.gm, "gm set", who="Brunna", field="controller", value="me")
    await table.slash(table.ann, "encounter join")
    assert (await table.fighter("brunna")).owner == table.gm.id


async def test_the_player_can_recall_it_from_the_gm_and_it_keeps_what_befell_it(table):
    await open_without_bob(table, run_by="me")
    await table.slash(table.gm, "gm award", who="Wren", coins=7)
    assert "nothing to leave" in told(await table.slash(table.gm, "encounter leave"))
    await table.slash(table.bob, "encounter leave")
    (wren,) = await table.bot.characters.all_in(await campaign_at(table), table.bob.id)
    assert (wren.claimed_by, wren.sheet.coins) == (None, 7)


async def test_whose_data_is_deleted_goes_by_the_player_and_not_by_the_stand_in(table):
    await open_without_bob(table, run_by="me")
    bot = table.bot
    await privacy.delete(bot.database, bot.encounters, table.gm.id, bot.serves)
    assert (await table.fighter("wren")).character
    await privacy.delete(bot.database, bot.encounters, table.bob.id, bot.serves)
    assert (await table.fighter("wren")).character is None
    assert str(table.bob.id) not in await everything_stored(bot.database)


async def test_the_channel_is_told_in_a_crowded_fight_too(table):
    await give_character(table, table.bob, "Wren")
    await table.muster(table.ann, count=6)
    await table.slash(table.gm, "encounter join", character="Wren", run_by="me")
    assert f"**Wren** is played by {table.gm.mention} until {table.bob.mention}" in text_of(table.last)


async def test_before_the_fight_a_change_of_hands_is_one_line_and_the_lobby_is_edited(table):
    await give_character(table, table.bob, "Wren")
    await table.slash(table.gm, "encounter start")
    await table.slash(table.gm, "encounter join", character="Wren")
    await table.slash(table.bob, "encounter join")
    lobby, stood_in, taken_back = table.public()
    assert labels_of(lobby) == ["Join", "Begin"]
    assert "Wren" in text_of(lobby)
    assert text_of(stood_in) == (
        f"**Wren** is played by the bot until {table.bob.mention} takes over with `/encounter join`."
    )
    assert text_of(taken_back) == f"**Wren** is now played by {table.bob.mention}."
