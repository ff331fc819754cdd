"""Making a move, with all that goes along: the trail, the facing, a guard's post and whoever is dragged."""

import math

from rules.fight import events
from rules.fight.field import line, mounts
from rules.fight.field.bulk import reach_between
from rules.fight.field.places import NEXT_TO, put
from rules.fight.field.routes import plan_walk
from rules.fight.field.sight import in_reach
from rules.fight.field.walks import Course, Walk
from rules.fight.state import Fighter
from rules.fight.system import AnyScene
from rules.ground import Spot, distance
from rules.ground.squares import square_at

_FAR_AHEAD = 100


def follow(
    scene: AnyScene, fighter: Fighter, course: Course, feet: float, reach: float, pace: str = ""
) -> float:
    """Move `fighter` up to `feet` along `course`, stopping `reach` from a target. Return the feet used."""
    walk = plan_walk(scene, fighter, course, feet, reach)
    if walk.cost >= 1:
        gap = distance(walk.end, course.spot or scene.fight.fighters[course.target].at)
        by = "wing" if mounts.flies(scene, fighter) else "steed" if fighter.riding else ""
        scene.emit(
            events.Moved(
                who=fighter.id,
                target=course.target,
                feet=walk.cost,
                pace=pace,
                away=course.away,
                gap=gap,
                by=by,
            )
        )
    go(scene, fighter, walk, backing=course.away and pace != "run")
    return walk.cost


def go(scene: AnyScene, fighter: Fighter, walk: Walk, *, backing: bool = False) -> None:
    """Make a planned walk, and report only who stopped it. One who is `backing` off still faces the foe."""
    if walk.end != fighter.at:
        load = line.dragged_by(scene, fighter) if fighter.dragging else None
        put(scene, fighter, walk.end)
        fighter.trail, fighter.facing = walk.points, None if backing else _ahead(*walk.points[-2:])
        fighter.dragging = load.id if load else ""
        if load:
            load.at = walk.end
        if mounts.flies(scene, fighter):
            swoops = any(in_reach(scene, fighter, foe, NEXT_TO) for foe in scene.fight.foes_of(fighter))
            mounts.set_aloft(scene, fighter, aloft=not swoops)
        if walk.shift:
            fighter.shifted = scene.fight.round
        if fighter.guarding:
            review_post(scene, fighter)
    if walk.stopped_by:
        scene.emit(events.Stopped(who=fighter.id, target=walk.stopped_by))


def review_post(scene: AnyScene, fighter: Fighter) -> None:
    """End the guard of a fighter that has moved off its place, or away from its ally."""
    if (post := fighter.guarding) is None:
        return
    if post.place:
        stays = square_at(post.place) == square_at(fighter.at)
    else:
        ward = scene.fight.fighters[post.ally]
        stays = distance(fighter.at, ward.at) <= reach_between(fighter, ward, NEXT_TO)
    if not stays:
        fighter.guarding = None
        scene.emit(events.LeftPost(who=fighter.id))


def _ahead(before: Spot, end: Spot) -> Spot:
    share = _FAR_AHEAD / (math.dist(before, end) or 1)
    return Spot(round(end.x + (end.x - before.x) * share), round(end.y + (end.y - before.y) * share))
