"""Find a system's narration: the `VOICE` of the module named after it."""

from functools import cache
from importlib import import_module

from bot.narration.voice import AnyVoice
from rules.system import AnySystem


@cache
def voice_of(system: AnySystem) -> AnyVoice:
    """Return a system's voice. Importing it also registers the tellers of its events."""
    import_module("bot.narration.tellers")
    voice: AnyVoice = import_module(f"bot.narration.{system.id}").VOICE
    return voice
