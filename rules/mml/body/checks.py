"""Attribute checks and the ladder of difficulties."""

from rules.chance import Chance
from rules.mml.body import capacity
from rules.mml.events import AttributeChecked
from rules.mml.state import Fighter, Scene
from rules.mml.tables import Tables


def attribute_of(fighter: Fighter, attribute: str) -> int:
    """Return a primary or a derived attribute."""
    name, primaries = attribute.replace("-", "_"), fighter.sheet.attributes
    score: int = getattr(primaries if hasattr(primaries, name) else fighter.stats, name)
    return score


def attribute_chance(scene: Scene, fighter: Fighter, attribute: str, **modifiers: int) -> Chance:
    """Return the number to roll at or under on a d20."""
    if attribute in ("willpower", "system-strength"):
        modifiers |= {name: row.nerve for name, row in capacity.conditions_of(scene, fighter)}
    return Chance.of(attribute_of(fighter, attribute), **modifiers)


def attribute_odds(fighter: Fighter, attribute: str, modifier: int = 0) -> float:
    return odds_on_a_d20(attribute_of(fighter, attribute) + modifier)


def odds_on_a_d20(at_or_under: int) -> float:
    return min(20, max(0, at_or_under)) / 20


def check(scene: Scene, fighter: Fighter, attribute: str, purpose: str, **modifiers: int) -> bool:
    """Roll an attribute check, and return whether it passed."""
    chance = attribute_chance(scene, fighter, attribute, **modifiers)
    roll = scene.dice.die(attribute.replace("-", "_"), 20)
    passed = roll.total <= chance.total
    scene.emit(
        AttributeChecked(
            who=fighter.id, attribute=attribute, purpose=purpose, roll=roll, chance=chance, passed=passed
        )
    )
    return passed


def task(scene: Scene, fighter: Fighter, difficulty: str, harder: int = 0) -> dict[str, int]:
    """Return a difficulty as a named modifier, shifted by `harder` levels and by the fighter's conditions."""
    if harder := harder + capacity.effect(scene, fighter, "harder"):
        difficulty = shifted(scene.tables, difficulty, harder)
    return {difficulty: scene.tables.difficulties[difficulty].modifier}


def shifted(tables: Tables, difficulty: str, harder: int) -> str:
    """Return the difficulty `harder` levels along the ladder, stopping at either end."""
    ladder = sorted(tables.difficulties, key=lambda key: -tables.difficulties[key].modifier)
    return ladder[min(len(ladder) - 1, max(0, ladder.index(difficulty) + harder))]
