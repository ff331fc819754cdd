import pytest

from tests.support.campaigns import choose, give_character, shown
from tests.support.table import controls_of, labels_of, private_reply, text_of, told

HOUR = 3600
DAY = 24 * HOUR
CATCH_UP = "While you were away"


def reminders(table):
    return [message for message in table.public() if message.content.startswith("⏰")]


def reminded(table):
    """Return, for each reminder so far, the names of those it mentions."""
    people = (table.gm, table.ann, table.bob)
    return [[p.name for p in people if p.mention in message.content] for message in reminders(table)]


async def round_of(table):
    return (await table.encounter()).fight.round


async def daily_fight(table, seconds=DAY):
    await table.adopt(turn_seconds=seconds)
    await table.muster(table.ann, table.bob)
    table.script(attack=[99] * 200)


async def test_four_days_by_post_with_an_absent_player(table):
    gm, ann, bob, cat = table.gm, table.ann, table.bob, table.player("cat")
    for player, name in ((ann, "Brunna"), (bob, "Wren"), (cat, "Pike")):
        await give_character(table, player, name)
    await choose(gm, shown(await table.slash(gm, "campaign setup")), "campaign-timer", str(DAY))
    table.script(attack=[99] * 200)

    # Monday. Cat is away, so the bot plays Pike. Bob sees what Ann means to do, and then forgets to act.
    await table.slash(gm, "encounter start", distance=5)
    await table.slash(gm, "encounter add", like="orc")
    await table.slash(ann, "encounter join")
    await table.slash(bob, "encounter join")
    await table.slash(gm, "encounter join", character="Pike")
    await table.slash(gm, "encounter begin")
    assert any(f"by the bot until {cat.mention}" in text_of(message) for message in table.public())
    assert cat.mention not in table.last.content
    await table.slash(ann, "attack")
    foes, party = told(await table.slash(bob, "encounter status")).split("### Party")
    assert "↳ will attack Orc" in party
    assert "↳" not in foes
    await table.env.advance_time(19 * HOUR)
    assert reminded(table) == [["bob"]]
    await table.restart()
    await table.env.advance_time(6 * HOUR)
    assert (await round_of(table), reminded(table)) == (2, [["bob"]])

    # Tuesday. The GM takes Pike over, and keeps a secret. The bot restarts before the reminder is due.
    await table.slash(gm, "encounter join", character="Pike", run_by="me")
    await table.slash(gm, "encounter add", like="orc", name="Lurker", hidden=True)
    await table.slash(gm, "gm set", who="Lurker", field="removed", value="yes", quiet=True)
    await table.slash(ann, "attack")
    await table.restart()
    await table.env.advance_time(DAY)
    assert (await round_of(table), reminded(table)) == (3, [["bob"], ["bob"]])

    # Wednesday. Bob answers the reminder: he reads what he missed, once, and acts from there.
    await table.slash(ann, "attack")
    await table.slash(gm, "attack")
    await table.env.advance_time(18 * HOUR)
    assert reminded(table) == [["bob"]] * 3
    missed = private_reply(await bob.click(reminders(table)[-1], label="Catch up"))
    for news in (CATCH_UP, "Round 1", "Round 2", "**Wren** has not answered in time", "Waiting for Wren"):
        assert news in text_of(missed)
    assert "Lurker" not in text_of(missed)
    assert CATCH_UP not in told(await bob.click(missed, label=labels_of(missed)[0]))
    assert await round_of(table) == 4

    # Thursday. Cat is back, and takes Pike. Everyone answers in time, so nobody is reminded.
    await table.env.advance_time(10 * HOUR)
    welcome = told(await table.slash(cat, "encounter join"))
    for news in ("You are **Pike**", CATCH_UP, "Round 3"):
        assert news in welcome
    assert f"**Pike** is now played by {cat.mention}" in text_of(table.last)
    for player in (cat, bob, ann):
        await table.slash(player, "attack")
    assert (await round_of(table), len(reminders(table))) == (5, 3)
    assert all(player.mention in table.last.content for player in (ann, bob, cat))
    await table.slash(gm, "encounter end")
    await table.env.advance_time(2 * DAY)
    assert len(reminders(table)) == 3


@pytest.mark.parametrize(("seconds", "notice"), [(HOUR, HOUR // 4), (7 * DAY, DAY)])
async def test_the_reminder_comes_with_a_quarter_of_the_time_left_or_a_day_at_most(table, seconds, notice):
    await daily_fight(table, seconds)
    await table.restart()
    await table.env.advance_time(seconds - notice - 120)
    assert reminded(table) == []
    await table.env.advance_time(121)
    assert reminded(table) == [["ann", "bob"]]
    await table.ann.click(table.last, label=labels_of(table.last)[0])
    await table.env.advance_time(notice - 120)
    assert [fighter.owner for fighter in (await table.encounter()).fight.awaited()] == [table.bob.id]
    assert len(reminders(table)) == 1


async def test_a_reminder_that_a_crash_cut_off_goes_out_at_the_next_start(table, monkeypatch):
    await daily_fight(table)
    monkeypatch.setattr(table.bot.delivery.channels, "queue", lambda channel_id, job: None)
    await table.env.advance_time(19 * HOUR)
    assert reminded(table) == []
    for _ in range(2):
        await table.restart()
        await table.env.advance_time(60)
        assert reminded(table) == [["ann", "bob"]]


async def test_nobody_is_reminded_while_the_round_waits_for_a_ruling(table):
    await daily_fight(table)
    await table.slash(table.ann, "act", what="swing from the rafters")
    await table.env.advance_time(2 * DAY)
    assert reminded(table) == []


async def test_a_quick_game_has_no_catch_up_even_for_one_who_missed_a_round(table):
    await daily_fight(table, 600)
    await table.env.advance_time(601)
    assert await round_of(table) == 2
    assert CATCH_UP not in told(await table.slash(table.bob, "attack"))


async def test_the_catch_up_comes_with_the_receipt_once_and_only_to_one_who_missed_something(table):
    await daily_fight(table)
    await table.slash(table.ann, "attack")
    await table.env.advance_time(DAY + HOUR)
    assert CATCH_UP not in told(await table.slash(table.ann, "encounter status"))
    assert CATCH_UP not in told(await table.slash(table.player("cat"), "encounter status"))
    result = await table.slash(table.bob, "attack")
    assert (CATCH_UP in told(result), list(result.followups)) == (True, [])
    assert CATCH_UP not in told(await table.slash(table.bob, "attack"))


async def test_one_back_from_many_rounds_away_gets_the_end_of_the_story(table):
    await daily_fight(table)
    panel = shown(await table.slash(table.bob, "orders"))
    away = controls_of(panel)[-1].custom_id
    await table.bob.select(panel, ["yes"], custom_id=away)
    for _ in range(12):
        await table.slash(table.gm, "encounter next")
    await table.env.advance_time(2 * HOUR)
    story = text_of((await table.bob.select(panel, ["no"], custom_id=away)).followups[-1])
    assert "### Round 12\n" in story
    assert "### Round 1\n" not in story
    assert "view:log" in story
