"""Metal, Magic and Lore: d100 checks, 46 hit positions, and a round that all declare at once."""

from rules.mml.system import Mml

SYSTEM = Mml()
