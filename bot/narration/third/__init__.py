"""The words of 3rd."""

from bot.narration.third import digest, tellers
from bot.narration.third.voice import ThirdVoice

__all__ = ["VOICE", "digest", "tellers"]

VOICE = ThirdVoice()
