"""House tactics: how the bot uses the ground in every game. They roll no dice and change nothing."""

from rules.tactics.morale import group_breaks, losses
from rules.tactics.places import best_place, move_for
from rules.tactics.targets import choose_target, should_guard
from rules.tactics.temperaments import Reach, temperament_of

__all__ = [
    "Reach",
    "best_place",
    "choose_target",
    "group_breaks",
    "losses",
    "move_for",
    "should_guard",
    "temperament_of",
]
