"""What a character keeps from using a skill."""

from rules.mml.grades import Grade
from rules.mml.state import Fighter, Scene


def note(scene: Scene, fighter: Fighter, skill: str, grade: Grade) -> None:
    """Credit a roll of a skill as practice. In a fight, only a lasting character keeps any."""
    if scene.fight.round and fighter.character is None:
        return
    value, practice = scene.tables.value, fighter.sheet.practice
    earned, saved = value.critical_practice if grade is Grade.CRITICAL else 1, practice.get(skill, 0)
    if saved < value.most_practice:
        practice[skill] = min(value.most_practice, saved + earned)
