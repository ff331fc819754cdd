"""Where a fighter had best stand."""

import math
from collections.abc import Callable
from itertools import islice, repeat, takewhile

from rules.fight import field
from rules.fight.field import Course
from rules.fight.field.places import NEXT_TO
from rules.fight.intents import Goal, Guard, Move, OpenDoor
from rules.fight.state import Fighter
from rules.fight.system import AnyScene
from rules.ground import Spot, distance
from rules.ground.squares import SQUARE, square_at
from rules.ground.survey import landmarks_of
from rules.tactics.temperaments import Reach, hangs_back, has_lost_heart, temperament_of

Step = Course | OpenDoor | Guard

_PATIENCE = 4
"""The rounds for which anyone waits for foes that keep away. After that it goes to them, lest nobody does."""
_AT_THE_DOOR = 15
_SAFE = 30
_MOST_SPOTS = 24
_MOST_WALKS = 3
# What each thing is worth to a shooter, as feet between it and the nearest foe.
_COVER = 12
_SCREEN = 8
_STAYING_PUT = 6


def best_place(
    scene: AnyScene, fighter: Fighter, target: Fighter | None, reach: Reach, *, moved: bool = False
) -> Step | None:
    """Return where to move, a door to open or a place to guard. None means to stay and do what one can.

    With no `target` a fighter goes looking for its foes. A course toward a foe should stop at `reach.melee`.
    A shooter that has `moved` this turn takes the shot that it has, and looks for no better place.
    """
    nearest = scene.fight.nearest_foe(fighter)
    if nearest is None or field.is_held_fast(scene, fighter):
        return None
    # Nobody on foot could catch a flyer or a rider that kept away, and the fight would never end.
    if (
        has_lost_heart(fighter, reach)
        and not _ranges_freely(scene, fighter)
        and field.in_reach(scene, fighter, nearest, _SAFE)
    ):
        away = Course(nearest.id, away=True)
        if distance(field.destination(scene, fighter, away, reach.feet, 0), nearest.at) > _AT_THE_DOOR:
            return away
    if target and hangs_back(fighter, reach):
        has_shot = moved and field.in_reach(scene, fighter, target, reach.shooting)
        return None if has_shot else _firing_place(scene, fighter, target, reach)
    if _keeps_post(scene, fighter, nearest):
        return None
    if narrows := _narrows(scene, fighter, target or nearest, reach):
        return _hold(scene, fighter, narrows, nearest, reach)
    if target is None:
        return _search(scene, fighter, reach)
    if field.in_reach(scene, fighter, target, reach.melee):
        return None
    return _flank(scene, fighter, target, reach) or _approach(scene, fighter, target, reach.melee)


def move_for(course: Course, *, pace: str | None = None, only: bool = False) -> Move:
    """Return the intent that follows a course."""
    if course.spot:
        return Move(where=f"{course.spot.x:.2f}, {course.spot.y:.2f}", pace=pace, only=only)
    return Move.to(Goal(course.target, course.away), pace=pace, only=only)


def _ranges_freely(scene: AnyScene, fighter: Fighter) -> bool:
    return bool(fighter.riding) or field.flies(scene, fighter)


def _allies(scene: AnyScene, fighter: Fighter) -> list[Fighter]:
    return [ally for ally in scene.fight.standing() if ally.side == fighter.side and ally is not fighter]


def _is_worth_waiting(scene: AnyScene, spot: Spot, foe: Fighter) -> bool:
    if scene.fight.round <= _PATIENCE:
        return True
    return distance(spot, foe.at) <= _AT_THE_DOOR and field.survey(scene).sight(spot, foe.at)


def _keeps_post(scene: AnyScene, fighter: Fighter, nearest: Fighter) -> bool:
    if fighter.guarding is None:
        return False
    ward = scene.fight.fighters.get(fighter.guarding.ally, fighter)
    if ward.is_out:
        return False
    return scene.fight.round <= _PATIENCE or field.in_reach(scene, fighter, nearest, NEXT_TO)


def _narrows(scene: AnyScene, fighter: Fighter, foe: Fighter, reach: Reach) -> Spot | None:
    """Return a doorway near by that an outnumbered fighter would pass through to get at `foe`."""
    plan, ground = field.chart(scene), field.survey(scene)
    if plan is None or temperament_of(fighter, reach) == "brute" or _ranges_freely(scene, fighter):
        return None
    if len(scene.fight.foes_of(fighter)) <= len(_allies(scene, fighter)) + 1:
        return None
    for mark in sorted(landmarks_of(plan), key=lambda mark: math.dist(fighter.at, mark.at)):
        if math.dist(fighter.at, mark.at) > reach.feet:
            break
        if mark.hold and _is_worth_waiting(scene, mark.at, foe):
            direct, there = ground.route(fighter.at, foe.at), ground.route(fighter.at, mark.at)
            onward = ground.route(mark.at, foe.at)
            on_the_way = direct and there and onward and there.cost + onward.cost <= direct.cost + SQUARE
            if on_the_way and square_at(mark.at) not in field.squares_of(scene.fight.foes_of(fighter)):
                return mark.at
    return None


def _hold(scene: AnyScene, fighter: Fighter, narrows: Spot, nearest: Fighter, reach: Reach) -> Step | None:
    """Take the doorway, or else stand by the ally who has it."""
    if field.in_reach(scene, fighter, nearest, reach.melee):
        return None
    if square_at(fighter.at) == square_at(narrows):
        can_guard = scene.fight.terms.house_tactics and field.threat(fighter, scene)
        return Guard() if can_guard and not fighter.guarding else None
    if square_at(narrows) in field.taken(scene, fighter) and distance(fighter.at, narrows) <= NEXT_TO:
        return None
    return Course(spot=narrows)


def _search(scene: AnyScene, fighter: Fighter, reach: Reach) -> Step | None:
    """Head for the nearest foe that there is a way to, as if by the noise it makes."""
    ground, within = field.survey_for(scene, fighter), max(reach.melee, reach.shooting)
    foes = filter(scene.fight.takes_turns, scene.fight.foes_of(fighter))
    for foe in sorted(foes, key=lambda foe: math.dist(fighter.at, foe.at)):
        route = ground.route(fighter.at, foe.at, within=within, through_doors=not fighter.sheet.nature.beast)
        if route:
            opening = _opening(scene, fighter, route.doors)
            shoots = hangs_back(fighter, reach) and not route.doors
            return opening or (Course(spot=route.end) if shoots else Course(foe.id))
    return None


def _approach(scene: AnyScene, fighter: Fighter, target: Fighter, within: float) -> Step:
    ground = field.survey_for(scene, fighter)
    if ground.doors_near(fighter.at) and not fighter.sheet.nature.beast:
        route = ground.route(fighter.at, target.at, within=within, through_doors=True)
        if route and (opening := _opening(scene, fighter, route.doors)):
            return opening
    return Course(target.id)


def _opening(scene: AnyScene, fighter: Fighter, doors: tuple[int, ...]) -> OpenDoor | None:
    """Return the action that opens the first of `doors`, if that is at hand."""
    return OpenDoor() if doors and doors[0] in field.survey(scene).doors_near(fighter.at) else None


def _flank(scene: AnyScene, fighter: Fighter, target: Fighter, reach: Reach) -> Course | None:
    """Return a way round to the side or back of a foe that an ally keeps busy, if one move does it."""
    if temperament_of(fighter, reach) == "brute" or distance(fighter.at, target.at) > reach.feet:
        return None
    if not any(field.in_reach(scene, ally, target, NEXT_TO) for ally in _allies(scene, fighter)):
        return None
    ground, full = field.survey(scene), field.taken(scene, fighter)
    radius = field.reach_between(fighter, target, reach.melee) - 0.1
    turns = [turn * math.tau / 8 for turn in range(8)]
    x, y = target.at
    ring = [Spot(round(x + radius * math.cos(t), 2), round(y + radius * math.sin(t), 2)) for t in turns]
    spots = [
        spot
        for spot in ring
        if field.fits(spot, fighter.span, full) and field.side_at(scene, spot, target) != "front"
        if ground.sight(spot, target.at)
    ]
    return _first_reached(scene, fighter, sorted(spots, key=lambda at: math.dist(at, fighter.at)), reach)


def _first_reached(scene: AnyScene, fighter: Fighter, spots: list[Spot], reach: Reach) -> Course | None:
    for spot in spots[:_MOST_WALKS]:
        if distance(field.destination(scene, fighter, Course(spot=spot), reach.feet, 0), spot) < 0.1:
            return Course(spot=spot)
    return None


def _best_few(bare: dict[Spot, float], shelter: Callable[[Spot], float], least: float) -> list[Spot]:
    """Return the best spots that are worth more than `least`, once `shelter` is added to their `bare` worth.

    Shelter is dear to test, so it is tested only where it could put a spot among them.
    """
    best: list[Spot] = []
    worths: dict[Spot, float] = {}
    for spot, worth in bare.items():
        if worth + _COVER > least and (whole := worth + shelter(spot)) > least:
            worths[spot] = whole
            best = sorted(worths, key=lambda at: -worths[at])[:_MOST_WALKS]
            if len(best) == _MOST_WALKS:
                least = worths[best[-1]]
    return best


def _firing_place(scene: AnyScene, fighter: Fighter, target: Fighter, reach: Reach) -> Step | None:
    """Find a line of fire, and with it distance, cover or an ally to stand behind."""
    ground, here = field.survey(scene), fighter.at
    foes = [f.at for f in scene.fight.foes_of(fighter) if f is target or ground.sight(here, f.at)]
    allies = _allies(scene, fighter)
    can_shoot = field.in_reach(scene, fighter, target, reach.shooting)
    if can_shoot and any(ally.guarding and ally.guarding.ally == fighter.id for ally in allies):
        return None

    def room(spot: Spot) -> float:
        return min(_SAFE, *map(math.dist, repeat(spot), foes))

    def unsheltered(spot: Spot) -> float:
        gap = math.dist(spot, target.at)
        screened = any(math.dist(spot, a.at) + math.dist(a.at, target.at) < gap + 2 for a in allies)
        return room(spot) + (_SCREEN if screened else 0)

    def shelter(spot: Spot) -> float:
        return _COVER if ground.cover(target.at, spot) else 0

    # Those who are safe look for cover only as the fight opens, and so spend the rest of it shooting.
    settled = scene.fight.round > 1 or field.chart(scene) is None
    if can_shoot and settled and room(here) > _AT_THE_DOOR:
        return None
    least = unsheltered(here) + shelter(here) + _STAYING_PUT if can_shoot else -math.inf
    if least >= _SAFE + _COVER + _SCREEN:
        return None
    full = field.taken(scene, fighter)
    costs = ground.places(
        here, min(reach.feet, _SAFE), blocked=field.squares_of(scene.fight.foes_of(fighter))
    )
    roomiest = sorted(costs, key=lambda spot: costs[spot] / SQUARE - room(spot))
    spots = (at for at in roomiest if square_at(at) not in full and distance(at, target.at) <= reach.shooting)
    clear = islice((at for at in spots if ground.sight(at, target.at)), _MOST_SPOTS)
    hopeful = takewhile(lambda at: room(at) - costs[at] / SQUARE + _COVER + _SCREEN > least, clear)
    better = _best_few({at: unsheltered(at) - costs[at] / SQUARE for at in hopeful}, shelter, least)
    course = _first_reached(scene, fighter, better, reach)
    if course or can_shoot:
        return course
    route = ground.route(here, target.at, within=reach.shooting)
    if route and square_at(route.end) not in full:
        return Course(spot=route.end)
    return _approach(scene, fighter, target, reach.shooting)
