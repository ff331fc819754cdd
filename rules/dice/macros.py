"""Write a person's macros out into the roll that names them."""

import re
from collections.abc import Iterator, Mapping

from rules import names
from rules.dice import words
from rules.dice.errors import DiceError, mistake
from rules.dice.limits import MOST_CHARACTERS
from rules.dice.parser import parse, parse_typed
from rules.dice.tree import Notation, Number

_BEFORE_A_TERM = re.compile(rf"{words.LABEL}|(?P<sign>[-+*/(<>=≤≥]|(?<![a-z])x(?= )) *")
_BINDING = re.compile(r" *(?:[*/=≤≥]|[<>](?![<>@#])|x *(?:[0-9(]|d[0-9])|x )")
_WORD = re.compile(r"[^\W\d][\w']*")
_COUNT = re.compile(r" *[0-9]+(?P<gap> +)")


def key(name: str) -> str:
    """Return what two spellings of one name have in common."""
    return words.fold_characters(name).casefold()


def is_plain(text: str) -> bool:
    """Return whether `text` is a roll whatever anyone's macros are. `2 sword` is not."""
    try:
        return not _is_count(parse_typed(text))
    except DiceError:
        return False


def expand(text: str, macros: Mapping[str, str]) -> str:
    """Return `text` with the `macros` (rolls by name) written out, or raise `DiceError` if it is no roll.

    What is added to a macro goes inside its repeats and its test: with `hit` as 2#d20>10, `hit+1` is
    2#d20+1>10. A roll with no comment of its own takes the macro's, or else the macro's name.
    """
    text = _with_repeats(text, macros)
    folded = words.fold(text)
    start = words.find_repeats(folded[:MOST_CHARACTERS])[1]
    used = list(_uses(text, start, macros)) if len(text) <= MOST_CHARACTERS else []
    if not used:
        return _checked(text, macros)
    repeats, roll, test, done = text[:start].lstrip(), "", "", start
    for position, name in used:
        macro, after = parse(macros[name]), position + len(name)
        roll += text[done:position]
        binds = words.fold(roll).rstrip()[-1:] not in ("", "+", "(") or _BINDING.match(folded, after)
        if macro.repeats > 1:
            if repeats:
                raise mistake(text, position, f"“{name}” repeats already. Take the other repeat out.")
            repeats = f"{macro.repeats}#"
        body, own_test = _sides(macro)
        if binds or (position > start and own_test):
            roll += f"({body}{own_test})"
        else:
            roll, test = roll + body, test + own_test
        done = after
    end = words.find_comment(folded, done)
    roll += text[done:end].rstrip()
    # Bare, a test would be read as part of an explosion or a reroll just before it.
    whole = (
        f"{repeats}({roll}){test}"
        if test and key(roll).endswith(("!", "e", "r", "ro"))
        else repeats + roll + test
    )
    if end < len(text):
        return _checked(f"{whole} {text[end:]}", macros)
    comment = ", ".join(dict.fromkeys(parse(macros[name]).comment or name for _, name in used))
    return _checked(f"{whole} # {comment}"[: max(len(whole), MOST_CHARACTERS)], macros)


def _is_count(notation: Notation) -> bool:
    """Return whether this is a lone number before some words."""
    marked = words.fold(notation.text)[notation.end :].startswith("#")
    return isinstance(notation.term, Number) and bool(notation.comment) and not marked


def _with_repeats(text: str, macros: Mapping[str, str]) -> str:
    """Return `2 sword` as `2#sword`."""
    count = _COUNT.match(words.fold(text[:MOST_CHARACTERS]))
    if count and next(_uses(text[:MOST_CHARACTERS], count.end(), macros), (0,))[0] == count.end():
        return f"{text[: count.start('gap')]}#{text[count.end() :]}"
    return text


def _uses(text: str, position: int, macros: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    """Yield each place where a term could begin and a macro's name does. The longest name wins."""
    folded = words.fold(text)
    keys = {key(name): name for name in macros}
    lengths = sorted({len(name) for name in macros}, reverse=True)
    while True:
        ends = (position + length for length in lengths if position + length <= len(text))
        spelt = (key(text[position:end]) for end in ends if not text[end : end + 1].isalnum())
        if name := next((keys[spelling] for spelling in spelt if spelling in keys), None):
            yield position, name
            position += len(name)
        sign = next((match for match in _BEFORE_A_TERM.finditer(folded, position) if match["sign"]), None)
        if sign is None or sign.start() >= words.find_comment(folded, position):
            return
        position = sign.end()


def _sides(macro: Notation) -> tuple[str, str]:
    middle = macro.test.position if macro.test else macro.end
    return macro.text[macro.start : middle].strip(), macro.text[middle : macro.end].strip()


def _checked(text: str, macros: Mapping[str, str]) -> str:
    try:
        if _is_count(notation := parse_typed(text)):
            cause = f"There are no dice in that, and you have no macro called “{notation.comment}”."
            raise mistake(text, notation.end, cause)
    except DiceError as error:
        word = _WORD.match(text, error.position or 0)
        alike = names.search(word[0], {name: name for name in macros}) if word and len(word[0]) > 2 else []
        if not word or not alike:
            raise
        spelling = text[: word.start()] + alike[0] + text[word.end() :]
        raise mistake(text, word.start(), f"You have no macro called “{word[0]}”.", spelling) from None
    return text
