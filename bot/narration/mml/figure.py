"""The body diagram: a fighter from the front and from the back, with its wounds or with one hit."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from bot.narration.mml import anatomy
from bot.narration.mml.anatomy import VIEWS, View
from bot.narration.pictures.canvas import BRONZE, CRIMSON, INK, MUTED, PAPER, STRAW, Canvas, Pattern, Point
from bot.narration.pictures.collage import Collage, Palette, Piece, Stencil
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
_PALETTE = Palette([INK, MUTED, *(paint.fill for paint in _WOUNDS.values())])
_PANEL_WIDTH, _PANEL_HEIGHT, _KEY_HEIGHT = 410, 480, 56
_PLATE_WIDTH, _HEADROOM = 194, 20
_MARK_RADIUS, _BADGE = 15, 40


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
    """Return a PNG of the bodies, numbered from 1, two to a row, with a key to the wounds.

    Every fight ends with one, so it is pasted together from pieces that are kept.
    """
    columns, rows = min(2, len(bodies)), -(-len(bodies) // 2)
    zoom = 1.4 if len(bodies) == 1 else 1
    width, height = round(zoom * columns * _PANEL_WIDTH), round(zoom * rows * _PANEL_HEIGHT)
    collage = Collage(width, height + _KEY_HEIGHT, _PALETTE)
    for place, body in enumerate(bodies):
        middle, top = (place % 2 + 0.5) * width / columns, place // 2 * _PANEL_HEIGHT
        _paste_body(collage, body, middle, top, zoom)
        if len(bodies) > 1:
            collage.paste(_numeral(place + 1), (middle - _BADGE / 2, top + _HEADROOM))
    collage.paste(_key(width), (0, height))
    return collage.png()


def _paste_body(collage: Collage, body: Body, middle: float, top: float, zoom: float) -> None:
    """Draw the front and back of an unhurt body, then paste a wounded version over each hurt part."""
    corners = dict(zip(VIEWS, [(middle - zoom * _PLATE_WIDTH, top), (middle, top)], strict=True))
    for view, corner in corners.items():
        collage.paste(_plate(view, zoom, Level.UNHURT), corner)
        for part, level in body.levels.items():
            collage.paste(_plate(view, zoom, level), corner, _part(view, zoom, part))
    for view, (left, _) in corners.items():
        for position, (x, y) in _labels(view, zoom).items():
            if position in body.marks:
                collage.paste(_badge(position), (left + x - _BADGE / 2, top + y - _BADGE / 2), _disc())


def _blank_plate(view: View, zoom: float) -> _Figure:
    canvas = Canvas(round(zoom * _PLATE_WIDTH), round(zoom * _PANEL_HEIGHT))
    return _Figure(canvas, view, (zoom * _PLATE_WIDTH / 2, _HEADROOM), zoom)


@cache
def _plate(view: View, zoom: float, level: Level) -> Piece:
    figure = _blank_plate(view, zoom)
    figure.paint(dict.fromkeys(SYSTEM.tables.humanoid.positions, _WOUNDS[level]))
    return _PALETTE.piece(figure.canvas)


@cache
def _part(view: View, zoom: float, part: str) -> Stencil:
    figure, positions = _blank_plate(view, zoom), _positions_of(part)
    for region in anatomy.regions(view):
        figure.canvas.polygon(figure.at(*region.outline), INK if region.position in positions else PAPER)
    return Stencil.of(figure.canvas)


@cache
def _labels(view: View, zoom: float) -> dict[str, Point]:
    return _blank_plate(view, zoom).labels()


@cache
def _badge(position: str) -> Piece:
    canvas = Canvas(_BADGE, _BADGE)
    _mark(canvas, (_BADGE / 2, _BADGE / 2), position, _MARK_RADIUS)
    return _PALETTE.piece(canvas)


@cache
def _disc() -> Stencil:
    canvas = Canvas(_BADGE, _BADGE)
    canvas.circle((_BADGE / 2, _BADGE / 2), _MARK_RADIUS + 1.5, INK)
    return Stencil.of(canvas)


@cache
def _numeral(number: int) -> Piece:
    canvas = Canvas(_BADGE, _BADGE)
    canvas.text((_BADGE / 2, _BADGE / 2), str(number), 44, bold=True)
    return _PALETTE.piece(canvas)


@cache
def _key(width: int) -> Piece:
    canvas, size, y = Canvas(width, _KEY_HEIGHT), width // 30 + 2, _KEY_HEIGHT / 2 - 4
    for level, share in zip(list(Level)[1:], (0.04, 0.27, 0.50, 0.78), strict=True):
        x = share * width
        _paint(canvas, [(x, y - 18), (x + 36, y - 18), (x + 36, y + 18), (x, y + 18)], _WOUNDS[level])
        canvas.text((x + 44, y), level.name.lower(), size, anchor="lm")
    return _PALETTE.piece(canvas)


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
    return [key for key, row in SYSTEM.tables.humanoid.positions.items() if row.part == part]


def _paint(canvas: Canvas, outline: Sequence[Point], paint: Paint) -> None:
    canvas.polygon(outline, paint.fill, PAPER)
    if paint.pattern:
        canvas.shade(outline, paint.pattern, paint.ink)


def _mark(canvas: Canvas, at: Point, position: str, radius: int) -> None:
    canvas.circle(at, radius + 1.5, INK, PAPER, 1.5)
    canvas.text(at, position, round(1.35 * radius), PAPER, bold=True)
