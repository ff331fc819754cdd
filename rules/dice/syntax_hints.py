"""Say why the grammar stopped where it did, and guess at what was meant."""

import re
import unicodedata
from collections.abc import Callable

from rules.dice.errors import DiceError, mistake
from rules.dice.words import SEPARATE_ROLLS, fold

SECOND_ROLL = re.compile(r"\[[^\[\]]*\]|(?<=[^-+*/x<>=≤≥( ])(?P<gap> +)(?=[0-9]+d[0-9%f])")
JOIN_THEM = "Two rolls stand side by side. Join them with a sign, or put a comma between them to roll each."
WHOLE_NUMBERS = "Dice and numbers must be whole. A decimal can only multiply or divide, as in 6d6*1.5."

# The text around the place, the cause, and what might replace that text. The first that fits is used.
_SLIPS = [
    (re.compile(pattern), cause, repairs)
    for pattern, cause, *repairs in [
        (r"(?<=[0-9]),(?=[0-9]{3})", "Write numbers without commas.", ""),
        (r"(?<=[0-9]),(?=[0-9]{1,2}(?![0-9d]))", "Write a decimal with a point.", "."),
        (r"\.[0-9]+ *", WHOLE_NUMBERS),
        (r"\*\*|\^", "There are no powers, only + - * and /."),
        (r"!!(?= *(?:$|[-+*/)]))", "A single ! gives the same total.", "!"),
        (r"![!p]", "Dice cannot compound or penetrate. A single ! adds another die."),
        (r"(?<![a-z])w(?=[0-9])", "A die is written with a d.", "d"),
        (r"(?<=\))d|(?<=d)\(", "The number of dice and of faces must be plain numbers, as in 3d6."),
        (r"(?<![a-z])d *(?![ a-z0-9%])(?=[-+*/)]|$)", "That die needs its number of faces.", "d6"),
        (r"(?<![a-z])(mi|ma|cs|t|f|>>|<<) *(?![ a-z0-9])", "That needs a number after it."),
        (r"(?<=[0-9])x *$", "An x multiplies, and needs a number after it. A ! explodes.", "!"),
        (r"=([<>])", "The = comes second in a comparison.", r"\1="),
        (r"\((?=[kd][hl][0-9])", "A keep or a drop follows its dice with no brackets, as in 4d6dl1."),
        (r"(?<=[0-9)]) *\(", "A bracket needs a sign before it.", "*(", "#(", "+("),
        (r" *[,;&] *(?=[0-9]|d[0-9%])", SEPARATE_ROLLS),
        (r"(?<=[0-9%f)\]]) +(?=[0-9]|d[0-9%])", JOIN_THEM, "+"),
        (
            r"(?<![a-z])(k[hl]?|[dp][hl]|r[or]?|i[er]|e)(?![a-z])",
            "That goes straight after its dice, as in 4d6kh3+2.",
        ),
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
        # After a digit, as in d6², it would run on into another number.
        guesses = [] if text[:position][-1:].isdigit() else [unicodedata.normalize("NFKC", text)]
        return position, "Write numbers with the digits 0 to 9.", guesses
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
        # Only a mark at either end can be left out: between two terms, it stood for something.
        stray = text[position] in "!?.,;:`'\"" and not (
            text[:position].strip() and folded[position + 1 : end].strip()
        )
        guesses = [f"{text[:position]} {rest[1:]}"] if stray else []
        return position, f"“{text[position]}” does not belong here.", guesses
    if unclosed := folded.count("(", 0, end) - folded.count(")", 0, end):
        return position, "A bracket is never closed.", [f"{text[:end].rstrip()}{')' * unclosed} {rest}"]
    return position, "There is nothing to roll.", []


def _unknown_word(text: str, word: re.Match[str]) -> tuple[int, str, list[str]]:
    start, end = word.span()
    before, typed, after = text[:start], text[start:end], text[end:]
    unknown = f"I do not know “{typed[:30]}”."
    if fold(before).rstrip().endswith(("+", "-", "*", "/")):
        return start, f"{unknown} A number or some dice must follow the sign.", []
    # A word inside the roll stood for something, so only one at either end can be a comment.
    guesses = [] if before.strip() and after[:1].strip() else [f"{before}{after} {typed}"]
    if before[-1:].isalnum() and word[0] in ("h", "l", "hk", "lk", "b"):
        guesses = [before + ("kl" if "l" in word[0] else "kh") + after]
    return start, f"{unknown} Words go after the roll and a space.", guesses
