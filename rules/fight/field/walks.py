"""A planned move, and the foes and bodies that cut it short."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from rules.fight.field import line
from rules.fight.field.angles import angle
from rules.fight.field.bulk import fits, reach_between
from rules.fight.field.mounts import flies
from rules.fight.field.places import ARMS_LENGTH, squares_of, taken
from rules.fight.field.sight import survey
from rules.fight.state import Fighter
from rules.fight.system import AnyScene
from rules.ground import Spot, distance
from rules.ground.route import along, gap_to_line
from rules.ground.squares import SQUARE, Square, square_at

_WITHDRAWAL_DEGREES = 110
_CENTRE_TO_CORNER = 3.6
_ROUNDING = 0.1


class Course(Struct, frozen=True, omit_defaults=True):
    """Where a move leads: toward or `away` from a fighter, or to a spot."""

    target: str = ""
    away: bool = False
    spot: Spot | None = None


class Walk(NamedTuple):
    """A move's points, and the feet of movement that it uses up.

    `stopped_by` is the id of the foe that cut it short. It is a `shift` if it is one step within a melee.
    """

    points: tuple[Spot, ...]
    cost: float
    stopped_by: str = ""
    shift: bool = False

    @property
    def end(self) -> Spot:
        return self.points[-1]


def cut_short(scene: AnyScene, fighter: Fighter, walk: Walk, course: Course, feet: float) -> Walk:
    """End a walk where a foe stops it, and then back up to the last square that is free."""
    fight, start = scene.fight, fighter.at
    on_foot, span = not flies(scene, fighter), fighter.span
    foes = fight.foes_of(fighter) if on_foot else []
    foes = [foe for foe in foes if distance(start, foe.at) <= reach_between(foe, fighter, feet + 2 * SQUARE)]
    engaged = line.engaged_with(scene, fighter) if on_foot and fight.terms.house_tactics else []
    held_by = None if course.away else _holder(fighter, walk, engaged)
    limit = _shift_left(scene, fighter, engaged) if held_by else math.inf
    watchers = _watchers(scene, fighter, [foe for foe in foes if foe not in engaged], course)
    watchers = [(foe, reach) for foe, reach in watchers if _passes(walk, foe.at, reach)]
    bodies, full = beside(walk, squares_of(foes) - {square_at(start)}), taken(scene, fighter)
    if not (held_by or watchers or bodies) and fits(walk.end, span, full):
        return walk
    last, stopper = (0, start, 0.0), None
    for step in steps(walk.points):
        _, spot, gone = step
        if gone > limit:
            stopper = held_by
        if stopper or square_at(spot) in bodies:
            break
        if fits(spot, span, full):
            last = step
        if watchers and spot != walk.end:
            near = (foe for foe, reach in watchers if math.dist(spot, foe.at) <= reach)
            stopper = next((foe for foe in near if survey(scene).sight(spot, foe.at)), None)
    stopped_by = stopper.id if stopper and stopper.id != course.target else ""
    return _up_to(walk, *last)._replace(stopped_by=stopped_by, shift=held_by is not None)


def _passes(walk: Walk, spot: Spot, feet: float) -> bool:
    """Return whether any step of a walk may come within `feet` of a spot."""
    return any(gap_to_line(spot, a, b) <= feet + _ROUNDING for a, b in pairwise(walk.points))


def beside(walk: Walk, squares: set[Square]) -> set[Square]:
    """Return those of `squares` that are near enough to a walk for it to enter them."""
    return {square for square in squares if _passes(walk, square.centre, _CENTRE_TO_CORNER)}


def _holder(fighter: Fighter, walk: Walk, engaged: list[Fighter]) -> Fighter | None:
    """Return a foe that holds a fighter in melee, unless the walk is a withdrawal from them all."""
    return next((foe for foe in engaged if angle(fighter.at, foe.at, walk.end) < _WITHDRAWAL_DEGREES), None)


def _shift_left(scene: AnyScene, fighter: Fighter, engaged: list[Fighter]) -> float:
    """House: one who is engaged may shift one step a round, but not past a foe who guards a place."""
    return 0 if fighter.shifted == scene.fight.round or any(map(line.holds_a_place, engaged)) else SQUARE


def _watchers(
    scene: AnyScene, fighter: Fighter, foes: list[Fighter], course: Course
) -> list[tuple[Fighter, float]]:
    """House: return the foes whose reach ends a move. One may go round a target that is not on guard."""
    if not scene.fight.terms.house_tactics:
        return []
    reaches = ((foe, line.threat(foe, scene)) for foe in foes if line.bars_the_way(foe))
    return [
        (foe, _stop_at(fighter, foe, reach, course))
        for foe, reach in reaches
        if reach and (foe.id != course.target or line.holds_a_place(foe))
    ]


def _stop_at(fighter: Fighter, foe: Fighter, reach: float, course: Course) -> float:
    """Return how near a foe lets a fighter come. One who goes for that foe gets near enough to strike it."""
    if foe.id == course.target:
        return reach_between(fighter, foe, min(reach, ARMS_LENGTH))
    return reach_between(foe, fighter, reach)


def steps(points: tuple[Spot, ...]) -> Iterator[tuple[int, Spot, float]]:
    """Yield a spot for about every foot of a walk, between the number of its leg and the feet gone."""
    gone = 0.0
    for leg, (a, b) in enumerate(pairwise(points)):
        length = math.dist(a, b)
        count = math.ceil(length)
        for step in range(1, count):
            yield leg, along(a, b, step / count), gone + length * step / count
        gone += length
        yield leg, b, gone


def _up_to(walk: Walk, leg: int, spot: Spot, gone: float) -> Walk:
    if spot == walk.end:
        return walk
    length = sum(math.dist(a, b) for a, b in pairwise(walk.points))
    return Walk((*walk.points[: leg + 1], spot), walk.cost * gone / length)
