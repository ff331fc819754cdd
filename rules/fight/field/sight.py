"""The ground as it stands in one fight, and who can see or reach whom on it."""

import math

from rules.fight.conditions import COVER, EXPOSED
from rules.fight.field.air import is_overhead
from rules.fight.field.bulk import reach_between
from rules.fight.field.mounts import flies
from rules.fight.state import Fight, Fighter
from rules.fight.system import AnyScene
from rules.ground import Spot, distance
from rules.ground.atlas import map_of
from rules.ground.maps import Map
from rules.ground.squares import SQUARE, Grid, square_at
from rules.ground.survey import Survey, survey_of

_LEAST_HALF_WIDTH = 60
_MARGIN = 30
_LONGEST_WEAPON = 15
_MOST_ADDED_BY_SIZE = 35


def chart(scene: AnyScene) -> Map | None:
    """Return the fight's map, or None on open ground."""
    ground = scene.fight.terms.ground
    return map_of(ground, scene.tables.map) if ground.map else None


def open_doors(scene: AnyScene) -> frozenset[int]:
    """Return the numbers of the doors that stand open now."""
    return _open_on(chart(scene), scene.fight)


def _open_on(plan: Map | None, fight: Fight[Fighter]) -> frozenset[int]:
    if not (plan and plan.doors):
        return frozenset()
    return frozenset(number for number, door in enumerate(plan.doors) if door.open != (number in fight.doors))


def survey(scene: AnyScene) -> Survey:
    plan = chart(scene)
    return survey_of(scene.fight.terms.ground, plan, _open_on(plan, scene.fight))


def survey_for(scene: AnyScene, fighter: Fighter) -> Survey:
    """Return the ground as a fighter moves over it. For a flyer there is nothing on it but walls."""
    plan = chart(scene)
    return survey_of(
        scene.fight.terms.ground, plan, _open_on(plan, scene.fight), flying=flies(scene, fighter)
    )


def grid(scene: AnyScene) -> Grid:
    return grid_of(scene.fight)


def grid_of(fight: Fight[Fighter]) -> Grid:
    """Return how the squares are named. It follows from the terms alone, so no name changes in mid-fight."""
    terms = fight.terms
    if terms.ground.map:
        return Grid()
    half = terms.ground.radius or max(_LEAST_HALF_WIDTH, terms.distance / 2 + _MARGIN)
    return Grid(square_at(Spot(-half, half)))


def sees(scene: AnyScene, a: Fighter, b: Fighter) -> bool:
    """Return whether no wall or shut door is between two fighters."""
    return not scene.fight.terms.ground.map or survey(scene).sight(a.at, b.at)


def has_cover(scene: AnyScene, shooter: Fighter, target: Fighter) -> bool:
    """Return whether a target is partly sheltered from a shooter. A GM's tag overrides the ground."""
    if COVER in target.conditions or EXPOSED in target.conditions:
        return EXPOSED not in target.conditions
    return bool(scene.fight.terms.ground.map) and survey(scene).cover(shooter.at, target.at)


def in_reach(scene: AnyScene, a: Fighter, b: Fighter, reach: float) -> bool:
    """Return whether `a` can get at `b` with this `reach`, to which their sizes add.

    Only a reach that is longer than any hand weapon's gets at one who is overhead.
    """
    gap = distance(a.at, b.at)
    if gap > reach and (gap > reach + _MOST_ADDED_BY_SIZE or gap > reach_between(a, b, reach)):
        return False
    if b.aloft and reach <= _LONGEST_WEAPON and is_overhead(a, b):
        return False
    return not scene.fight.terms.ground.map or sees(scene, a, b)


def is_exit(scene: AnyScene, spot: Spot) -> bool:
    """Return whether a spot is at the edge of the map, with no wall between it and the world outside."""
    plan = chart(scene)
    if plan is None:
        return False
    (x, y), east, south = spot, plan.columns * SQUARE, -plan.rows * SQUARE
    beyond = (Spot(-1, y), Spot(east + 1, y), Spot(x, 1), Spot(x, south - 1))
    return any(math.dist(spot, out) <= SQUARE and survey(scene).sight(spot, out) for out in beyond)
