"""The body diagram: a fighter from the front and from the back."""

import io
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from rules.mml.grades import Level

_SCALE = 2
_VIEW_WIDTH, _HEIGHT, _TOP, _GAP = 184, 500, 30, 24
_PAPER, _INK = "#23262c", "#e9e4d8"
_FILLS = dict(zip(Level, ("#59616e", "#d9c06a", "#e08a3c", "#cf3f35", "#7a1230"), strict=True))

Point = tuple[float, float]


class Body(NamedTuple):
    """How badly each part is hurt, and the positions to mark."""

    levels: Mapping[str, Level]
    marks: tuple[str, ...]


def draw(bodies: Sequence[Body]) -> bytes:
    """Return a PNG of the bodies, numbered from 1, two to a row."""
    columns, width = min(2, len(bodies)), 2 * _VIEW_WIDTH + _GAP
    image = Image.new("RGB", (_SCALE * width * columns, _SCALE * _HEIGHT * -(-len(bodies) // 2)), _PAPER)
    pen = ImageDraw.Draw(image)
    for place, body in enumerate(bodies):
        left, top = place % 2 * width + _GAP / 2, place // 2 * _HEIGHT + _TOP
        _write(pen, (left + _VIEW_WIDTH, top), str(place + 1), 34, _INK)
        for view, side in enumerate(("front", "back")):
            _draw_view(pen, body, side, (left + (view + 0.5) * _VIEW_WIDTH, top))
    png = io.BytesIO()
    image.reduce(_SCALE).quantize(64, Image.Quantize.FASTOCTREE).save(png, "PNG")
    return png.getvalue()


def _draw_view(pen: ImageDraw.ImageDraw, body: Body, side: str, origin: Point) -> None:
    x, y = origin
    for part, outline in _parts(side).items():
        points = [(_SCALE * (x + dx), _SCALE * (y + dy)) for dx, dy in outline]
        pen.polygon(points, _FILLS[body.levels.get(part, Level.UNHURT)])
        pen.line([*points, points[0]], _PAPER, 2 * _SCALE)
    for position in body.marks:
        if spot := _shapes()[side].get(position):
            centre = (x + spot[0], y + spot[1])
            pen.circle((_SCALE * centre[0], _SCALE * centre[1]), 13 * _SCALE, _INK, _PAPER, 2 * _SCALE)
            _write(pen, centre, position, 16, _PAPER)
    _write(pen, (x, y + 450), side, 18, _INK)


def _write(pen: ImageDraw.ImageDraw, at: Point, text: str, size: int, colour: str) -> None:
    pen.text((_SCALE * at[0], _SCALE * at[1]), text, colour, _font(size), anchor="mm")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(_SCALE * size)


@cache
def _shapes() -> dict[str, Any]:
    return tomllib.loads((files("data") / "mml" / "figure.toml").read_text("utf-8"))


@cache
def _parts(side: str) -> dict[str, list[Point]]:
    outlines = _shapes()["outlines"]
    near, far = ("left", "right") if side == "front" else ("right", "left")
    parts = {}
    for limb in ("arm", "leg"):
        parts[f"{near}-{limb}"] = _smooth(outlines[limb])
        parts[f"{far}-{limb}"] = _smooth(_mirrored(outlines[limb]))
    for part in ("abdomen", "chest", "head"):
        parts[part] = _smooth([*outlines[part], *_mirrored(outlines[part])[::-1]])
    return parts


def _mirrored(points: Sequence[Point]) -> list[Point]:
    return [(-x, y) for x, y in points]


def _smooth(points: Sequence[Point]) -> list[Point]:
    """Round off a closed outline by cutting its corners twice."""
    for _ in range(2):
        edges = pairwise([*points, points[0]])
        points = [
            (ax + (bx - ax) * t, ay + (by - ay) * t) for (ax, ay), (bx, by) in edges for t in (0.25, 0.75)
        ]
    return list(points)
