"""A cell that holds a range of rolls, such as `01-02`, as people type it and as spreadsheets spoil it."""

import re

from rules.sheets.paths import FieldFault, Slot, echo

_DASH = re.compile(r"(?<=[0-9])\s*(?:[-\u2010-\u2015\u2212]|to)\s*(?=[0-9])")
DATE = re.compile(r"[0-9]+[-/. ]+[^\W\d]{3,}.*|[^\W\d]{3,}[-/. ]+[0-9].*|[0-9]+([-/.])[0-9]+\1[0-9]+.*")


def tidied(slot: Slot, text: str) -> str:
    """Return a range with a plain hyphen, or raise `FieldFault`. Any other kind of cell is left as it is."""
    pattern = getattr(slot.kind, "pattern", None)
    if not (text and pattern and re.search(pattern, "01-02")) or re.search(pattern, "word"):
        return text
    if re.search(pattern, plain := _DASH.sub("-", text)):
        return plain
    if DATE.fullmatch(text):
        raise FieldFault(
            slot.path,
            f"“{echo(text)}” is a date, which is what a spreadsheet makes of a range such as 01-02. "
            "Type the range again with an apostrophe before it, as in '01-02.",
        )
    raise FieldFault(slot.path, f"“{echo(text)}” is not a roll or a range of rolls, such as 05 or 96-100.")
