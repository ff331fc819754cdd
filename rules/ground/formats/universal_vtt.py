"""Universal VTT, which Dungeondraft and others export. It measures in squares, with y going south."""

import math
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Annotated

import shapely
from msgspec import Meta, Struct

from rules.ground.formats import limits
from rules.ground.formats.tiles import corner
from rules.ground.maps import Door, Map, Wall

_Squares = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Point(Struct, gc=False):
    x: _Squares
    y: _Squares


class Resolution(Struct):
    map_size: Point
    map_origin: Point | None = None


class Portal(Struct):
    bounds: tuple[Point, Point]
    closed: bool = True


class File(Struct):
    resolution: Resolution
    line_of_sight: list[list[Point]] | None = None
    objects_line_of_sight: list[list[Point]] | None = None
    portals: list[Portal] | None = None
    image: str | None = None


def read(file: File) -> Map:
    """Return the walls and doors that lie on the map, with no name or picture."""
    size = file.resolution.map_size
    limits.check_size(size.x, size.y)
    lines = [*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())]
    pieces = (wall for line in lines for ends in pairwise(line) for wall in _cropped(file.resolution, *ends))
    # A portal that is not closed may be a window. Taken as an open door, it never seals a room off.
    doors = (
        Door(*wall, open=not portal.closed)
        for portal in file.portals or ()
        for wall in _cropped(file.resolution, *portal.bounds)
    )
    too_many = limits.MOST_SEGMENTS + 1
    map = Map(
        name="",
        columns=math.ceil(size.x),
        rows=math.ceil(size.y),
        walls=tuple(islice(pieces, too_many)),
        doors=tuple(islice(doors, too_many)),
    )
    return limits.checked(map)


def _cropped(resolution: Resolution, start: Point, end: Point) -> Iterator[Wall]:
    """Yield the part of a segment that is on the map, if that has any length."""
    origin, size = resolution.map_origin or Point(0, 0), resolution.map_size
    (ax, ay), (bx, by) = ends = [(point.x - origin.x, point.y - origin.y) for point in (start, end)]
    if start == end or max(ax, bx) < 0 or max(ay, by) < 0 or min(ax, bx) > size.x or min(ay, by) > size.y:
        return
    if not all(0 <= x <= size.x and 0 <= y <= size.y for x, y in ends):
        inside = shapely.LineString(ends).intersection(shapely.box(0, 0, size.x, size.y))
        ends = [(x, y) for x, y in shapely.get_coordinates(inside).tolist()]
    if ends and (wall := Wall(corner(*ends[0]), corner(*ends[-1]))).start != wall.end:
        yield wall
