"""Find what a person meant by a name as they typed it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from rapidfuzz import fuzz, process

from rules.refusal import Refusal

_LIKENESS = 80
_MOST_LISTED = 8
_MOST_ECHOED = 40
_YES, _NO = ("yes", "y", "true", "on", "1"), ("no", "n", "false", "off", "0")


def fold(text: str) -> str:
    """Return the words of `text` without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’‘")
    return " ".join(re.findall(r"[^\W_]+", bare))


def slug(text: str) -> str:
    """Return `text` as an id: folded words joined by hyphens."""
    return fold(text).replace(" ", "-")


def spoken(key: str) -> str:
    """Return an id as words."""
    return key.replace("-", " ").replace("_", " ")


def listed(names: Iterable[str], last: str = "and") -> str:
    """Join names as a sentence would, cutting a long list short."""
    words = list(names)
    if len(words) > _MOST_LISTED:
        words[_MOST_LISTED - 1 :] = [f"{len(words) - _MOST_LISTED + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def yes_or_no(text: str) -> bool | None:
    """Return whether `text` says yes, or None if it says neither yes nor no."""
    word = text.strip(" .!").casefold()
    return word in _YES if word in _YES + _NO else None


def search(typed: str, options: Mapping[str, str]) -> list[str]:
    """Return the keys of all names that `typed` could begin or resemble, the likeliest first."""
    wanted = fold(typed)
    folded = {key: fold(name) for key, name in options.items()}
    inside = [key for key, name in folded.items() if wanted in name or wanted in spoken(key)]
    if inside:
        return sorted(inside, key=lambda key: not folded[key].startswith(wanted))
    return [key for _, _, key in process.extract(wanted, folded, limit=None, score_cutoff=70)]


def pick(typed: str, options: Mapping[str, str], noun: str) -> str:
    """Return the key of the one name that `typed` means, or refuse with the choices.

    An exact key or name wins over a beginning, and a beginning over a misspelling.
    """
    if typed in options:
        return typed
    fits = _fits(typed, options)
    if len(fits) == 1:
        return fits[0]
    echo = typed if len(typed) <= _MOST_ECHOED else typed[:_MOST_ECHOED] + "…"
    if fits:
        raise Refusal(f"“{echo}” fits {listed(options[key] for key in fits)}. Which do you mean?")
    choices = f" Choose {listed(options.values(), 'or')}." if options else ""
    raise Refusal(f"There is no {noun} called “{echo}”.{choices}")


def pick_word(typed: str, words: Iterable[str], noun: str) -> str:
    """Return the one of `words` that `typed` means."""
    return pick(typed, {word: spoken(word) for word in words}, noun)


def _fits(typed: str, options: Mapping[str, str]) -> list[str]:
    exact = [key for key, name in options.items() if name == typed.strip()]
    wanted = fold(typed)
    if exact or not wanted:
        return exact
    folded = {key: fold(name) for key, name in options.items()}
    # "Orc 7" is no misspelling of "Orc 1", so the numbers in a name must match.
    numbers = re.findall(r"\d+", wanted)
    alike = {key: name for key, name in folded.items() if not numbers or re.findall(r"\d+", name) == numbers}
    return (
        [key for key, name in folded.items() if wanted in (name, spoken(key))]
        or [key for key, name in alike.items() if f" {wanted}" in f" {name}"]
        or [
            key
            for key, name in alike.items()
            if is_misspelling(wanted, name) or is_misspelling(wanted, spoken(key))
        ]
    )


def is_misspelling(typed: str, name: str) -> bool:
    """Return whether `typed` could be a misspelling of `name`."""
    return not typed.isdigit() and likeness(typed, name) >= _LIKENESS


def likeness(one: str, other: str) -> float:
    """Return how alike two texts are spelt, from 0 to 100."""
    return fuzz.ratio(one, other)
