"""Files and forms as people type them."""

import pytest

from tests.cogs.campaign.test_commands import bring
from tests.cogs.character.helpers import change, create, lists_of, sheet_of
from tests.support.campaigns import campaign_at, shown
from tests.support.table import told


async def test_a_table_may_have_remarks_and_a_spreadsheets_notation(table):
    said = await bring(table, ("weapons.csv", b"id,weight,Remarks\ndirk,4.5E+00,heavy"))
    assert (await campaign_at(table)).tables.weapons["dirk"].weight == 4.5
    assert "“Remarks”" in said


async def test_a_column_of_another_table_is_refused_as_no_column_of_weapons(table):
    said = await bring(table, ("weapons.csv", b"id,condition\ndirk,rusty"))
    assert "weapons has no column “condition”" in said


@pytest.mark.parametrize(("kit", "offer"), [("dirk, chain mail", "Mail"), ("staff", "Quarterstaff")])
async def test_the_creation_form_offers_kit_that_goes_by_another_name(table, kit, offer):
    panel = shown(await table.slash(table.ann, "character create", name="Ilse"))
    for menu in lists_of(panel):
        await table.ann.select(panel, [menu.options[0].value], custom_id=menu.custom_id)
    system = (await campaign_at(table)).system
    attributes, skills, _ = (q.example for q in system.questions(system.tables) if not q.choices)

    form = await table.ann.click(panel, label="Next")

    assert offer in told(await table.ann.submit_modal(form, {"0": attributes, "1": skills, "2": kit}))


async def test_armor_is_armour_and_none_is_no_shield(table):
    await create(table, table.ann, template="mannish")
    assert "armour: " in told(await change(table, table.ann, "armor", "plate"))
    assert "shield: " in told(await change(table, table.ann, "shield", "none"))
    assert not (await sheet_of(table, table.ann)).shield


async def test_a_reroll_after_a_space_is_applied(table):
    await table.slash(table.ann, "roll", dice="40d2 ir1")
    assert table.last.content.startswith("# 80\n")
