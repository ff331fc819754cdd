"""Lengths of time as people type them."""

import re

from rules.refusal import Refusal

MOST_YEARS = 10

_DAY = 24
_HOURS = {
    **dict.fromkeys(("m", "min", "minute"), 1 / 60),
    **dict.fromkeys(("h", "hr", "hour"), 1),
    "night": 8,
    **dict.fromkeys(("d", "day"), _DAY),
    **dict.fromkeys(("w", "wk", "week"), 7 * _DAY),
    **dict.fromkeys(("mo", "month"), 30 * _DAY),
    **dict.fromkeys(("y", "yr", "year"), 365 * _DAY),
}
_SPAN = re.compile(r"(?:([0-9]{1,9}(?:\.[0-9]+|,[0-9]{1,2})?)|an?\b|one\b)\s*([a-z]+)[\s,]*(?:and\s+)?")


def hours_in(text: str) -> float:
    """Read "8h", "3 weeks" or "1 day, 6 hours", to the nearest minute."""
    typed = text.strip().lower()
    spans = [(amount or "1", unit.removesuffix("s")) for amount, unit in _SPAN.findall(typed)]
    if not spans or _SPAN.sub("", typed) or any(unit not in _HOURS for _, unit in spans):
        raise Refusal("Give a length of time with its unit, such as 30m, 8h, 2 days or 3 weeks.")
    minutes = round(60 * sum(float(amount.replace(",", ".")) * _HOURS[unit] for amount, unit in spans))
    if not 0 < minutes <= 60 * MOST_YEARS * _HOURS["year"]:
        raise Refusal(f"Give a length of time from a minute to {MOST_YEARS} years.")
    return minutes / 60
