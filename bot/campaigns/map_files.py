"""Read a map's file, whichever kind it is. A large picture takes seconds, so a worker does this."""

import base64
import io
import warnings
from typing import NamedTuple

import msgspec
from PIL import Image

from bot.files import json_files, spreadsheets
from rules.ground.formats import one_page_dungeon, text, universal_vtt
from rules.ground.maps import Map
from rules.refusal import Refusal

MOST_BYTES = 50 * 2**20
MOST_MEGAPIXELS = 100
MOST_BYTES_OF_TEXT = 100 * 2**10
_LONGEST_SIDE = 2048
_MOST_BYTES_STORED = 6 * 2**20  # Pure noise, the worst case, is stored in under 5 MB.
_MOST_PIXELS_TO_A_SQUARE = 100
_KINDS = "I read Universal VTT (.dd2vtt, .uvtt, .df2vtt), One Page Dungeon (.json) and maps in text (.txt)."
_TOO_LARGE = (
    f"That map's picture is over {MOST_MEGAPIXELS} megapixels. Export it with fewer pixels to a square."
)


class MapFile(NamedTuple):
    """A map with its picture, or the text that it was drawn in. It `lacks_picture` if it only names one."""

    map: Map
    picture: bytes | None = None
    drawing: str = ""
    lacks_picture: bool = False


class _Kind(msgspec.Struct):
    """The fields that tell the two kinds of JSON apart."""

    resolution: msgspec.Raw = msgspec.Raw()
    rects: msgspec.Raw = msgspec.Raw()


def read(content: bytes) -> MapFile:
    """Return what a file holds, or refuse it."""
    try:
        source = spreadsheets.decode(content)
    except Refusal:
        raise Refusal(f"That file is not UTF-8 text, and a picture alone has no walls. {_KINDS}") from None
    if not json_files.is_json(content):
        if len(content) > MOST_BYTES_OF_TEXT:
            raise Refusal(f"That file is not JSON, and it is too long to be a map in text. {_KINDS}")
        return drawn(source)
    try:
        kind = msgspec.json.decode(source, type=_Kind)
        if kind.resolution:
            return _with_picture(msgspec.json.decode(source, type=universal_vtt.File))
        if kind.rects:
            return MapFile(one_page_dungeon.read(msgspec.json.decode(source, type=one_page_dungeon.File)))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"That is not a whole map file: {json_files.cause(error)}. Export it again.") from None
    raise Refusal(f"That file has no “resolution” and no “rects”, so it is not a map that I know. {_KINDS}")


def drawn(drawing: str) -> MapFile:
    """Return a map in text, or refuse it."""
    return MapFile(text.read(drawing), drawing=drawing)


def check_stored_picture(content: bytes) -> None:
    """Refuse a picture that is not as this module scales them down."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(content), formats=("WEBP",))
        if max(picture.size) <= _LONGEST_SIDE and len(content) <= _MOST_BYTES_STORED:
            picture.load()
            return
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise Refusal("Its picture is damaged, or is no WebP. Export it again.") from None
    raise Refusal(
        f"Its picture is over {_LONGEST_SIDE:,} pixels a side or {_MOST_BYTES_STORED // 2**20} MB. "
        "Bring that map in with /map import, which scales it down."
    )


def _with_picture(file: universal_vtt.File) -> MapFile:
    map = universal_vtt.read(file)
    encoded = (file.image or "").rpartition("base64,")[2]
    # Some exporters give a path, which is never opened. Base64 has no dots.
    if not encoded or "." in encoded:
        return MapFile(map, lacks_picture=bool(encoded))
    try:
        return MapFile(map, _scaled_down(base64.b64decode(encoded), map, file.resolution.map_size))
    except Image.DecompressionBombError:
        raise Refusal(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That map's picture is damaged, or is no PNG, WebP or JPEG. Export it again.") from None


def _scaled_down(content: bytes, map: Map, size: universal_vtt.Point) -> bytes:
    """Return a WebP that covers just the map's squares, of a picture that covers `size` of them."""
    # Pillow's own warning comes at a lower size than the limit here.
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        picture = Image.open(io.BytesIO(content), formats=("PNG", "WEBP", "JPEG"))
    if picture.width * picture.height > MOST_MEGAPIXELS * 10**6:
        raise Refusal(_TOO_LARGE)
    side = min(_MOST_PIXELS_TO_A_SQUARE, _LONGEST_SIDE // max(map.columns, map.rows))
    small = picture.resize((round(side * size.x), round(side * size.y)), reducing_gap=2).convert("RGBA")
    canvas, stored = Image.new("RGB", (side * map.columns, side * map.rows)), io.BytesIO()
    canvas.paste(small, mask=small)
    canvas.save(stored, "WEBP", quality=80, method=2)
    return stored.getvalue()
