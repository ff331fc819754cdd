"""What a fighter's conditions do to its Actions."""

from collections.abc import Iterator

from rules.fight.conditions import ConditionName
from rules.third import stats
from rules.third.roll import Edges
from rules.third.state import Fighter, Scene
from rules.third.tables import Condition


def is_inactive(scene: Scene, fighter: Fighter) -> bool:
    if stats.fate(fighter.sheet, scene.tables):
        return True
    return bool(fighter.conditions) and any(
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


def _in_force(scene: Scene, fighter: Fighter) -> Iterator[tuple[ConditionName, Condition, int]]:
    """Yield each condition that the rules know, with its amount."""
    for name, condition in fighter.conditions.items():
        if (row := scene.tables.conditions.get(name)) and condition.since <= scene.fight.round:
            yield name, row, condition.amount
