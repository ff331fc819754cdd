"""The shapes of the humanoid's diagram: a silhouette, and the region of each hit position."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from bot.narration.pictures.canvas import Point

View = Literal["front", "back"]
VIEWS: tuple[View, ...] = ("front", "back")
WIDTH, HEIGHT = 192, 412


class Region(NamedTuple):
    """Where a position is. Of a limb, which shows in both views, only the front has a `label`."""

    position: str
    outline: Sequence[Point]
    label: Point | None


class _Half(Struct):
    front: list[str]
    back: list[str]
    label: Point
    outline: list[Point]


class _Drawing(Struct):
    silhouette: list[Point]
    regions: dict[str, _Half]


@cache
def regions(view: View) -> list[Region]:
    found = []
    for half in _drawing().regions.values():
        positions = half.front if view == "front" else half.back[::-1]
        (x, y), outline = half.label, half.outline
        # The fighter's right is on the left of the picture from the front, and on its right from behind.
        shapes = [(mirrored(outline), (-x, y)), (outline, (x, y))]
        if len(positions) == 1:
            shapes = [([*outline, *mirrored(outline)[::-1]], (x, y))]
        labelled = view == "front" or half.back != half.front
        found += [
            Region(position, shape, label if labelled else None)
            for position, (shape, label) in zip(positions, shapes, strict=False)
        ]
    return found


@cache
def silhouette() -> list[Point]:
    """Return the body's outline, clockwise from the crown."""
    half = _drawing().silhouette
    return rounded([*half, *mirrored(half)[-2:0:-1]])


def rounded(points: list[Point]) -> list[Point]:
    """Return an outline with its corners cut off twice."""
    for _ in range(2):
        edges = pairwise([*points, points[0]])
        points = [
            (ax + (bx - ax) * t, ay + (by - ay) * t) for (ax, ay), (bx, by) in edges for t in (0.25, 0.75)
        ]
    return points


@cache
def surround() -> list[Point]:
    """Return the sheet with the body cut out of it, as one outline."""
    body, x, top, bottom = silhouette(), WIDTH / 2 + 1, -5, HEIGHT + 5
    seam = (body[0][0], top)
    return [*body, body[0], seam, (-x, top), (-x, bottom), (x, bottom), (x, top), seam]


@cache
def _drawing() -> _Drawing:
    return msgspec.toml.decode((files("data") / "mml" / "figure.toml").read_bytes(), type=_Drawing)


def mirrored(points: Sequence[Point]) -> list[Point]:
    return [(-x, y) for x, y in points]
