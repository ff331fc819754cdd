"""The words and pictures of Metal, Magic and Lore."""

from bot.narration.mml import adjustments, tellers
from bot.narration.mml.voice import MmlVoice

__all__ = ["VOICE", "adjustments", "tellers"]

VOICE = MmlVoice()
