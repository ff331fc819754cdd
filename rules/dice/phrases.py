"""Dice said in words: those with one meaning are read as notation, and the rest are never a comment."""

import re

_SIGNS = {"plus": "+", "minus": "-", "times": "*", "multiplied": "*", "divided": "/"}
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_COUNT = rf"(?:[0-9]+(?![0-9]|d[0-9%])|{'|'.join(_NUMBERS)})"
_HIGH, _LOW = "highest|high|best|top", "lowest|low|worst|bottom"

_PHRASE = re.compile(
    rf"""
    (?<![a-z]) (?:
        (?P<sign> plus | minus | times(?=\ *(?:[0-9(.]|d[0-9%])) | (?:multiplied|divided)\ +by )
        | (?P<cut>keep|drop)(?:p?ing)? (?:\ +the)?
          (?: \ *(?P<before>{_COUNT})? \ *(?:(?P<high>{_HIGH})|(?P<low>{_LOW})) (?:\ *(?P<after>{_COUNT}))?
            | \ *(?P<only>{_COUNT}) )
        | explod(?:es?|ing) (?=\ *(?:$|[-+*/\#]))
    ) (?![a-z])
    """,
    re.VERBOSE,
)

_ORDER = rf"(?:keep|drop|take|re-?roll|explod(?:es?|ing)|min(?:imum)?|max(?:imum)?|{_HIGH}|{_LOW})"
_ALONE = rf"(?:{_ORDER}|half|halved?|doubled?|tripled?|twice|thrice|{_COUNT}\ +times)"
UNREAD = re.compile(
    rf"""
    (?<![^\W_]) (?:
        re-?roll (?:\ +(?:all|any|on))? \ *(?P<rerolled>[0-9]+|one)(?:'?s)?
        | {_ORDER} (?:\ +(?:on|of|the))? \ *(?:{_COUNT}|{_HIGH}|{_LOW})(?:'?s)?
        | (?:plus|minus|add|subtract|less|(?:multiply|divide)\ +by) \ *{_COUNT}
        | (?:i[er]|km|[cds]f|ms|xo|r[as])[0-9]+
    ) (?![^\W_])
    """,
    re.VERBOSE,
)
"""Words that would change a roll, wherever in a comment they stand."""

UNREAD_ALONE = re.compile(rf"(?:{_ALONE}|[a-z][0-9]+)(?=[ .!]*$)")
"""Words that would change a roll if they are all of the comment: "half" is one, and "half orc" is not."""


def as_notation(folded: str) -> str:
    """Return the text with "plus" as + and "drop lowest" as dl, padded so that all else keeps its place."""
    return _PHRASE.sub(lambda phrase: _notation(phrase).ljust(len(phrase[0])), folded)


def _notation(phrase: re.Match[str]) -> str:
    if phrase["sign"]:
        return _SIGNS[phrase["sign"].split()[0]]
    if not phrase["cut"]:
        return "e"
    if phrase["before"] and phrase["after"]:
        return phrase[0]
    keeps = phrase["cut"] == "keep"
    highest = phrase["high"] or (keeps and not phrase["low"])
    count = phrase["before"] or phrase["after"] or phrase["only"] or "1"
    return f"{'k' if keeps else 'd'}{'h' if highest else 'l'}{_NUMBERS.get(count, count)}"
