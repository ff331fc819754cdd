import pytest

from tests.support.table import text_of, told


async def in_the_yard(table, system):
    """Begin with Ann beside a pony that the GM has made out of an orc, and a foe far off."""
    await table.adopt(system)
    await table.slash(table.gm, "encounter start", distance=300)
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter add", like="orc", name="Pony", side="Party")
    for field, value in {"nature.bears_rider": "yes", "nature.span": "2", "temperament": "coward"}.items():
        await table.slash(table.gm, "gm set", who="Pony", field=field, value=value)
    await table.slash(table.gm, "encounter add", like="orc")
    await table.slash(table.gm, "encounter begin")


def all_told(table):
    return "\n".join(map(text_of, table.public()))


@pytest.mark.parametrize("system", ["mml", "osr", "third"])
async def test_a_player_mounts_and_an_undo_puts_her_back_on_foot(table, system):
    await in_the_yard(table, system)
    assert "is not mounted" in told(await table.slash(table.ann, "act", what="dismount"))
    await table.slash(table.ann, "act", what="mount")
    assert "mounts Pony" in all_told(table)
    assert "riding" in told(await table.slash(table.ann, "encounter status", view="map"))
    await table.slash(table.gm, "encounter undo")
    assert "riding" not in told(await table.slash(table.ann, "encounter status", view="map"))
