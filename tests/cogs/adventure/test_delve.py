"""Starting a delve, and its picture."""

import json

from tests.support.table import labels_of, text_of, told

CELLS = {
    "title": "The Four Cells",
    "rects": [{"x": 4 * n, "y": 0, "w": 3, "h": 3} for n in range(4)] + [{"x": 3, "y": 1, "w": 9, "h": 1}],
}


async def press(table, label):
    await table.ann.click(table.public()[-1], label=label)
    return table.public()[-1]


async def test_a_seed_starts_a_delve_whose_rooms_show_the_map(table):
    await table.slash(table.ann, "adventure start", seed="moss")
    assert "from the seed moss" in text_of(table.public()[-1])

    assert not (await press(table, "Begin")).attachments
    entrance = await press(table, "Shake on it, and go in")
    room = await press(table, labels_of(entrance)[0])

    assert [[file.filename for file in shown.attachments] for shown in (entrance, room)] == [
        ["chart.png"]
    ] * 2
    assert "You are at" in text_of(room)


async def test_only_a_gm_can_start_a_delve_in_an_imported_dungeon(table):
    await table.slash(table.gm, "map import", file=("cells.json", json.dumps(CELLS).encode()))

    assert "Ask a GM" in told(await table.slash(table.ann, "adventure start", name="delve", map="four cells"))
    assert "no rooms" in told(await table.slash(table.gm, "adventure start", name="delve", map="ford"))
    await table.slash(table.gm, "adventure start", name="delve", map="four cells")
    assert "The Four Cells" in text_of(table.public()[-1])


async def test_a_written_adventure_has_no_seed(table):
    assert "Only a delve" in told(await table.slash(table.ann, "adventure start", name="ludus", seed="moss"))
