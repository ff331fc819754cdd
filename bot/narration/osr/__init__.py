"""The words of the old-school game."""

from bot.narration.osr import attacks, digest, tellers
from bot.narration.osr.voice import OsrVoice

__all__ = ["VOICE", "attacks", "digest", "tellers"]

VOICE = OsrVoice()
