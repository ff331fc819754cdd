"""The two scales of the game: how well a roll went, and how bad a wound is."""

from enum import IntEnum
from functools import lru_cache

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


@lru_cache(maxsize=1024)
def thresholds(chance: int, keen: int = 0) -> tuple[int, int]:
    """Return the highest d100 rolls that are a critical and a plain success. 01 always is, 00 never.

    A `keen` weapon has that many times the criticals.
    """
    success = min(99, max(1, chance))
    return min(success, max(1, half_up(chance / 10)) * (keen or 1)), success


def odds_of(chance: int) -> float:
    return thresholds(chance)[1] / 100


def grade_of(roll: int, chance: int, keen: int = 0) -> Grade:
    critical, success = thresholds(chance, keen)
    if roll <= success:
        return Grade.CRITICAL if roll <= critical else Grade.SUCCESS
    return Grade.FUMBLE if roll == 100 and not keen else Grade.FAILURE


def defence_grade(roll: int, chance: int, keen: int) -> Grade:
    """Grade a defence or a dodge. A `keen` weapon adds no criticals to it, but does rule out a fumble."""
    grade = grade_of(roll, chance)
    return max(grade, Grade.FAILURE) if keen else grade


@lru_cache(maxsize=4096)
def level_of(damage: int, hit_points: int) -> Level:
    if damage > hit_points:
        return Level.MORTAL if damage > 2 * hit_points else Level.DISABLING
    if 2 * damage > hit_points:
        return Level.MAJOR
    return Level.MINOR if damage else Level.UNHURT
