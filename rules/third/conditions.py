"""What a fighter's conditions do to its Actions."""

import re
from collections.abc import Iterator

from rules.events import ConditionGained
from rules.third import ratings
from rules.third.roll import Edges
from rules.third.state import Fighter, Scene
from rules.third.tables import Condition

_NUMBERED = re.compile(r"(bonus|penalty)-([0-9]{1,2})")


def is_inactive(scene: Scene, fighter: Fighter) -> bool:
    return bool(ratings.fate(fighter.sheet, scene.tables)) or any(
        row.effect in ("inactive", "unaware") for _, row, _ in _in_force(scene, fighter)
    )


def edges(scene: Scene, fighter: Fighter, roll: str) -> Edges:
    """Return the Bonuses and Penalties that conditions give to this kind of `roll`."""
    found = Edges()
    for _, row, amount in _in_force(scene, fighter):
        if row.only in ("", roll) and row.effect == "bonus":
            found += Edges(bonuses=(max(0, amount),))
        elif row.only in ("", roll) and row.effect == "penalty":
            found += Edges(penalties=abs(amount) or 1)
    return found


def alert(scene: Scene, fighter: Fighter) -> None:
    """End whatever keeps a fighter Unaware."""
    for name, row, _ in list(_in_force(scene, fighter)):
        if row.effect == "unaware":
            scene.lift(fighter, name)


def read_numbers(scene: Scene, fighter: Fighter) -> None:
    """Turn the GM's "bonus 4" into a Bonus with an amount, which is kept from players as a name is not."""
    for found in filter(None, map(_NUMBERED.fullmatch, list(fighter.conditions))):
        name, amount = found[1], int(found[2])
        fighter.conditions[name] = fighter.conditions.pop(found[0])
        fighter.conditions[name].amount = amount
        for event in scene.events:
            if isinstance(event, ConditionGained) and event.condition == found[0]:
                event.condition, event.amount = name, amount


def _in_force(scene: Scene, fighter: Fighter) -> Iterator[tuple[str, Condition, int]]:
    """Yield each condition that the rules know, with its amount."""
    for name, condition in fighter.conditions.items():
        if (row := scene.tables.conditions.get(name)) and condition.since <= scene.fight.round:
            yield name, row, condition.amount
