from tests.support.table import told


async def test_a_roll_is_public_and_shows_its_total(table):
    await table.slash(table.ann, "roll", dice="3d1+4")
    assert table.last.content.startswith("# 7")


async def test_text_that_is_no_roll_is_refused_privately(table):
    assert "2d6+3" in told(await table.slash(table.ann, "roll", dice="fireball"))
