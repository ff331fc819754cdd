"""The foes, coins and goods that a result names, as in "5 hungry wolves and 30 coins"."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rules import names
from rules.fight.staging.foe_lists import COUNTS
from rules.fight.targets import plural
from rules.goods import Bundle
from rules.tables import Tables

_COINS = ("coin", "coins", "gp", "gold", "gold coins", "gold pieces")
_MOST_ADJECTIVES = 2
_WORD = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+|[^\W\d]+(?:['’-][^\W\d]+)*|\S")
_LINKS = {"", "and", "plus"}
_PRICES = {"worth", "for", "cost", "costs", "pay", "pays", "demand", "demands", "demanding", "owes"}
# A number does not count what comes after one of these: "50 feet of rope", "a dead orc", "3 copper coins".
_NO_ADJECTIVES = _LINKS | set(
    "of or with in on at to by for from the no ft feet foot yards miles days hours lb "  # noqa: SIM905
    "dead slain broken empty copper silver".split()
)


class Finds(NamedTuple):
    """`foes` are counted by their ids."""

    foes: dict[str, int]
    bundle: Bundle


class _Thing(NamedTuple):
    """A foe by its id, a ware by its name, or with neither, coins."""

    foe: str = ""
    ware: str = ""


def finds(texts: Iterable[str], tables: Tables[Any]) -> Finds:
    """Add up what `texts` name with a count, or on its own. The longest name wins: a wolf pelt is no wolf."""
    known = _known(tables)
    longest = max(map(len, known))
    counts: Counter[_Thing] = Counter()
    for text in texts:
        words, start, free = _words(text), 0, 0
        while start < len(words):
            ends = range(min(start + longest, len(words)), start, -1)
            end = next((end for end in ends if words[start:end] in known), None)
            if end:
                thing = known[words[start:end]]
                counts[thing] += _count(thing, words[free:start], words[end : end + 3], first=not start)
                free = end
            start = end or start + 1
    found = (+counts).items()
    goods = {thing.ware: count for thing, count in found if thing.ware}
    return Finds({thing.foe: count for thing, count in found if thing.foe}, Bundle(counts[_Thing()], goods))


def _known(tables: Tables[Any]) -> dict[tuple[str, ...], _Thing]:
    things = [(name, _Thing(ware=name)) for name in tables.wares]
    things += [(foe.sheet.name, _Thing(foe=key)) for key, foe in tables.foes.items()]
    known = {_words(_several(name)): thing for name, thing in things}
    known |= {_words(name): thing for name, thing in things}
    return known | {_words(name): _Thing() for name in _COINS}


def _several(name: str) -> str:
    head, of, tail = name.partition(" of ")
    return plural(head) + of + tail


def _words(text: str) -> tuple[str, ...]:
    """Return folded words and numbers, with an empty word for each mark of punctuation."""
    found = _WORD.findall(text.replace("×", " x "))
    return tuple(part for word in found for part in names.fold(word.replace(",", "")).split(" "))


def _count(thing: _Thing, before: Sequence[str], after: Sequence[str], *, first: bool) -> int:
    is_coins = thing == _Thing()
    for place in reversed(range(len(before))[-_MOST_ADJECTIVES - 1 :]):
        if (count := _number(before[place])) is not None:
            is_price = place > 0 and before[place - 1] in _PRICES
            return 0 if is_coins and (is_price or before[place] in ("a", "an")) else count
        if before[place] in _NO_ADJECTIVES:
            break
    if is_coins or not (first or (before and before[-1] in _LINKS)):
        return 0
    match [*after, "", "", ""][:3]:
        case ["x", digits, _] | ["", digits, ""] if digits.isdecimal():
            return _number(digits) or 0
        case [following, *_]:
            return int(following in _LINKS)
    return 0


def _number(word: str) -> int | None:
    if word.isdecimal():
        return int(word) if len(word) < 10 else 0
    return COUNTS.get(word, COUNTS.get(f"a {word}"))
