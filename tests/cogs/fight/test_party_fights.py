from collections import Counter

import pytest

from bot.narration.fight import crowds
from rules.ground.atlas import SHIPPED
from tests.support.table import text_of, told


async def sides(table):
    return list(Counter(f.side for f in (await table.encounter()).fight.present()).values())


async def rematch(table):
    await table.slash(table.ann, "encounter end")
    await table.ann.click(table.last, label="Rematch")


@pytest.mark.parametrize("scenario", ["mml-party", "osr-party", "third-party"])
async def test_a_friend_takes_over_a_hero_of_the_party_and_keeps_it_in_the_rematch(table, scenario):
    await table.slash(table.ann, "fight", scenario=scenario)
    await table.bob.click(table.last, label="Join")
    await rematch(table)

    encounter = await table.encounter()
    assert [f.owner for f in encounter.fight.present()][:4] == [table.ann.id, table.bob.id, None, None]
    assert await sides(table) == [4, 8]
    assert encounter.tables.map == SHIPPED[encounter.fight.terms.ground.map]


async def test_foes_are_added_once_for_each_friend_and_come_back_for_the_rematch(table):
    await table.slash(table.ann, "fight", foe="2 orcs")
    assert await sides(table) == [1, 2]
    await table.slash(table.bob, "encounter join")
    assert await sides(table) == [2, 4]
    await table.slash(table.bob, "encounter leave")
    await table.slash(table.bob, "encounter join")
    assert await sides(table) == [2, 4]

    for _ in range(2):
        await rematch(table)
        orcs = [f.name for f in (await table.encounter()).fight.present() if f.owner is None]
        assert orcs == ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]


async def test_a_list_of_foes_finds_the_game_that_has_them_all(table):
    (choice,) = await table.ann.autocomplete(table.channel, "fight", "foe", "2 orcs and a trol")
    await table.slash(table.ann, "fight", foe=choice["value"])
    assert [f.name for f in (await table.encounter()).fight.present()][1:] == ["Orc 1", "Orc 2", "Troll"]


async def test_an_encounter_starts_on_the_map_named(table):
    assert "Corridor" in told(await table.slash(table.gm, "encounter start", ground="nowhere"))
    (choice,) = await table.gm.autocomplete(table.channel, "encounter start", "ground", "for")
    await table.slash(table.gm, "encounter start", ground=choice["value"])

    encounter = await table.encounter()
    assert encounter.tables.map == SHIPPED["ford"]
    assert encounter.fight.terms.ground.outdoors


@pytest.mark.parametrize("command", ["fight", "encounter start"])
@pytest.mark.parametrize("customs", [{}, {"house_tactics": False}])
async def test_house_tactics_are_on_unless_the_campaign_drops_them(table, command, customs):
    await table.adopt(**customs)
    await table.slash(table.gm, command)
    assert (await table.encounter()).fight.terms.house_tactics == (not customs)


async def test_one_who_takes_over_a_hero_is_told_that_its_round_is_chosen(table):
    await table.slash(table.ann, "fight", scenario="mml-party")
    receipt = told(await table.bob.click(table.last, label="Join"))
    assert receipt.startswith("You are **Mannish**. Your action for this round is already chosen.")


async def test_the_channel_is_told_who_takes_over_a_hero(table):
    await table.slash(table.ann, "fight", scenario="osr-party")
    await table.bob.click(table.last, label="Join")
    assert f"is now played by <@{table.bob.id}>" in text_of(table.last)


async def test_a_crowded_round_repeats_only_a_casters_mana(table):
    await table.slash(table.ann, "fight", scenario="third-party")
    encounter = await table.encounter()
    party = crowds.party_of(encounter.fight.present())
    for hero in party:
        hero.sheet.mana_spent = 1
    with_mana = [line.split("**")[1] for line in crowds.standing(encounter) if "Mana" in line]
    assert with_mana == [hero.name for hero in party if hero.sheet.spells]
    assert 0 < len(with_mana) < len(party)


async def test_a_fight_against_several_does_not_tell_the_story_of_a_duel(table):
    await table.slash(table.ann, "fight", foe="3 orcs")
    assert table.last.embeds[0].title == "⚔️ Skirmish"
    assert "Two fighters" not in text_of(table.last)
