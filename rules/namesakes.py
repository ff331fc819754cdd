"""Tell apart those who share a name, by numbering them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from rules.names import fold

_LONGEST_STEM = 36  # This leaves room for a number in a name of 40 characters.


def identity(name: str) -> str:
    """Return what two names have in common if they count as the same."""
    return fold(name) or name


def free(name: str, taken: Iterable[str] = (), *, bare_first: bool = True, mark: str = " ") -> Iterator[str]:
    """Yield the names that are not `taken`: Orc, Orc 2, Orc 3. Unless `bare_first`, the first is Orc 1."""
    used = set(map(identity, taken))
    for number in count(1):
        option = name if bare_first and number == 1 else f"{name[:_LONGEST_STEM]}{mark}{number}"
        if identity(option) not in used:
            yield option


def told_apart(names: Sequence[str], mark: str = " ") -> list[str]:
    """Return `names` with a number on each that is not the only one of its kind."""
    totals = Counter(map(identity, names))
    result: list[str] = []
    for name in names:
        is_alone = totals[identity(name)] == 1
        result.append(name if is_alone else next(free(name, [*names, *result], bare_first=False, mark=mark)))
    return result
