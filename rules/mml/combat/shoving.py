"""Where a shove sends its target. It is a house rule."""

import math

from rules.fight import field
from rules.ground import Spot
from rules.ground.squares import SQUARE, square_at
from rules.ground.survey import Route
from rules.mml.conditions import IN_A_PIT
from rules.mml.events import PushedBack
from rules.mml.state import Fighter, Scene


def push_back(scene: Scene, attacker: Fighter, defender: Fighter) -> None:
    """Drive the defender back a square, if there is room. One who goes into a pit is shown at its edge."""
    (x, y), (from_x, from_y) = defender.at, attacker.at
    share = SQUARE / (math.dist(attacker.at, defender.at) or SQUARE)
    behind = Spot(round(x + (x - from_x) * share, 2), round(y + (y - from_y) * share, 2))
    survey = field.survey(scene)
    if not survey.sight(defender.at, behind) or square_at(behind) in field.taken(scene, defender):
        return
    if _is_pit(scene, behind):
        scene.afflict(defender, IN_A_PIT)
    elif survey.is_floor(behind) and _is_a_step(survey.route(defender.at, behind), behind):
        scene.emit(PushedBack(who=defender.id))
        field.go(scene, defender, field.Walk((defender.at, behind), 0), backing=True)


def _is_a_step(way: Route | None, goal: Spot) -> bool:
    """Return whether a way gets to `goal` with no detour, as round a gate. Slow ground costs double."""
    return way is not None and square_at(way.end) == square_at(goal) and way.cost < 3 * SQUARE


def _is_pit(scene: Scene, spot: Spot) -> bool:
    plan = field.chart(scene)
    if plan is None:
        return scene.fight.terms.ground.is_pit(spot)
    pits = (zip(*area.outline, strict=True) for area in plan.areas if area.kind == "pit")
    near = any(min(xs) <= spot.x <= max(xs) and min(ys) <= spot.y <= max(ys) for xs, ys in pits)
    return near and not field.survey(scene).is_floor(spot)
