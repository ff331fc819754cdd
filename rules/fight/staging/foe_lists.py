"""Read the foes that a person asks for, such as "2 orcs and a troll"."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from rules import names
from rules.fight.targets import plural
from rules.refusal import Refusal

MOST_FOES = 20
_NUMERALS = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
)
COUNTS = {"a dozen": 12, "a": 1, "an": 1} | {word: n for n, word in enumerate(_NUMERALS.split())}
_AND = re.compile(r"[,;+&]|(?<!\S)(?:and|plus)(?!\S)", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    rf"(?P<count>-?[0-9]+|(?:{'|'.join(COUNTS)})(?= |$)) ?(?:[×*] ?|x(?: |$))?(?P<name>.*)", re.IGNORECASE
)
_COUNT_LAST = re.compile(r"(?P<name>.+?)(?: x| ?[×*]) ?(?P<count>-?[0-9]+)", re.IGNORECASE)


class Wanted(NamedTuple):
    """One kind of foe, by its name as typed, and how many if the person said."""

    name: str
    number: int | None = None


def split(typed: str) -> list[Wanted]:
    """Return each kind of foe in a list, without looking any up."""
    parts = filter(None, (" ".join(part.split()) for part in _AND.split(typed)))
    return [_wanted(part) for part in parts] or [Wanted(typed)]


def read(typed: str, templates: Mapping[str, str], usual: int = 1) -> list[str]:
    """Return the id of each foe that `typed` asks for. One name with no count stands for the `usual` many."""
    is_a_name = typed in templates or names.fold(typed) in map(names.fold, templates.values())
    kinds = [Wanted(typed)] if is_a_name else split(typed)
    if len(kinds) == 1 and kinds[0].number is None:
        return [_template(kinds[0].name, templates)] * usual
    counts = [1 if kind.number is None else kind.number for kind in kinds]
    if min(counts) < 1 or sum(counts) > MOST_FOES:
        raise Refusal(f"Ask for 1 to {MOST_FOES} foes in all. For more, use /encounter add.")
    if not all(kind.name for kind in kinds):
        raise Refusal("Say which foes after the number, such as 3 orcs.")
    return [key for k, n in zip(kinds, counts, strict=True) for key in [_template(k.name, templates)] * n]


def completions(typed: str, templates: Mapping[str, str]) -> dict[str, str]:
    """Return the lists that `typed` could become, each with its label. The counts are kept."""
    *earlier, last = split(typed)
    if not _AND.split(typed)[-1].strip() and names.fold(last.name):
        earlier, last = [*earlier, last], Wanted("")
    head = "".join(f"{_written(kind)}, " for kind in earlier)
    labels = templates if last.number in (None, 1) else _plurals(templates)
    return {
        head + _written(Wanted(key, last.number)): head + _written(Wanted(labels[key], last.number))
        for key in names.search(last.name, labels)
    }


def _wanted(part: str) -> Wanted:
    found = _COUNT_LAST.fullmatch(part) or _COUNT_FIRST.fullmatch(part)
    if found is None:
        return Wanted(part)
    count = found["count"].casefold()
    return Wanted(found["name"], COUNTS[count] if count in COUNTS else int(count))


def _written(kind: Wanted) -> str:
    return kind.name if kind.number is None else f"{kind.number} {kind.name}"


def _plurals(templates: Mapping[str, str]) -> dict[str, str]:
    return {key: plural(name) for key, name in templates.items()}


def _template(typed: str, templates: Mapping[str, str]) -> str:
    try:
        return names.pick(typed, templates, "character or foe")
    except Refusal:
        with suppress(Refusal):
            return names.pick(typed, _plurals(templates), "foe")
        raise
