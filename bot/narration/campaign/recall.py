"""What `/campaign recall` answers."""

from bot.model.character import Character
from bot.narration.message import Message
from bot.narration.text import plain


def recalled(character: Character) -> Message:
    return Message(f"{plain(character.name)} has left the fight, with any other fighters of yours in it.")
