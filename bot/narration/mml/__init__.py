"""The words and pictures of Metal, Magic and Lore."""

from bot.narration.mml import tellers
from bot.narration.mml.voice import MmlVoice

__all__ = ["VOICE", "tellers"]

VOICE = MmlVoice()
