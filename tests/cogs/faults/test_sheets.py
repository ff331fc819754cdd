"""A sheet agrees with itself, whichever command changes it."""

import pytest

from tests.cogs.character.helpers import change, create, export
from tests.support.campaigns import shown
from tests.support.table import text_of, told


async def test_in_3rd_the_next_weapon_is_taken_up_and_that_is_said(table):
    await table.adopt("third")
    await create(table, table.ann, template="duelist")
    assert "held: sword → **dagger**" in told(await change(table, table.ann, "weapons", "-sword"))


@pytest.mark.parametrize("way", ["set", "file"])
@pytest.mark.parametrize(("game", "template"), [("osr", "fighter"), ("third", "duelist")])
async def test_a_swapped_weapon_is_listed_and_fought_with(table, game, template, way):
    await table.adopt(game)
    await create(table, table.ann, template=template)
    await change(table, table.ann, "held", "sword")
    assert "carries no mace" in told(await change(table, table.ann, "held", "mace"))

    if way == "set":
        said = told(await change(table, table.ann, "weapons", "mace, dagger"))
    else:
        name, content = await export(table, table.ann, format="csv")
        file = (name, content.replace(b'weapons,"sword,', b'weapons,"mace,'))
        question = shown(await table.slash(table.ann, "character import", file=file))
        said = text_of(question)
        await table.ann.click(question, label="Confirm")

    assert "held: sword → **mace**" in said
    await table.slash(table.ann, "attack")
    assert "mace" in text_of(table.last).lower()


async def test_a_weapon_dropped_by_a_disabled_arm_is_in_hand_for_the_next_fight(table):
    await create(table, table.ann)
    await table.muster(table.ann)
    table.script(system_strength=[1])
    await table.slash(table.gm, "gm damage", who="Brunna", amount=20, part="right arm")
    assert (await table.fighter("brunna")).sheet.held == "brawling"
    await table.slash(table.gm, "encounter end")
    await table.slash(table.gm, "rest", duration="24 months")

    await table.muster(table.ann)

    assert (await table.fighter("brunna")).sheet.held == "two-handed-axe"


async def test_in_osr_arrows_added_and_awarded_are_one_stack_that_is_shot(table):
    await table.adopt("osr")
    await create(table, table.ann, template="archer")
    await change(table, table.ann, "arrows", "0")
    await table.slash(table.ann, "character item", name="arrows", count=20)
    await table.slash(table.gm, "gm award", who="Brunna", item="Arrows")
    await table.slash(table.gm, "encounter start", distance=100)
    await table.slash(table.gm, "encounter add", like="ogre")
    await table.slash(table.ann, "encounter join")
    table.script(initiative=[6, 1] * 3, attack=[2] * 9)
    await table.slash(table.gm, "encounter begin")

    await table.slash(table.ann, "attack")

    items = (await table.fighter("brunna")).sheet.items
    assert {name: count for name, count in items.items() if "arrow" in name.lower()} == {"arrows": 20}


@pytest.mark.parametrize(
    ("game", "like", "stats", "shot"),
    [
        ("osr", "orc", "weapons=short bow", "**Orc** looses an arrow"),
        ("osr", "orc", "weapons=short bow, dagger", "**Orc** looses an arrow"),
        ("osr", "orc", "weapons=short bow, arrows=12", "**Orc** looses an arrow"),
        ("third", "goblin", "weapons=bow, dagger", "**Goblin** takes a shot"),
    ],
)
async def test_stats_make_an_archer_who_shoots(table, game, like, stats, shot):
    await table.adopt(game)
    await table.slash(table.gm, "encounter start", distance=60)
    await table.slash(table.gm, "encounter add", like=like, stats=stats)
    await table.slash(table.ann, "encounter join", character="fighter" if game == "osr" else "knight")
    table.script(attack=[2] * 30)
    await table.slash(table.gm, "encounter begin")
    posted = len(table.public())
    for _ in range(2):
        await table.slash(table.ann, "act", what="pass")
    assert shot in "\n".join(map(text_of, table.public()[posted:]))


async def test_arrows_alone_can_be_given_in_stats(table):
    await table.muster(table.ann, like="archer", stats="arrows=12")
    assert (await table.fighter("archer")).sheet.ammunition == {"arrows": 12}
