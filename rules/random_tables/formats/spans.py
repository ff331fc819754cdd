"""The rolls that a row is for, such as `7`, `01–10` or `96-00`."""

import re
from typing import NamedTuple

DASHES = r"\-\u2010-\u2015\u2212"
SPAN = re.compile(
    rf"(?P<low>[0-9]{{1,6}})(?: ?(?:[{DASHES}]{{1,2}}|to|\.\.) ?(?P<high>[0-9]{{1,6}})|\+)?", re.IGNORECASE
)


class Span(NamedTuple):
    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


def span_of(found: re.Match[str]) -> Span:
    """Read a match of `SPAN`. Percentile dice show 100 as 00, but a range that begins with 00 begins at 0."""
    high = _face(found["high"] or found["low"])
    return Span(int(found["low"]) if found["high"] else high, high)


def _face(digits: str) -> int:
    return int(f"1{digits}" if len(digits) > 1 and not int(digits) else digits)
