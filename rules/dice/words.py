"""Text as people type it: its characters, and where the roll ends and the comment begins."""

import re
import string

from rules.dice import phrases
from rules.dice.errors import misspelt, mistake

ADVANTAGE = r"(?:advantage|adv|disadvantage|disadv|dis)(?![a-z])"
LABEL = r"\[[^\[\]]*\]"
SEPARATE_ROLLS = "Those are separate rolls. Give one at a time here, or several with dice in each to /roll."

_SPELLINGS = "d20+5, 4d6kh3, 2d6ro1, 3d6!, 4d6mi2, 8d6/2 or 2#d20"
_SPACES = "\t\n\v\f\r\x1c\x1d\x1e\x85\xa0\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_FULL_WIDTH = 0xFEE0
# Unicode's own NFKC would turn d² into d2, and would move the places that errors point at.
_FOLDS = {
    **_LOWER,
    **{code + _FULL_WIDTH: _LOWER.get(code, code) for code in range(ord("!"), ord("~") + 1)},
    **dict.fromkeys([*map(ord, _SPACES), *range(0x2000, 0x200C)], ord(" ")),
    **str.maketrans("−–—\u2010\u2011×÷’‘", "-----*/''"),
}

_KEYWORD = r"(?:k[hl]?|d[hlf]?|p[hl]|r[or]?|i[er]|m[ia]|cs|[etfx])(?![^\W\d¹²³⁰-⁹]|')"
_PROSE = rf"""
    (?! {_KEYWORD} | {ADVANTAGE} )
    (?: [^-+*/<>=≤≥!()\[\]%\#0-9\ ] | [0-9]+(?:st|nd|rd|th)\b | <(?:[@\#]|a?:) )
"""
_COMMENT = re.compile(
    rf"""
    {LABEL}
    | (?P<hash> (?<=\ )\# | \#(?![-+(0-9]|d[0-9%]) )
    | (?<=\ ) (?P<words> (?:!\ *(?:[0-9]+\ +)? | \(+\ *)? {_PROSE} )
    """,
    re.VERBOSE,
)
_REPEAT = re.compile(r" *([0-9]+)(?:#| *#(?= *(?:[-+(0-9]|d *[0-9%]|df\b))| +(?=[1-9][0-9]* *d *[0-9%f])) *")
_NOTATION = re.compile(
    rf"""
    (?P<term> (?:[-+*/<>=≤≥]\ *)+ (?:[0-9]*d[0-9%]+|[0-9]*\.?[0-9]+) )
    | (?P<dice> (?<![^\W_]) [0-9]*d(?:[0-9]+|%|f\b) | [0-9]+d[0-9]+ )
    | (?P<modifier> \b(?:{ADVANTAGE} | (?:k[hl]?|d[hl]|p[hl]|r[or]|m[ia]|x)[0-9]+\b) )
    """,
    re.VERBOSE,
)


def fold(text: str) -> str:
    """Return `text` in the grammar's characters and words, each in its old place."""
    return phrases.as_notation(fold_characters(text))


def fold_characters(text: str) -> str:
    return text.translate(_FOLDS)


def find_repeats(folded: str) -> tuple[int, int]:
    """Return the number of results asked for, and where the roll itself starts."""
    match = _REPEAT.match(folded)
    return (int(match[1]), match.end()) if match else (1, len(folded) - len(folded.lstrip(" ")))


def find_comment(folded: str, start: int) -> int:
    """Return where the roll that begins at `start` ends."""
    found = (match.start() for match in _COMMENT.finditer(folded, start) if match.lastgroup)
    return next(found, len(folded))


def read_comment(text: str, start: int) -> str:
    """Return the comment at `start`. Unless a # marks it, it must hold nothing that looks meant to count."""
    folded = fold(text)
    marker, words = folded[start : start + 1], text[start:].strip()
    if marker in ("", "#"):
        return words[1:].strip()
    if marker == "!":
        words = words[1:].strip()
    roll = text[:start].rstrip()
    if match := _NOTATION.search(folded, start):
        if match["dice"] and folded[: match.start()].rstrip().endswith((",", ";", "&")):
            raise mistake(text, match.start(), SEPARATE_ROLLS)
        found = "".join(match[0].split())
        joint = {"term": "", "dice": "+", "modifier": " "}[match.lastgroup or ""]
        end = len(folded) - len(folded[match.end() :].lstrip(" "))
        rest = " ".join(f"{text[start : match.start()]} {text[end:]}".split())
        cause = f"“{found}” would be lost in the comment. Put it before the words, or put a # before them."
        raise mistake(text, match.start(), cause, f"{roll}{joint}{found} {rest}", f"{roll} # {words}")
    _refuse_unread(text, start)
    if _is_number(words) and marker != "<":
        raise misspelt(text, start, start, "I cannot tell what to do with that number.", "# ")
    return words


def plain_comment(text: str) -> tuple[int, str]:
    """Return where the roll ends if no word is read as dice, and the comment, unless that holds notation."""
    folded = fold_characters(text)
    end = find_comment(folded, find_repeats(folded)[1])
    comment = text[end:].removeprefix("!").strip()
    return end, "" if _NOTATION.search(folded, end) or _is_number(comment) else comment


def _is_number(words: str) -> bool:
    return any(map(str.isnumeric, words)) and not any(map(str.isalpha, words))


def _refuse_unread(text: str, start: int) -> None:
    folded = fold_characters(text)
    match = phrases.UNREAD.search(folded, start) or phrases.UNREAD_ALONE.match(folded, start)
    if not match:
        return
    typed = text[slice(*match.span())]
    if face := match.groupdict().get("rerolled"):
        face = face.replace("one", "1")
        cause = (
            f"“{typed}” is ro{face} to reroll once, or rr{face} to keep rerolling, straight after the dice."
        )
    else:
        cause = f"“{typed}” would not change the roll. Write it as in {_SPELLINGS}."
    raise mistake(text, match.start(), f"{cause} If it is a comment, put a # before it.")
