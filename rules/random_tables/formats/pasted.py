"""A table as it is pasted from a book or a forum: perhaps a title, and then a result on each line."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.names import visible
from rules.random_tables.formats.building import (
    DESCRIPTION_MARK,
    Entry,
    Listing,
    echo,
    require_few_enough,
    totals,
)
from rules.random_tables.formats.spans import DASHES, SPAN, Span, span_of
from rules.random_tables.table import RandomTable
from rules.refusal import Refusal

_DIE = r"[0-9]{0,2}d(?:[0-9]{1,6}|%)"
_DICE = rf"{_DIE}(?:[+*-](?:{_DIE}|[0-9]{{1,6}})){{0,4}}"
_TITLE = re.compile(rf"(?:^|(?<= )\(|(?<=roll ))(?P<dice>{_DICE})(?![\w%])\)?", re.IGNORECASE)
_AFTER_THE_ROLL = rf"[.:)\]]+(?![0-9])| [{DASHES}=:](?= )|[{DASHES}](?![0-9])|(?= |$)"
_NUMBERED = re.compile(rf"[(\[]?{SPAN.pattern}(?:{_AFTER_THE_ROLL}) ?(?P<text>.*)", re.IGNORECASE)
_BULLET = re.compile(rf"[{DASHES}*•] ")
_RULE = re.compile(rf"[{DASHES}=_*`]{{3,}}")


class _Line(NamedTuple):
    number: int
    text: str


def read(text: str) -> Listing:
    written = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    require_few_enough(len(written) // 4)  # A row may run over several lines.
    lines = [_Line(number, visible(line)) for number, line in written]
    lines = [line for line in lines if line.text and not _RULE.fullmatch(line.text)]
    numbered = [place for place, line in enumerate(lines) if _NUMBERED.fullmatch(line.text)]
    below = lines[numbered[0] :] if numbered else []
    beginnings = sum(not line.text[0].islower() for line in below)
    if len(numbered) > beginnings / 2 and len(numbered) >= numbered[0] - 1:
        return _numbered(lines[: numbered[0]], below)
    return _bare(lines)


def write(table: RandomTable) -> str:
    """Return a table as text that `read` takes."""
    about = [f"{DESCRIPTION_MARK} {table.about}"] if table.about else []
    rows = (
        f"{Span(row.low, row.high)}. " + row.text.replace("\n", f" {DESCRIPTION_MARK} ") for row in table.rows
    )
    return "\n".join([f"{table.dice} {table.name}", *about, *rows])


def heading(lines: Sequence[str]) -> Listing:
    """Read what stands above the rows: the dice, a title, and any words about the table."""
    dice, titles, about = "", list[str](), list[str]()
    for line in lines:
        words = line.replace("\\n", " ").strip("#* ")
        if line.startswith(DESCRIPTION_MARK) and (titles or dice or not _TITLE.search(words)):
            about.append(words)
            continue
        if not dice and (found := _TITLE.search(words)):
            dice, words = found["dice"], f"{words[: found.start()]} {words[found.end() :]}"
        titles.append(visible(words).strip(" :-–—"))
    title, *rest = [*filter(None, titles)] or [""]
    return Listing([], title, dice, " ".join([*rest, *about]))


def _numbered(above: Sequence[_Line], lines: Sequence[_Line]) -> Listing:
    entries: list[Entry] = []
    notes = []
    for number, text in lines:
        if found := _NUMBERED.fullmatch(text):
            entries.append(Entry(number, found["text"], span_of(found)))
            continue
        last = entries[-1]
        if last.text and not text[0].islower():
            raise Refusal(
                f"Row {number}, “{echo(text)}”, has no roll, and others have. Give it one, or join it to the "
                "row above. If the numbers are counts, begin each line with “- ”."
            )
        if last.text:
            notes.append(f"Row {number} has no roll, so it is read as more of row {last.number}.")
        entries[-1] = last._replace(text=f"{last.text} {text}")
    return heading([line.text for line in above])._replace(entries=entries, notes=notes)


def _bare(lines: Sequence[_Line]) -> Listing:
    """Read results with no rolls. Only dice, a # or the lack of a bullet can mark a line as the title."""
    has_bullets = len(lines) > 1 and all(_BULLET.match(line.text) for line in lines[2:] or lines[1:])
    above = [
        line for line in lines[:2] if line.text[0] == "#" or (has_bullets and not _BULLET.match(line.text))
    ]
    rows, notes = [line for line in lines if line not in above], []
    if rows and rows[0] is lines[0] and (found := _TITLE.search(rows[0].text)) and not has_bullets:
        if _has_totals(found["dice"], len(rows) - 1) or not found["dice"][0].isdigit():
            above.insert(0, rows.pop(0))
        else:
            notes.append(
                f"Row {rows[0].number}, “{echo(rows[0].text)}”, is read as a result and not a title."
            )
    listing = heading([line.text for line in above])
    if rows and listing.dice and not _has_totals(listing.dice, len(rows)):
        notes.append(
            f"Row {above[0].number}, “{echo(above[0].text)}”, is read as the title. "
            f"Its dice do not fit the {len(rows)} rows, so each row is as likely as the next."
        )
        listing = listing._replace(dice="")
    entries = [Entry(number, text[2:] if _BULLET.match(text) else text) for number, text in rows]
    return listing._replace(entries=entries, notes=notes)


def _has_totals(dice: str, count: int) -> bool:
    least, most = totals(dice)
    return most - least + 1 == count
