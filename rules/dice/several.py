"""Several rolls typed at once, as in `1d20+5, 1d8+3`."""

import re
from collections.abc import Mapping

from rules.dice import limits, words
from rules.dice.errors import DiceError
from rules.dice.macros import expand, is_plain
from rules.dice.parser import parse

# Between digits, a comma is part of a number unless dice follow it.
_SEPARATOR = re.compile(
    rf"{words.LABEL}|(?<= )#(?! *[0-9]*d[0-9%]).*"
    r"|(?P<separator>[;&]|(?<![0-9]),|,(?![0-9])|,(?=[1-9][0-9]?d[0-9%f]))"
)


def rolls_in(text: str, macros: Mapping[str, str]) -> list[str]:
    """Return each roll that `text` asks for, with the `macros` written out, or raise `DiceError`."""
    try:
        return [text if is_plain(text) else expand(text, macros)]
    except DiceError:
        pieces = _pieces(text) if len(text) <= limits.MOST_CHARACTERS else []
        if len(pieces) < 2:
            raise
        if len(pieces) > limits.MOST_ROLLS:
            raise DiceError(f"I can make {limits.MOST_ROLLS} rolls at once. Split them up.") from None
        rolls = [piece if is_plain(piece) else expand(piece, macros) for piece in pieces]
        dice = [parse(roll).dice for roll in rolls]
        if not all(dice):
            raise
    if sum(dice) > limits.MOST_DICE:
        raise DiceError(f"Rolls made at once can have {limits.MOST_DICE:,} dice in all. Split them up.")
    return rolls


def _pieces(text: str) -> list[str]:
    cuts = [match.start() for match in _SEPARATOR.finditer(words.fold(text)) if match["separator"]]
    pieces = (text[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, None], strict=True))
    return [piece for piece in pieces if piece]
