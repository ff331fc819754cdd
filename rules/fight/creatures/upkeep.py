"""What happens to creatures and their victims at the end of each round."""

from rules.fight.conditions import BURNT
from rules.fight.creatures import afflictions
from rules.fight.creatures.bodies import regenerate
from rules.fight.state import Fighter
from rules.fight.system import AnyScene


def end_round(scene: AnyScene) -> None:
    """Let ailments work and wounds close. A game calls this before `Scene.next_round`."""
    for fighter in scene.fight.fighters.values():
        if fighter.ailments:
            afflictions.wear_on(scene, fighter)
        amount = fighter.sheet.nature.regeneration
        if amount and not (fighter.gone or fighter.is_dead or BURNT in fighter.conditions):
            regenerate(fighter, scene, amount)


def scorch(scene: AnyScene, fighter: Fighter) -> None:
    """Stop a fighter regenerating in this round and the next. A game calls this when fire or acid hurts."""
    if fighter.sheet.nature.regeneration:
        scene.afflict(fighter, BURNT, 1)
