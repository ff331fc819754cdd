"""What a fighter builds up over several actions, and can lose: an aim, a spell half cast, or cover."""

from rules.fight.conditions import ConditionName
from rules.fight.events import Revealed
from rules.mml.events import ActionCameUp, FocusLost
from rules.mml.state import Aiming, Fighter, Scene

OUT_OF_SIGHT = ConditionName("out-of-sight")


def begin_aim(scene: Scene, fighter: Fighter, target: str) -> None:
    """Aiming begins with its declaration (p.43), so it can be spoilt before its count comes up."""
    if fighter.aim and fighter.aim.target != target:
        lose_aim(scene, fighter)
    fighter.aim = fighter.aim or Aiming(target)


def lose_aim(scene: Scene, fighter: Fighter) -> None:
    if fighter.aim:
        fighter.aim = None
        scene.emit(FocusLost(who=fighter.id))


def lose_spell(scene: Scene, fighter: Fighter) -> None:
    """Lose the progress of a spell. House: that costs no EP."""
    if fighter.casting:
        scene.emit(FocusLost(who=fighter.id, spell=fighter.casting.cast.spell))
        fighter.casting = None


def lose_all(scene: Scene, fighter: Fighter) -> None:
    lose_aim(scene, fighter)
    lose_spell(scene, fighter)


def show_hand(scene: Scene, fighter: Fighter) -> None:
    """Note that the fighter attacks, which nobody does unseen."""
    fighter.turn.attacked = True
    fighter.shed(OUT_OF_SIGHT)
    if fighter.hidden:
        # Players were not told that this action came up, so for them it begins here.
        fighter.hidden = False
        scene.emit(ActionCameUp(who=fighter.id, count=fighter.turn.count(scene.tables.value.second_action)))
        scene.emit(Revealed(who=fighter.id))
