"""What is remembered between steps is just what would be worked out afresh."""

from random import Random

import pytest
from msgspec.structs import replace

from rules import goods
from rules.dice.game_dice import Dice
from rules.fight.staging import camp
from rules.registry import SYSTEMS


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_gathering_again_gives_a_fresh_copy_of_the_same_camp(system):
    dice = Dice(Random(0))
    for coins in (3, 40):
        sheets = [replace(t.sheet, coins=coins, xp=900 * coins) for t in system.tables.characters.values()]
        again = camp.gather_again(system, system.tables, sheets, dice)
        assert again.fight == camp.gather(system, system.tables, sheets, dice).fight
        again.fight.present()[0].sheet.items["Turnip"] = 1
    assert not dice.used


def test_what_a_sheet_carries_follows_each_change():
    system = SYSTEMS["osr"]
    sheet = replace(next(iter(system.tables.characters.values())).sheet, items={})
    goods.carried(system, system.tables, sheet).goods["Onion"] = 1
    assert "Onion" not in goods.carried(system, system.tables, sheet).goods

    sheet.items["Turnip"], sheet.coins = 2, 77

    carried = goods.carried(system, system.tables, sheet)
    assert (carried.coins, carried.goods["Turnip"]) == (77, 2)
