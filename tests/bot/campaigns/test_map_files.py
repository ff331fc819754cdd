import base64
import codecs
import io
import json

import pytest
from PIL import Image

from bot.campaigns.map_files import read
from rules.ground import Spot
from rules.ground.formats.tiles import box
from rules.ground.maps import Area, Door, Room, Wall
from rules.refusal import Refusal


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def png(size, mode="RGB", colour="red"):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, "PNG", compress_level=1)
    return base64.b64encode(file.getvalue()).decode()


def vtt(**changes):
    """Four squares by three, cropped out of a larger map."""
    file = {
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 4, "y": 3}},
        "line_of_sight": [points((12, 15), (12, 21), (12, 21)), points((50, 50), (60, 50))],
        "portals": [{"bounds": points((12, 21), (12, 22)), "closed": True}],
        "image": png((800, 600)),
    }
    return json.dumps(file | changes).encode()


DUNGEON = {
    "title": "The Pit",
    "rects": [
        {"x": 0, "y": 0, "w": 1, "h": 1},
        {"x": -1, "y": -3, "w": 3, "h": 3},
        {"x": 2, "y": -2, "w": 1, "h": 1},
        {"x": 3, "y": -3, "w": 3, "h": 3},
    ],
    "doors": [
        {"x": 0, "y": 0, "dir": {"x": 0, "y": -1}, "type": 3},
        {"x": 2, "y": -2, "dir": {"x": 1, "y": 0}, "type": 6},
    ],
    "notes": [{"text": "A chest.", "ref": "1", "pos": {"x": 4.5, "y": -1.5}}],
    "columns": points((4, -2)),
    "water": points((-1, -3)),
}


def test_universal_vtt_is_cropped_to_its_map_and_its_picture_is_scaled_down():
    found = read(codecs.BOM_UTF8 + vtt())
    assert found.map.walls == (Wall(Spot(10, 0), Spot(10, -5)),)
    assert found.map.doors == (Door(Spot(10, -5), Spot(10, -10)),)
    assert Image.open(io.BytesIO(found.picture)).size == (400, 300)


def test_a_picture_that_a_file_only_names_is_not_opened(tmp_path):
    Image.new("RGB", (4, 3)).save(tmp_path / "map.png")
    found = read(vtt(image=str(tmp_path / "map.png")))
    assert (found.picture, found.lacks_picture, len(found.map.walls)) == (None, True, 1)


def test_a_dungeon_has_its_rooms_and_starts_the_party_at_its_entrance():
    map = read(json.dumps(DUNGEON).encode()).map
    assert (map.name, map.columns, map.rows) == ("The Pit", 9, 6)
    assert map.rooms[1] == Room(Spot(25, -5), Spot(40, -20), "A chest.")
    assert map.doors == (Door(Spot(20, -10), Spot(20, -15), "secret"),)
    assert {Area("water", box(1, 1, 2, 2)), Area("rock", box(5.8, 1.8, 6.2, 2.2))} <= set(map.areas)
    party, foes = map.starts
    assert party == Spot(12.5, -22.5)
    assert foes.x < 20, "the foes are not behind the secret door"


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (lambda: vtt()[:-40], "not a whole map file"),
        (lambda: vtt(resolution={}), "map_size"),
        (lambda: vtt(resolution={"map_size": {"x": 500, "y": 3}}), "500 by 3 squares"),
        (lambda: vtt(line_of_sight=[points((11, 21), (12, 22))] * 10_001), "over 10,000 wall segments"),
        (lambda: vtt(image=png((10_001, 10_000), "1", 0)), "over 100 megapixels"),
        (lambda: vtt(image=png((800, 600))[:400]), "picture is damaged"),
        (lambda: base64.b64decode(png((4, 3))), "a picture alone has no walls"),
        (lambda: b'{"name": "Brunna"}', "not a map that I know"),
        (lambda: b'{"rects": []}', "not a whole map file"),
    ],
)
def test_a_file_that_is_broken_or_too_large_is_refused_with_the_cause(content, fault):
    with pytest.raises(Refusal, match=fault):
        read(content())
