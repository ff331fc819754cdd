"""Dice notation: roll it, or work out its exact odds."""

from rules.dice.chances import Odds, odds
from rules.dice.errors import DiceError
from rules.dice.parser import parse
from rules.dice.rolling import Result, evaluate, roll

__all__ = ["DiceError", "Odds", "Result", "evaluate", "odds", "parse", "roll"]
