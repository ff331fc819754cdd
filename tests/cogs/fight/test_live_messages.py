"""The lobby and the list of who is awaited, as a group sees them."""

import pytest

from bot.messaging.live_messages import LiveMessages
from bot.model.campaign import DAY
from tests.support.table import labels_of, text_of, told


def footer(message):
    return message.embeds[-1].footer.text


async def set_up(table, *players, **start):
    await table.slash(table.gm, "encounter start", **start or {"distance": 5})
    await table.slash(table.gm, "encounter add", like="orc", count=2)
    for player in players:
        await table.slash(player, "character create", name=player.name.title(), template="dwarf")
        await player.click(table.last, label="Join")


@pytest.fixture
async def cat(table):
    return table.player("cat")


@pytest.fixture
async def round_of_three(table, cat):
    await set_up(table, table.ann, table.bob, cat)
    await table.gm.click(table.last, label="Begin")
    assert footer(table.last) == "Waiting for Ann, Bob and Cat"


async def test_setting_up_is_one_message(table):
    await set_up(table, table.ann, table.bob)
    await table.slash(table.gm, "gm set", who="Orc 2", field="name", value="Grik")
    await table.slash(table.gm, "gm set", who="Grik", field="position", value="20, 20")
    await table.slash(table.bob, "encounter leave")
    (lobby,) = table.public()
    assert f"**Foes** · Orc 1, Grik\n**Party** · Ann (<@{table.ann.id}>)\n" in text_of(lobby)
    assert labels_of(lobby) == ["Join", "Begin"]


async def test_a_hidden_foe_causes_no_edit(table):
    await table.slash(table.gm, "encounter start")
    receipt = await table.slash(table.gm, "encounter add", like="orc", name="Lurker", hidden=True)
    await table.slash(table.gm, "gm set", who="Lurker", field="position", value="20, 20")
    assert "Lurker" in told(receipt)
    (lobby,) = table.public()
    assert lobby.edited_at is None
    await table.slash(table.gm, "gm set", who="Lurker", field="hidden", value="no")
    assert "Lurker" in text_of(table.public()[0])
    assert table.public()[0].edited_at


async def test_a_foe_out_of_sight_causes_no_edit(table):
    form = await table.slash(table.gm, "map draw", name="Cellar")
    await table.gm.submit_modal(form, {"0": "Cellar", "1": "#######\n#@.#.!#\n#######"})
    await table.slash(table.gm, "encounter start", ground="Cellar")
    await table.slash(table.ann, "encounter join")
    before = table.last
    await table.slash(table.gm, "encounter add", like="orc")
    assert (table.last.id, table.last.edited_at) == (before.id, before.edited_at)
    assert "Orc" not in text_of(table.last)


async def test_a_deleted_lobby_comes_back_with_the_next_change_that_players_may_know(table):
    await set_up(table)
    await table.last.delete()
    await table.slash(table.gm, "encounter add", like="orc", name="Lurker", hidden=True)
    assert not table.public()
    await table.slash(table.ann, "encounter join")
    await table.slash(table.bob, "encounter join")
    (lobby,) = table.public()
    assert all(text in text_of(lobby) for text in ("Orc 2", f"<@{table.ann.id}>", f"<@{table.bob.id}>"))


async def test_a_wound_before_the_fight_is_still_told(table):
    await set_up(table, table.ann)
    await table.slash(table.gm, "gm damage", who="Ann", amount=1)
    await table.slash(table.bob, "encounter join")
    lobby, wound = table.public()
    assert f"<@{table.bob.id}>" in text_of(lobby)
    assert "Ann" in text_of(wound)


async def test_the_list_loses_each_who_answers_and_nothing_else_changes(table, cat, round_of_three):
    before = table.last
    await table.slash(table.ann, "act", what="pass")
    after = table.last
    assert (after.id, footer(after)) == (before.id, "Waiting for Bob and Cat · Ann is ready")
    assert after.content == f"<@{table.bob.id}> <@{cat.id}>"
    assert [e.description for e in after.embeds] == [e.description for e in before.embeds]
    assert labels_of(after) == labels_of(before)


async def test_the_list_holds_days_later_and_after_a_restart(table, round_of_three):
    await table.env.advance_time(2 * DAY)
    await table.slash(table.ann, "act", what="pass")
    assert footer(table.last) == "Waiting for Bob and Cat · Ann is ready"
    await table.restart()
    await table.slash(table.bob, "act", what="pass")
    assert footer(table.last) == "Waiting for Cat · Ann and Bob are ready"


async def test_an_edit_that_a_stop_cut_off_is_made_at_the_next_start(table, monkeypatch, round_of_three):
    with monkeypatch.context() as stopped:
        stopped.setattr(LiveMessages, "_follow", lambda *change: None)
        await table.slash(table.ann, "act", what="pass")
    assert "Ann" in footer(table.last)
    await table.restart()
    assert footer(table.last) == "Waiting for Bob and Cat · Ann is ready"


async def test_changing_an_answer_causes_no_edit(table, round_of_three):
    await table.slash(table.ann, "act", what="pass")
    edited_at = table.last.edited_at
    await table.env.advance_time(60)
    await table.slash(table.ann, "attack")
    assert table.last.edited_at == edited_at


async def test_a_round_goes_on_without_its_message(table, cat, round_of_three):
    await table.last.delete()
    for player in (table.ann, table.bob, cat):
        await table.slash(player, "act", what="pass")
    await table.slash(table.bob, "act", what="pass")
    assert footer(table.last) == "Waiting for Ann and Cat · Bob is ready"


async def test_a_round_keeps_its_map(table):
    await set_up(table, table.ann, table.bob, ground="corridor")
    await table.gm.click(table.last, label="Begin")
    before = table.last
    await table.slash(table.ann, "act", what="pass")
    assert footer(table.last).startswith("Waiting for Bob")
    assert [file.id for file in table.last.attachments] == [file.id for file in before.attachments] != []
    assert table.last.embeds[-1].image.url.endswith(before.attachments[0].filename)
