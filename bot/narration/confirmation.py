"""The buttons under a question that cannot be taken back."""

from discord import ButtonStyle

from bot.narration.message import Button, Menu


def confirming(action: str, key: int) -> list[Button | Menu]:
    """Return Confirm and Cancel for the request that is waiting under `key`."""
    return [Button("Confirm", action, (key,), ButtonStyle.danger), Button("Cancel", "never-mind", (key,))]
