"""Dice notation: roll it, or work out its exact odds."""

from rules.dice.notation import DiceError, Odds, Result, evaluate, odds, roll

__all__ = ["DiceError", "Odds", "Result", "evaluate", "odds", "roll"]
