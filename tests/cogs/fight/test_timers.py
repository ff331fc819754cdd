from bot.encounters.retention import ABANDONED_AFTER, KEPT_FOR
from tests.support.campaigns import choose, shown
from tests.support.table import controls_of, text_of, told

HOUR = 3600


async def round_of(table):
    return (await table.encounter()).fight.round


async def timed_fight(table, *players):
    await table.adopt(turn_seconds=HOUR)
    await table.muster(*players)
    table.script(attack=[99] * 40)


async def test_the_timer_answers_for_the_absent_and_survives_a_restart(table):
    await timed_fight(table, table.ann, table.bob)
    await table.env.advance_time(HOUR - 100)
    await table.slash(table.ann, "attack")
    await table.restart()
    await table.env.advance_time(99)
    assert await round_of(table) == 1
    await table.env.advance_time(2)
    assert await round_of(table) == 2
    assert "**Gray Elf** has not answered in time" in text_of(table.last)


async def test_after_two_rounds_with_nobody_there_the_fight_pauses_until_someone_acts(table):
    await timed_fight(table, table.ann)
    await table.env.advance_time(10 * HOUR)
    assert (await round_of(table), "Nobody has been here" in text_of(table.last)) == (3, True)
    await table.slash(table.ann, "attack")
    await table.env.advance_time(HOUR + 1)
    assert await round_of(table) == 5


async def test_the_timer_stops_while_a_stunt_waits_for_the_gm(table):
    await timed_fight(table, table.ann, table.bob)
    await table.slash(table.ann, "act", what="swing from the rafters")
    await table.env.advance_time(5 * HOUR)
    assert await round_of(table) == 1


async def test_one_who_is_away_is_played_and_not_pinged(table):
    await timed_fight(table, table.ann, table.bob)
    panel = (await table.slash(table.bob, "orders")).response
    await table.bob.select(panel, ["yes"], custom_id=controls_of(panel)[-1].custom_id)
    await table.slash(table.ann, "attack")
    await table.slash(table.gm, "encounter next")
    assert await round_of(table) == 3
    assert table.last.content.startswith(f"{table.ann.mention} ⏳")


async def test_an_abandoned_fight_is_ended_and_an_ended_one_is_deleted(table):
    await table.slash(table.ann, "fight")
    key = (await table.encounter()).id
    await table.env.advance_time(ABANDONED_AFTER + HOUR)
    assert "no fight here" in told(await table.slash(table.ann, "encounter status"))
    assert await table.bot.encounters.store.by_id(key)
    await table.env.advance_time(KEPT_FOR + HOUR)
    assert await table.bot.encounters.store.by_id(key) is None


async def test_a_fight_with_every_player_away_pauses_and_does_not_play_itself_out(table):
    await timed_fight(table, table.ann)
    panel = (await table.slash(table.ann, "orders")).response
    await table.ann.select(panel, ["yes"], custom_id=controls_of(panel)[-1].custom_id)
    assert (await round_of(table), "Nobody has been here" in text_of(table.last)) == (4, True)
    await table.ann.select(panel, ["no"], custom_id=controls_of(panel)[-1].custom_id)
    assert "Waiting for Dwarf" in text_of(table.last)


async def set_timer(table, seconds):
    panel = shown(await table.slash(table.gm, "campaign setup"))
    await choose(table.gm, panel, "campaign-timer", str(seconds))


async def test_a_timer_set_before_begin_applies(table):
    await table.slash(table.gm, "encounter start", distance=5)
    await table.slash(table.gm, "encounter add", like="orc")
    await table.slash(table.ann, "encounter join")
    await set_timer(table, HOUR)
    table.script(attack=[99] * 40)
    await table.slash(table.gm, "encounter begin")
    await table.env.advance_time(HOUR + 1)
    assert await round_of(table) == 2


async def test_a_timer_set_during_a_fight_runs_from_then_survives_a_restart_and_can_be_taken_off(table):
    await table.muster(table.ann)
    table.script(attack=[99] * 40)
    await table.env.advance_time(5 * HOUR)
    await set_timer(table, HOUR)
    await table.restart()
    await table.env.advance_time(HOUR - 10)
    assert await round_of(table) == 1
    await table.env.advance_time(11)
    assert await round_of(table) == 2
    await set_timer(table, 0)
    await table.env.advance_time(5 * HOUR)
    assert await round_of(table) == 2
