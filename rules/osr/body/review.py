"""Catch up with what was done to a fighter from outside the round."""

from rules.fight.conditions import ConditionName
from rules.osr import stats
from rules.osr.body import health
from rules.osr.events import ActionBegan
from rules.osr.state import Fighter, Scene


def review(scene: Scene, fighter: Fighter) -> None:
    """Catch up with a change from outside, which may give the fighter its turn or take it away."""
    fight = scene.fight
    health.reassess(scene, fighter)
    if fight.round:
        start_effects(scene, fighter)
    if fighter.is_out or fighter.side != fight.acting or stats.is_idle(scene, fighter):
        fight.prompts.pop(fighter.id, None)
    elif not fighter.turn.done and fighter.id not in fight.prompts:
        scene.ask_too(fighter)


def start_effects(scene: Scene, fighter: Fighter) -> None:
    """Begin to count the rounds of the spells that were cast before the fight."""
    effects, fighter.sheet.effects = fighter.sheet.effects, {}
    for condition, rounds in effects.items():
        scene.emit(ActionBegan(who=fighter.id))
        scene.afflict(fighter, ConditionName(condition), rounds - 1)
