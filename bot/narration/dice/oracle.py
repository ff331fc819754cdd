"""The oracle's answer."""

from bot.narration.message import Message
from bot.narration.text import plain
from rules.oracle import Answer

_ANSWERS = {
    (True, "and"): "**Yes, and** it goes further than that.",
    (True, ""): "**Yes.**",
    (True, "but"): "**Yes, but** there is a catch.",
    (False, "but"): "**No, but** something makes up for it.",
    (False, ""): "**No.**",
    (False, "and"): "**No, and** far from it.",
}


def answered(question: str, answer: Answer) -> Message:
    dice = f"Rolled {answer.roll} on a d100, where up to {answer.chance} is a yes."
    return Message(f"🔮 {plain(question)}\n{_ANSWERS[answer.yes, answer.twist]}\n-# {dice}")
