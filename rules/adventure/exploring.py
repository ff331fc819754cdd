"""Where a party is on an adventure's map, and how much of it the party has seen."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.adventure import battles
from rules.adventure.script import Adventure
from rules.ground.maps import Map
from rules.ground.squares import Grid, Square
from rules.refusal import Refusal


class Explored(NamedTuple):
    """`seen` is None if the whole map is known. `places` are the titles of the scenes so far, by square."""

    map: Map
    at: Square | None
    seen: frozenset[Square] | None
    places: dict[Square, str]


def explored(adventure: Adventure, scene: str, visited: Sequence[str]) -> Explored | None:
    """Return what a party in `scene` knows of that scene's map, if it has one."""
    here = adventure.scenes[scene]
    map = battles.map_of(adventure, here.map) if here.map else None
    if map is None:
        return None
    on_map = {key: other for key, other in adventure.scenes.items() if other.map == here.map}
    known = [on_map[key] for key in (*visited, scene) if key in on_map]
    places = {square(other.at, map): other.title for other in known if other.at and other.title}
    at = square(here.at, map) if here.at else None
    if not any(other.sees for other in on_map.values()):
        return Explored(map, at, None, places)
    blocks = {block for other in known for block in (*other.sees, other.at) if block}
    return Explored(map, at, frozenset(seen for block in blocks for seen in squares(block, map)), places)


def square(name: str, map: Map) -> Square:
    """Read a name such as "C4", or refuse it."""
    found = Grid().named(name)
    if found is None or found.column >= map.columns or found.row >= map.rows:
        last = Grid().name(Square(map.columns - 1, map.rows - 1))
        raise Refusal(f"“{name}” is not a square of the map, which runs from A1 to {last}.")
    return found


def squares(block: str, map: Map) -> list[Square]:
    """Read one square's name, or two opposite corners such as "B2:F6"."""
    columns, rows = zip(*(square(name, map) for name in block.split(":", 1)), strict=True)
    across, down = range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)
    return [Square(column, row) for row in down for column in across]
