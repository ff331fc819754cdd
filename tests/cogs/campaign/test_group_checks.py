"""`/gm ask`: one message, and one roll each."""

import pytest

from bot.characters import group_checks
from tests.cogs.character.helpers import create, offered, script
from tests.support.table import labels_of, text_of, told

TEMPLATES = {"mml": "dwarf", "osr": "fighter", "third": "duelist"}
REST = "GM: roll for the rest"


async def two_characters(table, game="mml"):
    await table.adopt(game)
    await table.slash(table.ann, "character create", name="Brunna", template=TEMPLATES[game])
    await table.slash(table.bob, "character create", name="Wren", template=TEMPLATES[game])


async def test_each_rolls_once_on_one_message_across_a_restart(table, monkeypatch):
    await two_characters(table)
    assert "strength" in await offered(table, table.gm, "gm ask", "what", "stre")
    await table.slash(table.gm, "gm ask", what="strength")
    posted = len(table.public())
    assert labels_of(table.last) == ["Roll", "Brunna", "Wren", REST]
    assert "% to pass" in text_of(table.last)
    script(monkeypatch, check=[1, 20])

    await table.ann.click(table.last, label="Roll")
    await table.restart()
    assert "no roll to make" in told(await table.ann.click(table.last, label="Roll"))
    assert "not yours" in told(await table.ann.click(table.last, label="Wren"))
    assert "Only a GM" in told(await table.ann.click(table.last, label=REST))
    assert "press their name" in told(await table.gm.click(table.last, label="Roll"))
    await table.gm.click(table.last, label=REST)

    summary = text_of(table.last)
    assert "✅ **Brunna**" in summary
    assert "❌ **Wren**" in summary
    assert summary.count("rolled by the GM") == 1
    assert table.last.embeds[0].footer.text.startswith("1 of 2 passed")
    assert not labels_of(table.last)
    assert len(table.public()) == posted


@pytest.mark.parametrize(
    ("game", "what", "difficulty"),
    [("mml", "stealth", "routine"), ("osr", "save", "hard"), ("third", "body", "12")],
)
async def test_in_a_fight_the_players_are_asked_and_no_turn_is_spent(table, game, what, difficulty):
    await two_characters(table, game)
    await table.muster(table.ann, table.bob)
    before = await table.encounter()
    await table.slash(table.gm, "gm ask", what=what, difficulty=difficulty)
    call, posted = table.last, len(table.public())

    await table.at_once(
        *(lambda who=who: who.click(call, label="Roll") for who in (table.ann, table.bob, table.ann))
    )

    after = await table.encounter()
    assert " of 2 passed" in table.last.embeds[0].footer.text
    assert (after.revision, after.fight.prompts) == (before.revision + 2, before.fight.prompts)
    assert len(table.public()) == posted


async def test_a_character_rolls_from_its_sheet_once_the_fight_is_over(table):
    await two_characters(table)
    await table.muster(table.ann)
    await table.slash(table.gm, "gm ask", what="strength", who="Brunna, orc")
    call = table.last
    await table.slash(table.gm, "encounter end")

    await table.ann.click(call, label="Roll")

    summary = text_of(next(message for message in table.public() if message.id == call.id))
    assert "**Brunna** tries Strength" in summary
    assert "is no longer here" in summary


async def test_only_the_gm_sees_the_figures_of_a_foe(table):
    await table.adopt("osr", secret=True)
    await table.muster(table.ann)
    await table.slash(table.gm, "gm ask", what="save", who="orc")
    assert "%" not in text_of(table.last)

    pressed = await table.gm.click(table.last, label="Roll")

    assert "needs" in text_of(pressed.followups[0])
    assert pressed.followups[0].ephemeral
    assert "needs" not in text_of(table.last)


async def test_a_call_that_cannot_be_answered_is_refused(table, monkeypatch):
    assert "nobody to ask" in told(await table.slash(table.gm, "gm ask", what="strength"))
    await create(table, table.ann)
    assert "Only a GM" in told(await table.slash(table.ann, "gm ask", what="strength"))
    assert "xyzzy" in told(await table.slash(table.gm, "gm ask", what="xyzzy"))
    await create(table, table.bob, "Wren")
    monkeypatch.setattr(group_checks, "MOST_ASKED", 1)
    assert "the most is 1" in told(await table.slash(table.gm, "gm ask", what="strength"))


@pytest.mark.parametrize("slow", [False, True])
async def test_a_gm_who_asks_a_hidden_foe_is_told_in_private_how_to_roll_for_it(table, slow):
    await table.muster(table.ann)
    await table.slash(table.gm, "encounter add", like="orc", name="Lurker", hidden=True)
    before = [*map(text_of, table.public())]
    if slow:
        table.defer_answers()
    assert "with /check" in told(await table.slash(table.gm, "gm ask", what="strength", who="Lurker"))
    assert "no fighter" in told(await table.slash(table.gm, "gm ask", what="strength", who="Xyzzy"))
    assert [*map(text_of, table.public())] == before
