"""Words that are refused when typed are still a comment in a roll that was stored with them."""

import pytest
from msgspec.structs import replace

from bot.store import schema
from bot.store.connection.database import Write
from rules.dice import DiceError, evaluate, odds, parse
from rules.registry import SYSTEMS
from rules.tables import TableFault, homebrew
from tests.support.table import told


async def test_a_stored_macro_rolls_with_its_words_as_the_comment(table):
    row = {"user_id": table.ann.id, "name": "fire", "dice": "8d1 half"}
    await table.bot.database.write(Write(schema.macros.insert().values(row)))
    await table.slash(table.ann, "roll", dice="fire+1")
    assert table.last.content.startswith("# 9\n")
    assert "half" in table.last.content
    assert "would not change" in told(await table.slash(table.ann, "roll", dice="8d1 half"))
    assert "would not change" in told(await table.slash(table.ann, "macro save", name="ice", dice="8d1 half"))


async def test_an_old_roll_again_button_rolls(table):
    await table.slash(table.ann, "roll", dice="8d1 fire")
    old = await table.bot.get_channel(table.channel.id).fetch_message(table.last.id)
    await old.edit(content=old.content.replace("fire", "half"))
    await table.ann.click(table.last, label="Roll again")
    assert table.last.id != old.id
    assert table.last.content.startswith("# 8\n")
    assert "half" in table.last.content


def test_a_stored_cell_rolls_and_imports_again_but_a_typed_one_is_refused():
    osr = SYSTEMS["osr"]
    sword = replace(osr.tables.weapons["sword"], damage="1d8 best", homebrew=True)
    damage = homebrew.checked(osr, {"weapons": {"sword": sword}}).weapons["sword"].damage
    assert evaluate(damage, lambda sides: sides) == 8
    assert odds(damage) == odds("1d8")
    cells = homebrew.cells(osr, "weapons", sword)
    assert homebrew.own_row(osr, "weapons", "sword", cells).damage == "1d8 # best"
    with pytest.raises(TableFault, match="would not change the roll"):
        homebrew.own_row(osr, "weapons", "sword", cells | {"damage": "1d8 best"})


@pytest.mark.parametrize("text", ["1d20 fire +5", "1d20 5", "1d20+ half"])
def test_what_could_never_be_stored_is_still_refused(text):
    with pytest.raises(DiceError):
        parse(text)
