"""Pictures pasted together from pieces that are drawn once, for those that are wanted too often to draw."""

import io
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from PIL import Image, ImageColor

from bot.narration.pictures.canvas import PAPER, Canvas, Point

Piece = Image.Image


class Palette:
    """Up to 12 colours and `PAPER`, with the blends that smooth an edge between any two of them.

    Pieces that share a palette take a byte a pixel, and can be pasted together with no colours to work out.
    """

    def __init__(self, colours: Iterable[str]) -> None:
        pure = [ImageColor.getrgb(colour) for colour in dict.fromkeys([PAPER, *colours])]
        blends = [
            tuple(a + (b - a) * quarters // 4 for a, b in zip(*pair, strict=True))
            for pair in combinations(pure, 2)
            for quarters in (1, 2, 3)
        ]
        self.swatch = Image.new("P", (1, 1))
        self.swatch.putpalette([channel for colour in pure + blends for channel in colour])

    def piece(self, canvas: Canvas) -> Piece:
        return canvas.image().quantize(palette=self.swatch, dither=Image.Dither.NONE)


class Stencil(NamedTuple):
    """A shape to cut from a piece: the box around it, and which pixels of that box are inside."""

    box: tuple[int, int, int, int]
    inside: Image.Image

    @classmethod
    def of(cls, canvas: Canvas) -> "Stencil":
        """Return the shape that was drawn in `INK`."""
        inside = canvas.image().convert("1", dither=Image.Dither.NONE)
        box = inside.getbbox() or (0, 0, 0, 0)
        return cls(box, inside.crop(box))


class Collage:
    def __init__(self, width: int, height: int, palette: Palette) -> None:
        self._image = palette.swatch.resize((width, height))

    def paste(self, piece: Piece, corner: Point, through: Stencil | None = None) -> None:
        """Lay a piece with its top left at `corner`: all of it, or as much as shows `through` a stencil."""
        left, top = round(corner[0]), round(corner[1])
        if through:
            box, inside = through
            self._image.paste(piece.crop(box), (left + box[0], top + box[1]), inside)
        else:
            self._image.paste(piece, (left, top))

    def png(self) -> bytes:
        png = io.BytesIO()
        # Pillow's usual level takes more than twice as long, to save a fifth of the size.
        self._image.save(png, "PNG", compress_level=3)
        return png.getvalue()
