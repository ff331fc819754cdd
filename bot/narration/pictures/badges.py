"""The small signs on a token: wings, a horseshoe and a web."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.narration.pictures.canvas import INK, PAPER
from bot.narration.pictures.ground_plan import corners_of

STATES = ("flying", "riding", "stuck")
_SIZE, _MIDDLE = 100, (50, 50)


@lru_cache(maxsize=32)
def badge(state: str, radius: int) -> Image.Image:
    """Return the sign for one of `STATES`, on a disc."""
    image = Image.new("RGBA", (_SIZE, _SIZE))
    pen = ImageDraw.Draw(image)
    pen.circle(_MIDDLE, 48, INK, PAPER, 6)
    if state == "flying":
        pen.polygon([(10, 42), (32, 26), (50, 46), (68, 26), (90, 42), (68, 46), (50, 76), (32, 46)], PAPER)
    elif state == "riding":
        pen.arc((22, 22, 78, 80), -50, 230, PAPER, 15)
    else:
        for turn in (30, 90, 150):
            pen.line(corners_of(_MIDDLE, 44, 2, turn), PAPER, 7)
        pen.polygon(corners_of(_MIDDLE, 32, 6, 30), None, PAPER, 6)
    return image.resize((2 * radius, 2 * radius), Image.Resampling.LANCZOS)
