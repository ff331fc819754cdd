"""Find what a person meant by a name as they typed it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from rapidfuzz import fuzz, process

from rules.refusal import Refusal

_LIKENESS = 80
_NEAR = 75
_SHORTEST_SLIP = 6
_SHORTEST_PART = 3
_MOST_OFFERED = 3
_MOST_LISTED = 8
_MOST_ECHOED = 40
_YES, _NO = ("yes", "y", "true", "on", "1"), ("no", "n", "false", "off", "0")
_APOSTROPHES = re.compile("['’‘]")
_OPTIONAL_MARKS = ("LATIN", "GREEK", "HEBREW", "ARABIC", "SYRIAC", "CYRILLIC")
_CYRILLIC_LETTERS = "йўїѓќ"  # These are letters of their own, whereas ё often loses its dots.
_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Emoji, Persian and the Indic scripts are shaped with joiners, and some flags are spelt with tags.
_SHAPING = re.compile("[\u180e\u200c\u200d\U000e0020-\U000e007f]")


def fold(text: str) -> str:
    """Return the words of `text` without case, punctuation, or the marks that writers leave off.

    Éowyn is Eowyn, but バン is not ハン.
    """
    if text.isascii():
        return " ".join(re.findall("[a-z0-9]+", text.lower().replace("'", "")))
    letters = _APOSTROPHES.sub("", _SELECTORS.sub("", unicodedata.normalize("NFKD", text.casefold())))
    kept = [" "]
    for character in letters:
        if not unicodedata.category(character).startswith("M"):
            kept.append(character if character.isalnum() else " ")
        elif _needs_mark(kept[-1], character):
            kept[-1] = unicodedata.normalize("NFC", kept[-1] + character)
    return " ".join("".join(kept).split())


def _needs_mark(letter: str, mark: str) -> bool:
    if unicodedata.name(letter[0], "").startswith(_OPTIONAL_MARKS):
        return unicodedata.normalize("NFC", letter + mark) in _CYRILLIC_LETTERS
    return letter[0].isalpha()


def visible(text: str) -> str:
    """Return `text` on one line, without what is unseen or reorders it. If nothing shows, that is empty."""
    kept = "".join(
        c for c in text if c not in _BLANKS and (unicodedata.category(c) != "Cf" or _SHAPING.match(c))
    )
    return " ".join(word for word in kept.split() if any(map(_shows, word)))


def _shows(character: str) -> bool:
    return not (unicodedata.category(character).startswith("M") or _SHAPING.match(character))


def clean(text: str) -> str:
    """Return a name that a person gave, fit to store and to show, or refuse it."""
    if name := visible(text):
        return name
    raise Refusal("That name has nothing in it that can be seen. Type it again.")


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
    alike = [key for _, _, key in process.extract(wanted, folded, limit=None, score_cutoff=70)]
    return alike or near_misses(typed, options)


def near_misses(typed: str, options: Mapping[str, str]) -> list[str]:
    """Return the keys of the few names to offer for one that is not there, the likeliest first.

    They are spelt like it, or hold it (staff, quarterstaff), or are part of it (chain mail, mail).
    """
    wanted = fold(typed)
    folded = _numbered_alike(wanted, {key: fold(name) for key, name in options.items()})
    near = [
        key
        for key, name in folded.items()
        if likeness(wanted, name) >= _NEAR or _is_part(wanted, name) or _is_part(name, wanted)
    ]
    return sorted(near, key=lambda key: -likeness(wanted, folded[key]))[:_MOST_OFFERED]


def pick(typed: str, options: Mapping[str, str], noun: str) -> str:
    """Return the key of the one name that `typed` means, or refuse with the choices.

    An exact key or name wins over a beginning, and a beginning over a slip of the fingers.
    Any other near miss is offered, and not taken.
    """
    if typed in options:
        return typed
    fits = _fits(typed, options)
    if len(fits) == 1:
        return fits[0]
    echo = typed if len(typed) <= _MOST_ECHOED else typed[:_MOST_ECHOED] + "…"
    if fits:
        raise Refusal(f"“{echo}” fits {listed(options[key] for key in fits)}. Which do you mean?")
    if near := near_misses(typed, options):
        choices = f" Did you mean {listed((options[key] for key in near), 'or')}?"
    else:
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
    alike = _numbered_alike(wanted, folded)
    return (
        [key for key, name in folded.items() if wanted in (name, spoken(key))]
        or [key for key, name in alike.items() if f" {wanted}" in f" {name}"]
        or [key for key, name in alike.items() if is_slip(wanted, name) or is_slip(wanted, spoken(key))]
    )


def _numbered_alike(wanted: str, folded: dict[str, str]) -> dict[str, str]:
    # "Orc 7" is no misspelling of "Orc 1", so the numbers in a name must match.
    numbers = re.findall(r"\d+", wanted)
    return {key: name for key, name in folded.items() if not numbers or re.findall(r"\d+", name) == numbers}


def _is_part(part: str, whole: str) -> bool:
    return len(part) >= _SHORTEST_PART and part in whole


def is_misspelling(typed: str, name: str) -> bool:
    """Return whether `typed` could be a misspelling of `name`: enough to offer it, and not to take it."""
    return not typed.isdigit() and likeness(typed, name) >= _LIKENESS


def is_slip(typed: str, name: str) -> bool:
    """Return whether `typed` is `name` but for its spacing, its last letter, or two neighbours swapped.

    Any other letter changed, added or dropped often makes another word (rooted, routed), and so does a swap
    in a short word (trail, trial) or at an end (Marian, Marina). None of those counts.
    """
    typed, name = (re.sub("[ -]", "", text) for text in (typed, name))
    if typed.isdigit():
        return False
    if len(typed) != len(name):
        return len(typed) > _SHORTEST_PART and typed == name[:-1] and name[-1].isalpha()
    return typed == name or (
        len(name) >= _SHORTEST_SLIP
        and any(
            typed == name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(1, len(name) - 2)
        )
    )


def likeness(one: str, other: str) -> float:
    """Return how alike two texts are spelt, from 0 to 100."""
    return fuzz.ratio(one, other)
