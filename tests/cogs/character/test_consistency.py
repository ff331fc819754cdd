import pytest

from tests.cogs.character.helpers import change, create, export, offered, sheet_of
from tests.support.campaigns import give_character, names_in, shown
from tests.support.table import text_of, told


async def test_an_award_stops_at_the_most_kinds_and_the_sheet_still_imports(table):
    await give_character(table, table.ann, "Brunna", items={f"gem {n}": 1 for n in range(500)})
    assert "at most 500" in told(await table.slash(table.gm, "gm award", who="Brunna", item="Rope"))
    file = await export(table, table.ann, format="csv")
    assert "is ready" in told(await table.slash(table.bob, "character import", file=file))


@pytest.mark.parametrize("way", ["-flail", "hand axe", "-", "file"])
async def test_a_sheet_whose_weapon_is_gone_can_be_mended(table, way):
    await give_character(table, table.ann, "Brunna", weapons=["hand-axe", "flail"], held="hand-axe")
    assert "Brunna no longer fits" in told(await table.slash(table.gm, "rest", duration="1h"))
    assert "Brunna would still not fit" in told(await change(table, table.ann, "coins", "1"))
    assert "-flail" in await offered(table, table.ann, "character set", "value", field="weapons")

    if way == "file":
        name, content = await export(table, table.ann, format="csv")
        asked = await table.slash(
            table.ann, "character import", file=(name, content.replace(b", flail", b""))
        )
        await table.ann.click(shown(asked), label="Confirm")
    else:
        await change(table, table.ann, "weapons", way)

    assert "flail" not in (await sheet_of(table, table.ann)).weapons


async def test_a_rest_keeps_a_number_within_its_bound(table):
    await create(table, table.ann)
    await change(table, table.ann, "wounds.chest.rested_hours", "1000000")
    await table.slash(table.ann, "rest", duration="1h")
    assert all(
        wound.rested_hours <= 1_000_000 for wound in (await sheet_of(table, table.ann)).wounds.values()
    )


async def test_names_that_differ_in_a_vowel_sign_are_two_names(table):
    for name in ("रमा", "रमी", "\u200b"):
        await create(table, table.ann, name)
    assert await names_in(table) == ["रमा", "रमी"]


async def test_a_gm_imports_over_a_players_character_which_stays_hers(table):
    await create(table, table.ann)
    name, content = await export(table, table.ann, format="csv")
    await create(table, table.ann, "Wren")

    file = (name, content.replace(b"coins,0", b"coins,70"))
    question = shown(await table.slash(table.gm, "character import", file=file))
    assert "coins: 0 → **70**" in text_of(question)
    await table.gm.click(question, label="Confirm")

    assert await names_in(table) == ["Brunna", "Wren"]
    assert (await sheet_of(table, table.ann, "Brunna")).coins == 70
    assert (await sheet_of(table, table.ann)).name == "Wren"


async def test_the_dead_do_nothing_until_a_gm_heals_them(table):
    await create(table, table.ann)
    await create(table, table.bob, "Wren")
    await change(table, table.ann, "wounds.head.damage", "500")

    assert "Brunna is dead" in told(await table.slash(table.ann, "rest", duration="1h"))
    assert "Brunna is dead" in told(await table.slash(table.ann, "check", what="strength"))
    assert "Brunna is dead" in told(await table.slash(table.gm, "gm award", who="Brunna", xp=5))
    assert "· dead" in told(await table.slash(table.ann, "character list"))
    await table.slash(table.gm, "gm award", who="everyone", xp=5)
    assert [(await sheet_of(table, actor)).xp for actor in (table.ann, table.bob)] == [0, 5]

    await table.slash(table.gm, "gm heal", who="Wren, Brunna", amount=500)
    assert "Not healed: Wren" in text_of(table.last)
    assert "· dead" not in told(await table.slash(table.ann, "character list"))


async def test_arrows_are_added_given_and_used_up_where_they_can_be_shot(table):
    await create(table, table.ann)
    await create(table, table.bob, "Wren")
    assert "arrows × 20" in told(await table.slash(table.ann, "character item", name="arrows", count=20))
    await table.slash(table.ann, "character item", name="Arrows", count=5, to="Wren")
    await table.slash(table.ann, "character item", name="arrows", count=-1)
    assert "has only 14" in told(await table.slash(table.ann, "character item", name="arrows", count=-15))

    sheets = [await sheet_of(table, actor) for actor in (table.ann, table.bob)]
    assert [(sum(sheet.ammunition.values()), sheet.items) for sheet in sheets] == [(14, {}), (5, {})]


async def test_the_preview_of_a_swapped_weapon_lists_the_one_in_hand(table):
    await create(table, table.ann)
    name, content = await export(table, table.ann, format="csv")
    file = (name, content.replace(b'"two-handed-axe,', b'"dirk,'))

    question = shown(await table.slash(table.ann, "character import", file=file))
    assert "held: two-handed-axe → **dirk**" in text_of(question)
    await table.ann.click(question, label="Confirm")

    assert (await sheet_of(table, table.ann)).held == "dirk"
