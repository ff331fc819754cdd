"""Scenes, and how a party decides."""

import re

import pytest

from bot.model.campaign import DAY, HOUR
from tests.support.campaigns import choose, shown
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
)
from tests.support.table import labels_of, text_of, told


def title(table):
    return table.last.embeds[-1].title


async def test_a_vote_can_be_changed_and_closes_when_all_have_voted(table):
    await set_out(table, table.ann, table.bob)

    await press(table, table.ann, "Turn back")
    await press(table, table.ann, "Walk on")
    assert "**Walk on** · 🗳️ Ann\n" in text_of(table.last)
    assert "Turn back**" not in text_of(table.last)
    assert "Waiting for Bob" in text_of(table.last)

    await press(table, table.bob, "Walk on")
    assert title(table) == "The market"


async def test_once_half_have_voted_one_of_them_can_close_the_vote(table):
    cat = table.player("cat")
    await set_out(table, table.ann, table.bob, cat)
    await press(table, table.ann, "Walk on")
    assert "Close the vote" not in labels_of(table.last)
    await press(table, table.bob, "Walk on")

    assert "Vote first" in told(await press(table, cat, "Close the vote"))
    await press(table, table.bob, "Close the vote")
    assert title(table) == "The market"


@pytest.mark.parametrize(("closer", "label"), [("bob", "Walk on"), ("ann", "Close the vote")])
async def test_a_scene_whose_vote_has_closed_keeps_its_text_and_awaits_nobody(table, closer, label):
    await set_out(table, table.ann, table.bob)
    await press(table, table.ann, "Walk on")
    asked = table.last

    await press(table, getattr(table, closer), label)

    old = next(message for message in table.public() if message.id == asked.id)
    assert "The gate" in text_of(old)
    assert "Waiting for" not in text_of(old)
    assert not old.content
    assert not labels_of(old)


async def test_the_timer_runs_from_the_first_vote_and_outlives_a_restart(table):
    await set_out(table, table.ann, table.bob, turn_seconds=HOUR)
    await table.env.advance_time(DAY)
    await press(table, table.ann, "Turn back")
    await table.env.advance_time(HOUR - 60)
    await press(table, table.ann, "Walk on")
    await table.restart()
    assert title(table) == "The gate"

    await table.env.advance_time(61)
    assert title(table) == "The market"


async def test_the_timer_starts_afresh_if_the_only_voter_has_left(table):
    cat = table.player("cat")
    await set_out(table, table.ann, table.bob, cat, turn_seconds=HOUR)
    await press(table, table.ann, "Turn back")
    await table.slash(table.ann, "adventure leave")
    await table.env.advance_time(DAY)

    await press(table, table.bob, "Walk on")
    await table.env.advance_time(HOUR - 60)
    assert title(table) == "The gate"
    await table.env.advance_time(61)
    assert title(table) == "The market"
    assert "Waiting for" not in text_of(table.public()[-2])


@pytest.mark.parametrize(("before", "after", "scene"), [(HOUR, 0, "gate"), (None, HOUR, "market")])
async def test_a_change_to_the_timer_reaches_an_open_vote(table, before, after, scene):
    await set_out(table, table.ann, table.bob, turn_seconds=before)
    await press(table, table.ann, "Walk on")

    await choose(table.gm, shown(await table.slash(table.gm, "campaign setup")), "campaign-timer", str(after))
    await table.env.advance_time(HOUR + 1)

    assert (await run_at(table)).progress.scene == scene


@pytest.mark.parametrize(("face", "scene"), [(1, "The market"), (2, "🏆 Home")])
async def test_dice_break_a_tie(table, monkeypatch, face, scene):
    await set_out(table, table.ann, table.bob)
    script(monkeypatch, tie=[face])

    await press(table, table.ann, "Turn back")
    await press(table, table.bob, "Walk on")

    assert title(table) == scene
    assert "a tie, broken by the dice" in text_of(table.last)


async def test_presses_at_once_move_the_story_once(table):
    await set_out(table, table.ann, table.bob)
    gate, posted = table.last, len(table.public())

    await table.at_once(*(lambda p=p: p.click(gate, label="Walk on") for p in (table.ann, table.bob) * 2))

    assert len(table.public()) == posted + 1
    assert (await character_of(table, table.ann)).sheet.coins == 35


async def test_an_old_choice_is_refused(table):
    await set_out(table, table.ann)
    gate = table.last
    await press(table, table.ann, "Walk on")

    assert "moved on" in told(await table.ann.click(gate, label="Turn back"))


async def test_a_button_of_an_earlier_scene_leaves_that_scene_as_it_was(table):
    await set_out(table, table.ann)
    await hero(table, table.bob)
    gate = table.last
    await press(table, table.ann, "Walk on")

    await table.bob.click(gate, label="Join")

    titles = [message.embeds[-1].title for message in table.public()]
    assert titles[-3:] == ["The gate", "The market", "The market"]
    assert "Bob** joins the party" in text_of(table.last)


async def test_each_tap_waits_for_one_call_and_a_closed_vote_is_edited_afterwards(table):
    await set_out(table, table.ann, table.bob)
    before = len(table.env.http_requests)

    await agree(table, "Walk on", table.ann, table.bob)
    await choose(table.ann, table.last, "adventure-buy", "Rope")
    await agree(table, "Go home", table.ann, table.bob)
    await press(table, table.ann, "Play again")

    calls = [request.method for request in table.env.http_requests[before:]]
    assert calls == ["POST", "POST", "PATCH", "POST", "POST", "POST", "PATCH", "POST"]
    assert "Begin" in labels_of(table.last)


async def test_slow_answers_tell_the_same_story_with_no_private_chatter(table):
    table.defer_answers()
    await set_out(table, table.ann, table.bob)

    first, second = [await press(table, player, "Walk on") for player in (table.ann, table.bob)]

    lobby, gate, market = (text_of(message) for message in table.public())
    assert "Bob" in lobby
    assert "A goblin sits" in gate
    assert "Waiting for" not in gate
    assert "sells rope" in market
    assert not [reply for reply in (*first.followups, *second.followups) if reply.ephemeral]


async def test_choices_follow_from_what_the_party_has_and_a_check_shows_who_and_the_odds(table):
    await set_out(table, table.ann)
    assert "Bribe" not in labels_of(table.last)
    assert "**Climb** · 🎲 Ann tries dexterity: **" in text_of(table.last)

    await table.slash(table.gm, "gm set", who="Ann", field="coins", value="500")
    await table.slash(table.ann, "adventure status")

    assert "Bribe" in labels_of(table.last)


async def test_a_party_goes_on_after_a_month_and_with_the_text_that_it_began_with(table):
    await set_out(table, table.ann)
    await press(table, table.ann, "Walk on")
    await shelve(table, ERRAND.replace("soup", "porridge"))
    await table.env.advance_time(31 * DAY)
    await table.restart()

    await table.slash(table.ann, "adventure status")
    assert "You walked on." in text_of(table.last)
    assert "soup" not in text_of(table.last)
    await press(table, table.ann, "Go home")

    for part in ("soup", "You walked on.", "Won: 30 coins", "7 experience", "Play again"):
        assert part in text_of(table.last)


async def test_a_shop_shows_what_each_hero_has_to_spend(table):
    await set_out(table, table.ann, table.bob)
    assert "Ann · Bob · " in table.last.embeds[-1].footer.text

    await agree(table, "Walk on", table.ann, table.bob)

    assert re.fullmatch(r"Ann: \d+ coins · Bob: \d+ coins", table.last.embeds[-1].footer.text)
