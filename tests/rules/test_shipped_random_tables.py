from random import Random
from typing import get_args

import pytest

from rules.dice.game_dice import Dice
from rules.random_tables import rolling, shipped
from rules.random_tables.finds import finds
from rules.random_tables.table import LINK, RandomTable, Row
from rules.registry import SYSTEMS
from rules.tables.rows import Habitat

every_game = pytest.mark.parametrize("game", ["mml", "osr", "third"])


def found_in(game, row):
    """Return what a row names, once its dice are rolled."""
    alone = RandomTable("One row", "d1", (Row(1, 1, row.text),))
    return finds([rolling.roll(alone, {}, Dice(Random(0))).text], SYSTEMS[game].tables)


@every_game
def test_each_face_has_one_row_and_each_link_leads_somewhere(game):
    tables = shipped.for_game(game)
    assert {"name", "weather", "treasure"} <= tables.keys()
    rolling.require_no_loop(tables)
    for table in tables.values():
        faces = [face for row in table.rows for face in range(row.low, row.high + 1)]
        assert faces == list(range(1, int(table.dice.partition("d")[2]) + 1)), table.name
        assert table.links().keys() <= tables.keys(), table.name


@every_game
@pytest.mark.parametrize("habitat", get_args(Habitat))
def test_an_encounter_names_foes_that_live_there(game, habitat):
    table = shipped.tables(game)[f"{habitat.removesuffix('s')}-encounters"]
    for row in (row for row in table.rows if not LINK.fullmatch(row.text)):
        found = found_in(game, row)
        assert found.foes, row.text
        assert all(habitat in SYSTEMS[game].tables.foes[key].habitat for key in found.foes), row.text
        assert not found.bundle.goods, row.text


@every_game
def test_a_treasure_can_be_taken_and_holds_no_foe(game):
    for row in shipped.tables(game)["treasure"].rows:
        found = found_in(game, row)
        assert found.bundle, row.text
        assert not found.foes, row.text


@every_game
def test_scenes_names_and_weather_name_no_foe_or_ware_by_accident(game):
    for row in (row for table in shipped.tables().values() for row in table.rows):
        found = found_in(game, row)
        assert not found.foes, row.text
        assert not found.bundle.goods, row.text
