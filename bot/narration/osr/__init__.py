"""The words of the old-school game."""

from bot.narration.osr import attacks, tellers
from bot.narration.osr.voice import OsrVoice

__all__ = ["VOICE", "attacks", "tellers"]

VOICE = OsrVoice()
