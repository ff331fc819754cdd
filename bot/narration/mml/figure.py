"""The body diagram: a fighter from the front and from the back, with its wounds or with one hit."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.narration.canvas import BRONZE, CRIMSON, INK, MUTED, PAPER, STRAW, Canvas, Pattern, Point
from bot.narration.mml import anatomy
from bot.narration.mml.anatomy import VIEWS, View
from rules.mml import SYSTEM
from rules.mml.grades import Level


class Paint(NamedTuple):
    fill: str
    pattern: Pattern | None = None
    ink: str = PAPER


_SKIN, _NEARBY, _STRUCK = Paint("#626b7a"), Paint("#8f7d62"), Paint(CRIMSON)
_WOUNDS = {
    Level.UNHURT: _SKIN,
    Level.MINOR: Paint(STRAW, "dots"),
    Level.MAJOR: Paint(BRONZE, "stripes"),
    Level.DISABLING: Paint(CRIMSON, "mesh"),
    Level.MORTAL: Paint("#4d0a1e", "crosses", INK),
}
_PANEL_WIDTH, _PANEL_HEIGHT, _KEY_HEIGHT = 410, 480, 56


class Body(NamedTuple):
    """How badly each part is hurt, and the positions to mark."""

    levels: Mapping[str, Level]
    marks: tuple[str, ...]


class _Figure(NamedTuple):
    """One view of a body, with the top of its head at `crown`."""

    canvas: Canvas
    view: View
    crown: Point
    zoom: float

    def at(self, *points: Point) -> list[Point]:
        left, top = self.crown
        return [(left + self.zoom * x, top + self.zoom * y) for x, y in points]

    def paint(self, paints: Mapping[str, Paint]) -> None:
        canvas = self.canvas
        for region in anatomy.regions(self.view):
            _paint(canvas, self.at(*region.outline), paints.get(region.position, _SKIN))
        canvas.polygon(self.at(*anatomy.surround()), PAPER)
        canvas.polygon(self.at(*anatomy.silhouette()), None, MUTED, 1.5)
        if self.view == "front":
            for eye in self.at((-6.5, 28), (6.5, 28)):
                canvas.circle(eye, 2.2 * self.zoom, PAPER)
        left, right, foot = self.at((-62, 360), (62, 360), (0, anatomy.HEIGHT))
        for place, side in zip((left, right), "RL" if self.view == "front" else "LR", strict=True):
            canvas.text(place, side, 24, MUTED)
        canvas.text((foot[0], foot[1] + 20), self.view, 24, MUTED)

    def labels(self) -> dict[str, Point]:
        return {r.position: self.at(r.label)[0] for r in anatomy.regions(self.view) if r.label}


def draw(bodies: Sequence[Body]) -> bytes:
    """Return a PNG of the bodies, numbered from 1, two to a row, with a key to the wounds."""
    columns, rows = min(2, len(bodies)), -(-len(bodies) // 2)
    zoom = 1.4 if len(bodies) == 1 else 1
    width, height = round(zoom * columns * _PANEL_WIDTH), round(zoom * rows * _PANEL_HEIGHT)
    canvas = Canvas(width, height + _KEY_HEIGHT)
    for place, body in enumerate(bodies):
        middle, top = (place % 2 + 0.5) * width / columns, place // 2 * _PANEL_HEIGHT + 20
        paints = {key: _WOUNDS[level] for part, level in body.levels.items() for key in _positions_of(part)}
        crowns = [(middle + zoom * x, top) for x in (-97, 97)]
        figures = [_Figure(canvas, view, crown, zoom) for view, crown in zip(VIEWS, crowns, strict=True)]
        for figure in figures:
            figure.paint(paints)
        for position, label in (figures[0].labels() | figures[1].labels()).items():
            if position in body.marks:
                _mark(canvas, label, position, 15)
        if len(bodies) > 1:
            canvas.text((middle, top + 20), str(place + 1), 44, bold=True)
    _draw_key(canvas, width, height + _KEY_HEIGHT / 2 - 4)
    return canvas.png()


def draw_hit(position: str, part: Iterable[str]) -> bytes:
    """Return a PNG of every position, with one struck and the others of its `part` tinted."""
    canvas = Canvas(640, 720)
    paints = dict.fromkeys(part, _NEARBY) | {position: _STRUCK}
    labels: dict[str, Point] = {}
    for view, x in zip(VIEWS, (164, 476), strict=True):
        figure = _Figure(canvas, view, (x, 24), 1.58)
        figure.paint(paints)
        labels |= figure.labels()
    for key, label in labels.items():
        canvas.text(label, key, 21, bold=True)
    if struck := labels.get(position):
        _draw_crosshair(canvas, *struck)
        _mark(canvas, struck, position, 20)
    return canvas.png()


def _draw_crosshair(canvas: Canvas, x: float, y: float) -> None:
    canvas.line([(x - 42, y), (x + 42, y)], INK, 3)
    canvas.line([(x, y - 42), (x, y + 42)], INK, 3)
    canvas.circle((x, y), 30, None, INK, 3)


def _positions_of(part: str) -> list[str]:
    return [key for key, row in SYSTEM.tables.positions.items() if row.part == part]


def _paint(canvas: Canvas, outline: Sequence[Point], paint: Paint) -> None:
    canvas.polygon(outline, paint.fill, PAPER)
    if paint.pattern:
        canvas.shade(outline, paint.pattern, paint.ink)


def _mark(canvas: Canvas, at: Point, position: str, radius: int) -> None:
    canvas.circle(at, radius + 1.5, INK, PAPER, 1.5)
    canvas.text(at, position, round(1.35 * radius), PAPER, bold=True)


def _draw_key(canvas: Canvas, width: int, y: float) -> None:
    size = width // 30 + 2
    for level, share in zip(list(Level)[1:], (0.04, 0.27, 0.50, 0.78), strict=True):
        x = share * width
        _paint(canvas, [(x, y - 18), (x + 36, y - 18), (x + 36, y + 18), (x, y + 18)], _WOUNDS[level])
        canvas.text((x + 44, y), level.name.lower(), size, anchor="lm")
