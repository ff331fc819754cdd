import pytest

from bot.narration.campaign.maps import EXAMPLE
from tests.bot.campaigns.test_map_files import vtt
from tests.support.campaigns import campaign_at
from tests.support.table import private_reply, text_of, told


async def draw(table, name, drawing, saved_as=None):
    form = await table.slash(table.gm, "map draw", name=name)
    return await table.gm.submit_modal(form, {"0": saved_as or name, "1": drawing})


def text_in(form):
    return form.modal["components"][1]["component"]["value"]


async def test_a_drawn_map_is_shown_reopened_and_changed(table):
    assert "`F3` the doorway" in told(await draw(table, "Cellar", EXAMPLE))
    assert "5 × 1 squares" in told(await draw(table, "cellar", "@...!"))
    await table.restart()
    assert text_in(await table.slash(table.gm, "map draw", name="Cellar")) == "@...!"


async def test_a_drawing_with_a_fault_is_kept_to_be_changed(table):
    refused = await draw(table, "Cellar", "@..\n.%!")
    assert "Line 2, column 2" in told(refused)
    assert text_in(await table.gm.click(private_reply(refused), label="Change it")) == "@..\n.%!"


async def test_a_form_replaces_no_map_but_the_one_that_it_opened(table):
    await draw(table, "Cellar", "@..!")
    assert "has a map called “Cellar”" in told(await draw(table, "Attic", "@....!", saved_as="cellar"))
    assert "4 × 1" in told(await table.slash(table.gm, "map show", name="cellar"))


async def test_players_see_the_shipped_maps_alone(table):
    await draw(table, "Ambush", "@..!")
    assert "Ambush" in told(await table.slash(table.gm, "map list"))
    listed = told(await table.slash(table.ann, "map list"))
    assert "Ford" in listed
    assert "Ambush" not in listed
    assert "There is no map" in told(await table.slash(table.ann, "map show", name="ambush"))
    assert private_reply(await table.slash(table.ann, "map show", name="ford")).attachments
    for command in ("map draw", "map delete"):
        assert "Only a GM" in told(await table.slash(table.ann, command, name="ambush"))


@pytest.mark.real_workers
async def test_an_imported_map_takes_its_files_name_and_is_deleted_on_confirm(table):
    imported = await table.slash(table.gm, "map import", file=("red_tower.dd2vtt", vtt()))
    assert "4 × 3 squares, 1 door" in told(imported)
    assert "came from a file" in told(await table.slash(table.gm, "map draw", name="red tower"))

    question = private_reply(await table.slash(table.gm, "map delete", name="red"))
    assert await table.bot.maps.own_names(await campaign_at(table)) == {"red-tower": "red tower"}
    await table.gm.click(question, label="Confirm")
    assert "is deleted" in text_of(question)
    assert await table.bot.maps.own_names(await campaign_at(table)) == {}
