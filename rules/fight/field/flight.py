"""Getting away, alone or as a party."""

from itertools import product

from rules.fight import events
from rules.fight.field import line
from rules.fight.field.mounts import is_held_fast
from rules.fight.field.sight import chart, is_exit, open_doors, sees, survey
from rules.fight.intents import Flee
from rules.fight.state import FLED, Fighter
from rules.fight.system import AnyScene
from rules.ground import distance
from rules.ground.squares import Square
from rules.refusal import Refusal

_OUT_OF_SIGHT = 30
"""House: the feet that are far enough from a foe who cannot see you."""
_TOGETHER = 30
"""House: the feet within which a party that flees gets away as one."""


def has_way_out(scene: AnyScene) -> bool:
    """Return whether the ground can be fled. An arena cannot, nor a map with no door and no open edge."""
    plan = chart(scene)
    if plan is None:
        return scene.fight.terms.ground.radius is None
    if open_doors(scene) or any(door.kind != "secret" for door in plan.doors):
        return True
    columns, rows = range(plan.columns), range(plan.rows)
    rim = (*product((0, columns[-1]), rows), *product(columns, (0, rows[-1])))
    spots = (Square(*square).centre for square in rim)
    return any(survey(scene).is_floor(spot) and is_exit(scene, spot) for spot in spots)


def is_clear(scene: AnyScene, fighter: Fighter, escape_distance: float) -> bool:
    """Return whether one who flees has got away: far off, or on a map out of sight or off the edge."""
    if is_held_fast(scene, fighter):
        return False
    foes = scene.fight.foes_of(fighter)
    if not scene.fight.terms.ground.map:
        return all(distance(fighter.at, foe.at) >= escape_distance for foe in foes)
    far = min(escape_distance, _OUT_OF_SIGHT)
    unseen = all(distance(fighter.at, foe.at) >= far and not sees(scene, fighter, foe) for foe in foes)
    return is_exit(scene, fighter.at) or (unseen and has_way_out(scene))


def escape(scene: AnyScene, fighter: Fighter) -> None:
    """Take a fighter out of the fight, with whoever it drags and those who flee with it."""
    _leave(scene, fighter)
    _take_along(scene, fighter)


def check_call(scene: AnyScene) -> None:
    if not scene.fight.terms.house_tactics:
        raise Refusal("Fleeing as a party is a house rule, which is off in this fight. Use /act flee.")


def is_called_away(scene: AnyScene, fighter: Fighter) -> bool:
    """Return whether a person on the fighter's side is still in retreat, or has got away in one."""
    side = (ally for ally in scene.fight.fighters.values() if ally.side == fighter.side)
    return any(ally.retreating and not (ally.is_bot_run or ally.down) for ally in side)


def heed(scene: AnyScene, fighter: Fighter, action: object) -> None:
    """Note whether a fighter's action calls a retreat, joins one or breaks from it.

    Those whom the bot runs always heed the call. A person heeds it by fleeing.
    """
    fight = scene.fight
    if isinstance(action, Flee) and action.party and not fighter.retreating:
        fight.retreats = tuple(sorted({*fight.retreats, fighter.side}))
        scene.emit(events.CalledRetreat(who=fighter.id))
        for ally in fight.standing():
            ally.retreating |= ally.side == fighter.side and ally.is_bot_run
    if fighter.side in fight.retreats:
        fighter.retreating = isinstance(action, Flee) or (fighter.retreating and fighter.is_bot_run)
        if fighter.gone == FLED:
            _take_along(scene, fighter)


def _take_along(scene: AnyScene, leader: Fighter) -> None:
    for ally in scene.fight.standing():
        able = not (ally.gone or is_held_fast(scene, ally)) and scene.fight.takes_turns(ally)
        willing = able and ally.retreating and ally.side == leader.side
        if willing and distance(ally.at, leader.at) <= _TOGETHER and not line.engaged_with(scene, ally):
            _leave(scene, ally)


def _leave(scene: AnyScene, fighter: Fighter) -> None:
    load = line.dragged_by(scene, fighter)
    scene.withdraw(fighter, FLED)
    if load:
        scene.withdraw(load, FLED)
