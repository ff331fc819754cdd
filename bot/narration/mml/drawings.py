"""Each body's diagram, as views made of shapes. A creature's is read from `data/mml/figures`.

A file draws on a sheet 388 wide, with x = 0 down the middle. Its `shapes` are laid one over another, and
each trims its own `regions`. Corners are rounded off, unless a point is given twice.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.narration.mml import anatomy
from bot.narration.mml.anatomy import Region, mirrored, rounded
from bot.narration.pictures.canvas import Point
from rules.mml import SYSTEM
from rules.mml.body_tables import HUMANOID

WIDTH, HEIGHT = 388, 480
_SECOND_SIDE = 232
_FOLDER = files("data") / "mml" / "figures"


class Shape(NamedTuple):
    outline: Sequence[Point]
    regions: Sequence[Region]
    lines: Sequence[Sequence[Point]] = ()


class Note(Struct, frozen=True):
    at: Point
    text: str


class View(NamedTuple):
    """A body from one side. Its points are measured from `origin`."""

    origin: Point
    shapes: Sequence[Shape]
    eyes: Sequence[Point]
    notes: Sequence[Note]
    lines: Sequence[Sequence[Point]] = ()


class _Region(Struct):
    """One with no `outline` fills its shape."""

    position: str
    label: Point | None = None
    outline: list[Point] = []


class _Shape(Struct):
    """An `outline`, or a `spine` of points that each have a radius. A `paired` one has a mirror image."""

    regions: list[_Region]
    outline: list[Point] = []
    spine: list[tuple[float, float, float]] = []
    lines: list[list[Point]] = []
    paired: bool = False


class _Drawing(Struct):
    """One that names two `sides` is drawn twice, with each name at `caption`."""

    shapes: list[_Shape]
    eyes: list[Point]
    sides: tuple[str, str] | None = None
    caption: Point = (0, 0)
    notes: list[Note] = []
    lines: list[list[Point]] = []


@cache
def bodies() -> frozenset[str]:
    """Return the bodies that have a diagram."""
    return frozenset({HUMANOID, *(file.name.removesuffix(".toml") for file in _FOLDER.iterdir())})


@cache
def views(body: str) -> list[View]:
    if body == HUMANOID:
        return [_humanoid("front", -WIDTH / 4, "RL"), _humanoid("back", WIDTH / 4, "LR")]
    drawing = msgspec.toml.decode((_FOLDER / f"{body}.toml").read_bytes(), type=_Drawing)
    twins = SYSTEM.tables.plans[body, True].sides
    shapes = []
    for drawn in drawing.shapes:
        shape = _shape(drawn)
        shapes += [shape, _other_side(shape, twins)] if drawn.paired else [shape]
    if not drawing.sides:
        return [View((0, 0), shapes, drawing.eyes, drawing.notes, drawing.lines)]
    (near, far), (x, y) = drawing.sides, drawing.caption
    turned = [_other_side(shape, twins) for shape in shapes]
    return [
        View((0, 0), shapes, drawing.eyes, [Note((x, y), near)]),
        View((0, _SECOND_SIDE), turned, mirrored(drawing.eyes), [Note((-x, y), far)]),
    ]


def _humanoid(view: anatomy.View, x: float, hands: str) -> View:
    notes = [Note((-62, 360), hands[0]), Note((62, 360), hands[1]), Note((0, anatomy.HEIGHT + 20), view)]
    eyes = [(-6.5, 28.0), (6.5, 28.0)] if view == "front" else []
    return View((x, 0), [Shape(anatomy.silhouette(), anatomy.regions(view))], eyes, notes)


def _shape(drawn: _Shape) -> Shape:
    outline = rounded(drawn.outline or _fleshed(drawn.spine))
    regions = [Region(each.position, each.outline or outline, each.label) for each in drawn.regions]
    return Shape(outline, regions, drawn.lines)


def _other_side(shape: Shape, twins: Mapping[str, str]) -> Shape:
    """Return a mirror image, in which a position that has no twin is not numbered again."""
    regions = [
        Region(twins[key], mirrored(outline), mirrored([label])[0] if label and twins[key] != key else None)
        for key, outline, label in shape.regions
    ]
    return Shape(mirrored(shape.outline), regions, [mirrored(line) for line in shape.lines])


def _fleshed(spine: Sequence[tuple[float, float, float]]) -> list[Point]:
    """Return the outline of a limb: out along one edge, around the end, and back along the other."""
    outline = []
    for joints in (spine, spine[::-1]):
        for place, (x, y, radius) in enumerate(joints):
            before, after = joints[max(0, place - 1)], joints[min(len(joints) - 1, place + 1)]
            heading = math.atan2(after[1] - before[1], after[0] - before[0])
            for turn in (90, 30, -30) if place == len(joints) - 1 else (90,):
                angle = heading + math.radians(turn)
                outline.append((x + radius * math.cos(angle), y + radius * math.sin(angle)))
    return outline
