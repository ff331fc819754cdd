import pytest

from tests.support.campaigns import give_character, shown
from tests.support.table import text_of, told


async def sheet_of(table, player):
    return told(await table.slash(player, "character show")).replace("\N{NO-BREAK SPACE}", " ")


async def import_gear(table, rows):
    return text_of(shown(await table.slash(table.gm, "campaign import", file=("gear.csv", rows))))


async def test_the_pack_is_listed_with_its_weight_and_slows_but_does_not_steady(table):
    await give_character(table, table.ann, "Brunna")
    before = await sheet_of(table, table.ann)
    for name, count in (("rope", 1), ("Healing potion", 2), ("odd key", 1)):
        await table.slash(table.ann, "character item", name=name, count=count)

    after = await sheet_of(table, table.ann)
    assert "Rope · 6 lb\nHealing potion × 2 · 1 lb · heals 2d6+3\nodd key\nIn all, **7 lb**" in after
    assert "carrying 42 lb" in before
    assert "Move ratio **2.1**" in before
    assert "carrying 49 lb" in after
    assert "Move ratio **1.8**" in after
    assert "Knockdown **26**" in before
    assert "Knockdown **26**" in after


async def test_one_too_laden_to_move_can_still_fight_it_out(table):
    await give_character(table, table.ann, "Brunna", items={"Tent": 1000})
    assert "Walk **0 ft**" in await sheet_of(table, table.ann)
    await table.slash(table.gm, "encounter start", distance=30)
    await table.slash(table.gm, "encounter add", like="orc")
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter begin")

    await table.tap_to_the_end(table.ann)

    assert not await table.bot.encounters.store.live_in(table.channel.id)


async def test_armour_that_is_given_comes_off_one_and_goes_on_the_other(table):
    await give_character(table, table.ann, "Brunna")
    await give_character(table, table.bob, "Wren", armour="none")

    await table.slash(table.ann, "give", to="Wren", item="mail")

    assert "No armour, carrying" in await sheet_of(table, table.ann)
    assert "Mail, carrying" in await sheet_of(table, table.bob)


@pytest.mark.parametrize(
    ("game", "what", "item"),
    [
        ("mml", "climbing", "rope"),
        ("mml", "strength", "crowbar"),
        ("osr", "strength", "crowbar"),
        ("third", "athletics", "rope"),
    ],
)
async def test_gear_is_named_in_the_check_that_it_helps(table, game, what, item):
    await table.adopt(game)
    await give_character(table, table.ann, "Brunna", items={item: 1})
    await table.slash(table.ann, "check", what=what)
    assert f"with {item}" in text_of(table.last)


async def test_a_campaign_s_own_gear_is_in_the_rules_and_on_the_sheet(table):
    assert "1 added" in await import_gear(
        table, b"id,name,kind,price,weight,healing\nmead,Mead,potion,3,2,1d4"
    )
    await give_character(table, table.ann, "Brunna", items={"mead": 2})

    assert "**Price in coins:** 3" in told(await table.slash(table.ann, "rules", topic="mead"))
    assert "Mead × 2 · 4 lb · heals 1d4" in await sheet_of(table, table.ann)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (b"id,healing\nrope,lots", "healing: I do not know “lots”"),
        (b"id,helps\nrope,flying", "helps: there is no “flying”"),
        (b"id,cures\nrope,gout", "cures: there is no “gout”"),
        (b"id,price\nrope,-1", "price: “-1” will not do"),
        (b"id,used_up\nrope,yes", "a check uses nothing up"),
    ],
)
async def test_gear_that_play_could_not_use_is_refused(table, rows, cause):
    assert cause in await import_gear(table, rows)
