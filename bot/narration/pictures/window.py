"""The squares that a battle map shows, and where they fall in the picture."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bot.narration.pictures.canvas import Point
from rules.ground import Spot
from rules.ground.maps import Map
from rules.ground.squares import SQUARE, Square, square_at

WIDTH = 640
MARGIN = 32
"""The room for the squares' letters and numbers, at the top and on the left."""
_ROOM = WIDTH - MARGIN - 8
_LARGEST_SQUARE = 60
_LEAST_COLUMNS, _LEAST_ROWS = 12, 7
_SHOWN_WHOLE = 16
_STEP = 2


class Window(NamedTuple):
    """The squares in the picture, by their `columns` and `rows`."""

    columns: range
    rows: range

    @classmethod
    def whole(cls, map: Map) -> "Window":
        return cls(range(map.columns), range(map.rows))

    @classmethod
    def around(cls, spots: Sequence[Spot], map: Map | None) -> "Window":
        """Return a window on all of `spots`, and a little more. A small map is shown whole."""
        if map and (not spots or max(map.columns, map.rows) <= _SHOWN_WHOLE):
            return cls.whole(map)
        columns, rows = zip(*(square_at(spot) for spot in spots or [Spot()]), strict=True)
        down = _span(rows, _LEAST_ROWS, map.rows if map else None)
        return cls(_span(columns, max(_LEAST_COLUMNS, len(down)), map.columns if map else None), down)

    @property
    def side(self) -> float:
        """Return the pixels that a square is across."""
        return min(_LARGEST_SQUARE, _ROOM / max(len(self.columns), len(self.rows)))

    @property
    def box(self) -> tuple[Point, Point]:
        """Return the top left and bottom right corners of the squares."""
        return (MARGIN, MARGIN), self.corner(self.columns.stop, self.rows.stop)

    @property
    def height(self) -> int:
        return round(self.box[1][1]) + 8

    def corner(self, column: float, row: float) -> Point:
        side = self.side
        return MARGIN + (column - self.columns.start) * side, MARGIN + (row - self.rows.start) * side

    def point(self, spot: Spot) -> Point:
        return self.corner(spot.x / SQUARE, -spot.y / SQUARE)

    def shows(self, spot: Spot) -> bool:
        column, row = square_at(spot)
        return column in self.columns and row in self.rows

    def squares(self) -> Iterator[Square]:
        return (Square(*place) for place in product(self.columns, self.rows))


def _span(places: Sequence[int], least: int, limit: int | None) -> range:
    """Cover `places`, within 0 and `limit`. The ends go in steps, so a small move keeps the same window."""
    start, stop = (min(places) - 1) // _STEP * _STEP, -(-(max(places) + 2) // _STEP) * _STEP
    size = max(least, stop - start)
    start -= (size - (stop - start)) // 2
    if limit is not None:
        size = min(size, limit)
        start = max(0, min(start, limit - size))
    return range(start, start + size)
