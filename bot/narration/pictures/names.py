"""Names as a picture can write them: short, and in ASCII, which is all that Pillow's own font has."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain, count

_LONGEST = 11


def short_name(name: str) -> str:
    """Return "Eowyn" for "Éowyn of the Mark", and nothing for a name that the font cannot spell."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    if sum(c.isalpha() and c.isascii() for c in bare) <= sum(map(str.isalpha, bare)) / 2:
        return ""
    words = re.findall(
        r"[A-Za-z0-9'?-]+", "".join("?" if c.isalpha() and not c.isascii() else c for c in bare)
    )
    number = f" {words.pop()[-3:]}" if words[-1].isdigit() else ""
    while len(words) > 1 and len(" ".join(words) + number) > _LONGEST:
        # "Goblin archer 2" is known by its last word, and "Brunna the Bold" by her first.
        words.pop(0 if number or words[0].lower() == "the" else -1)
    while len(words) > 1 and words[-1] in ("of", "the"):
        words.pop()
    return " ".join(words)[: _LONGEST - len(number)] + number


def tags(names: Sequence[str]) -> list[str]:
    """Return a different tag for each name: "Br" for Brunna, "2" for Goblin 2, or else "#1".

    A tag is never "G2", which would look like the name of a square.
    """
    given: list[str] = []
    for name in map(short_name, names):
        letters, number = re.sub(r"[^A-Za-z]", "", name), re.sub(r"\D", "", name)[-2:]
        first = letters[:1].upper()
        wanted = [first + letter.lower() + number for letter in letters[1:]]
        if number or len(letters) == 1:
            wanted.insert(0, number or first)
        given.append(next(tag for tag in chain(wanted, (f"#{n}" for n in count(1))) if tag not in given))
    return given
