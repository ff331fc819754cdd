"""Who is in an adventure, and what it does to their characters."""

from msgspec.structs import replace

from bot.model.campaign import DAY
from bot.store import characters as store
from tests.support.campaigns import campaign_at, choose, give_character, names_in, shown
from tests.support.errand import (
    agree,
    character_of,
    hero,
    press,
    run_at,
    script,
    set_out,
    shelve,
)
from tests.support.table import labels_of, private_reply, text_of, told


async def party(table):
    _, stage = await table.bot.adventures.look((await run_at(table)).place)
    return [fighter.name for fighter in stage.party()]


async def test_trying_ready_made_characters_in_the_lobby_makes_each_once(table):
    await shelve(table)
    await table.slash(table.ann, "adventure start", name="The Errand")

    for like in ("wizard", "cleric", "wizard"):
        await choose(table.ann, table.last, "adventure-take", like)

    assert await names_in(table) == ["Cleric", "Wizard"]
    assert await party(table) == ["Wizard"]
    assert (await character_of(table, table.ann)).name == "Wizard"


async def test_two_with_the_same_ready_made_character_keep_their_own_sheets(table):
    await shelve(table)
    await table.slash(table.ann, "adventure start", name="The Errand")
    lobby = table.last
    await table.at_once(
        *(lambda p=p: choose(p, lobby, "adventure-take", "knight") for p in (table.ann, table.bob))
    )
    await press(table, table.ann, "Begin")

    await agree(table, "Walk on", table.ann, table.bob)

    for player in (table.ann, table.bob):
        sheet = (await character_of(table, player)).sheet
        assert (sheet.name, sheet.coins) == ("Knight", 15)


async def test_a_latecomer_with_no_character_is_offered_one_and_the_seventh_is_refused(table):
    others = [table.player(name) for name in ("cat", "dan", "eve", "fay")]
    await set_out(table, table.ann, *others)

    offer = private_reply(await press(table, table.bob, "Walk on"))
    await table.bob.click(offer, label="Play the Fighter")

    assert (await party(table))[-1] == "Fighter"
    assert "up to 6" in told(await table.slash(table.gm, "adventure join"))
    assert "already here" in told(await table.slash(table.ann, "adventure join"))


async def test_the_vote_closes_when_the_one_awaited_leaves(table):
    await set_out(table, table.ann, table.bob)
    await press(table, table.ann, "Walk on")

    await table.slash(table.bob, "adventure leave")

    assert "The market" in text_of(table.last)
    assert [(await character_of(table, p)).sheet.coins for p in (table.ann, table.bob)] == [50, 20]
    assert "not in this adventure" in told(await table.slash(table.bob, "adventure leave"))


async def test_an_adventure_that_all_have_left_can_be_taken_up_or_replaced(table):
    await set_out(table, table.ann)
    assert "under way" in told(await table.slash(table.bob, "adventure start", name="The Errand"))
    await table.slash(table.ann, "adventure leave")
    assert "Nobody is in the party" in text_of(table.last)

    await press(table, table.ann, "Walk on")
    assert "The market" in text_of(table.last)

    await table.slash(table.ann, "adventure leave")
    await table.slash(table.bob, "adventure start", name="The Errand")
    assert "Begin" in labels_of(table.last)


async def test_the_starter_cannot_end_it_for_others_until_a_week_of_silence(table):
    await set_out(table, table.ann, table.bob)
    assert "only a GM can end it" in told(await table.slash(table.ann, "adventure end"))
    await table.env.advance_time(8 * DAY)
    assert "only a GM can end it" in told(await table.slash(table.player("cat"), "adventure end"))

    await table.ann.click(private_reply(await table.slash(table.ann, "adventure end")), label="End it")

    assert "Left unfinished" in text_of(table.last)
    assert "is over" in told(await press(table, table.bob, "Walk on"))


async def test_a_trap_kills_and_its_player_comes_back_with_a_new_character(table, monkeypatch):
    await set_out(table, table.ann, table.bob)
    script(monkeypatch, who=[2])

    await agree(table, "Jump", table.ann, table.bob)

    assert "**Bob** is dead. The party inherits 20 coins" in text_of(table.public()[-2])
    assert text_of(shown(await table.slash(table.ann, "journal"))).count("Bob") == 1
    await table.bob.click(private_reply(await press(table, table.bob, "Join")), label="Play the Fighter")
    assert await party(table) == ["Ann", "Fighter"]


async def test_the_story_ends_when_all_are_dead_and_can_be_played_again(table):
    await set_out(table, table.ann)

    await press(table, table.ann, "Jump")
    assert "Grass grows." in text_of(table.last)
    assert "🪦 Ann" in text_of(table.last)

    await agree(table, "Play again", table.ann)
    await press(table, table.ann, "Begin")
    assert await party(table) == ["Fighter"]


async def test_a_hero_in_another_fight_is_not_waited_for_and_gains_nothing(table):
    await set_out(table, table.ann, table.bob)
    yard = table.guild.create_text_channel("yard")
    await table.gm.slash(yard, "encounter start")
    await table.bob.slash(yard, "encounter join")

    assert "in another fight" in told(await press(table, table.bob, "Walk on"))
    await press(table, table.ann, "Walk on")
    assert "Bob (away)" in text_of(table.last)

    await table.gm.slash(yard, "encounter end")
    assert await party(table) == ["Ann", "Bob"]
    assert (await character_of(table, table.bob)).sheet.coins == 20


async def test_a_deleted_hero_is_not_waited_for(table):
    await set_out(table, table.ann, table.bob)
    question = private_reply(await table.slash(table.bob, "character delete", name="Bob"))
    await table.bob.click(question, label=labels_of(question)[0])

    await press(table, table.ann, "Walk on")

    assert "The market" in text_of(table.last)
    assert await names_in(table) == ["Ann"]


async def test_a_camp_heals_moves_the_clock_and_ends_the_conditions_of_those_at_home(table):
    await set_out(table, table.ann)
    await hero(table, table.bob)
    await table.slash(table.gm, "gm damage", who="Ann", amount=20)
    await table.slash(table.gm, "gm set", who="Bob", field="condition", value="poisoned", lasts="1 day")
    assert (await character_of(table, table.bob)).sheet.conditions

    await press(table, table.ann, "Camp")

    assert await table.bot.campaigns.hours(await campaign_at(table)) == 48
    assert (await character_of(table, table.ann)).sheet.damage < 20
    assert not (await character_of(table, table.bob)).sheet.conditions
    assert "You rest for 2 days" in text_of(table.last)


async def test_a_sheet_that_changes_between_two_votes_counts_as_it_now_is(table):
    await set_out(table, table.ann, table.bob)
    await press(table, table.ann, "Turn back")
    await table.slash(table.gm, "gm set", who="Ann", field="coins", value="600")

    await press(table, table.ann, "Walk on")
    assert "Bribe" in labels_of(table.last)
    await table.slash(table.gm, "gm set", who="Bob", field="coins", value="100")
    await press(table, table.bob, "Walk on")

    assert [(await character_of(table, p)).sheet.coins for p in (table.ann, table.bob)] == [615, 115]


async def test_a_choice_that_the_last_step_could_not_afford_uses_coins_found_since(table):
    await set_out(table, table.ann)
    await press(table, table.ann, "Walk on")
    await table.slash(table.gm, "gm set", who="Ann", field="coins", value="0")
    await agree(table, "Go back", table.ann)
    assert "Bribe" not in labels_of(table.last)
    await table.slash(table.gm, "gm set", who="Ann", field="coins", value="500")
    await table.slash(table.ann, "adventure status")

    await press(table, table.ann, "Bribe")

    assert (await character_of(table, table.ann)).sheet.coins == 0
    assert "The soup is still warm" in text_of(table.last)


async def test_a_story_keeps_up_with_time_that_passes_outside_it(table):
    await set_out(table, table.ann)
    campaign = await campaign_at(table)
    await table.bot.database.write(table.bot.campaigns.store.adding_minutes(campaign, 90))

    await press(table, table.ann, "Camp")

    assert (await run_at(table)).progress.minutes == 90 + 48 * 60


async def test_a_player_rests_only_where_the_story_allows(table):
    await set_out(table, table.ann)
    await table.slash(table.gm, "gm damage", who="Ann", amount=2)

    assert "only where the story allows" in told(await table.slash(table.ann, "rest", duration="3 weeks"))
    assert (await character_of(table, table.ann)).sheet.damage == 2

    await press(table, table.ann, "Turn back")
    await table.slash(table.ann, "rest", duration="3 weeks")
    assert (await character_of(table, table.ann)).sheet.damage == 0


async def test_an_adventure_of_another_game_is_played_on_copies(table):
    await table.adopt("mml")
    await give_character(table, table.ann, "Ann")
    before = await character_of(table, table.ann)

    await table.slash(table.ann, "adventure start", name="frontier")
    assert "copies" in text_of(table.last)
    await press(table, table.ann, "Begin")
    await press(table, table.ann, labels_of(table.last)[0])

    assert await party(table) == ["Fighter"]
    assert await names_in(table) == ["Ann"]
    assert (await character_of(table, table.ann)).revision == before.revision


async def test_a_hero_whose_sheet_no_longer_fits_is_away_until_it_is_mended(table):
    await set_out(table, table.ann, table.bob)
    bob = await character_of(table, table.bob)
    await table.bot.database.write(store.replacing(bob, replace(bob.sheet, weapons=["sword", "ray-gun"])))

    assert "needs mending" in told(await press(table, table.bob, "Walk on"))
    await press(table, table.ann, "Walk on")
    assert "Bob (away)" in text_of(table.last)

    await table.slash(table.bob, "character set", field="weapons", value="-ray-gun")
    assert await party(table) == ["Ann", "Bob"]
    assert (await character_of(table, table.bob)).sheet.hit_points == 60
