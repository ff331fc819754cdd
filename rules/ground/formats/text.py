"""A map in text: one character for each square, and lines such as `a: the doorway (hold)` for the rest."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules import names
from rules.ground.formats import limits
from rules.ground.formats.tiles import AreaKind, DoorKind, areas_of, door_in
from rules.ground.maps import Door, Landmark, Map
from rules.ground.squares import Square
from rules.ground.terrain import Spot
from rules.refusal import Refusal

FLOOR, ROCK, OPEN_DOOR, PARTY, FOES = ".", "#", "/", "@", "!"
_AREAS: dict[str, AreaKind] = {ROCK: "rock", "~": "water", ",": "rough", "*": "cover", "_": "pit"}
_DOORS: dict[str, DoorKind] = {"+": "door", OPEN_DOOR: "door", "|": "gate", "?": "secret"}
LEGEND = {
    ROCK: "wall",
    FLOOR: "floor",
    "+": "door",
    OPEN_DOOR: "open door",
    "|": "gate",
    "?": "secret door",
    "~": "water",
    ",": "rough",
    "*": "cover",
    "_": "pit",
    PARTY: "party",
    FOES: "foes",
}
_HOLD = "hold"
_UNDER_A_PLACE: dict[str, AreaKind] = {"water": "water", "rough": "rough", "cover": "cover"}
_SETTINGS = ("name", "about", "outdoors")
_FENCE = re.compile(r"^\s*```(?:[a-z]+\s*$)?|```\s*$")
_ENTRY = re.compile(r"\s*(\w+)\s*[:=\uff1a](.*)")
_BRACKETS = re.compile(r"\(([^()]*)\)$")


class _Line(NamedTuple):
    number: int
    text: str


class _Mark(NamedTuple):
    """What was typed for a square, and where."""

    symbol: str
    line: int
    column: int

    def refusal(self, fault: str) -> Refusal:
        return Refusal(f"Line {self.line}, column {self.column}: {fault}")


class _Place(NamedTuple):
    name: str
    hold: bool
    ground: AreaKind | None


def read(text: str) -> Map:
    """Return the map that `text` draws. Its name is empty unless a line gives one."""
    rows, entries = _sorted_lines(text)
    marks = _marks(rows)
    columns, depth = (max(along) + 1 for along in zip(*marks, strict=True))
    places = {key: _place(line) for key, line in entries.items() if key not in _SETTINGS}
    kinds = dict(_kinds(marks, places))
    everywhere = (Square(column, row) for row in range(depth) for column in range(columns))
    kinds |= {square: "rock" for square in everywhere if square not in marks}
    if sum(kinds.get(square) not in ("rock", "pit") for square in marks) < 2:
        raise Refusal(f"That map has nowhere to stand. Draw its floor with “{FLOOR}”.")
    settings = {key: names.visible(line.text) for key, line in entries.items()}
    map = Map(
        name=settings.get("name", "")[: limits.LONGEST_NAME],
        about=settings.get("about", "")[: limits.LONGEST_NOTE],
        columns=columns,
        rows=depth,
        outdoors=_is_outdoors(entries.get("outdoors")),
        doors=tuple(_doors(marks, kinds)),
        areas=tuple(areas_of(kinds)),
        landmarks=tuple(_landmarks(marks, places, entries)),
        starts=_starts(marks),
    )
    return limits.checked(map)


def _sorted_lines(text: str) -> tuple[list[_Line], dict[str, _Line]]:
    """Return the rows of squares, and what each other line says, by the word before its colon."""
    rows = []
    entries: dict[str, _Line] = {}
    for number, typed in enumerate(text.splitlines(), 1):
        line = _FENCE.sub("", typed.rstrip()).rstrip()
        if entry := _ENTRY.fullmatch(line):
            key = entry[1].lower()
            if len(key) > 1 and key not in _SETTINGS:
                raise Refusal(
                    f"Line {number}: before a colon goes one letter, or {names.listed(_SETTINGS, 'or')}."
                )
            if key in entries:
                raise Refusal(f"Line {number}: “{key}” is on line {entries[key].number} too. Keep one.")
            entries[key] = _Line(number, entry[2])
        elif line:
            # A phone turns three dots into an ellipsis, which this turns back.
            rows.append(_Line(number, unicodedata.normalize("NFKC", line)))
    if not rows:
        raise Refusal(f"That map has no squares. Draw rows of “{FLOOR}” for floor and “{ROCK}” for wall.")
    return rows, entries


def _marks(rows: list[_Line]) -> dict[Square, _Mark]:
    """Return the squares that are drawn. Spaces inside a row are floor, unless they part all the squares."""
    margin = min(_indent(row.text) for row in rows)
    stride = 1 if any(row.text[margin + 1 :: 2].strip() for row in rows) else 2
    limits.check_size(max(len(row.text[margin::stride]) for row in rows), len(rows))
    return {
        Square((at - margin) // stride, row): _Mark(text[at].lower().strip() or FLOOR, number, at + 1)
        for row, (number, text) in enumerate(rows)
        for at in range(_indent(text), len(text), stride)
    }


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _place(line: _Line) -> _Place:
    text = names.visible(line.text)
    brackets = _BRACKETS.search(text)
    words = names.fold(brackets[1]).split() if brackets else []
    known = (_HOLD, *_UNDER_A_PLACE)
    if any(word not in known for word in words):
        raise Refusal(f"Line {line.number}: in the brackets goes {names.listed(known, 'or')}.")
    name = _BRACKETS.sub("", text).strip()
    if not 0 < len(name) <= limits.LONGEST_NAME:
        raise Refusal(f"Line {line.number}: give the place a name of 1 to {limits.LONGEST_NAME} characters.")
    return _Place(name, _HOLD in words, next(filter(None, map(_UNDER_A_PLACE.get, words)), None))


def _kinds(marks: Mapping[Square, _Mark], places: Mapping[str, _Place]) -> Iterator[tuple[Square, AreaKind]]:
    for square, mark in marks.items():
        if mark.symbol in places:
            if ground := places[mark.symbol].ground:
                yield square, ground
        elif mark.symbol in _AREAS:
            yield square, _AREAS[mark.symbol]
        elif mark.symbol.isalnum():
            raise mark.refusal(
                f"“{mark.symbol}” marks a place. Name it on a line such as “{mark.symbol}: the well”."
            )
        elif mark.symbol not in LEGEND:
            known = "  ".join(f"{symbol} {meaning}" for symbol, meaning in LEGEND.items())
            raise mark.refusal(f"I do not know “{mark.symbol}”. Use {known}, or a letter for a place.")


def _doors(marks: Mapping[Square, _Mark], kinds: Mapping[Square, AreaKind]) -> Iterator[Door]:
    def is_wall(square: Square) -> bool:
        return square not in marks or kinds.get(square) == "rock" or marks[square].symbol in _DOORS

    for (column, row), mark in marks.items():
        if mark.symbol in _DOORS:
            if is_wall(Square(column, row - 1)) and is_wall(Square(column, row + 1)):
                step = (1, 0)
            elif is_wall(Square(column - 1, row)) and is_wall(Square(column + 1, row)):
                step = (0, 1)
            else:
                raise mark.refusal(f"a door needs a wall on each side, as in “{ROCK}{mark.symbol}{ROCK}”.")
            yield door_in(Square(column, row), step, _DOORS[mark.symbol], open=mark.symbol == OPEN_DOOR)


def _landmarks(
    marks: Mapping[Square, _Mark], places: Mapping[str, _Place], entries: Mapping[str, _Line]
) -> Iterator[Landmark]:
    if len(places) > limits.MOST_LANDMARKS:
        raise Refusal(f"A map can name {limits.MOST_LANDMARKS} places, and that one names {len(places)}.")
    for symbol, place in places.items():
        spot = _only(marks, symbol)
        if spot is None:
            raise Refusal(f"Line {entries[symbol].number}: no square is marked “{symbol}”. Mark one.")
        yield Landmark(place.name, spot, place.hold)


def _starts(marks: Mapping[Square, _Mark]) -> tuple[Spot, ...]:
    party, foes = _only(marks, PARTY), _only(marks, FOES)
    if party and foes:
        return party, foes
    if party or foes:
        raise Refusal(f"Mark where both sides start, “{PARTY}” the party and “{FOES}” its foes, or neither.")
    return ()


def _only(marks: Mapping[Square, _Mark], symbol: str) -> Spot | None:
    """Return the centre of the one square with this symbol, if there is one."""
    found = [square for square, mark in marks.items() if mark.symbol == symbol]
    if len(found) > 1:
        raise marks[found[1]].refusal(f"that is a second “{symbol}”. Keep it on one square.")
    return found[0].centre if found else None


def _is_outdoors(line: _Line | None) -> bool:
    if line is None:
        return False
    answer = names.yes_or_no(line.text)
    if answer is None:
        raise Refusal(f"Line {line.number}: outdoors is yes or no.")
    return answer
