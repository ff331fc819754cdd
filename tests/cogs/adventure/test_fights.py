"""The fights of an adventure."""

import pytest

from bot.characters.sheet_changes import why_down
from bot.encounters import records
from bot.model.campaign import DAY, HOUR
from bot.runtime import clock
from tests.support.campaigns import file_of, names_in, shown
from tests.support.errand import (
    ERRAND,
    agree,
    character_of,
    hero,
    press,
    run_at,
    script,
    set_out,
    shelve,
    slay,
)
from tests.support.table import labels_of, private_reply, text_of, told


async def fight(table, *players, label="Fight", **options):
    await set_out(table, *players, **options)
    await agree(table, label, *players)
    return await table.encounter()


async def heroes(table):
    return [fighter.name for fighter in (await table.encounter()).fight.present() if fighter.owner]


async def end_it(table, player):
    await player.click(private_reply(await table.slash(player, "adventure end")), label="End it")


async def test_wounds_loot_and_experience_last_once_and_the_ledger_has_them(table):
    await fight(table, table.ann)
    await table.slash(table.gm, "gm damage", who="Ann", amount=9)

    await slay(table, "foes")
    await table.restart()

    assert "You won the fight" in text_of(table.last)
    assert sum("It dropped a purse" in text_of(message) for message in table.public()) == 1
    ann, gains = await character_of(table, table.ann), (await run_at(table)).progress
    assert not ann.claimed_by
    assert ann.sheet.damage >= 9
    assert (ann.sheet.coins, ann.sheet.xp) == (20 + gains.gains.coins, gains.xp)
    assert ann.sheet.items["Brass key"] == 1
    assert 100 <= gains.gains.coins < 200
    ledger = await table.ann.click(shown(await table.slash(table.ann, "party")), label="Ledger")
    assert text_of(shown(ledger)).count(f"{gains.gains.coins} coins") == 1


@pytest.mark.parametrize(("is_won", "arrows"), [(True, 18), (False, 12)])
async def test_only_winners_gather_up_most_of_their_arrows(table, is_won, arrows):
    await shelve(table)
    await hero(table, table.ann, items={"arrows": 20})
    await table.slash(table.ann, "adventure start", name="The Errand")
    for label in ("Begin", "Fight"):
        await press(table, table.ann, label)
    await table.slash(table.gm, "gm set", who="Ann", field="items.arrows", value="12")

    await (slay(table, "foes") if is_won else table.slash(table.gm, "encounter end"))

    assert (await character_of(table, table.ann)).sheet.items["arrows"] == arrows
    assert ("gathers up Arrows × 6" in text_of(table.last)) == is_won


async def test_a_gm_can_undo_and_a_fight_that_is_called_off_counts_as_fled(table):
    await fight(table, table.ann)
    before = (await character_of(table, table.ann)).sheet.damage
    await table.slash(table.gm, "gm damage", who="Ann", amount=9)

    await table.slash(table.gm, "encounter undo")
    await table.slash(table.gm, "encounter end")

    assert "Nobody follows" in text_of(table.last)
    assert (await character_of(table, table.ann)).sheet.damage == before


async def test_the_starter_has_no_gms_powers_and_brings_no_reinforcements(table):
    await fight(table, table.ann)

    for command, options in (
        ("encounter end", {}),
        ("encounter undo", {}),
        ("encounter next", {"skip": True}),
        ("encounter add", {"like": "knight", "side": "party"}),
        ("gm damage", {"who": "foes", "amount": 50}),
        ("adventure export", {"name": "The Errand"}),
    ):
        assert "Only a GM" in told(await table.slash(table.ann, command, **options))
    for player in (table.ann, table.bob):
        assert "/adventure join" in told(await table.slash(player, "encounter join", character="knight"))


async def test_a_record_gives_away_neither_the_adventures_seed_nor_its_text(table):
    await fight(table, table.ann)
    await slay(table, "foes")

    assert "Only a GM" in told(await press(table, table.ann, "Record"))
    _, record = await file_of(await press(table, table.gm, "Record"))

    assert records.replay(records.read(record)).outcome
    assert (await run_at(table)).progress.seed.encode() not in record
    assert b"soup" not in record


async def test_nothing_waits_for_a_gm_and_the_party_can_move_past_the_absent(table):
    began = (await fight(table, table.ann, table.bob)).fight.prompt_id
    assert "has no GM" in told(await table.slash(table.ann, "act", what="swing from the gate by one arm"))
    assert "10 minutes" in told(await table.slash(table.ann, "encounter next"))
    await table.env.advance_time(601)
    assert "Only a GM" in told(await table.slash(table.player("cat"), "encounter next"))

    await table.slash(table.ann, "encounter next")

    assert (await table.encounter()).fight.prompt_id > began


async def test_a_friend_joins_in_mid_fight_and_shares_the_prize(table):
    await fight(table, table.ann)
    await hero(table, table.bob)

    await press(table, table.bob, "Join")
    assert await heroes(table) == ["Ann", "Bob"]
    await slay(table, "foes")

    assert (await character_of(table, table.bob)).sheet.coins >= 70


async def test_one_who_leaves_in_mid_fight_keeps_the_wounds_and_misses_the_prize(table):
    await fight(table, table.ann, table.bob)
    await table.slash(table.gm, "gm damage", who="Bob", amount=9)

    await table.slash(table.bob, "adventure leave")
    assert await heroes(table) == ["Ann"]
    await slay(table, "foes")

    bob = await character_of(table, table.bob)
    assert (bob.claimed_by, bob.sheet.coins) == (None, 20)
    assert bob.sheet.damage >= 9


async def test_the_last_to_leave_loses_the_fight_and_bears_what_follows(table):
    await fight(table, table.ann)

    await table.slash(table.ann, "adventure leave")

    assert "The cell" in text_of(table.last)
    assert (await character_of(table, table.ann)).sheet.coins == 10
    assert all(hero.left for hero in (await run_at(table)).progress.heroes)


async def test_ending_the_adventure_ends_its_fight_and_the_ending_comes_last(table):
    await fight(table, table.ann)

    await end_it(table, table.ann)

    assert labels_of(table.last)[0] == "Play again"
    assert not any("Nobody follows" in text_of(message) for message in table.public())
    assert not (await character_of(table, table.ann)).claimed_by


async def test_the_dead_of_a_fight_are_mourned_once_and_the_rest_go_on(table):
    await fight(table, table.ann, table.bob)

    await slay(table, "Bob")
    await slay(table, "foes")

    assert "The prize" in text_of(table.last)
    assert sum("New character" in labels_of(message) for message in table.public()) == 1
    assert (await run_at(table)).progress.dead == ["Bob"]


async def test_a_fight_that_kills_everyone_ends_the_story(table):
    await fight(table, table.ann)

    await slay(table, "Ann")

    assert "Grass grows." in text_of(table.last)


@pytest.mark.parametrize("way_out", ["lost", "adventure leave", "encounter leave", "ended"])
async def test_nobody_dies_of_a_fight_with_mercy_however_they_get_out_of_it(table, way_out):
    await fight(table, table.ann, table.bob, label="Spar")
    assert "No hero dies" in text_of(table.last)
    await slay(table, "Bob")

    if way_out == "ended":
        await end_it(table, table.gm)
    else:
        if way_out != "lost":
            await table.slash(table.bob, way_out)
        await slay(table, "Ann")

    bob = await character_of(table, table.bob)
    assert not why_down(bob)
    assert bob.sheet.damage > 50
    assert not any("New character" in labels_of(message) for message in table.public())


async def test_the_fallen_of_a_fight_with_mercy_are_only_beaten(table):
    await fight(table, table.ann, table.bob, label="Spar")
    await slay(table, "Bob")
    assert "✕ beaten" in told(await table.slash(table.ann, "encounter status", view="map"))
    await slay(table, "foes")

    closing = next(text_of(m) for m in table.public() if "Chronicle" in labels_of(m))
    assert "The party wins" in closing
    assert closing.count("*beaten*") >= 2
    assert not any(word in text_of(m) for m in table.public() for word in ("*dead*", "is killed"))


async def test_mercy_does_not_raise_one_who_died_elsewhere(table):
    await set_out(table, table.ann, table.bob)
    await slay(table, "Bob")
    await press(table, table.ann, "Spar")

    await slay(table, "foes")

    assert why_down(await character_of(table, table.bob)) == "dead"


async def test_a_fight_waits_for_another_in_the_channel(table):
    await set_out(table, table.ann)
    await table.slash(table.bob, "fight")
    await press(table, table.ann, "Fight")
    assert "cannot begin yet" in text_of(table.last)

    await table.slash(table.bob, "encounter end")
    await press(table, table.ann, "To arms")

    assert await heroes(table) == ["Ann"]
    assert "begun already" in told(await press(table, table.ann, "To arms"))


async def test_a_month_away_in_mid_fight(table):
    encounter = await fight(table, table.ann)
    assert abs(clock.time_of(encounter.id) - encounter.touched_at) < 60  # Catching up goes by this.
    await table.env.advance_time(31 * DAY)
    await table.restart()

    board = private_reply(await table.slash(table.ann, "adventure status"))
    await table.ann.click(board, label=labels_of(board)[0])
    await table.tap_to_the_end(table.ann)

    assert "The prize" in text_of(table.last)


@pytest.mark.parametrize("slow", [False, True])
async def test_a_whole_adventure_in_a_dm_by_the_first_button(table, slow):
    if slow:
        table.defer_answers()
    ann = table.ann.user
    await ann.slash("adventure start", name="frontier")

    for _ in range(300):
        last = table.public(ann.dm_channel)[-1]
        if "Play again" in labels_of(last):
            break
        await ann.click(last, label=labels_of(last)[0])

    assert "What came of it" in text_of(last)
    assert await names_in(table) == []


async def test_a_trap_just_after_a_fight_is_mourned_too(table, monkeypatch):
    text = ERRAND.replace('give = "Brass key"', 'who = "one", damage = "200"')
    await fight(table, table.ann, table.bob, text=text)
    script(monkeypatch, who=[2])

    await slay(table, "foes")

    assert "**Bob** is dead. The party inherits" in text_of(table.public()[-2])


async def test_a_fight_that_paused_for_want_of_players_calls_no_gm_and_any_of_them_goes_on(table):
    await fight(table, table.ann, table.bob, turn_seconds=HOUR)
    for _ in range(8):
        await table.env.advance_time(HOUR + 1)
    assert (await table.encounter()).fight.paused
    assert "<@0>" not in text_of(table.last)

    await press(table, table.bob, "Go on")

    assert not (await table.encounter()).fight.paused
