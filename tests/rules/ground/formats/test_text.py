import pytest

from rules.ground import Spot
from rules.ground.formats.text import read
from rules.ground.formats.tiles import box
from rules.ground.maps import Area, Door, Landmark
from rules.refusal import Refusal

ROWS = ["#######", "#@.#..#", "#..+.!#", "#a~#...", "##?####"]
CELLAR = "\n".join(["name: Cellar", *ROWS, "a: the well (hold, water)"])


def test_each_character_is_a_square():
    map = read(CELLAR)
    assert (map.name, map.columns, map.rows) == ("Cellar", 7, 5)
    assert map.starts == (Spot(7.5, -7.5), Spot(27.5, -12.5))
    assert map.landmarks == (Landmark("the well", Spot(7.5, -17.5), hold=True),)
    assert map.doors == (Door(Spot(15, -10), Spot(15, -15)), Door(Spot(10, -20), Spot(15, -20), "secret"))
    assert Area("water", box(1, 3, 3, 4)) in map.areas


@pytest.mark.parametrize(
    "typed",
    [
        CELLAR.replace("\n", "\r\n"),
        CELLAR.replace("\n", "  \n\n    "),
        f"```text\n{CELLAR}\n```",
        f"```{CELLAR}```",
        CELLAR.replace("...", "…"),
        CELLAR.replace("#..+", "#  +"),
        CELLAR.replace("a: ", "A = ").replace("name", "Name"),
        "\n".join(["name: Cellar", *map(" ".join, ROWS), "a: the well (hold, water)"]),
    ],
)
def test_a_map_as_people_type_it_reads_like_a_clean_one(typed):
    assert read(typed) == read(CELLAR)


def test_names_stay_as_typed():
    assert read("name: Cell № 2…\n…").name == "Cell № 2…"


def test_what_a_short_row_leaves_out_is_rock():
    assert read("....\n..\n ...") == read("....\n..##\n#...")


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("```\n....\n..%.", "Line 3, column 3: I do not know “%”"),
        ("..\n.x", "Line 2, column 2: “x” marks a place"),
        ("...\n.+.\n...", "Line 2, column 2: a door needs a wall"),
        ("@.!\n..@", "Line 2, column 3: that is a second “@”"),
        ("@..", "where both sides start"),
        ("...\nb: the well", "Line 2: no square is marked “b”"),
        ("b..\nb: the well (deep)", "Line 2: in the brackets"),
        ("b..\nb: one\nb: two", "Line 3: “b” is on line 2 too"),
        ("...\nsize: 3", "Line 2: before a colon"),
        ("name: Empty", "no squares"),
        ("###", "nowhere to stand"),
        ("." * 121, "121 by 1 squares"),
    ],
)
def test_a_fault_is_named_with_its_place(typed, fault):
    with pytest.raises(Refusal, match=fault):
        read(typed)
