from importlib.resources import files

import pytest

from rules.goods import Bundle
from rules.random_tables import rolling, shipped
from rules.random_tables.finds import finds
from rules.random_tables.formats import building, pasted
from rules.random_tables.table import RandomTable, Row
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from tests.support.dice import scripted


def always(text, name="Test"):
    return RandomTable(name, "d1", (Row(1, 1, text),))


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("2d4 goblins and d6+1 wolves", [1, 2, 6], "3 goblins and 7 wolves"),
        ("1d6 × 1,000 coins, 1d4gp", [2, 3], "2000 coins, 3gp"),
        ("[[2d6kh1]] [[so it goes]]", [2, 5], "5 so it goes"),
        ("R2d2 and [sic] stay", [], "R2d2 and [sic] stay"),
    ],
)
def test_dice_in_a_result_are_rolled(text, faces, result):
    assert rolling.roll(always(text), {}, scripted(table=[1], amount=faces)).text == result


def test_a_named_table_is_rolled_on_and_a_gap_is_rolled_again():
    loot = RandomTable("Old loot", "d6", (Row(1, 2, "d4 gems\nUncut."),))
    result = rolling.roll(
        always("A sack of [old LOOT]."), {"old-loot": loot}, scripted(table=[1, 6, 2], amount=[3])
    )
    assert (result.text, result.descriptions) == ("A sack of 3 gems.", ["Uncut."])


def test_a_loop_is_refused_and_could_not_run_for_ever():
    tables = {"a": always("[B]", "A"), "b": always("[A]", "B")}
    with pytest.raises(Refusal, match="A → B → A"):
        rolling.require_no_loop(tables)
    with pytest.raises(Refusal, match="over 100 rolls"):
        rolling.roll(tables["a"], tables, scripted(table=[1] * 100))


@pytest.mark.parametrize(
    ("text", "foes", "bundle"),
    [
        ("3 hungry wolves and an orc chief", {"wolf": 3, "orc-chief": 1}, Bundle()),
        ("Goblins (4), with 1,200 gp", {"goblin": 4}, Bundle(1200)),
        ("A wolf pelt, two torches and rope", {}, Bundle(0, {"Wolf pelt": 1, "Torch": 2, "Rope": 1})),
        ("A gem worth 50 coins", {}, Bundle(0, {"Gem": 1})),
        ("A dead orc, 50 feet of rope and 9 copper coins", {}, Bundle()),
        ("Goblin tracks lead to the troll’s bridge", {}, Bundle()),
    ],
)
def test_a_result_names_foes_and_goods(text, foes, bundle):
    assert finds([text], SYSTEMS["osr"].tables) == (foes, bundle)


@pytest.mark.parametrize("game", SYSTEMS)
def test_shipped_tables_are_sound(game):
    tables = shipped.for_game(game)
    rolling.require_no_loop(tables)
    assert {key for table in tables.values() for key in table.links()} <= tables.keys()
    for folder in (files("data"), files("data") / game):
        for file in (folder / "random-tables").iterdir():
            assert building.build(pasted.read(file.read_text("utf-8"))).notes == [], file.name
