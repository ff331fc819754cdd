"""Where a move would lead. Nothing here changes the fight."""

import math
from collections.abc import Iterator
from itertools import islice, takewhile

from msgspec.structs import replace

from rules.fight.field import line
from rules.fight.field.bulk import fits, reach_between, squares_under
from rules.fight.field.mounts import flies, is_held_fast
from rules.fight.field.places import ARMS_LENGTH, squares_of, taken
from rules.fight.field.sight import chart, is_exit, survey_for
from rules.fight.field.walks import Course, Walk, beside, cut_short, steps
from rules.fight.state import Fighter
from rules.fight.system import AnyScene
from rules.ground import Spot, distance
from rules.ground.maps import Door
from rules.ground.route import gap_to_line
from rules.ground.squares import SQUARE, Square, square_at
from rules.ground.survey import Route

_RING = [(math.cos(turn * math.pi / 8), math.sin(turn * math.pi / 8)) for turn in range(16)]
_MOST_TRIES = 3
_LONGEST_DETOUR = 20
_WORTH_OF_SHELTER = 15
_DRAGGING = 2
_CLOSE_BY = 15
_SLACK = 0.1


def way_to(scene: AnyScene, fighter: Fighter, target: Fighter, reach: float) -> Route | None:
    """Return the way round walls, foes and guards to a free square within `reach` of a target, if any."""
    ground, blocked = survey_for(scene, fighter), _barred(scene, fighter, target.id)
    reach, body = reach_between(fighter, target, reach), squares_under(target.at, target.span)
    route = ground.route(fighter.at, target.at, blocked=blocked.difference(body), within=reach)
    full = taken(scene, fighter)
    if route is None or route.end == fighter.at or fits(route.end, fighter.span, full):
        return route
    for spot in islice(_stands(scene, fighter, target.at, reach, route.end, full), _MOST_TRIES):
        other = ground.route(fighter.at, spot, blocked=blocked)
        if other and other.cost <= route.cost + _LONGEST_DETOUR:
            return other
    return None


def door_in_the_way(scene: AnyScene, fighter: Fighter, goal: Spot) -> int | None:
    """Return the number of the first shut door on the shortest way to `goal`, unless it is a secret one."""
    plan = chart(scene)
    route = survey_for(scene, fighter).route(fighter.at, goal, through_doors=True) if plan else None
    if plan and route and route.doors and plan.doors[route.doors[0]].kind != "secret":
        return route.doors[0]
    return None


def destination(scene: AnyScene, fighter: Fighter, course: Course, feet: float, reach: float) -> Spot:
    return plan_walk(scene, fighter, course, feet, reach).end


def plan_walk(scene: AnyScene, fighter: Fighter, course: Course, feet: float, reach: float) -> Walk:
    """Return a move of up to `feet` along `course`, which stops `reach` from a target, sizes aside."""
    fight, start = scene.fight, fighter.at
    if (fighter.conditions or fighter.riding) and is_held_fast(scene, fighter):
        return Walk((start, start), 0)
    ground, burden = (
        fight.terms.ground,
        _DRAGGING if fighter.dragging and line.dragged_by(scene, fighter) else 1,
    )
    goal, reach = (course.spot, 0) if course.spot else (fight.fighters[course.target].at, reach)
    feet /= burden
    if ground.map:
        walk = _away(scene, fighter, goal, feet) if course.away else None
    else:
        if ground.features and flies(scene, fighter):
            ground = replace(ground, features=())
        short = reach and reach_between(fighter, fight.fighters[course.target], reach)
        end = ground.away(start, goal, feet) if course.away else ground.toward(start, goal, feet, short)
        walk = Walk((start, end), distance(start, end))
        # A duel on open ground has nobody to walk round, and nobody to shield.
        if len(fight.fighters) <= 2 and burden == 1 and not _bumps(scene, fighter, end):
            return walk
        if not course.away and _is_crowded(scene, fighter, walk):
            walk = None
    walk = cut_short(scene, fighter, walk or _toward(scene, fighter, course, goal, feet, reach), course, feet)
    return walk._replace(cost=round(walk.cost * burden, 1))


def _bumps(scene: AnyScene, fighter: Fighter, end: Spot) -> bool:
    for other in scene.fight.fighters.values():
        if other.id != fighter.id:
            room = (fighter.span + other.span) * SQUARE / 2
            if abs(other.at.x - end.x) < room > abs(other.at.y - end.y):
                return not fits(end, fighter.span, taken(scene, fighter))
    return False


def _is_crowded(scene: AnyScene, fighter: Fighter, walk: Walk) -> bool:
    """Return whether a straight walk ends in someone's square, or leads through a foe's."""
    if walk.end == fighter.at:
        return False
    if not fits(walk.end, fighter.span, taken(scene, fighter)):
        return True
    foes = beside(walk, squares_of(scene.fight.foes_of(fighter)))
    return bool(foes) and any(square_at(spot) in foes for _, spot, _ in steps(walk.points))


def _barred(scene: AnyScene, fighter: Fighter, target: str) -> set[Square]:
    """Return the squares of foes, of allies in the front line, and those beside a foe who guards a place.

    The `target` of the move bars no square but its own.
    """
    if flies(scene, fighter):
        return set()
    foes = scene.fight.foes_of(fighter)
    barred = squares_of(foes) | squares_of(_front_line(scene, fighter, [f for f in foes if f.id != target]))
    for foe in foes:
        if foe.id != target and line.holds_a_place(foe) and line.threat(foe, scene):
            column, row = square_at(foe.at)
            barred |= {
                Square(column + east, row + south) for east, south in ((1, 0), (-1, 0), (0, 1), (0, -1))
            }
    return barred - {square_at(fighter.at)}


def _front_line(scene: AnyScene, fighter: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """Return the allies near by whom one cannot pass, since a foe would stop one on their very square."""
    if not scene.fight.terms.house_tactics:
        return []
    start = fighter.at
    near = [foe for foe in foes if math.dist(start, foe.at) <= 2 * _CLOSE_BY and line.bars_the_way(foe)]
    reaches = [
        (foe.at, reach_between(foe, fighter, feet)) for foe in near if (feet := line.threat(foe, scene))
    ]
    allies = (ally for ally in scene.fight.standing() if ally.side == fighter.side) if reaches else ()
    return [
        ally
        for ally in allies
        if math.dist(start, ally.at) <= _CLOSE_BY
        and any(math.dist(ally.at, at) <= reach + _SLACK for at, reach in reaches)
    ]


def _stands(
    scene: AnyScene, fighter: Fighter, centre: Spot, reach: float, near: Spot, full: set[Square]
) -> Iterator[Spot]:
    """Yield a spot in each free square that is `reach` from `centre` and in sight of it, nearest first."""
    ground, radius = survey_for(scene, fighter), min(reach, math.dist(centre, near) + ARMS_LENGTH)
    tried: set[Square] = set()
    ring = [Spot(round(centre.x + radius * x, 2), round(centre.y + radius * y, 2)) for x, y in _RING]
    for spot in sorted(ring, key=lambda spot: distance(spot, near)):
        free = square_at(spot) not in tried and fits(spot, fighter.span, full)
        if free and ground.is_floor(spot) and ground.sight(spot, centre):
            tried.add(square_at(spot))
            yield spot


def _toward(scene: AnyScene, fighter: Fighter, course: Course, goal: Spot, feet: float, reach: float) -> Walk:
    """Take the clear way if there is one, or else go as far as the foe, crowd or door that bars it."""
    ground, start = survey_for(scene, fighter), fighter.at
    if course.spot:
        goal = goal if ground.is_floor(goal) else ground.free_spot(goal, frozenset())
        route = ground.route(start, goal, blocked=_barred(scene, fighter, "") - {square_at(goal)})
    else:
        target = scene.fight.fighters[course.target]
        route, reach = way_to(scene, fighter, target, reach), reach_between(fighter, target, reach)
    route = route or ground.route(start, goal, within=reach)
    if route is None and door_in_the_way(scene, fighter, goal) is not None:
        route = ground.route(start, goal, through_doors=True)
    return _along(route, start, feet)


def _along(route: Route | None, start: Spot, feet: float) -> Walk:
    part = route.after(feet) if route else Route((start,))
    return Walk(part.points, part.cost)


def _away(scene: AnyScene, fighter: Fighter, threat: Spot, feet: float) -> Walk:
    """Go to the farthest square from a threat, with a liking for one out of its sight or on the way out."""
    ground, blocked, full = survey_for(scene, fighter), _barred(scene, fighter, ""), taken(scene, fighter)
    squares = sorted(ground.reachable(fighter.at, feet, blocked=blocked).keys() - full)
    spots = [fighter.at, *(square.centre for square in squares)]
    spots.sort(key=lambda spot: -distance(spot, threat))
    # Shelter is dear to test, so the search for it ends at the first, or where it is no longer worth it.
    least = distance(spots[0], threat) - _WORTH_OF_SHELTER
    far = takewhile(lambda spot: distance(spot, threat) >= least, spots)
    best = next((at for at in far if is_exit(scene, at) or not ground.sight(at, threat)), spots[0])
    return _along(ground.route(fighter.at, best, blocked=blocked), fighter.at, feet)


def gap_to_door(spot: Spot, door: Door) -> float:
    """Return the feet from a spot to the nearest part of a door."""
    return gap_to_line(spot, door.start, door.end)
