"""`/gm damage` with dice, a type and armour."""

import pytest

from tests.cogs.character.helpers import change, create, offered, script, sheet_of
from tests.support.table import text_of, told


async def test_mml_armour_stops_some_of_a_typed_roll(table, monkeypatch):
    await create(table, table.ann)
    assert "pierce" in await offered(table, table.gm, "gm damage", "type")
    script(monkeypatch, damage=[3, 4, 3, 4])
    trap = {"who": "Brunna", "roll": "2d6", "type": "cut", "part": "chest"}

    await table.slash(table.gm, "gm damage", **trap, armour=False)
    assert "2d6 (3, 4) = **7**" in text_of(table.last)
    await table.slash(table.gm, "gm damage", **trap)

    assert "none of it gets through" in text_of(table.last)
    assert (await sheet_of(table, table.ann)).wounds["chest"].damage == 7


async def test_osr_field_plate_takes_a_point_from_each_d6(table, monkeypatch):
    await table.adopt("osr")
    await create(table, table.ann, template="fighter")
    await change(table, table.ann, "armour", "field plate")
    script(monkeypatch, damage=[2, 2])

    await table.slash(table.gm, "gm damage", who="Brunna", roll="2d6", amount=1, armour=True)

    assert (await sheet_of(table, table.ann)).damage == 3
    assert "field plate stops 2" in text_of(table.last)


@pytest.mark.parametrize(
    ("options", "resisted"),
    [
        ({}, False),
        ({"armour": True}, True),
        ({"type": "fire"}, True),
        ({"type": "fire", "armour": False}, False),
    ],
)
async def test_third_armour_is_resistance(table, options, resisted):
    await table.adopt("third")
    await create(table, table.ann, template="duelist")
    await table.slash(table.gm, "gm damage", who="Brunna", amount=6, **options)
    assert ((await sheet_of(table, table.ann)).hits < 6) is resisted


async def test_bad_damage_is_refused_and_changes_nothing(table):
    await create(table, table.ann)
    for options, cause in [
        ({}, "Say how much"),
        ({"roll": "2d6", "type": "xyzzy"}, "xyzzy"),
        ({"roll": "2d"}, "2d"),
        ({"roll": "101d6"}, "100 dice"),
        ({"roll": "d6+20000"}, "10,000"),
    ]:
        assert cause in told(await table.slash(table.gm, "gm damage", who="Brunna", **options))
    await table.slash(table.gm, "gm damage", who="Brunna", roll="d4-9")
    assert not (await sheet_of(table, table.ann)).wounds


async def test_a_roll_that_could_end_the_fight_asks_first(table):
    await table.adopt("osr")
    await table.muster(table.ann)
    assert "could end the fight" in told(await table.slash(table.gm, "gm damage", who="orc", roll="d100"))
