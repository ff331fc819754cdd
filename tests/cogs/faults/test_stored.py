"""What is stored or exported can be read again."""

from tests.cogs.campaign.test_commands import FLAIL, bring
from tests.cogs.character.helpers import change, create, script, sheet_of
from tests.support.campaigns import campaign_at, file_of, names_in
from tests.support.table import told


async def test_an_imported_spell_that_lasts_for_ages_leaves_its_caster_readable(table, monkeypatch):
    await bring(table, ("spells.csv", b"id,duration,unit\narmor-of-entropy,9999999,hours"))
    await create(table, table.ann, template="wizard")
    script(monkeypatch, cast=[20])
    await table.slash(table.ann, "cast", spell="armor of entropy")
    await table.restart()

    assert (await sheet_of(table, table.ann)).effects["armor-of-entropy"].rounds == 1_000_000_000
    assert "Brunna" in told(await table.slash(table.gm, "character list"))
    assert b"Brunna" in (await file_of(await table.slash(table.gm, "campaign export")))[1]


async def test_an_award_in_a_fight_stops_at_the_most_kinds(table):
    gems = "".join(f"items #{n},gem {n}: 1\n" for n in range(1, 501))
    file = ("wren.csv", f"field,value\nname,Wren\n{gems}".encode())
    await table.slash(table.bob, "character import", file=file)
    await table.muster(table.bob)

    assert "at most 500" in told(await table.slash(table.gm, "gm award", who="Wren", item="Rope"))
    assert len((await table.fighter("wren")).sheet.items) == 500


async def test_a_sheet_with_a_hundred_thousand_weapons_is_refused(table):
    await create(table, table.ann)
    name, content = await file_of(await table.slash(table.ann, "character export"))
    many = b'"weapons": [' + b'"dirk",' * 100_000
    file = (name, content.replace(b'"weapons": [', many))
    assert "at most" in told(await table.slash(table.bob, "character import", file=file))
    assert await names_in(table) == ["Brunna"]


async def test_an_exported_table_with_words_after_its_dice_imports_but_a_typed_one_is_refused(table):
    await table.adopt("osr")
    assert "would not change the roll" in await bring(table, ("weapons.csv", b"id,damage\nsword,1d8 best"))
    await bring(table, ("weapons.csv", b"id,damage\nsword,1d8 # best"))
    name, content = await file_of(await table.slash(table.gm, "campaign export", table="Weapons"))
    unmarked = (name, content.replace(b"1d8 # best", b"1d8 best"))
    assert "Nothing was changed" in await bring(table, unmarked)

    await bring(table, ("weapons.csv", b"id,remove\nsword,yes"))
    assert not (await campaign_at(table)).tables.weapons["sword"].homebrew
    await bring(table, unmarked)
    assert (await campaign_at(table)).tables.weapons["sword"].damage == "1d8 # best"


async def test_a_weapon_removed_while_a_fighter_gains_it_leaves_a_sheet_that_can_be_mended(table):
    await bring(table, FLAIL)
    await create(table, table.ann)
    await table.muster(table.ann)
    await bring(table, ("weapons.csv", b"id,remove\nflail,yes"))
    await table.slash(table.gm, "gm set", who="Brunna", field="weapons", value="+flail")
    await table.slash(table.gm, "encounter end")

    assert "Brunna no longer fits" in told(await table.slash(table.gm, "rest", duration="1h"))
    await change(table, table.ann, "weapons", "-flail")
    assert "flail" not in (await sheet_of(table, table.ann)).weapons
