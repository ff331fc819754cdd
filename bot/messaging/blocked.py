"""The message that stands in for one that AutoMod blocked."""

from bot.narration.message import Message
from bot.narration.text import CONTENT_LIMIT, clip

_BLOCKED = (
    "This server’s AutoMod blocked my account of what just happened. It is saved, and play goes on. "
    "A moderator can allow the word in AutoMod’s settings, or the GM can change the name that has it."
)


def notice_for(message: Message) -> Message:
    """Return a notice with the buttons and pings of a message that AutoMod blocked, and none of its text."""
    text = " ".join([*(f"<@{person}>" for person in message.pings), _BLOCKED])
    return Message(clip(text, CONTENT_LIMIT), controls=message.controls, pings=message.pings)
