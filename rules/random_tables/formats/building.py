"""Make a table of the rows that were read, and say what is wrong or odd about them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.dice import DiceError, evaluate
from rules.names import visible
from rules.random_tables.formats.spans import Span
from rules.random_tables.table import LONGEST_TEXT, MOST_ROWS, RandomTable, Row
from rules.refusal import Refusal

DESCRIPTION_MARK = "###"
_D66 = "d6*10+d6"
_D66_SIDES = "d66+0"  # One die of 66 sides, since "d66" alone means two dice read as tens and units.
_D66_TOTALS = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
_PLAIN_SUM = re.compile(r"[0-9d+\-]+")
_LONGEST_ECHO = 40


class Entry(NamedTuple):
    """A row as it was written, with its `number` in the file. With no `span`, it takes the next rolls."""

    number: int
    text: str
    span: Span | None = None
    weight: int = 1


class Listing(NamedTuple):
    """All that a file says. If it `rerolls`, then a roll that no row holds is meant to be rolled again."""

    entries: Sequence[Entry]
    title: str = ""
    dice: str = ""
    about: str = ""
    notes: Sequence[str] = ()
    rerolls: bool = False


class Reading(NamedTuple):
    """A table, with `notes` on whatever its GM should check."""

    table: RandomTable
    notes: list[str]


class _Placed(NamedTuple):
    span: Span
    number: int


def build(listing: Listing, name: str = "") -> Reading:
    """Return the table, called `name` or else by its title, or refuse with the row and the cause."""
    require_few_enough(len(listing.entries))
    if not listing.entries:
        raise Refusal("I found no rows there. Give each result a line of its own, such as “1-3 Rain”.")
    dice = _notation(listing.dice)
    rows = _rows(listing.entries, totals(dice).low if dice else 1)
    placed = sorted(
        _Placed(Span(row.low, row.high), entry.number)
        for row, entry in zip(rows, listing.entries, strict=True)
    )
    dice = dice or _dice_for(placed)
    notes = [*listing.notes, *_overlaps(placed), *_out_of_reach(placed, dice)]
    if gap := _first_gap(placed, dice):
        if not listing.rerolls:
            raise Refusal(f"{gap} Widen a row, or add one. If those are counts, begin each line with “- ”.")
        notes.append(f"{gap} Such a roll is rolled again.")
    title = "" if listing.title.casefold() == (name or listing.title).casefold() else listing.title
    about = visible(f"{title} · {listing.about}".strip(" ·"))[:LONGEST_TEXT]
    return Reading(RandomTable(name or listing.title, dice, tuple(rows), about), notes)


def require_few_enough(rows: int) -> None:
    if rows > MOST_ROWS:
        raise Refusal(f"A table can have {MOST_ROWS:,} rows. Split it, and name the parts as [Table name].")


def totals(dice: str) -> Span:
    """Return the least and the most that a table's dice can show."""
    try:
        return Span(*sorted([evaluate(_notation(dice), lambda _: 1), evaluate(_notation(dice), int)]))
    except DiceError as error:
        raise Refusal(f"I cannot roll the table’s dice, “{echo(dice)}”. {error}") from None


def echo(text: str) -> str:
    return text if len(text) <= _LONGEST_ECHO else f"{text[:_LONGEST_ECHO]}…"


def _notation(dice: str) -> str:
    dice = "".join(dice.lower().split()).replace("d%", "d100")
    return _D66 if dice in ("d66", "1d66") else re.sub(r"^1d", "d", dice)


def _rows(entries: Iterable[Entry], first: int) -> list[Row]:
    rows: list[Row] = []
    for entry in entries:
        start = rows[-1].high + 1 if rows else first
        low, high = entry.span or (start, start + entry.weight - 1)
        if low > high:
            raise Refusal(f"Row {entry.number} runs backwards, from {low} to {high}. Put the lower first.")
        rows.append(Row(low, high, _text(entry)))
    return rows


def _text(entry: Entry) -> str:
    if len(entry.text) > LONGEST_TEXT:
        raise Refusal(f"Row {entry.number} is over {LONGEST_TEXT:,} characters long. Shorten it.")
    parts = [part for part in map(visible, entry.text.split(DESCRIPTION_MARK, 1)) if part]
    if not parts:
        raise Refusal(f"Row {entry.number} has a roll and no result. Write one, such as “Nothing”.")
    return "\n".join(parts)


def _dice_for(placed: Sequence[_Placed]) -> str:
    """Return the dice that give just these rolls: 2 to 12 is 2d6."""
    (low, _), number = placed[0]
    high = max(row.span.high for row in placed)
    if (low, high) == (_D66_TOTALS[0], _D66_TOTALS[-1]):
        return _D66
    if low == 0:
        return f"d{high + 1}-1"
    if low == 1 or (low > 0 and high % low == 0 and high // low > 2):
        return f"{low}d{high // low}" if low > 1 else _D66_SIDES if high == 66 else f"d{high}"
    raise Refusal(
        f"The rolls begin at {low}, in row {number}, and end at {high}, so I cannot tell which dice to roll. "
        "Name them on a first line, such as “2d6 Weather”. If those are counts, begin each line with “- ”."
    )


def _overlaps(placed: Sequence[_Placed]) -> Iterable[str]:
    widest = placed[0]
    for row in placed[1:]:
        if row.span.low <= widest.span.high:
            shared = Span(row.span.low, min(row.span.high, widest.span.high))
            first, second = sorted([widest.number, row.number])
            yield f"Rows {first} and {second} both hold {shared}. Row {first} is taken."
        widest = max(widest, row, key=lambda row: row.span.high)


def _out_of_reach(placed: Sequence[_Placed], dice: str) -> Iterable[str]:
    least, most = totals(dice)
    beyond = [row for row in placed if row.span.high < least or row.span.low > most]
    if len(beyond) == len(placed):
        raise Refusal(f"Row {beyond[0].number} is for {beyond[0].span}, and {dice} reaches no row at all.")
    return (f"Row {row.number} is for {row.span}, which {dice} never rolls." for row in beyond)


def _first_gap(placed: Sequence[_Placed], dice: str) -> str:
    """Describe the first rolls that no row holds, if there are any."""
    wanted, most = totals(dice)
    gaps = []
    for row in placed:
        gaps.append((Span(wanted, min(row.span.low - 1, most)), f"before row {row.number}"))
        wanted = max(wanted, row.span.high + 1)
    gaps.append((Span(wanted, most), f"after row {placed[-1].number}"))
    return next(
        (f"No row holds {gap} on {dice}, {where}." for gap, where in gaps if _can_roll(dice, gap)), ""
    )


def _can_roll(dice: str, span: Span) -> bool:
    if dice == _D66:
        return any(span.low <= total <= span.high for total in _D66_TOTALS)
    return span.low <= span.high and bool(_PLAIN_SUM.fullmatch(dice))
