"""Catch up with what was done to a fighter from outside the round."""

from copy import deepcopy

from rules.fight.conditions import ConditionName
from rules.fight.state import LEFT, Conditions
from rules.osr import stats
from rules.osr.body import health
from rules.osr.events import ActionBegan
from rules.osr.state import Fighter, Scene


def review(scene: Scene, fighter: Fighter) -> None:
    """Catch up with a change from outside, which may give the fighter its turn or take it away."""
    fight = scene.fight
    _carry_on(scene, fighter)
    health.reassess(scene, fighter)
    if fight.round:
        start_effects(scene, fighter)
    if fighter.is_out or fighter.side != fight.acting or stats.is_idle(scene, fighter):
        fight.prompts.pop(fighter.id, None)
    elif not fighter.turn.done and fighter.id not in fight.prompts:
        scene.ask_too(fighter)


def _carry_on(scene: Scene, fighter: Fighter) -> None:
    """Have one who left and has joined again go on from where it was, so that leaving gains nothing."""
    for former in scene.fight.fighters.values():
        if former is fighter:
            return
        if former.gone == LEFT and not former.returned and _is_same(former, fighter):
            former.returned = True
            fighter.conditions = Conditions(former.fleeting_conditions | fighter.conditions)
            fighter.turn, fighter.thrown, fighter.winding = deepcopy(
                (former.turn, former.thrown, former.winding)
            )
            fighter.last_target = former.last_target
            if fighter.side == former.side:
                fighter.at = former.at


def _is_same(one: Fighter, other: Fighter) -> bool:
    if one.character is not None and other.character is not None:
        return one.character == other.character
    return one.owner is not None and (one.owner, one.sheet.name) == (other.owner, other.sheet.name)


def start_effects(scene: Scene, fighter: Fighter) -> None:
    """Begin to count the rounds of the spells that were cast before the fight."""
    effects, fighter.sheet.effects = fighter.sheet.effects, {}
    for condition, rounds in effects.items():
        scene.emit(ActionBegan(who=fighter.id))
        scene.afflict(fighter, ConditionName(condition), rounds - 1)
