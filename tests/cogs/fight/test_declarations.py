from tests.support.table import told


async def board_of(table, player):
    return told(await table.slash(player, "encounter status"))


async def test_allies_declarations_are_on_the_board_the_menus_and_the_receipt(table):
    await table.muster(table.ann, table.bob, table.player("cat"))
    round_one = table.last
    await table.slash(table.ann, "attack")
    assert (await board_of(table, table.bob)).count("↳ will") == 1
    assert "Dwarf will attack Orc" in told(await table.bob.click(round_one, label="More"))
    assert "Dwarf will attack Orc" in told(await table.slash(table.bob, "attack"))


async def test_the_gm_alone_sees_a_foes_and_an_onlooker_sees_none(table):
    await table.muster(table.ann, table.bob)
    await table.slash(table.ann, "attack")
    assert (await board_of(table, table.gm)).count("↳ will") == 2
    assert "↳ will" not in await board_of(table, table.player("cat"))


async def test_a_player_on_the_other_side_learns_nothing_even_with_a_fighter_on_both(table):
    await table.muster(table.ann)
    await table.slash(table.bob, "encounter join", side="rivals")
    await table.slash(table.ann, "attack", target="Orc")
    assert "↳ will" not in await board_of(table, table.bob)
    await table.slash(table.bob, "encounter join", character="Dwarf")
    assert len((await table.encounter()).fight.fighters) == 4
    assert "↳ will" not in await board_of(table, table.bob)


async def test_a_declaration_does_not_give_away_a_foe_that_has_hidden(table):
    await table.muster(table.ann, table.bob, count=2)
    await table.slash(table.ann, "attack", target="Orc 2")
    assert "will attack Orc 2" in await board_of(table, table.bob)
    await table.slash(table.gm, "gm set", who="Orc 2", field="hidden", value="yes")
    assert "Orc 2" not in await board_of(table, table.bob)
