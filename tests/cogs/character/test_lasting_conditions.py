"""Conditions outside a fight, and the clock that ends them."""

import pytest

from rules.registry import SYSTEMS
from tests.cogs.character.helpers import create, offered, sheet_of
from tests.support.table import text_of, told

GAMES = ["mml", "osr", "third"]


async def seated(table, game="osr"):
    await table.adopt(game)
    template = next(iter(SYSTEMS[game].tables.templates))
    await create(table, table.ann, "Brunna", template)
    await create(table, table.bob, "Wren", template)


async def afflict(table, value="poisoned", who="Brunna", field="condition", **options):
    return await table.slash(table.gm, "gm set", who=who, field=field, value=value, **options)


async def held(table, actor=None):
    return list((await sheet_of(table, actor or table.ann)).conditions)


@pytest.mark.parametrize("game", GAMES)
async def test_a_condition_shows_and_runs_out_on_the_clock_whoever_rests(table, game):
    await seated(table, game)
    party = (await table.slash(table.ann, "party")).response
    await table.ann.click(party, label="Join")
    await table.slash(table.gm, "rest", duration="8h")
    await afflict(table, lasts="3 days")
    await afflict(table, "cursed")
    assert "until day 4, 08:00" in text_of(table.public()[-2])
    for command in ("character show", "party"):
        assert "**poisoned** until day 4, 08:00 · **cursed**" in told(await table.slash(table.ann, command))

    await table.slash(table.ann, "rest", duration="1 week")
    await table.slash(table.gm, "rest", duration="71h")
    await table.restart()
    assert await held(table) == ["poisoned", "cursed"]
    await table.slash(table.gm, "rest", duration="1h", who="Wren")
    assert await held(table) == ["cursed"]
    assert "Brunna" in text_of(table.last)
    assert "poison" in text_of(table.last)


@pytest.mark.parametrize("game", GAMES)
async def test_a_condition_comes_into_a_fight_lasts_after_it_and_is_cured(table, game):
    await seated(table, game)
    await afflict(table)
    await table.slash(table.gm, "encounter start")
    await table.slash(table.ann, "encounter join")
    assert "poisoned" in (await table.fighter("brunna")).conditions
    await afflict(table, "muddy")
    await afflict(table, "cursed", lasts="until lifted")
    await table.slash(table.ann, "encounter leave")
    assert await held(table) == ["poisoned", "cursed"]

    await table.slash(table.gm, "gm award", who="Brunna", item="antidote")
    await table.slash(table.ann, "use", item="antidote")
    assert await held(table) == ["cursed"]


async def test_the_clock_reaches_one_who_is_in_a_fight(table):
    await seated(table)
    await afflict(table, lasts="1h")
    await table.slash(table.gm, "encounter start")
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "rest", duration="1h", who="Wren")
    assert not (await table.fighter("brunna")).conditions
    assert not await held(table)
    assert any("is over the poison" in text_of(message) for message in table.public())


async def test_editing_the_sheet_in_a_fight_lifts_the_condition_there(table):
    await seated(table)
    await afflict(table)
    await table.slash(table.gm, "encounter start")
    await table.slash(table.ann, "encounter join")
    await table.slash(table.ann, "character set", field="conditions.poisoned", value="-")
    assert not (await table.fighter("brunna")).conditions


async def test_lifting_from_everyone_passes_over_those_without_it(table):
    await seated(table)
    await afflict(table, who="Wren")
    assert "-poisoned" in await offered(table, table.gm, "gm set", "value", "", field="condition")
    await afflict(table, "-poisoned", who="everyone")
    assert not await held(table, table.bob)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"duration": 3}, "Rounds are counted only in a fight"),
        ({"duration": 3, "lasts": "1h"}, "not both"),
        ({"lasts": "3"}, "with its unit"),
        ({"field": "coins", "value": "3", "lasts": "1h"}, "Only a condition or a modifier"),
        ({"field": "tag"}, "only in a fight"),
        ({"value": "-poisoned"}, "condition on Brunna"),
    ],
)
async def test_bad_input_changes_nothing(table, options, cause):
    await seated(table)
    before = await sheet_of(table, table.ann)
    assert cause in told(await afflict(table, **options))
    assert await sheet_of(table, table.ann) == before
