"""Sheets and files that the release ee263f7 wrote open with nothing lost.

The samples are that release's own output: see tests/manual/released_sheets.py.
"""

import json
from collections import Counter
from pathlib import Path

import pytest

from bot.characters import files
from bot.store.connection.database import Write
from bot.store.formats import gate
from bot.store.schema import characters
from rules import goods
from rules.goods import Bundle
from rules.registry import SYSTEMS
from rules.sheets import paths
from tests.cogs.character.helpers import change, every_game, export, sheet_of
from tests.support.campaigns import give_character
from tests.support.frozen import every_frozen_game
from tests.support.table import told

SAMPLES = json.loads((Path(__file__).parent / "ee263f7-sheets.json").read_text("utf-8"))
COUNTED = ("items", "ammunition")
AWKWARD = ("Odds and ends", "Arrows in two places", "Two alike", "In hand only")


def sheet_in(document):
    """Return the fields of a JSON export, read without Lanista's help."""
    return json.loads(document)["body"]["sheet"]


def every_sample(*only):
    named = [(game, sheet_in(each["json"])["name"], each) for game in SAMPLES for each in SAMPLES[game]]
    cases = [
        pytest.param(SYSTEMS[game], each, id=f"{game}: {name}")
        for game, name, each in named
        if not only or name in only
    ]
    return pytest.mark.parametrize(("system", "sample"), cases)


def stock(sheet):
    """Count what is in the pack and the quiver together, since arrows move from one to the other."""
    counts = Counter()
    for field in COUNTED:
        for name, count in sheet.get(field, {}).items():
            counts[name.casefold().removesuffix("s")] += count
    return counts


def has_all_of(old, new):
    """Return whether `new` has each value in `old`. It may have fields that came later."""
    if isinstance(old, dict):
        return all(key in new and has_all_of(value, new[key]) for key, value in old.items())
    return old == new


def assert_nothing_lost(system, old, new):
    assert stock(new) == stock(old)
    kept = {field: value for field, value in old.items() if field not in COUNTED}
    if old["held"] not in (*old["weapons"], system.sheet_type(name="").held):
        # The release let a sheet hold a weapon that it did not list. In MML and OSR it never got to use it.
        if system.id == "third":
            kept["weapons"] = [*old["weapons"], old["held"]]
        else:
            kept["held"] = old["weapons"][0]
    assert [field for field, value in kept.items() if not has_all_of(value, new[field])] == []


def stored(system, sample):
    return gate.read("sheet", sample["stored"].encode(), system.sheet_type, system.id)


@every_sample()
def test_a_stored_sheet_is_read_just_as_it_was(system, sample):
    assert has_all_of(sheet_in(sample["json"]), paths.nested(stored(system, sample)))


@every_sample()
def test_both_kinds_of_file_open_whole(system, sample):
    for kind in ("json", "csv"):
        sheet = files.read(system, system.tables, f"old.{kind}", sample[kind].encode())
        assert_nothing_lost(system, sheet_in(sample["json"]), paths.nested(sheet))


@every_frozen_game
def test_so_does_a_character_with_wounds(folder):
    system, old = SYSTEMS[folder.name], sheet_in((folder / "character.json").read_bytes())
    for name in ("character.json", "character.csv"):
        sheet = files.read(system, system.tables, name, (folder / name).read_bytes())
        assert_nothing_lost(system, old, paths.nested(sheet))


@every_sample()
def test_all_that_a_sheet_owned_is_in_its_inventory_and_can_leave_and_come_back(system, sample):
    old, sheet, tables = sheet_in(sample["json"]), stored(system, sample), system.tables
    owned = goods.carried(system, tables, sheet)
    arms = {"weapon": old["weapons"], "armour": [old["armour"]], "shield": [old["shield"]]}
    ready = {name: arms.get(ware.kind, []).count(ware.key) for name, ware in tables.wares.items()}

    assert owned.coins == old["coins"]
    assert stock({"items": owned.goods}) >= stock(old) + stock({"items": ready})
    stripped = goods.with_bundle(system, tables, sheet, -owned)
    assert goods.carried(system, tables, stripped) == Bundle()
    assert goods.carried(system, tables, goods.with_bundle(system, tables, stripped, owned)) == owned


@every_sample(*AWKWARD)
async def test_an_old_row_and_an_old_file_are_shown_edited_and_exported_alike(table, system, sample):
    old = sheet_in(sample["json"])
    await table.adopt(system.id)
    await give_character(table, table.ann, old["name"])
    await table.bot.database.write(Write(characters.update().values(sheet=sample["stored"].encode())))
    await table.slash(table.bob, "character import", file=("old.csv", sample["csv"].encode()))

    for player in (table.ann, table.bob):
        assert old["name"] in told(await table.slash(player, "character show"))
        await change(table, player, "coins", "+1")
        _, content = await export(table, player)
        assert_nothing_lost(system, old | {"coins": old["coins"] + 1}, sheet_in(content))


@every_game
async def test_an_old_sheet_comes_out_of_a_fight_and_gives_to_the_party(table, system):
    (sample,) = [each for each in SAMPLES[system.id] if sheet_in(each["json"])["name"] == "Odds and ends"]
    old = sheet_in(sample["json"])
    await table.adopt(system.id)
    await table.slash(table.ann, "character import", file=("old.json", sample["json"].encode()))
    await table.slash(table.gm, "encounter start")
    await table.slash(table.ann, "encounter join")
    assert (await table.fighter("odds-and-ends")).character
    await table.slash(table.gm, "encounter end")

    await table.slash(table.ann, "give", to="party", item="Sword +1", coins=67)

    del old["items"]["Sword +1"]
    new = paths.nested(await sheet_of(table, table.ann))
    assert_nothing_lost(system, old | {"coins": 1_234_500}, new)
