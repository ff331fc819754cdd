"""The fighters on a battle map: their tokens, their names and their last moves."""

import io
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.narration.pictures import badges, terrain
from bot.narration.pictures.canvas import INK, LAUREL, MUTED, PAPER, SKY, STRAW, VIOLET, Point
from bot.narration.pictures.ground_plan import corners_of, shape_of
from bot.narration.pictures.window import MARGIN, WIDTH, Window
from rules.ground import Spot

_COLOURS = (SKY, "#f58b7c", LAUREL, VIOLET, STRAW)
_BLOOD = "#d3202b"
_SMOOTHING = 3
_LETTERS, _LINE = 19, 24
_MOST_LINES = 5
_LARGEST_TAG = 30 * _SMOOTHING

Box = tuple[float, float, float, float]


class Token(NamedTuple):
    """A fighter, with a `tag` of a letter or two for its token, and a `name`, both in ASCII.

    `side` counts from 0. `wounds` is 0 if it is unhurt, 1 if hurt and 2 if badly hurt.
    It is drawn `span` squares across. Its `states` are any of "flying", "riding" and "stuck".
    """

    at: Spot
    tag: str
    name: str
    side: int
    wounds: int = 0
    out: bool = False
    trail: tuple[Spot, ...] = ()
    span: int = 1
    states: tuple[str, ...] = ()


def draw(ground: terrain.Terrain, tokens: Sequence[Token], backdrop: bytes | None = None) -> bytes:
    """Return a PNG of the tokens on the ground. A name that has no room by its token is listed below."""
    window, base = ground.window, terrain.draw(ground, backdrop)
    tokens = sorted(tokens, key=lambda token: (token.out, -token.span))
    places = _places(tokens, window)
    labels = _labels(tokens, places, window)
    unlabelled = [t for t, label in zip(tokens, labels, strict=True) if not (label or t.out) and t.name]
    lines = _wrapped([*_marks(tokens), *(f"{token.tag}: {token.name}" for token in unlabelled)])

    image = Image.new("RGB", (WIDTH, base.height + _LINE * len(lines) + 6), PAPER)
    image.paste(base.convert("RGB"))
    pen = ImageDraw.Draw(image)
    for token, place in zip(tokens, places, strict=True):
        _draw_trail(pen, ground, token)
        if math.dist(place, spot := window.point(token.at)) > _radius(token, window):
            pen.line([spot, place], INK, 2)
    for token, (x, y) in reversed(list(zip(tokens, places, strict=True))):
        sprite = _sprite(token.tag, token.side, token.wounds, token.out, _radius(token, window), token.states)
        image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)
    for token, label in zip(tokens, labels, strict=True):
        if label:
            pen.rounded_rectangle(label, 5, PAPER)
            image.paste(_colour(token.side), (round(label[0]) + 4, round(label[1])), _stencil(token.name))
    for row, line in enumerate(lines):
        for x, text in line:
            image.paste(MUTED, (x, base.height + _LINE * row), _stencil(text))
            if mark := _MARKS.get(text.strip()):
                sprite = _sprite("", 0, *mark, 9)
                image.paste(sprite, (x - 4, base.height + _LINE * row - 4), sprite)
            elif text.strip() in badges.STATES:
                badge = badges.badge(text.strip(), 11)
                image.paste(badge, (x + 4, base.height + _LINE * row + 1), badge)
    png = io.BytesIO()
    image.quantize(256, Image.Quantize.FASTOCTREE).save(png, "PNG", compress_level=3)
    return png.getvalue()


_MARKS = {"hurt": (1, False), "badly hurt": (2, False), "out": (0, True)}


def _marks(tokens: Sequence[Token]) -> list[str]:
    """Return the key to the marks in use, each with room before it for the mark."""
    used = {(0, True) if token.out else (token.wounds, False) for token in tokens}
    states = [state for state in badges.STATES if any(state in token.states for token in tokens)]
    return [f"{'':8}{words}" for words in (*(w for w, mark in _MARKS.items() if mark in used), *states)]


def _wrapped(texts: list[str]) -> list[list[tuple[int, str]]]:
    """Set texts out in lines, each with how far from the left it begins."""
    lines: list[list[tuple[int, str]]] = []
    x = WIDTH
    for text in texts:
        width = _stencil(text).width
        if x + width > WIDTH:
            lines.append([])
            x = MARGIN
        lines[-1].append((x, text))
        x += width + 20
    return lines[:_MOST_LINES]


def _colour(side: int) -> str:
    return _COLOURS[side % len(_COLOURS)]


def _radius(token: Token, window: Window) -> int:
    least = max(13, min(22, 0.43 * window.side))
    return round(least if token.span == 1 or token.out else max(least, 0.41 * token.span * window.side))


def _places(tokens: Sequence[Token], window: Window) -> list[Point]:
    """Return where each token goes: on its spot, or as near as it can without hiding an earlier one."""
    (left, top), (right, bottom) = window.box
    placed: list[Point] = []
    radii = [_radius(token, window) for token in tokens]
    for token, radius in zip(tokens, radii, strict=True):
        spot = window.point(token.at)
        room = [(other, 0.95 * (radius + size)) for other, size in zip(placed, radii, strict=False)]
        rings = (corners_of(spot, ring * radius / 2, max(1, 4 * ring), 90) for ring in range(9))
        inside = ((x, y) for ring in rings for x, y in ring if left <= x <= right and top <= y <= bottom)
        free = (place for place in inside if all(math.dist(place, other) >= gap for other, gap in room))
        placed.append(next(free, spot))
    return placed


def _labels(tokens: Sequence[Token], places: list[Point], window: Window) -> list[Box | None]:
    """Return a box for the name of each who stands, beside its token, where that covers nothing else."""
    radii = [_radius(token, window) for token in tokens]
    taken = [_grown((x, y, x, y), radius) for (x, y), radius in zip(places, radii, strict=True)]
    labels: list[Box | None] = []
    for token, place, radius in zip(tokens, places, radii, strict=True):
        boxes = _beside(place, radius + 2, _stencil(token.name).width + 8) if token.name else iter(())
        inside = (b for b in boxes if min(b[:2]) >= MARGIN and b[2] <= WIDTH and b[3] <= window.height)
        # A name that touches two tokens could be either's.
        others = [_grown(box, 3) for box, at in zip(taken, places, strict=False) if at != place]
        clear = (box for box in inside if not any(_meet(box, o) for o in (*others, *taken[len(places) :])))
        labels.append(label := None if token.out else next(clear, None))
        if label:
            taken.append(label)
    return labels


def _beside(centre: Point, gap: float, width: int) -> Iterator[Box]:
    x, y = centre
    below, above = (x - width / 2, y + gap), (x - width / 2, y - gap - _LINE)
    for left, top in (below, above, (x + gap, y - _LINE / 2), (x - gap - width, y - _LINE / 2)):
        yield left, top, left + width, top + _LINE - 1


def _grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _meet(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _draw_trail(pen: ImageDraw.ImageDraw, ground: terrain.Terrain, token: Token) -> None:
    """Dot the way that a fighter came, as far as that can be seen."""
    window = ground.window
    for start, end in pairwise(token.trail):
        dots = math.ceil(math.dist(window.point(start), window.point(end)) / 11)
        for dot in range(dots):
            spot = Spot(*(a + (b - a) * dot / dots for a, b in zip(start, end, strict=True)))
            if ground.shows(spot):
                pen.circle(window.point(spot), 5 if spot == token.trail[0] else 2, _colour(token.side))


@lru_cache(maxsize=256)
def _sprite(
    tag: str, side: int, wounds: int, out: bool, radius: int, states: tuple[str, ...] = ()
) -> Image.Image:
    """Return a token. One who is hurt has a drop of blood, or two, and one who is out is crossed through."""
    size, shape = _SMOOTHING * radius, shape_of(side)
    half = _SMOOTHING * round(1.7 * radius)
    sprite, middle = Image.new("RGBA", (2 * half, 2 * half)), (half, half)
    pen = ImageDraw.Draw(sprite)
    outline = corners_of(middle, size * shape.reach * (0.8 if out else 1), shape.corners, shape.turn)
    if out:
        pen.polygon(outline, PAPER, _colour(side), _SMOOTHING)
        for turn in (45, 135):
            pen.line(corners_of(middle, size, 2, turn), MUTED, 3 * _SMOOTHING)
        return sprite.reduce(_SMOOTHING)
    if tag:
        pen.polygon(outline, _colour(side), PAPER, 2 * _SMOOTHING)
        font = ImageFont.load_default(min(size, _LARGEST_TAG) * min(1.1, 2.3 / len(tag)))
        pen.text(middle, tag, PAPER, font, "mm", stroke_width=1)
    for drop in range(wounds):
        bead = 0.25 * min(size, _LARGEST_TAG) if tag else 0.6 * size
        x, y = (half + 0.7 * size, half - 0.68 * size) if tag else (half + 0.7 * size, half + 0.3 * size)
        x -= 2.3 * bead * drop
        for reach, colour in ((bead + 1.5 * _SMOOTHING, INK), (bead, _BLOOD)):
            pen.circle((x, y), reach, colour)
            pen.polygon(
                [(x - 0.85 * reach, y - reach / 2), (x, y - 2 * reach), (x + 0.85 * reach, y - reach / 2)],
                colour,
            )
    sprite, small = sprite.reduce(_SMOOTHING), min(14, round(0.55 * radius))
    for place, state in enumerate(states):
        x, y = sprite.width / 2 - 0.8 * radius + 2 * small * place, sprite.height / 2 + 0.8 * radius
        sprite.alpha_composite(badges.badge(state, small), (round(x - small), round(y - small)))
    return sprite


@lru_cache(maxsize=512)
def _stencil(text: str) -> Image.Image:
    font = ImageFont.load_default(_LETTERS)
    stencil = Image.new("L", (math.ceil(font.getlength(text)) + 1, _LINE))
    ImageDraw.Draw(stencil).text((0, _LINE / 2), text, 255, font, "lm")
    return stencil
