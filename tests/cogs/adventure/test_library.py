"""A campaign's own adventures: importing, listing, exporting and deleting."""

import pytest

from bot.adventures import library
from bot.model.own_adventure import OwnAdventure
from rules.adventure.files import reading, shipped
from rules.refusal import Refusal
from tests.support.adventures import SMALLEST
from tests.support.campaigns import campaign_at, everything_stored, file_of, shown
from tests.support.table import told


async def bring(table, text, who=None):
    content = text if isinstance(text, bytes) else text.encode()
    return await table.slash(who or table.gm, "adventure import", file=("well.toml", content))


async def own(table):
    return list((await table.bot.library.own_names(await campaign_at(table))).values())


async def test_an_imported_adventure_can_be_found_and_comes_back_as_it_was_written(table):
    text = f"# Mine\n{SMALLEST}".replace("\n", "\r\n")

    assert "**The Well** has no faults" in told(await bring(table, text.encode("utf-8-sig")))

    await table.restart()
    assert await table.bot.library.find(await campaign_at(table), "the well") == reading.read(SMALLEST)
    exported = await table.slash(table.gm, "adventure export", name="the well")
    assert await file_of(exported) == ("the-well.toml", text.encode())
    assert shown(exported).ephemeral


async def test_a_player_sees_its_name_and_can_neither_read_nor_change_it(table):
    await bring(table, SMALLEST)

    listed = told(await table.slash(table.ann, "adventure list"))
    assert "The Well" in listed
    assert "miller" not in listed
    for command in ("adventure export", "adventure delete"):
        assert "Only a GM" in told(await table.slash(table.ann, command, name="The Well"))
    assert "Only a GM" in told(await bring(table, SMALLEST, table.ann))


async def test_anyone_can_export_a_shipped_one_and_a_gm_can_import_it_beside_the_original(table):
    for key in shipped.ids():
        await table.adopt(shipped.adventure(key).game)
        _, content = await file_of(await table.slash(table.ann, "adventure export", name=key))

        assert "has no faults" in told(await bring(table, content))
        assert await table.bot.library.find(await campaign_at(table), key) is shipped.adventure(key)
    assert len(await own(table)) == len(shipped.ids())


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (SMALLEST.replace('go = "up"', 'go = "down"'), "There is no scene called “down”"),
        (SMALLEST.replace('"mml"', '"osr"'), "Import it in a campaign of its own game"),
        (SMALLEST.encode("utf-16"), "not UTF-8"),
        (SMALLEST + "#" * reading.MOST_BYTES, "at most 256 kB"),
        (SMALLEST.replace('"Lower the rope"', '"**x**", once = 1'), r"\*\*x\*\*"),
    ],
    ids=["link", "game", "encoding", "size", "markup"],
)
async def test_a_bad_file_is_refused_with_its_cause(table, content, said):
    assert said in told(await bring(table, content))
    assert await own(table) == []


async def test_faults_that_do_not_fit_a_message_come_as_a_file(table):
    lost = "".join(f'[scenes.lost-{n}]\ntext = "x"\nending = "bad"\n' for n in range(60))

    _, faults = await file_of(await bring(table, SMALLEST + lost))

    assert faults.decode().count("cannot be reached") == 60


async def test_replacing_and_deleting_ask_first(table):
    await bring(table, SMALLEST)

    question = shown(await bring(table, SMALLEST.replace("miller", "priest").replace("The Well", "the well")))
    assert await own(table) == ["The Well"]
    await table.gm.click(question, label="Confirm")
    assert await own(table) == ["the well"]
    assert "miller" not in await everything_stored(table.bot.database)

    question = shown(await table.slash(table.gm, "adventure delete", name="The Well"))
    assert await own(table) == ["the well"]
    await table.gm.click(question, label="Confirm")
    assert "priest" not in await everything_stored(table.bot.database)


async def test_a_campaign_has_room_for_only_so_many(table, monkeypatch):
    monkeypatch.setattr(library, "MOST_ADVENTURES", 1)
    await bring(table, SMALLEST)

    assert "Make room" in told(await bring(table, SMALLEST.replace("The Well", "The Mill")))
    await table.gm.click(shown(await bring(table, SMALLEST.replace("miller", "priest"))), label="Confirm")
    assert "priest" in await everything_stored(table.bot.database)


async def test_one_that_no_longer_fits_the_tables_is_not_played_and_keeps_its_secrets(table):
    campaign = await campaign_at(table)
    text = SMALLEST.replace('go = "up"', 'fight = { foes = "well-wyrm" }, won = "up", lost = "up"')
    await table.bot.library.save(campaign, OwnAdventure("The Well", text))

    with pytest.raises(Refusal, match="does not fit") as refusal:
        await table.bot.library.find(campaign, "The Well")
    assert "wyrm" not in str(refusal.value)


async def test_a_delve_has_no_file(table):
    assert "has no file" in told(await table.slash(table.gm, "adventure export", name="delve"))
