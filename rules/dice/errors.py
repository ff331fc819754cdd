"""How a roll is refused."""

from collections.abc import Sequence

from rules.refusal import Refusal

POINTER = "👉"
_CONTEXT = 30


class DiceError(Refusal):
    """Text that cannot be rolled. The message says what to type instead."""

    position: int | None = None
    spellings: Sequence[str] = ()


def mistake(text: str, position: int, cause: str, *spellings: str) -> DiceError:
    """Return an error that points at a place in `text`, and offers other `spellings` of the whole of it."""
    start, end = max(position - _CONTEXT, 0), position + _CONTEXT
    before = ("…" if start > 0 else "") + text[start:position]
    after = text[position:end] + ("…" if end < len(text) else "")
    lines = [cause, f"{before}{POINTER}{after}"]
    if spellings:
        lines.append(f"Try {' or '.join(f'“{spelling.strip()}”' for spelling in spellings)}.")
    error = DiceError("\n".join(lines))
    error.position, error.spellings = position, spellings
    return error


def misspelt(text: str, start: int, end: int, cause: str, *replacements: str) -> DiceError:
    """Return an error that offers `text` with each of the `replacements` between `start` and `end`."""
    return mistake(text, start, cause, *(text[:start] + new + text[end:] for new in replacements))
