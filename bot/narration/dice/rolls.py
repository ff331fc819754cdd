"""A roll as a message: the total large, who rolled what, and every die that there is room for."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import repeat

from discord import ButtonStyle

from bot.narration.message import Button, Message
from bot.narration.text import CONTENT_LIMIT, length, plain
from rules.dice import Result
from rules.dice.rolling import Throw
from rules.dice.throwing import ThrownPool
from rules.dice.tree import Dice, Negative, Notation, Number, Operation, Term, Wrapped
from rules.refusal import Refusal

SEALED_DAYS = 30

AGAIN = Button("Roll again", "roll")
AGAIN_IN_SECRET = Button("Roll again", "roll", ("secret",))
REVEAL = Button("Reveal", "roll-reveal", style=ButtonStyle.primary)
SEAL = Button("Seal for the GM", "roll-seal")

_REVEALED = "\n-# Rolled in secret"
_ROOM = CONTENT_LIMIT - len(_REVEALED)
_FEWER_DICE = (200, 100, 50, 20, 10, 5, 2)
_MOST_LARGE_TOTALS = 60
# Posted messages are read back for ever, so this line must keep its form.
_BYLINE = re.compile(r"^\*\*(?:\\.|[^\\*])*\*\* rolled (.*)$", re.MULTILINE)
_DIGIT_DICE = {"d66 ": "d6*10+d6", "d666 ": "d6*100+d6*10+d6"}
_FACES = [str(face) for face in range(101)]
_D20_FACES = [f"**{face}**" if face in ("1", "20") else face for face in _FACES]
_FATE_FACES = ["0", "+", "−"]


def all_rolled(results: Sequence[Result], name: str) -> str:
    """Return the text of some rolls, which share one message."""
    text = "\n".join(rolled(result, name, (_ROOM + 1) // len(results) - 1) for result in results)
    if len(results) > 1 and length(text) > _ROOM:
        raise Refusal("Those rolls will not fit in one message. Roll them one at a time.")
    return text


def rolled(result: Result, name: str, room: int = _ROOM) -> str:
    """Return the text of a roll. One that is too long loses dice, and never a total."""
    notation, throws = result.notation, result.throws
    byline, layout = _wording(notation, name)
    top = f"# {_outcome(throws[0], notation)}{byline}" if len(throws) == 1 else _totals(result) + byline
    if not notation.dice:
        return top
    text = f"{top}\n{_workings(result, layout, None)}"
    if 2 * len(text) <= room or length(text) <= room:
        return text
    shorter = (f"{top}\n{_workings(result, layout, most)}" for most in _FEWER_DICE)
    return next((text for text in shorter if length(text) <= room), f"{top}\n-# Too many dice to show")


def read_back(content: str) -> str:
    """Return the roll that a message from `rolled` was made from."""
    return read_all_back(content)[0]


def read_all_back(content: str) -> list[str]:
    """Return the rolls that a message from `all_rolled` was made from."""
    if rolls := _BYLINE.findall(content):
        return [re.sub(r"\\(.)", r"\1", text) for text in rolls]
    raise Refusal("I cannot read the roll in that message. Type it again with /roll.")


def revealed(content: str) -> Message:
    return Message(content + _REVEALED, controls=[AGAIN])


def sealed(name: str, key: int) -> Message:
    text = f"🔒 **{plain(name)}** made a sealed roll.\n-# A GM can open it for {SEALED_DAYS} days."
    return Message(text, controls=[Button("Open", "roll-open", (key,))])


@lru_cache(maxsize=1024)
def _wording(notation: Notation, name: str) -> tuple[str, str]:
    """Return who typed what, and the roll as a template with a place for the dice of each pool."""
    layout = _layout(notation.term)
    notes = "".join(
        f"\n-# A {die}is one die with that many faces. For a d6 as each digit, roll `{digits}`."
        for die, digits in _DIGIT_DICE.items()
        if die in layout
    )
    return f"\n**{plain(name)}** rolled {plain(' '.join(notation.text.split()))}{notes}", layout


def _layout(term: Term) -> str:
    match term:
        case Number(value):
            return str(value)
        case Dice(pool):
            return f"{plain(pool.spelling)} ({{}})"
        case Negative(inner):
            return f"−{_layout(inner)}"
        case Wrapped(inner, None):
            return f"({_layout(inner)})"
        case Wrapped(inner, label):
            words = plain(f"[{' '.join(str(label).split())}]")
            return f"{_layout(inner)} {words.replace('{', '{{').replace('}', '}}')}"
        case Operation(left, symbol, right):
            return f"{_layout(left)} {symbol} {_layout(right)}"


def _totals(result: Result) -> str:
    if result.notation.test:
        return (
            f"# {sum(result.totals)} of {len(result.throws)} succeed\n{' '.join(map(_tick, result.totals))}"
        )
    totals = ", ".join(map(_number, result.totals))
    return f"{'#' if len(totals) <= _MOST_LARGE_TOTALS else '###'} {totals}"


def _outcome(throw: Throw, notation: Notation) -> str:
    if throw.compared and notation.test:
        return f"{_number(throw.compared[0])} · {'Success' if throw.total else 'Failure'}"
    return _number(throw.total)


def _workings(result: Result, layout: str, most: int | None) -> str:
    if len(result.throws) == 1:
        return layout.format(*map(_dice, result.throws[0].handfuls, repeat(most)))
    return "\n".join(
        f"**{_outcome(throw, result.notation)}** ← {layout.format(*map(_dice, throw.handfuls, repeat(most)))}"
        for throw in result.throws
    )


def _dice(handful: ThrownPool, most: int | None) -> str:
    pool, faces = handful.pool, handful.faces[:most]
    sides = len(pool.faces)
    if sides < len(_FACES):
        names = _FATE_FACES if pool.faces.start < 0 else _D20_FACES if sides == 20 else _FACES
        shown = [names[face] for face in faces]
    else:
        shown = [*map(str, faces)]
    if handful.rerolled or handful.exploded or pool.bounds or pool.counts:
        shown = [*_marked(handful, shown)]
    for place in handful.dropped:
        if place < len(shown):
            shown[place] = f"~~{shown[place]}~~"
    if len(shown) < len(handful.faces):
        shown.append(f"and {len(handful.faces) - len(shown)} more")
    return ", ".join(shown)


def _marked(handful: ThrownPool, shown: list[str]) -> Iterator[str]:
    pool = handful.pool
    for place, (text, face) in enumerate(zip(shown, handful.faces, strict=False)):
        if place in handful.rerolled:
            yield f"~~{text}~~↻"
            continue
        held = f"→{_number(pool.held(face))}" if pool.held(face) != face else ""
        counted = pool.worth(face) if pool.counts and place not in handful.dropped else 0
        exploded = "💥" if place in handful.exploded else ""
        yield f"{text}{held}{exploded}{_tick(counted > 0) if counted else ''}"


def _tick(passed: int) -> str:
    return "✓" if passed else "✗"


def _number(total: int) -> str:
    return str(total) if total >= 0 else f"−{-total}"
