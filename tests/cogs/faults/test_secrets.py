"""What a player is not to learn."""

from tests.cogs.character.helpers import create
from tests.support.table import file_in, told


async def test_a_quiet_rename_leaves_the_earlier_rounds_of_a_players_log_as_they_were(table):
    await table.muster(table.ann)
    table.script(attack=[99] * 8)
    await table.slash(table.ann, "attack")
    log = told(await table.slash(table.ann, "encounter status", view="log"))

    await table.slash(table.gm, "gm set", who="orc", field="name", value="Duke", quiet=True)

    assert "Orc" in log
    assert told(await table.slash(table.ann, "encounter status", view="log")) == log
    await table.slash(table.gm, "encounter end")
    assert b"Duke" not in await file_in(await table.ann.click(table.last, label="Chronicle"))


async def test_a_gms_secret_check_is_not_in_the_players_chronicle(table):
    await create(table, table.ann, "Wren")
    await table.muster(table.ann)
    await table.slash(table.gm, "check", what="intellect", as_="Wren", secret=True)
    await table.slash(table.gm, "encounter end")
    closing = table.last
    assert b"intellect" in (await file_in(await table.gm.click(closing, label="Chronicle"))).lower()
    assert b"intellect" not in (await file_in(await table.ann.click(closing, label="Chronicle"))).lower()
