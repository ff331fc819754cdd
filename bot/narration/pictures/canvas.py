"""What all pictures are drawn on, and in which colours."""

import io
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import product
from typing import Literal

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFont

# A picture brings its own background, so it reads the same in Discord's light and dark themes.
PAPER = "#23262c"
PANEL = "#31353d"
GRID = "#4a505b"
MUTED = "#a3abb8"
INK = "#f2eee4"
BRONZE = "#e0a04e"
SKY = "#6cb4ee"
LAUREL = "#7cc274"
CRIMSON = "#e0554a"
VIOLET = "#bd9af0"
STRAW = "#ecd985"

# Pillow does not smooth the edges of shapes, so they are drawn large and reduced.
_SCALE = 2
_BAND = 32

Point = tuple[float, float]
Pattern = Literal["dots", "stripes", "mesh", "crosses", "waves"]

# The strokes of each pattern, on a square tile.
_TILE = 24
_STROKES: dict[Pattern, list[tuple[int, int, int, int]]] = {
    "dots": [(4, 6, 8, 6), (16, 18, 20, 18)],
    "stripes": [(-12, 24, 24, -12), (0, 36, 36, 0)],
    "mesh": [(0, 24, 24, 0), (0, 0, 24, 24)],
    "crosses": [(5, 12, 19, 12), (12, 5, 12, 19)],
    "waves": [(0, 15, 12, 9), (12, 9, 24, 15)],
}


class Canvas:
    """A picture of `width` by `height` pixels, with (0, 0) at the top left.

    A phone shows about 320 pixels across, so on a canvas 640 wide text needs a `size` of 20 or more.
    """

    def __init__(self, width: int, height: int) -> None:
        # With a palette a pixel takes one byte, and in full colour four.
        self._image = Image.new("P", (_SCALE * width, _SCALE * height), ImageColor.getrgb(PAPER))
        self._pen = ImageDraw.Draw(self._image)

    def underlay(self, picture: Image.Image, corner: Point, opposite: Point) -> None:
        """Stretch a picture between two corners. The canvas is in full colour from then on."""
        (left, top), (right, bottom) = ((round(x), round(y)) for x, y in _scaled([corner, opposite]))
        self._image = self._image.convert("RGB")
        self._image.paste(
            picture.resize((right - left, bottom - top), Image.Resampling.BILINEAR), (left, top)
        )
        self._pen = ImageDraw.Draw(self._image)

    @contextmanager
    def within(self, outline: Iterable[Point]) -> Iterator[None]:
        """Trim whatever is drawn meanwhile to an outline."""
        before, outside = self._image.copy(), Image.new("1", self._image.size, 255)
        ImageDraw.Draw(outside).polygon(_scaled(outline), 0)
        yield
        self._image.paste(before, mask=outside)

    def line(self, points: Iterable[Point], colour: str = INK, width: float = 1) -> None:
        self._pen.line(_scaled(points), colour, _thick(width))

    def polygon(
        self, points: Iterable[Point], fill: str | None, outline: str | None = None, width: float = 1
    ) -> None:
        corners = _scaled(points)
        if fill:
            self._pen.polygon(corners, fill)
        if outline:
            # A polygon's own wide outline costs two full-size masks.
            self._pen.line([*corners, corners[0]], outline, _thick(width))

    def shade(self, points: Iterable[Point], pattern: Pattern, colour: str) -> None:
        """Cover a polygon with a pattern, which runs on unbroken into any neighbour that has it."""
        corners = _scaled(points)
        left, top = (int(min(axis) // _TILE * _TILE) for axis in zip(*corners, strict=True))
        right, bottom = (math.ceil(max(axis)) for axis in zip(*corners, strict=True))
        size = (right - left, bottom - top)
        shape, tiles = Image.new("1", size), Image.new("1", size)
        ImageDraw.Draw(shape).polygon([(x - left, y - top) for x, y in corners], 255)
        for corner in product(range(0, size[0], _TILE), range(0, size[1], _TILE)):
            tiles.paste(_tile(pattern), corner)
        self._pen.bitmap((left, top), ImageChops.logical_and(shape, tiles), colour)

    def rectangle(
        self, corner: Point, opposite: Point, fill: str | None, outline: str | None = None, width: float = 1
    ) -> None:
        xs, ys = zip(*_scaled([corner, opposite]), strict=True)
        self._pen.rectangle((min(xs), min(ys), max(xs), max(ys)), fill, outline, _thick(width))

    def circle(
        self, centre: Point, radius: float, fill: str | None, outline: str | None = None, width: float = 1
    ) -> None:
        self._pen.circle(_scaled([centre])[0], _SCALE * radius, fill, outline, _thick(width))

    def text(
        self, at: Point, text: str, size: int, colour: str = INK, anchor: str = "mm", *, bold: bool = False
    ) -> None:
        """Write ASCII, which is all that Pillow's own font has. `anchor` is Pillow's: "lm", "mm", "rm"."""
        stencil, (left, top) = _lettering(text, size, anchor, bold)
        self._pen.bitmap((round(_SCALE * at[0]) + left, round(_SCALE * at[1]) + top), stencil, colour)

    def image(self) -> Image.Image:
        """Return the picture at its true size. It is reduced band by band, to need little memory."""
        width, height = self._image.size
        reduced = Image.new("RGB", (width // _SCALE, height // _SCALE))
        for top in range(0, reduced.height, _BAND):
            band = self._image.crop((0, _SCALE * top, width, _SCALE * (top + _BAND)))
            reduced.paste(band.convert("RGB").reduce(_SCALE), (0, top))
        return reduced

    def png(self) -> bytes:
        png = io.BytesIO()
        self.image().quantize(64, Image.Quantize.FASTOCTREE).save(png, "PNG")
        return png.getvalue()


def _scaled(points: Iterable[Point]) -> list[Point]:
    return [(_SCALE * x, _SCALE * y) for x, y in points]


def _thick(width: float) -> int:
    return round(_SCALE * width)


@cache
def _tile(pattern: Pattern) -> Image.Image:
    tile = Image.new("1", (_TILE, _TILE))
    for stroke in _STROKES[pattern]:
        ImageDraw.Draw(tile).line(stroke, 255, 5)
    return tile


@lru_cache(maxsize=512)
def _lettering(text: str, size: int, anchor: str, bold: bool) -> tuple[Image.Image, tuple[int, int]]:
    """Return a stencil of `text`, and where its corner lies. Setting type is the slow part of a picture."""
    font, stroke = _font(size), int(bold)
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor, stroke_width=stroke))
    stencil = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(stencil).text((-left, -top), text, 255, font, anchor, stroke_width=stroke)
    return stencil.convert("1", dither=Image.Dither.NONE), (left, top)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(_SCALE * size)
