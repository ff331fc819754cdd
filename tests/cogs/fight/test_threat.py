import pytest

from rules.fight.staging.threat import law
from tests.support.table import text_of, told


async def gather(table, *players, game="osr"):
    await table.adopt(game)
    await table.slash(table.gm, "encounter start")
    for player in players:
        await table.slash(player, "encounter join")


async def add(table, **options):
    return told(await table.slash(table.gm, "encounter add", **options))


async def foes_in(table):
    return [fighter for fighter in (await table.encounter()).fight.standing() if fighter.npc]


@pytest.mark.parametrize("game", ["mml", "osr", "third"])
async def test_a_threat_alone_brings_a_mix_and_one_undo_takes_it_back(table, game):
    await gather(table, table.ann, table.bob, game=game)
    assert "The fight is **fair**" in await add(table, threat="fair")
    assert (await foes_in(table))[0].name in text_of(table.last)
    assert "fair" not in text_of(table.last)
    await table.slash(table.gm, "encounter undo")
    assert not await foes_in(table)


async def test_a_greater_threat_tops_the_fight_up_and_a_lesser_one_is_refused(table):
    await gather(table, table.ann, table.bob, table.player("cy"))
    await add(table, like="orc", threat="fair")
    fair = len(await foes_in(table))
    assert "**deadly**" in await add(table, like="orc", threat="deadly")
    deadly = len(await foes_in(table))
    assert fair < deadly < 2 * fair
    assert "already deadly" in await add(table, threat="easy")
    assert len(await foes_in(table)) == deadly


async def test_a_foe_that_is_too_much_is_refused_with_the_nearest_threat(table):
    await gather(table, table.ann)
    text = await add(table, like="dragon", threat="easy")
    assert "Dragon × 1, which is deadly. Ask for threat:deadly" in text
    assert not await foes_in(table)


async def test_a_campaigns_own_foe_is_measured_and_can_be_named_and_hidden(table):
    await table.adopt("osr")
    foes = b"id,sheet.name,sheet.hit_points,sheet.weapons\nvorlich,Vorlich,4,dagger"
    await table.slash(table.gm, "campaign import", file=("foes.csv", foes))
    await table.slash(table.gm, "encounter start")
    await table.slash(table.ann, "encounter join")
    await add(table, like="vorlich", threat="deadly", name="Cultist", stats="hit_points=5", hidden=True)
    cultists = await foes_in(table)
    assert len(cultists) > 1
    assert {(f.name[:7], f.sheet.hit_points, f.hidden) for f in cultists} == {("Cultist", 5, True)}
    assert not any("Cultist" in text_of(message) for message in table.public())


async def test_what_cannot_be_filled_says_what_to_do(table):
    await gather(table)
    assert "press Join first" in await add(table, threat="fair")
    await table.slash(table.ann, "encounter join")
    assert "threat:fair" in await add(table)
    assert "Leave out count" in await add(table, threat="fair", like="orc", count=3)
    assert "Say which with like" in await add(table, threat="fair", name="Thug")
    assert "the party’s" in await add(table, threat="fair", side="party")
    assert "hirelings" in await add(table, threat="fair", owner=table.bob)
    assert "GM" in told(await table.slash(table.ann, "encounter add", threat="easy"))
    assert not await foes_in(table)


async def test_the_rules_give_a_foes_threat(table):
    await table.adopt("osr")
    result = await table.slash(table.ann, "rules", topic="hobgoblin")
    assert f"**Threat:** {law.shipped('osr').foes['hobgoblin']:.2g}," in text_of(result.response)
