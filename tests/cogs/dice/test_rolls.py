import pytest
from sqlalchemy import event

from bot.runtime import clock, workers
from tests.rules.dice.helpers import Loaded
from tests.support.table import controls_of, labels_of, text_of, told


@pytest.fixture
def load(table, monkeypatch):
    def load(sides, *faces):
        monkeypatch.setattr(type(table.bot.get_cog("Dice")), "rng", Loaded(sides, *faces))

    return load


async def test_a_plain_roll_is_one_public_reply_and_touches_no_database(table, load):
    statements = []
    event.listen(
        table.bot.database.async_engine.sync_engine, "before_execute", lambda *call: statements.append(call)
    )
    load(4, 1, 4, 2)

    result = await table.slash(table.ann, "roll", dice="3d4-5")

    assert table.last.content == "# 2\n**ann** rolled 3d4-5\n3d4 (1, 4, 2) − 5"
    assert (result.deferred, result.followups, statements) == (False, [], [])


async def test_comments_are_shown_as_typed_and_notify_nobody(table, load):
    load(20, 9, 9, 9)
    await table.slash(table.ann, "roll", dice="1d20+6 dex save")
    assert table.last.content.startswith("# 15\n")
    assert "dex save" in table.last.content

    await table.slash(table.ann, "roll", dice="d20 # @everyone")
    assert "@everyone" in table.last.content
    assert (table.last.mention_everyone, table.last.mentions) == (False, [])

    await table.slash(table.ann, "roll", dice="d20 # `a` ||b|| [a](b)")
    assert r"\`a\` \|\|b\|\| \[a\](b)" in table.last.content


async def test_a_long_roll_keeps_its_totals_and_one_too_large_is_refused_privately(table):
    await table.slash(table.ann, "roll", dice="10#100d100")
    assert len(table.last.content.splitlines()[0].split(", ")) == 10
    assert "more" in table.last.content

    assert "1,000 dice" in told(await table.slash(table.ann, "roll", dice="9999999d6"))
    assert "2d6+3" in told(await table.slash(table.ann, "roll", dice="fireball"))
    assert len(table.public()) == 1


async def test_anyone_can_roll_again_after_a_restart(table, load):
    await table.slash(table.ann, "roll", dice=r"2d6*2 # \*fire*")
    await table.restart()
    load(6, 2, 3)

    await table.bob.click(table.last, label="Roll again")

    assert table.last.content.startswith("# 10\n**bob** " + r"rolled 2d6\*2 # \\\*fire\*")


async def test_a_secret_roll_stays_secret_until_it_is_revealed_after_a_restart(table):
    first = await table.slash(table.ann, "roll", dice="d1000", secret=True)
    second = await table.ann.click(first.response.message, label="Roll again")
    secret = second.response.content
    assert "d1000" in told(second)
    assert not table.public()
    await table.restart()

    await table.ann.click(second.response.message, label="Reveal")

    assert table.last.content == f"{secret}\n-# Rolled in secret"
    assert labels_of(second.response) == ["Roll again"]


async def test_a_sealed_roll_opens_only_for_a_gm_or_its_roller_until_it_expires(table, load, monkeypatch):
    load(1000, 777)
    secret = await table.slash(table.ann, "roll", dice="d1000 stealth", secret=True)
    await table.ann.click(secret.response.message, label="Seal for the GM")
    post = table.last
    assert "stealth" not in text_of(post)
    assert controls_of(post)[0].custom_id.removeprefix("roll-open:").isdigit()
    await table.restart()

    assert told(await table.bob.click(post, label="Open")).startswith("Only a GM")
    assert "# 777" in told(await table.gm.click(post, label="Open"))
    assert "# 777" in told(await table.ann.click(post, label="Open"))
    assert len(table.public()) == 1

    later = clock.now() + 31 * 24 * 60 * 60
    monkeypatch.setattr(clock, "now", lambda: later)
    assert "30 days" in told(await table.gm.click(post, label="Open"))


async def test_a_roll_in_a_thread_is_answered_there(table):
    await table.slash(table.ann, "roll", dice="1")
    await table.last.create_thread(name="side room")
    await table.env.settle()
    (thread,) = table.channel.threads
    await table.ann.slash(thread, "roll", dice="2d1")
    assert table.public(thread)[-1].content.startswith("# 2")


async def test_rolls_work_in_a_dm_where_there_is_no_gm_to_seal_for(table):
    result = await table.ann.user.slash("roll", dice="3d1", secret=True)
    assert result.response.content.startswith("# 3")
    assert labels_of(result.response) == ["Reveal", "Roll again"]


async def test_odds_give_the_figures_the_exact_chance_and_a_described_chart(table):
    await table.slash(table.ann, "odds", dice="2d6+1>=10")

    shown = text_of(table.last)
    for figure in ("27.78% to succeed", "Exactly 5 in 18", "Mean **8**", "3 to 13", "percentile **6 to 10**"):
        assert figure in shown
    assert table.last.attachments[0].description.startswith("Bar chart")


@pytest.mark.real_workers
async def test_large_odds_come_from_a_worker_and_refusals_stay_private(table):
    table.defer_answers()
    assert "too large" in told(await table.slash(table.ann, "odds", dice="900d100"))
    (refusal,) = (await table.slash(table.ann, "odds", dice="90d100/(d4-1)")).followups
    assert "come to 0" in refusal.content
    assert not table.public()

    await table.slash(table.ann, "odds", dice="90d100")

    assert "4545 on average" in text_of(table.last)


async def test_odds_that_find_the_workers_busy_are_refused_in_private(table, monkeypatch):
    table.defer_answers()
    monkeypatch.setattr(workers, "MOST_WAITING", 0)

    result = await table.slash(table.ann, "odds", dice="500d100")

    assert result.followups[-1].ephemeral
    assert "Ask again in a few seconds" in result.followups[-1].content
    assert not table.public()


async def test_two_rolls_share_a_message_and_are_both_rolled_again(table):
    await table.slash(table.ann, "roll", dice="1d1+5, 2d1 damage")
    first = table.last
    assert [line for line in first.content.splitlines() if line.startswith("# ")] == ["# 6", "# 2"]

    await table.ann.click(first, label="Roll again")
    assert table.last.id != first.id
    assert table.last.content == first.content


async def test_a_d66_says_how_to_roll_two_digits(table):
    await table.slash(table.ann, "roll", dice="d66")
    assert "`d6*10+d6`" in table.last.content
