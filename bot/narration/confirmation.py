"""What is shown with a question that cannot be taken back."""

from discord import ButtonStyle

from bot.narration.message import Button, Menu
from bot.narration.text import clip, plain

_LONGEST_VALUE = 60


def confirming(action: str, key: int) -> list[Button | Menu]:
    """Return Confirm and Cancel for the request that is waiting under `key`."""
    return [Button("Confirm", action, (key,), ButtonStyle.danger), Button("Cancel", "never-mind", (key,))]


def brief(value: str) -> str:
    """Return a field's text, short enough to stand beside what replaces it."""
    return plain(clip(" ".join(value.split()), _LONGEST_VALUE))
