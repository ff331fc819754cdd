"""How many: as a command's option, and as typed in a form."""

import re

from discord import app_commands

from rules.refusal import Refusal
from rules.sheets.sheet import MOST

Amount = app_commands.Range[int, 1, MOST]


def count_in(typed: str, there: int | None = None) -> int:
    """Read a count from a form: "3", "1,200", or "all" if it is known how many are `there`."""
    text = typed.strip().casefold()
    if text == "all" and there:
        return there
    if not re.fullmatch(r"[1-9][0-9]*|[1-9][0-9]{0,2}(,[0-9]{3})+", text):
        raise Refusal(f"Give a whole number above zero, such as 3{', or say all' if there else ''}.")
    return int(text.replace(",", ""))
