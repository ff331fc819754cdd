"""The two scales of the game: how well a roll went, and how bad a wound is."""

from enum import IntEnum

from rules.chance import half_up


class Grade(IntEnum):
    FUMBLE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL = 3

    @property
    def passed(self) -> bool:
        return self >= Grade.SUCCESS


class Level(IntEnum):
    UNHURT = 0
    MINOR = 1
    MAJOR = 2
    DISABLING = 3
    MORTAL = 4


def thresholds(chance: int) -> tuple[int, int]:
    """Return the highest d100 rolls that are a critical and a plain success. 01 always is, 00 never."""
    return min(99, max(1, half_up(chance / 10))), min(99, max(1, chance))


def grade_of(roll: int, chance: int) -> Grade:
    critical, success = thresholds(chance)
    if roll <= success:
        return Grade.CRITICAL if roll <= critical else Grade.SUCCESS
    return Grade.FUMBLE if roll == 100 else Grade.FAILURE


def level_of(damage: int, hit_points: int) -> Level:
    if damage > hit_points:
        return Level.MORTAL if damage > 2 * hit_points else Level.DISABLING
    if 2 * damage > hit_points:
        return Level.MAJOR
    return Level.MINOR if damage else Level.UNHURT
