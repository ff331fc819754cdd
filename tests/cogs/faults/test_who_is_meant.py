"""The right fighter, and the right act."""

import pytest

from rules.third.body import luck
from tests.cogs.character.helpers import change, create, export, sheet_of
from tests.support.campaigns import names_in
from tests.support.table import text_of, told


@pytest.mark.parametrize(
    ("command", "options"),
    [("rest", {"duration": "3 weeks", "who": "Party"}), ("check", {"what": "strength", "as_": "Party"})],
)
@pytest.mark.parametrize("asker", ["gm", "ann"])
async def test_party_is_that_side_of_the_last_fight_for_a_rest_or_a_check(table, command, options, asker):
    for player, name in ((table.ann, "Idle"), (table.ann, "Brunna"), (table.bob, "Wren")):
        await create(table, player, name)
        await change(table, player, "wounds.chest.damage", "1")
    await table.muster(table.ann, table.bob)
    await table.slash(table.gm, "encounter end")
    posted = len(table.public())

    await table.slash(getattr(table, asker), command, **options)

    news = "\n".join(map(text_of, table.public()[posted:]))
    assert [name in news for name in ("Brunna", "Wren", "Idle")] == [True, asker == "gm", False]


@pytest.mark.parametrize("game", ["mml", "third"])
async def test_sickened_is_a_note_and_quickened_is_offered_in_the_game_that_has_it(table, game):
    await table.adopt(game)
    await table.muster(table.ann, like="goblin")
    receipt = told(await table.slash(table.gm, "gm set", who="goblin", field="condition", value="sickened"))
    assert ("quickened" in receipt) == (game == "mml")
    assert list((await table.fighter("goblin")).conditions) == ["sickened"]


async def test_damage_goes_to_the_foe_whose_name_has_the_mark(table):
    await table.muster(table.ann, name="ハン")
    await table.slash(table.gm, "encounter add", like="orc", name="バン")
    await table.slash(table.gm, "gm damage", who="バン", amount=1, part="chest")
    assert [f.name for f in (await table.encounter()).fight.present() if f.sheet.wounds] == ["バン"]


async def test_a_skill_without_its_hyphen_is_not_a_new_skill(table):
    await create(table, table.ann)
    assert "long-sword" in told(await change(table, table.ann, "skills.longsword", "40"))
    assert "longsword" not in (await sheet_of(table, table.ann)).skills


async def test_a_gms_import_does_not_guess_between_players_namesakes(table):
    for player in (table.ann, table.bob):
        await create(table, player)
    name, content = await export(table, table.ann, format="csv")
    file = (name, content.replace(b"coins,0", b"coins,70"))

    assert "2 players have a character called Brunna" in told(
        await table.slash(table.gm, "character import", file=file)
    )
    assert await names_in(table) == ["Brunna", "Brunna"]
    assert [(await sheet_of(table, player)).coins for player in (table.ann, table.bob)] == [0, 0]


async def test_a_rematch_keeps_everyones_luck_orders(table):
    await table.adopt("third")
    table.script(attack=[1] * 60)
    await table.slash(table.ann, "fight", character="knight")
    await table.slash(table.bob, "encounter join", character="witch")
    order = list(luck.CHOICES)[-1]
    await table.slash(table.gm, "gm set", who="knight, witch", field="orders.luck", value=order)
    await table.slash(table.ann, "encounter end")
    await table.ann.click(table.last, label="Rematch")
    assert [(await table.fighter(key)).sheet.orders["luck"] for key in ("knight", "witch")] == [order] * 2
