"""What each game must say about healing. It answers with `@hurt.register`, and so on."""

from functools import singledispatch

from rules.dice.game_dice import Roll
from rules.fight import events
from rules.fight.state import Fighter
from rules.fight.system import AnyScene
from rules.refusal import Refusal


@singledispatch
def hurt(fighter: Fighter, scene: AnyScene) -> float:
    """Return how hurt a fighter is: 0 with no wounds, and 1 or more with enough to fall."""
    return 0


@singledispatch
def heal(fighter: Fighter, scene: AnyScene, amount: int) -> None:
    """Heal up to `amount`, which may be 0, and bring the fighter back into the fight if it can now go on."""
    raise _unknown()


@singledispatch
def first_aid(fighter: Fighter, scene: AnyScene, gear: dict[str, int]) -> Roll | None:
    """Roll and report the fighter's check, with the modifier for `gear`. Roll the healing if it succeeds."""
    raise _unknown()


@singledispatch
def first_aid_skill(fighter: Fighter, scene: AnyScene) -> int:
    """Return the figure that `first_aid` checks, without gear. More is better."""
    return 0


@singledispatch
def healing_spells(fighter: Fighter, scene: AnyScene) -> list[str]:
    """List the healing spells that the fighter can afford to cast."""
    return []


@singledispatch
def is_helpful(fighter: Fighter, scene: AnyScene, spell: str) -> bool:
    """Return whether a spell, as typed, can do its target no harm. Refuse one that the fighter lacks."""
    return False


def mend(scene: AnyScene, fighter: Fighter, roll: Roll) -> None:
    """Heal a fighter by a roll, and by at least 1."""
    scene.emit(events.HealingRolled(who=fighter.id, roll=roll))
    heal(fighter, scene, max(1, roll.total))


def _unknown() -> Refusal:
    return Refusal("This game has no rules for potions or first aid. A GM can use /gm heal.")
