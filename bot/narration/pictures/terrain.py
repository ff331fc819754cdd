"""The ground of a battle map: squares, kinds of ground, walls, doors and fog, with a key to them."""

import io
import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageEnhance

from bot.narration.pictures.canvas import BRONZE, INK, MUTED, PAPER, VIOLET, Canvas, Pattern, Point
from bot.narration.pictures.window import MARGIN, WIDTH, Window
from rules.ground import Ground, Spot
from rules.ground.maps import Door, Map
from rules.ground.squares import SQUARE, Grid, Square, square_at

_FLOOR, _GRASS, _LINES, _FOG = "#454a54", "#414f43", "#606773", "#15161a"
_LOOKS: dict[str, tuple[str, Pattern | None, str]] = {
    "water": ("#27506f", "waves", "#4683ad"),
    "rough": ("#565039", "dots", "#958a5f"),
    "pit": ("#08090b", "stripes", "#3c414b"),
    "platform": ("#75664f", "dots", PAPER),
    "cover": ("#6b5136", "mesh", "#a17c50"),
    "rock": ("#2a2826", None, ""),
}
"""For each kind of ground, from the lowest to the highest: its colour, its pattern and the pattern's."""
_KEY_ROW, _KEY_COLUMNS = 34, 4
_LONGEST_BACKDROP = 1600
_DIMMED = 0.7


class Terrain(NamedTuple):
    """All that decides how the ground looks. `doors` are as they stand now, and `seen` is None without fog.

    A secret door that is shut is drawn as wall, unless the picture is `for_gm`.
    """

    window: Window
    grid: Grid = Grid()
    ground: Ground = Ground()
    map: Map | None = None
    doors: tuple[Door, ...] = ()
    seen: frozenset[Square] | None = None
    for_gm: bool = False

    def shows(self, spot: Spot) -> bool:
        return self.window.shows(spot) and (self.seen is None or square_at(spot) in self.seen)

    def look_of(self, door: Door) -> str:
        if door.open:
            return "open door"
        if door.kind == "secret":
            return "secret door" if self.for_gm else "wall"
        return "gate" if door.kind == "gate" else "shut door"

    def patches(self) -> list[tuple[str, tuple[Spot, ...]]]:
        """Return the kind and the outline of each patch of ground, from the lowest to the highest."""
        patches: list[tuple[str, tuple[Spot, ...]]] = [
            (f.kind, (f.corner, Spot(f.opposite.x, f.corner.y), f.opposite, Spot(f.corner.x, f.opposite.y)))
            for f in self.ground.features
        ]
        patches += [(area.kind, area.outline) for area in self.map.areas] if self.map else []
        return sorted(patches, key=lambda patch: list(_LOOKS).index(patch[0]))

    def features(self) -> list[str]:
        """Name the kinds of ground and of door that can be seen."""
        kinds = [kind for kind, outline in self.patches() if kind != "rock" and self._shows_any(outline)]
        kinds += [self.look_of(door) for door in self.doors if self._shows_any((door.start, door.end))]
        return [kind for kind in dict.fromkeys(kinds) if kind != "wall"]

    def _shows_any(self, outline: tuple[Spot, ...]) -> bool:
        columns, rows = zip(*(square_at(spot) for spot in outline), strict=True)
        across, down = _overlap(columns, self.window.columns), _overlap(rows, self.window.rows)
        return any(self.seen is None or (column, row) in self.seen for column in across for row in down)


def _overlap(places: tuple[int, ...], shown: range) -> range:
    return range(max(min(places), shown.start), min(max(places) + 1, shown.stop))


def shrink(picture: bytes) -> bytes:
    """Return a copy of a map's own picture that is small enough to keep, and quick to read."""
    image, jpeg = Image.open(io.BytesIO(picture)), io.BytesIO()
    image.thumbnail((_LONGEST_BACKDROP, _LONGEST_BACKDROP))
    image.convert("RGB").save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


@lru_cache(maxsize=12)
def draw(terrain: Terrain, backdrop: bytes | None) -> Image.Image:
    """Return the ground, over the map's own picture if it has one. The image is shared: draw on a copy."""
    window, features = terrain.window, terrain.features()
    height = window.height + _KEY_ROW * math.ceil(len(features) / _KEY_COLUMNS)
    canvas = Canvas(WIDTH, height)
    if backdrop and terrain.map:
        canvas.underlay(_part_of(backdrop, terrain.map, window), *window.box)
    else:
        canvas.rectangle(*window.box, _GRASS if (terrain.map or terrain.ground).outdoors else _FLOOR)
    _draw_ground(canvas, terrain, filled=not backdrop)
    _draw_walls(canvas, terrain)
    if terrain.seen is not None:
        for column, row in set(window.squares()) - terrain.seen:
            canvas.rectangle(window.corner(column, row), window.corner(column + 1, row + 1), _FOG)
    _draw_margins(canvas, terrain, height)
    for place, feature in enumerate(features):
        row, column = divmod(place, _KEY_COLUMNS)
        _draw_key(canvas, feature, (MARGIN + 150 * column, window.height + _KEY_ROW * row + 14))
    return canvas.image().quantize(256, Image.Quantize.FASTOCTREE)


def _part_of(backdrop: bytes, map: Map, window: Window) -> Image.Image:
    """Return the window's part of a map's picture, dimmed so that the tokens stand out."""
    image = Image.open(io.BytesIO(backdrop))
    across, down = image.width / map.columns, image.height / map.rows
    columns, rows = window
    box = (columns.start * across, rows.start * down, columns.stop * across, rows.stop * down)
    size = (round(len(columns) * window.side), round(len(rows) * window.side))
    return ImageEnhance.Brightness(image.convert("RGB").resize(size, box=box)).enhance(_DIMMED)


def _draw_ground(canvas: Canvas, terrain: Terrain, *, filled: bool) -> None:
    window = terrain.window
    patches = [(kind, [window.point(spot) for spot in outline]) for kind, outline in terrain.patches()]
    for kind, outline in patches:
        if kind != "rock":
            _draw_patch(canvas, kind, outline, filled=filled)
    (left, top), (right, bottom) = window.box
    step = math.ceil(8 / window.side)
    for x, _ in (window.corner(column, 0) for column in window.columns[::step]):
        canvas.line([(x, top), (x, bottom)], _LINES)
    for _, y in (window.corner(0, row) for row in window.rows[::step]):
        canvas.line([(left, y), (right, y)], _LINES)
    # Every rim goes down before any rock, so that rocks which touch become one.
    rocks = [outline for kind, outline in patches if kind == "rock"]
    for outline in rocks:
        canvas.polygon(outline, None, INK, 6 if filled else 2)
    for outline in rocks if filled else ():
        canvas.polygon(outline, _LOOKS["rock"][0])
    if terrain.ground.radius is not None:
        middle, radius = window.point(Spot()), terrain.ground.radius / SQUARE * window.side
        canvas.circle(middle, radius + WIDTH, None, _LOOKS["rock"][0], WIDTH)
        canvas.circle(middle, radius + 5, None, INK, 5)


def _draw_patch(canvas: Canvas, kind: str, outline: list[Point], *, filled: bool = True) -> None:
    fill, pattern, ink = _LOOKS[kind]
    canvas.polygon(outline, fill if filled else None, ink, 1.5)
    if pattern:
        canvas.shade(outline, pattern, ink)


def _draw_walls(canvas: Canvas, terrain: Terrain) -> None:
    window = terrain.window
    thick = max(2, min(6, window.side / 7))
    for wall in terrain.map.walls if terrain.map else ():
        _draw_barrier(canvas, "wall", window.point(wall.start), window.point(wall.end), thick)
    for door in terrain.doors:
        _draw_barrier(canvas, terrain.look_of(door), window.point(door.start), window.point(door.end), thick)


def _draw_barrier(canvas: Canvas, look: str, start: Point, end: Point, thick: float) -> None:
    """Draw a wall, or a door: a slab if it is shut, a row of bars if a gate, and swung aside if open."""
    east, south = end[0] - start[0], end[1] - start[1]
    if look == "shut door":
        canvas.line([start, end], PAPER, 2.2 * thick + 3)
        canvas.line([start, end], BRONZE, 2.2 * thick)
    elif look == "open door":
        swung = (start[0] + 0.3 * east + 0.6 * south, start[1] + 0.3 * south - 0.6 * east)
        canvas.line([start, swung], BRONZE, thick)
    elif look == "gate":
        for share in (0.25, 0.5, 0.75):
            canvas.circle((start[0] + share * east, start[1] + share * south), 0.7 * thick, BRONZE)
    elif look == "secret door":
        canvas.line([start, end], VIOLET, thick)
        middle = (start[0] + east / 2, start[1] + south / 2)
        canvas.circle(middle, 10, VIOLET)
        canvas.text(middle, "S", 18, PAPER, bold=True)
    else:
        canvas.line([start, end], INK, thick)
    for post in (start, end):
        canvas.circle(post, thick / 2 - 0.5, INK)


def _draw_margins(canvas: Canvas, terrain: Terrain, height: int) -> None:
    """Blank out what lies beyond the window, and name as many columns and rows as there is room for."""
    window, grid = terrain.window, terrain.grid
    (left, top), (right, bottom) = window.box
    canvas.rectangle((0, 0), (WIDTH, top), PAPER)
    canvas.rectangle((0, 0), (left, height), PAPER)
    canvas.rectangle((right, 0), (WIDTH, height), PAPER)
    canvas.rectangle((0, bottom), (WIDTH, height), PAPER)
    widest = 6 + 13 * len(grid.letters(window.columns[-1]))
    for column in window.columns[:: math.ceil(widest / window.side)]:
        if letters := grid.letters(column):
            canvas.text((window.corner(column + 0.5, 0)[0], 15), letters, 20)
    for row in window.rows[:: math.ceil(19 / window.side)]:
        if (number := row - grid.first.row + 1) > 0:
            canvas.text((15, window.corner(0, row + 0.5)[1]), str(number), 20 if number < 100 else 15)


def _draw_key(canvas: Canvas, feature: str, at: Point) -> None:
    x, y = at
    if feature in _LOOKS:
        _draw_patch(canvas, feature, [(x, y - 12), (x + 28, y - 12), (x + 28, y + 12), (x, y + 12)])
    else:
        level = y + 8 if feature == "open door" else y
        _draw_barrier(canvas, feature, (x, level), (x + 28, level), 5)
    canvas.text((x + 38, y), feature, 20, MUTED, "lm")
