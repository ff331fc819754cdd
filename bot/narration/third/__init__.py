"""The words of 3rd."""

from bot.narration.third import tellers
from bot.narration.third.voice import ThirdVoice

__all__ = ["VOICE", "tellers"]

VOICE = ThirdVoice()
