"""The words of the old-school game."""

from bot.narration.osr import blows, tellers
from bot.narration.osr.voice import OsrVoice

__all__ = ["VOICE", "blows", "tellers"]

VOICE = OsrVoice()
