"""Say why the grammar stopped where it did, and guess at what was meant."""

import re
import unicodedata
from collections.abc import Callable

from rules.dice.errors import DiceError, mistake
from rules.dice.words import fold

SECOND_ROLL = re.compile(r"\[[^\[\]]*\]|(?<=[^-+*/x<>=≤≥( ])(?P<gap> +)(?=[0-9]+d[0-9%f])")
JOIN_THEM = "Two rolls stand side by side. Join them with a sign, or repeat one as in 2#1d20."

# The text around the place, the cause, and what might replace that text. The first that fits is used.
_SLIPS = [
    (re.compile(pattern), cause, repairs)
    for pattern, cause, *repairs in [
        (r"(?<=[0-9]),(?=[0-9]{3})", "Write numbers without commas.", ""),
        (r"\.[0-9]+", "Dice and numbers must be whole. To halve, divide by 2.", ""),
        (r"\*\*|\^", "There are no powers, only + - * and /.", "*"),
        (r"![!p]", "A die explodes in one way only, with a single !.", "!"),
        (r"(?<![a-z])w(?=[0-9])", "A die is written with a d.", "d"),
        (r"(?<=\))d|(?<=d)\(", "The number of dice and of faces must be plain numbers, as in 3d6."),
        (r"(?<![a-z])d *(?![ a-z0-9%])(?=[-+*/)]|$)", "That die needs its number of faces.", "d6"),
        (r"(?<![a-z])(mi|ma|cs|t|f|>>|<<) *(?![ a-z0-9])", "That needs a number after it.", r"\g<1>1"),
        (r"(?<=[0-9])x *$", "An x multiplies, and needs a number after it. A ! explodes.", "x2", "!"),
        (r"=([<>])", "The = comes second in a comparison.", r"\1="),
        (r"(?<=[0-9)]) *\(", "A bracket needs a sign before it.", "*(", "#(", "+("),
        (r"(?<=[0-9%f)\]])( +| *[,;&] *)(?=[0-9]|d[0-9%])", JOIN_THEM, "+"),
        (r" *[-+*/<>=≤≥]+ *$", "A number or some dice must follow that sign.", ""),
        (r"\[[^\[\]]*$", "That label is never closed.", r"\g<0>]"),
    ]
]
_WORD = re.compile(r"[^\W\d_]+")
_EXAMPLE = "A roll looks like 2d6+3, 4d6kh3 or d100<=45."


def explain(text: str, position: int, end: int, rolls: Callable[[str], bool]) -> DiceError:
    """Return the error for `text`, whose roll runs to `end`. Only a guess that `rolls` is offered."""
    position, cause, guesses = _diagnose(text, position, end)
    spellings = [guess for guess in guesses if rolls(guess)]
    return mistake(text, position, cause if spellings else f"{cause} {_EXAMPLE}", *spellings)


def _diagnose(text: str, position: int, end: int) -> tuple[int, str, list[str]]:
    folded = fold(text)
    rest = text[position:].strip()
    if position < end and rest[:1].isnumeric() and not fold(rest[:1]).isascii():
        return position, "Write numbers with the digits 0 to 9.", [unicodedata.normalize("NFKC", text)]
    word = next((word for word in _WORD.finditer(folded) if word.start() <= position < word.end()), None)
    if word and (len(word[0]) > 2 or position == end):
        return _unknown_word(text, word)
    for pattern, cause, repairs in _SLIPS:
        for slip in pattern.finditer(folded, 0, end):
            if slip.start() <= position <= slip.end():
                before, after = text[: slip.start()], f"{text[slip.end() : end]} {text[end:]}"
                return position, cause, [before + slip.expand(repair) + after for repair in repairs]
    if word:
        return _unknown_word(text, word)
    if position < end:
        return position, f"“{text[position]}” does not belong here.", [f"{text[:position]} {rest[1:]}"]
    if unclosed := folded.count("(", 0, end) - folded.count(")", 0, end):
        return position, "A bracket is never closed.", [f"{text[:end].rstrip()}{')' * unclosed} {rest}"]
    return position, "There is nothing to roll.", []


def _unknown_word(text: str, word: re.Match[str]) -> tuple[int, str, list[str]]:
    start, end = word.span()
    before, typed, after = text[:start], text[start:end], text[end:]
    unknown = f"I do not know “{typed[:30]}”."
    if fold(before).rstrip().endswith(("+", "-", "*", "/")):
        return start, f"{unknown} A number or some dice must follow the sign.", [f"{before}2[{typed}]{after}"]
    guesses = [f"{before}{after} {typed}"]
    if before[-1:].isalnum() and word[0] in ("h", "l", "hk", "lk", "b", "keep", "drop"):
        meant = "dl" if word[0] == "drop" else "kl" if "l" in word[0] else "kh"
        guesses = [before + meant + after]
    return start, f"{unknown} Words go after the roll and a space.", guesses
