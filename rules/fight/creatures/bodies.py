"""What each game must say about its own fighters' bodies. It answers with `@resists.register`, and so on."""

from functools import singledispatch
from typing import Literal

from rules.fight.state import Fighter
from rules.fight.system import AnyScene
from rules.refusal import Refusal
from rules.sheets.nature import Danger, Element

Peril = Danger | Literal["breath"]


@singledispatch
def resists(fighter: Fighter, scene: AnyScene, peril: Peril, potency: int) -> bool:
    """Roll the game's own save or check, report it, and return whether it succeeds."""
    raise _unknown()


@singledispatch
def suffer(fighter: Fighter, scene: AnyScene, amount: int, element: Element) -> None:
    """Take harm that no blow delivered, and all that follows. Armour counts as the game says it does."""
    raise _unknown()


@singledispatch
def regenerate(fighter: Fighter, scene: AnyScene, amount: int) -> None:
    """Heal up to `amount`, and report it if there was anything to heal."""
    raise _unknown()


def _unknown() -> Refusal:
    return Refusal("This game has no rules for poison, breath or regeneration. Clear the sheet’s nature.")
