"""The oracle, which answers yes or no."""

import tomllib
from importlib.resources import files
from typing import NamedTuple

from rules.dice.game_dice import Dice

_FIGURES = tomllib.loads((files("data") / "oracle.toml").read_text("utf-8"))
LIKELIHOODS: dict[str, int] = _FIGURES["likelihoods"]
_TWISTS: dict[str, int] = _FIGURES["twists"]


class Answer(NamedTuple):
    """A `roll` up to the `chance` is a yes. The `twist` is "and", "but" or nothing."""

    yes: bool
    twist: str
    roll: int
    chance: int


def consult(dice: Dice, likelihood: str) -> Answer:
    chance, roll = LIKELIHOODS[likelihood], dice.face("oracle", 100)
    yes = roll <= chance
    rolls, from_the_end = (chance, roll) if yes else (100 - chance, 101 - roll)
    twist = ""
    if 100 * from_the_end <= _TWISTS["and"] * rolls:
        twist = "and"
    elif 100 * (rolls - from_the_end) < _TWISTS["but"] * rolls:
        twist = "but"
    return Answer(yes, twist, roll, chance)
