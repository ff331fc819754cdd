import re

import pytest

from bot.narration.reference.welcome import welcome
from tests.support.table import controls_of, labels_of, text_of, told


async def test_a_fight_is_one_command_and_a_round_is_one_tap(table):
    table.defer_answers()
    assert "You are **Dwarf**" in told(await table.slash(table.ann, "fight"))
    table.script(initiative=[10, 1], attack=[41, 99], defence=[90], position=[15], damage=[5, 5, 5, 4])

    receipt = await table.ann.click(table.last, label="Attack")

    assert "**36.44%** to hit" in told(receipt)
    (embed,) = table.last.embeds
    assert embed.title == "The arena · Round 1"
    assert "(41 against 58), and the parry fails" in embed.description
    assert "Right upper chest, 21 Chop − 13 mail = 8: minor wound" in embed.description
    assert "chest 15/23" in text_of(table.last)
    assert labels_of(table.last) == ["Attack again", "Style", "More", "Details"]
    assert "4d10 (5, 5, 5, 4)" in told(await table.bob.click(table.last, label="Details"))


async def test_a_fight_ends_with_a_body_diagram_and_a_rematch(table):
    await table.bot.get_partial_messageable(table.channel.id).send(
        **await table.bot.channels.prepare(welcome())
    )
    await table.ann.click(table.last, label="Fight now")

    closing = await table.tap_to_the_end(table.ann)

    assert "wins" in closing.embeds[0].title
    assert closing.attachments[0].description.startswith("Wounds, drawn on each body")
    await table.ann.click(closing, label="Rematch")
    assert (await table.encounter()).fight.round == 1


async def test_a_second_action_stops_the_round_for_one_who_asked_and_survives_a_restart(table):
    await table.slash(table.ann, "fight", character="gray elf")
    panel = (await table.slash(table.ann, "orders")).response
    await table.ann.select(
        panel, ["ask"], custom_id=next(c.custom_id for c in controls_of(panel) if "second" in c.custom_id)
    )
    table.script(initiative=[1, 10], attack=[99, 99, 98])
    await table.slash(table.ann, "attack")
    assert "has a second action" in text_of(table.last)

    await table.restart()
    await table.ann.click(table.last, label="Attack again")

    assert table.last.embeds[0].title == "The arena · Round 1, continued"
    assert "(98 against 63)" in text_of(table.last)
    assert (await table.encounter()).fight.round == 2


async def test_a_move_waits_for_the_action_that_it_adds_to(table):
    await table.slash(table.ann, "fight")
    table.script(initiative=[10, 1], attack=[99, 99])
    receipt = await table.slash(table.ann, "move", where="away from gray elf")
    await table.ann.click(receipt.response, label="Just move")
    assert "walks 13 ft, and is now" in text_of(table.last)


async def test_more_offers_the_rest_of_the_actions(table):
    await table.slash(table.ann, "fight")
    menu = (await table.ann.click(table.last, label="More")).response
    await table.ann.click(menu, label="Yield")
    assert table.last.embeds[0].title == "🏆 Gray Elf wins"


async def test_act_changes_weapon(table):
    await table.slash(table.ann, "fight")
    table.script(attack=[99, 99])
    await table.slash(table.ann, "act", what="equip", detail="hand axe")
    assert "Hand axe" in told(await table.slash(table.ann, "encounter status"))


async def test_names_and_weapons_autocomplete(table):
    await table.slash(table.ann, "fight")
    targets = await table.ann.autocomplete(table.channel, "attack", "target", "gr")
    weapons = await table.ann.autocomplete(table.channel, "attack", "weapon", "axe")
    assert [choice["name"] for choice in targets + weapons] == ["Gray Elf", "Two-handed axe", "Hand axe"]


async def test_with_no_fight_a_command_says_how_to_start_one(table):
    assert "Start one with /fight" in told(await table.slash(table.ann, "encounter status"))
    assert await table.ann.autocomplete(table.channel, "attack", "target", "") == []


@pytest.mark.parametrize(
    ("who", "command", "options", "advice"),
    [
        ("ann", "attack", {"target": "dragon"}, "Choose Dwarf or Gray Elf"),
        ("ann", "attack", {"weapon": "spoon"}, "Choose Two-handed axe"),
        ("ann", "attack", {"dice": "lots"}, "such as 41 17"),
        ("ann", "move", {"where": "away", "pace": "run"}, "before running"),
        ("ann", "fight", {}, "already on here"),
        ("bob", "attack", {}, "You have no fighter"),
        ("bob", "attack", {"as_": "dwarf"}, "not yours to run"),
        ("bob", "encounter end", {}, "Only whoever started this fight"),
    ],
)
async def test_bad_input_gets_private_advice_and_changes_nothing(table, who, command, options, advice):
    await table.slash(table.ann, "fight")
    assert advice in told(await table.slash(getattr(table, who), command, **options))
    assert ((await table.encounter()).revision, len(table.public())) == (1, 1)


async def test_old_buttons_and_other_peoples_are_refused_kindly(table):
    await table.slash(table.ann, "fight")
    first = table.last
    assert "You have no fighter" in told(await table.bob.click(first, label="Attack"))
    table.script(attack=[99] * 3)
    await table.ann.click(first, label="Attack")
    assert "moved on" in told(await table.ann.click(first, label="Attack"))
    await table.slash(table.gm, "encounter end")
    assert "fight that is over" in told(await table.ann.click(first, label="Attack"))
    await table.slash(table.ann, "fight")
    assert "fight that is over" in told(await table.ann.click(first, label="Attack"))


async def test_a_fight_untouched_for_an_hour_gives_way(table):
    await table.slash(table.ann, "fight")
    await table.env.advance_time(3590)
    assert "already on here" in told(await table.slash(table.bob, "fight"))
    await table.env.advance_time(11)
    assert "You are **Dwarf**" in told(await table.slash(table.bob, "fight"))


async def test_a_fight_works_in_direct_messages(table):
    table.defer_answers()
    await table.ann.user.slash("fight", foe="mannish")
    assert "Mannish" in told(await table.ann.user.slash("attack"))


@pytest.mark.logs_errors
async def test_an_unexpected_error_is_logged_under_the_id_that_the_user_is_given(table, caplog):
    await table.slash(table.ann, "fight")
    async with table.bot.database.async_engine.begin() as connection:
        await connection.exec_driver_sql("ALTER TABLE log RENAME COLUMN entry TO mislaid")
    (reference,) = re.findall(r"`(\w+)`", told(await table.slash(table.ann, "attack")))
    assert f"Error {reference}" in caplog.text
