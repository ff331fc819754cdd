"""When monsters and hirelings lose their nerve, and what they do then."""

from rules.fight.conditions import FEARLESS
from rules.fight.state import LEFT, REMOVED, YIELDED
from rules.osr import stats
from rules.osr.combat import movement
from rules.osr.conditions import ROUTED
from rules.osr.events import MoraleChecked
from rules.osr.state import Fighter, Scene
from rules.refusal import Refusal

_FIRST_LOSS, _HALF_STRENGTH = 1, 2
_UNBREAKABLE = 12


def check(scene: Scene, fighter: Fighter) -> None:
    """Check morale after a new setback for the side. A player's own nerve is their affair."""
    score, is_players = fighter.sheet.morale, fighter.owner is not None and not fighter.npc
    if (
        not 0 < score < _UNBREAKABLE
        or is_players
        or FEARLESS in fighter.conditions
        or ROUTED in fighter.conditions
    ):
        return
    setbacks = _setbacks(scene, fighter)
    if setbacks <= fighter.shaken or stats.is_helpless(scene, fighter):
        return
    fighter.shaken = setbacks
    roll = scene.dice.roll("morale", "2d6")
    scene.emit(MoraleChecked(who=fighter.id, roll=roll, score=score, held=roll.total <= score))
    if roll.total > score:
        scene.afflict(fighter, ROUTED)


def bolt(scene: Scene, fighter: Fighter) -> None:
    """Run for it, or yield where there is no running."""
    try:
        flight = movement.plan_flight(scene, fighter)
    except Refusal:
        scene.withdraw(fighter, YIELDED)
    else:
        flight.do()


def _setbacks(scene: Scene, fighter: Fighter) -> int:
    side = [
        f for f in scene.fight.fighters.values() if f.side == fighter.side and f.gone not in (LEFT, REMOVED)
    ]
    if len(side) == 1:  # Half the strength of one who fights alone is half its hit points.
        return _HALF_STRENGTH * (2 * fighter.sheet.hit_points_left <= fighter.sheet.hit_points)
    losses = sum(member.is_out for member in side)
    return _HALF_STRENGTH if 2 * losses >= len(side) else _FIRST_LOSS if losses else 0
