"""The body diagram: a fighter of any shape that has one, with its wounds or with one hit."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from bot.narration.mml import drawings
from bot.narration.mml.drawings import View
from bot.narration.pictures.canvas import BRONZE, CRIMSON, INK, MUTED, PAPER, STRAW, Canvas, Pattern, Point
from bot.narration.pictures.collage import Collage, Palette, Piece, Stencil
from rules.mml import SYSTEM
from rules.mml.body_tables import HUMANOID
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
_PANEL_WIDTH, _PANEL_HEIGHT, _KEY_HEIGHT = 410, drawings.HEIGHT, 56
_HEADROOM = 20
_MARK_RADIUS, _BADGE = 15, 40


class Body(NamedTuple):
    """How badly each part is hurt, and the positions to mark, on one of `drawings.bodies`.

    `scarred` are the parts that bear a lasting mark.
    """

    levels: Mapping[str, Level]
    marks: tuple[str, ...]
    plan: str = HUMANOID
    scarred: tuple[str, ...] = ()


class _Figure(NamedTuple):
    """One view of a body, on a sheet whose top middle is at `top`."""

    view: View
    top: Point
    zoom: float

    def at(self, *points: Point) -> list[Point]:
        (middle, top), (across, down) = self.top, self.view.origin
        return [(middle + self.zoom * (across + x), top + self.zoom * (down + y)) for x, y in points]

    def paint(self, canvas: Canvas, paints: Mapping[str, Paint]) -> None:
        for line in self.view.lines:
            canvas.line(self.at(*line), MUTED, 3 * self.zoom)
        for shape in self.view.shapes:
            with canvas.within(self.at(*shape.outline)):
                for region in shape.regions:
                    _paint(canvas, self.at(*region.outline), paints.get(region.position, _SKIN))
                for line in shape.lines:
                    canvas.line(self.at(*line), MUTED)
            canvas.polygon(self.at(*shape.outline), None, MUTED, 1.5)
        for eye in self.at(*self.view.eyes):
            canvas.circle(eye, 2.6 * self.zoom, PAPER)
        for note in self.view.notes:
            canvas.text(self.at(note.at)[0], note.text, 24, MUTED)

    def cut_out(self, canvas: Canvas, positions: Sequence[str]) -> None:
        for shape in self.view.shapes:
            with canvas.within(self.at(*shape.outline)):
                for region in shape.regions:
                    canvas.polygon(self.at(*region.outline), INK if region.position in positions else PAPER)


def draw(bodies: Sequence[Body]) -> bytes:
    """Return a PNG of the bodies, numbered from 1, two to a row, with a key to the wounds.

    Every fight ends with one, so it is pasted together from pieces that are kept.
    """
    columns, rows = min(2, len(bodies)), -(-len(bodies) // 2)
    zoom = 1.4 if len(bodies) == 1 else 1
    width, height = round(zoom * columns * _PANEL_WIDTH), round(zoom * rows * _PANEL_HEIGHT)
    scars = any(body.scarred for body in bodies)
    collage = Collage(width, height + _KEY_HEIGHT + scars * _BADGE, _PALETTE)
    for place, body in enumerate(bodies):
        middle, top = (place % 2 + 0.5) * width / columns, place // 2 * _PANEL_HEIGHT
        _paste_body(collage, body, middle, top, zoom)
        if len(bodies) > 1:
            # Between a humanoid's two heads there is room, and a creature leaves its corner free.
            inset = _BADGE / 2 if body.plan == HUMANOID else _PANEL_WIDTH / 2
            collage.paste(_numeral(place + 1), (middle - inset, top + _HEADROOM))
    collage.paste(_key(width), (0, height))
    if scars:
        collage.paste(_scar_key(width), (0, height + _KEY_HEIGHT - 8))
    return collage.png()


def _paste_body(collage: Collage, body: Body, middle: float, top: float, zoom: float) -> None:
    """Draw an unhurt body, then paste a wounded version over each hurt part."""
    left = middle - zoom * drawings.WIDTH / 2
    collage.paste(_plate(body.plan, zoom, Level.UNHURT), (left, top))
    for part, level in body.levels.items():
        collage.paste(_plate(body.plan, zoom, level), (left, top), _part(body.plan, zoom, part))
    labels = _labels(body.plan, (middle, top + _HEADROOM), zoom)
    for part in body.scarred:
        if position := _scar_position(body.plan, part):
            x, y = labels[position]
            collage.paste(_scar(), (x - _BADGE / 2, y - _BADGE / 2), _scar_outline())
    for position, (x, y) in labels.items():
        if position in body.marks:
            collage.paste(_badge(position), (x - _BADGE / 2, y - _BADGE / 2), _disc())


def _figures(plan: str, top: Point, zoom: float) -> list[_Figure]:
    return [_Figure(view, top, zoom) for view in drawings.views(plan)]


def _blank_plate(plan: str, zoom: float) -> tuple[Canvas, list[_Figure]]:
    canvas = Canvas(round(zoom * drawings.WIDTH), round(zoom * _PANEL_HEIGHT))
    return canvas, _figures(plan, (zoom * drawings.WIDTH / 2, _HEADROOM), zoom)


@lru_cache(maxsize=25)
def _plate(plan: str, zoom: float, level: Level) -> Piece:
    canvas, figures = _blank_plate(plan, zoom)
    for figure in figures:
        figure.paint(canvas, dict.fromkeys(SYSTEM.tables.positions, _WOUNDS[level]))
    return _PALETTE.piece(canvas)


@cache
def _part(plan: str, zoom: float, part: str) -> Stencil:
    canvas, figures = _blank_plate(plan, zoom)
    for figure in figures:
        figure.cut_out(canvas, _positions_of(part))
    return Stencil.of(canvas)


@cache
def _labels(plan: str, top: Point, zoom: float) -> dict[str, Point]:
    return {
        region.position: figure.at(region.label)[0]
        for figure in _figures(plan, top, zoom)
        for shape in figure.view.shapes
        for region in shape.regions
        if region.label
    }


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
def _scar_position(plan: str, part: str) -> str:
    """Return where a part's scar goes: in the first view that shows the part, and well inside it."""
    for view in drawings.views(plan):
        labelled = {region.position for shape in view.shapes for region in shape.regions if region.label}
        if found := [position for position in _positions_of(part) if position in labelled]:
            return found[min(1, len(found) - 1)]
    return ""


@cache
def _scar() -> Piece:
    canvas = Canvas(_BADGE, _BADGE)
    _draw_scar(canvas, _BADGE / 2, _BADGE / 2)
    return _PALETTE.piece(canvas)


@cache
def _scar_outline() -> Stencil:
    """Return the shape of a scar with a dark edge, which sets it off from any wound beneath."""
    canvas = Canvas(_BADGE, _BADGE)
    _draw_scar(canvas, _BADGE / 2, _BADGE / 2, width=6)
    return Stencil.of(canvas)


@cache
def _scar_key(width: int) -> Piece:
    canvas, x = Canvas(width, _BADGE), 0.04 * width
    _draw_scar(canvas, x + 18, _BADGE / 2)
    canvas.text((x + 44, _BADGE / 2), "lasting mark", width // 30 + 2, anchor="lm")
    return _PALETTE.piece(canvas)


def _draw_scar(canvas: Canvas, x: float, y: float, width: float = 2.5) -> None:
    """Draw a slanting seam with three stitches."""
    canvas.line([(x - 12, y + 12), (x + 12, y - 12)], INK, width)
    for along in (-6, 0, 6):
        canvas.line([(x + along - 5, y - along - 5), (x + along + 5, y - along + 5)], INK, width)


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


def draw_hit(position: str, part: Iterable[str], plan: str = HUMANOID) -> bytes:
    """Return a PNG of every position, with one struck and the others of its `part` tinted."""
    canvas = Canvas(640, 750)
    paints = dict.fromkeys(part, _NEARBY) | {position: _STRUCK}
    top, zoom = (320, 32), 1.58
    for figure in _figures(plan, top, zoom):
        figure.paint(canvas, paints)
    labels = _labels(plan, top, zoom)
    for key, label in labels.items():
        canvas.text(label, _number(key), 21, bold=True)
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


def _number(position: str) -> str:
    """Return a position without the letter of its body, for which there is no room."""
    return position.lstrip(ascii_lowercase)


def _paint(canvas: Canvas, outline: Sequence[Point], paint: Paint) -> None:
    canvas.polygon(outline, paint.fill, PAPER)
    if paint.pattern:
        canvas.shade(outline, paint.pattern, paint.ink)


def _mark(canvas: Canvas, at: Point, position: str, radius: int) -> None:
    canvas.circle(at, radius + 1.5, INK, PAPER, 1.5)
    canvas.text(at, _number(position), round(1.35 * radius), PAPER, bold=True)
