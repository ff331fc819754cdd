"""The words and pictures of Metal, Magic and Lore."""

from bot.narration.mml import adjustments, attacks, digest, missiles, spells, tellers, wounds
from bot.narration.mml.voice import MmlVoice

__all__ = ["VOICE", "adjustments", "attacks", "digest", "missiles", "spells", "tellers", "wounds"]

VOICE = MmlVoice()
