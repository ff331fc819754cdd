"""How large a map may be."""

from rules.ground.maps import Map
from rules.refusal import Refusal

MOST_ACROSS = 120
MOST_SEGMENTS = 10_000
MOST_LANDMARKS = 50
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
