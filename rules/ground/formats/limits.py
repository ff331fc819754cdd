"""How large a map may be."""

from itertools import chain

from rules.ground.maps import Map
from rules.ground.squares import SQUARE
from rules.refusal import Refusal

MOST_ACROSS = 120
MOST_SEGMENTS = 10_000
MOST_LANDMARKS = 50
MOST_ROOMS = 2000
LONGEST_NAME = 50
LONGEST_NOTE = 500


def check_size(columns: float, rows: float) -> None:
    if min(columns, rows) < 1 or columns * rows < 2:
        raise Refusal("That map has no room for a fight. It needs two squares at least.")
    if max(columns, rows) > MOST_ACROSS:
        raise Refusal(
            f"That map is {columns:g} by {rows:g} squares, and I take up to {MOST_ACROSS} by {MOST_ACROSS}. "
            "Crop it, or split it in parts."
        )


def check_segments(count: int) -> None:
    if count > MOST_SEGMENTS:
        raise Refusal(
            f"That map has over {MOST_SEGMENTS:,} wall segments, the most I take. "
            "Crop it, or simplify its walls."
        )


def checked(map: Map) -> Map:
    """Return `map`, or refuse it if it has too many segments. Doors and the edges of areas count too."""
    check_segments(len(map.walls) + len(map.doors) + sum(len(area.outline) for area in map.areas))
    return map


def check_whole(map: Map) -> None:
    """Refuse a map that comes ready made, unless it keeps to all that a map read from its own file does."""
    check_size(map.columns, map.rows)
    checked(map)
    if len(map.landmarks) > MOST_LANDMARKS or len(map.rooms) > MOST_ROOMS or len(map.starts) > 2:
        raise Refusal(f"A map can have {MOST_LANDMARKS} named places, {MOST_ROOMS:,} rooms and 2 starts.")
    if not all(0 < len(place.name) <= LONGEST_NAME for place in map.landmarks):
        raise Refusal(f"Give each place a name of 1 to {LONGEST_NAME} characters.")
    if any(len(text) > LONGEST_NOTE for text in (map.about, *(room.note for room in map.rooms))):
        raise Refusal(f"A map's notes can have {LONGEST_NOTE} characters each.")
    ends = [(piece.start, piece.end) for pieces in (map.walls, map.doors) for piece in pieces]
    if any(start == end for start, end in ends) or any(len(set(area.outline)) < 3 for area in map.areas):
        raise Refusal("Each wall and door needs two different ends, and each area three corners.")
    corners = [(room.corner, room.opposite) for room in map.rooms]
    outlines = [area.outline for area in map.areas]
    for x, y in chain(map.starts, (place.at for place in map.landmarks), *ends, *corners, *outlines):
        if not (0 <= x <= map.columns * SQUARE and 0 <= -y <= map.rows * SQUARE):
            raise Refusal(f"The point {x:g}, {y:g} is off the map.")
