"""The picture of the ground: a plan to scale, with a numbered marker for each fighter."""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from bot.narration.pictures.canvas import (
    BRONZE,
    GRID,
    INK,
    LAUREL,
    MUTED,
    PANEL,
    PAPER,
    SKY,
    STRAW,
    VIOLET,
    Canvas,
    Pattern,
    Point,
)
from rules.ground import Feature, Ground, Spot, distance

_WIDTH, _LEAST_HEIGHT, _MOST_HEIGHT = 640, 300, 640
_MARGIN, _FOOT = 80, 84
_LEAST_FEET_ACROSS = 20
_CROWD = 20
_COLOURS = (SKY, BRONZE, LAUREL, VIOLET, STRAW, INK)
_FEATURES: dict[str, tuple[str, Pattern, str]] = {
    "pit": ("#0c0d10", "stripes", GRID),
    "platform": ("#8f7d62", "dots", PAPER),
}


class Shape(NamedTuple):
    """A regular polygon, with the `glyph` that stands for it in text. `reach` evens out their areas."""

    glyph: str
    corners: int
    turn: float
    reach: float


_SHAPES = (
    Shape("●", 32, 0, 1),
    Shape("■", 4, 45, 1.25),
    Shape("◆", 4, 0, 1.25),
    Shape("▲", 3, -90, 1.45),
    Shape("▼", 3, 90, 1.45),
)


class Marker(NamedTuple):
    """A fighter, and the number of its side, from 0."""

    at: Spot
    side: int
    out: bool = False


def shape_of(side: int) -> Shape:
    return _SHAPES[side % len(_SHAPES)]


class Frame:
    """The part of the ground that is in the picture: all of `spots`, with north at the top."""

    def __init__(self, spots: Sequence[Spot]) -> None:
        xs, ys = zip(*spots or [Spot()], strict=True)
        across, along = max(max(xs) - min(xs), _LEAST_FEET_ACROSS), max(ys) - min(ys)
        self.centre = Spot((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2)
        self.scale = min((_WIDTH - 2 * _MARGIN) / across, (_MOST_HEIGHT - 2 * _MARGIN) / max(along, 1))
        crowded = len(spots) > _CROWD
        self.height = _MOST_HEIGHT if crowded else max(_LEAST_HEIGHT, round(along * self.scale) + 2 * _MARGIN)
        steps = (digit * 10**power for power in count() for digit in (5, 10, 20))
        self.step: int = next(feet for feet in steps if feet * self.scale >= 60)

    def point(self, spot: Spot) -> Point:
        return (
            _WIDTH / 2 + (spot.x - self.centre.x) * self.scale,
            self.height / 2 - (spot.y - self.centre.y) * self.scale,
        )

    def grid(self, middle: float, pixels: int) -> range:
        """Return the round numbers of feet that fall within `pixels` about `middle`."""
        half = pixels / 2 / self.scale
        return range(math.ceil((middle - half) / self.step) * self.step, math.ceil(middle + half), self.step)


def draw(ground: Ground, markers: Sequence[Marker], ruler: tuple[Spot, Spot] | None = None) -> bytes:
    """Return a PNG of the markers, numbered from 1, with the distance between the ends of `ruler`."""
    corners = [spot for feature in ground.features for spot in (feature.corner, feature.opposite)]
    frame = Frame([marker.at for marker in markers] + corners)
    canvas = Canvas(_WIDTH, frame.height + _FOOT)
    _draw_ground(canvas, frame, ground)
    _draw_scale(canvas, frame)
    _draw_key(canvas, frame, ground.features)
    if ruler:
        _draw_ruler(canvas, frame, *ruler)
    size = 14 if len(markers) > _CROWD else 22
    points = [frame.point(marker.at) for marker in markers]
    places = spread(points, 2.3 * size, frame.height)
    for point, place in zip(points, places, strict=True):
        if place != point:
            canvas.line([point, place], MUTED, 2)
            canvas.circle(point, 4, INK)
    for number, (marker, place) in enumerate(zip(markers, places, strict=True), 1):
        _draw_marker(canvas, marker, number, place, size)
    return canvas.png()


def spread(points: Sequence[Point], gap: float, height: int) -> list[Point]:
    """Move each point that is within `gap` of an earlier one to the nearest free place in the picture."""
    placed: list[Point] = []
    for point in points:
        inside = (
            (x, y)
            for x, y in _rings(point, gap)
            if gap / 2 <= x <= _WIDTH - gap / 2 and gap / 2 <= y <= height - gap / 2
        )
        free = (place for place in inside if all(math.dist(place, other) >= gap for other in placed))
        placed.append(next(free, point))
    return placed


def _rings(centre: Point, gap: float) -> Iterator[Point]:
    yield centre
    for ring in range(1, round(_WIDTH / gap)):
        yield from corners_of(centre, 1.05 * ring * gap, 12 * ring, 90)


def corners_of(centre: Point, radius: float, corners: int, turn: float) -> list[Point]:
    angles = (math.radians(turn + 360 * corner / corners) for corner in range(corners))
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]


def _draw_ground(canvas: Canvas, frame: Frame, ground: Ground) -> None:
    canvas.rectangle((0, 0), (_WIDTH, frame.height), PANEL)
    for feet in frame.grid(frame.centre.x, _WIDTH):
        x, _ = frame.point(Spot(feet, 0))
        canvas.line([(x, 0), (x, frame.height)], GRID)
    for feet in frame.grid(frame.centre.y, frame.height):
        _, y = frame.point(Spot(0, feet))
        canvas.line([(0, y), (_WIDTH, y)], GRID)
    for feature in sorted(ground.features, key=lambda feature: feature.kind == "platform"):
        _draw_feature(canvas, feature.kind, frame.point(feature.corner), frame.point(feature.opposite))
    if ground.radius is not None:
        middle, radius = frame.point(Spot()), ground.radius * frame.scale
        canvas.circle(middle, radius + _WIDTH, None, PAPER, _WIDTH)  # Blank out what lies beyond the wall.
        canvas.circle(middle, radius + 6, None, MUTED, 6)


def _draw_scale(canvas: Canvas, frame: Frame) -> None:
    """Number the grid, so that a spot to move to can be read off, and put a scale bar under it."""
    canvas.rectangle((0, frame.height), (_WIDTH, frame.height + _FOOT), PAPER)
    for feet in frame.grid(frame.centre.x, _WIDTH - 40):
        canvas.text((frame.point(Spot(feet, 0))[0], frame.height + 16), str(feet), 20, MUTED)
    for feet in frame.grid(frame.centre.y, frame.height - 30):
        canvas.text((6, frame.point(Spot(0, feet))[1]), str(feet), 20, MUTED, "lm")
    left, right, y = 20, 20 + frame.step * frame.scale, frame.height + 64
    canvas.line([(left, y - 12), (left, y), (right, y), (right, y - 12)], INK, 3)
    canvas.text((right + 12, y - 6), f"{frame.step} ft", 24, INK, "lm")


def _draw_key(canvas: Canvas, frame: Frame, features: Sequence[Feature]) -> None:
    for place, kind in enumerate(kind for kind in _FEATURES if any(f.kind == kind for f in features)):
        x, y = 360 + 110 * place, frame.height + 58
        _draw_feature(canvas, kind, (x, y - 16), (x + 32, y + 16))
        canvas.text((x + 42, y), kind, 24, INK, "lm")


def _draw_feature(canvas: Canvas, kind: str, corner: Point, opposite: Point) -> None:
    fill, pattern, ink = _FEATURES[kind]
    outline = [corner, (opposite[0], corner[1]), opposite, (corner[0], opposite[1])]
    canvas.polygon(outline, fill, MUTED, 2)
    canvas.shade(outline, pattern, ink)


def _draw_ruler(canvas: Canvas, frame: Frame, start: Spot, end: Spot) -> None:
    (ax, ay), (bx, by) = ends = frame.point(start), frame.point(end)
    if math.dist(*ends) < 110:
        return
    label, x, y = f"{distance(start, end):.0f} ft", (ax + bx) / 2, (ay + by) / 2
    canvas.line(ends, INK, 2)
    canvas.rectangle((x - 6 * len(label) - 4, y - 16), (x + 6 * len(label) + 4, y + 16), PAPER)
    canvas.text((x, y), label, 24)


def _draw_marker(canvas: Canvas, marker: Marker, number: int, at: Point, size: int) -> None:
    shape, colour = shape_of(marker.side), _COLOURS[marker.side % len(_COLOURS)]
    outline = corners_of(at, size * shape.reach, shape.corners, shape.turn)
    if marker.out:
        for stroke in (45, 135):
            canvas.line(corners_of(at, 1.7 * size, 2, stroke), INK, 3)
        canvas.polygon(outline, PAPER, colour, 2)
    else:
        canvas.polygon(outline, colour, PAPER, 2)
    canvas.text(at, str(number), size + 4, INK if marker.out else PAPER, bold=True)
