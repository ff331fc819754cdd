"""Messages say what really happened, or what will."""

import pytest
from msgspec.structs import replace

from bot.model.encounter import PUBLIC_READER, Caller
from bot.narration.reference.library import Library
from bot.narration.story import Story
from rules.fight.events import Moved, WentOut
from rules.mml.events import ActionLost
from tests.support.campaigns import shown
from tests.support.table import file_in, labels_of, text_of, told


async def log(table):
    return await table.slash(table.ann, "encounter status", view="log")


async def test_the_log_and_the_chronicle_tell_only_what_stands(table):
    await table.muster(table.ann, count=2)
    await table.slash(table.gm, "gm damage", who="orc 1", amount=99, part="head")
    assert "Orc 1 is killed" in told(await log(table))
    await table.slash(table.gm, "gm set", who="orc 2", field="condition", value="prone")
    await table.slash(table.gm, "encounter undo")
    await table.slash(table.gm, "encounter undo")
    await table.slash(table.gm, "gm set", who="orc 1", field="condition", value="blind")
    story = told(await log(table))
    await table.slash(table.gm, "encounter end")
    chronicle = (await file_in(await table.ann.click(table.last, label="Chronicle"))).decode()
    for text in (story, chronicle):
        assert "struck blind" in text
        assert not any(words in text for words in ("killed", "goes down", "took back"))


async def test_an_earlier_page_of_the_log_leaves_out_what_a_later_one_undid(table):
    await table.muster(table.ann, count=2)
    await table.slash(table.gm, "gm damage", who="orc 1", amount=99, part="head")
    await table.slash(table.gm, "encounter undo")
    for amount in range(1, 12):
        await table.slash(table.gm, "gm set", who="orc 2", field="modifier", value=str(amount))
    page = (await log(table)).response
    earlier = (await table.ann.click(page, label="Earlier")).response or page
    assert "join" in text_of(earlier)
    assert "killed" not in text_of(earlier)
    assert "Earlier" not in labels_of(earlier)


@pytest.mark.parametrize("system", ["mml", "osr", "third"])
async def test_the_closing_card_counts_only_rounds_that_were_played(table, system):
    await table.adopt(system)
    await table.slash(table.gm, "encounter start", distance=300)
    await table.slash(table.gm, "encounter add", like="orc")
    await table.slash(table.ann, "encounter join")
    table.script(
        **{"mml": {}, "osr": {"initiative": [1, 6, 1, 6]}, "third": {"order": [1, 1, 1, 6, 6, 6]}}[system]
    )
    await table.slash(table.gm, "encounter begin")
    await table.slash(table.ann, "act", what="pass")
    assert (await table.encounter()).fight.round == 2
    await table.slash(table.gm, "encounter end")
    assert "It lasted 1 round." in text_of(table.last)


async def test_a_gunfight_lost_before_the_first_tap_asks_for_none(table):
    table.script(initiative=[1, 6], attack=[20] * 20, damage=[6] * 40)
    receipt = told(await table.slash(table.ann, "fight", scenario="osr-gunfight"))
    assert "Rematch" in labels_of(table.last)
    assert "over before you could act" in receipt
    assert "Press a button" not in receipt


async def test_in_3rd_each_of_four_earns_a_trolls_whole_worth_less_their_proficiency(table):
    await table.adopt("third")
    players = [table.ann, table.bob, table.player("cy"), table.player("di")]
    for player, name in zip(players, ("Ada", "Bea", "Cal", "Dot"), strict=True):
        await table.slash(player, "character create", name=name, template="duelist")
    await table.muster(*players, like="troll")
    encounter = await table.encounter()
    worth = encounter.system.worth(encounter.tables, encounter.fight.fighters["troll"].sheet)
    asked = await table.slash(table.gm, "gm damage", who="troll", amount=999)
    await table.gm.click(shown(asked), label="Confirm")
    assert text_of(table.last).count(f"**+{worth - 11}**") == 4


@pytest.mark.parametrize(
    ("events", "line"),
    [
        ([WentOut(who="dwarf", reason="spent")], "is too slowed by wounds and weariness to act"),
        (
            [Moved(who="dwarf", target="orc", feet=52, pace="jog"), ActionLost(who="dwarf", reason="dodged")],
            "jogs 52 ft, then cannot attack, having dodged this round",
        ),
    ],
)
async def test_mml_says_why_a_fighter_does_not_act(table, events, line):
    await table.slash(table.gm, "encounter start")
    await table.slash(table.gm, "encounter add", like="orc")
    await table.slash(table.ann, "encounter join", character="dwarf")
    (said,) = Story.of(await table.encounter(), PUBLIC_READER, 1, events).lines
    assert line in said


async def test_rules_keep_a_campaigns_own_foes_from_players_even_with_open_numbers(table):
    await table.adopt("mml", secret=False)
    campaign = await table.bot.campaigns.at(table.guild.id, [])
    foes = campaign.tables.foes
    campaign = campaign._replace(tables=replace(campaign.tables, foes=foes | {"lurker": foes["orc"]}))
    assert "mml/foes/lurker" not in Library(campaign, PUBLIC_READER).entries
    assert "mml/foes/lurker" in Library(campaign, Caller(1, is_gm=True)).entries
