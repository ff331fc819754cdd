"""Read what follows some dice, and refuse what the dialects disagree on."""

from dataclasses import replace
from typing import NamedTuple

from rules.dice.errors import DiceError, misspelt, mistake
from rules.dice.limits import LARGEST_TOTAL
from rules.dice.pools import Cut, Faces, Pool

_CUTS = {
    **dict.fromkeys(["k", "kh"], (True, True)),
    "kl": (True, False),
    **dict.fromkeys(["d", "dl", "pl"], (False, False)),
    **dict.fromkeys(["dh", "ph"], (False, True)),
}
# What a number means with no comparison before it. After r, ! and f, that depends on the dialect.
_IMPLIED = {"ro": "=", "rr": "=", "e": "=", "cs": "=", "t": "≥", ">>": "≥", "<<": "≤"}
_EVERY_FACE = range(-1, LARGEST_TOTAL + 1)
_COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


class Modifier(NamedTuple):
    """Such as `ro<3`, from `start` to `end` of the `text`."""

    word: str
    comparison: str | None
    number: int | None
    text: str
    start: int
    end: int

    @property
    def stands_apart(self) -> bool:
        return self.text[self.start - 1].isspace()

    def refusal(self, cause: str, *replacements: str) -> DiceError:
        return misspelt(self.text, self.start, self.end, cause, *replacements)


def modified(pool: Pool, modifier: Modifier) -> Pool:
    match modifier.word:
        case "r" | "ro" | "rr":
            return _rerolling(pool, modifier)
        case "!" | "e":
            return _exploding(pool, modifier)
        case "mi" | "ma":
            return _bounded(pool, modifier)
        case "t" | "cs" | ">>" | "<<":
            return replace(pool, counts=True, successes=_with(pool.successes, pool, modifier, _EVERY_FACE))
        case "f":
            return replace(pool, counts=True, failures=_with(pool.failures, pool, modifier, _EVERY_FACE))
        case _:
            return _cut(pool, modifier)


def check_order(modifiers: list[Modifier]) -> None:
    """Some bots reroll and explode before they keep, whatever the order typed, and some do not."""
    cut = None
    for modifier in modifiers:
        if modifier.word in _CUTS:
            cut = cut or modifier
        elif cut and modifier.word in ("r", "ro", "rr", "!", "e"):
            text, start, end = modifier.text, modifier.start, modifier.end
            moved = text[: cut.start] + text[start:end] + text[cut.start : start] + text[end:]
            raise mistake(text, start, "Dice are rerolled and explode before any are kept or dropped.", moved)


def _with(chosen: Faces | None, pool: Pool, modifier: Modifier, among: range) -> Faces:
    """Return the faces `chosen` so far, and those `among` the rest that the modifier names."""
    word = modifier.word
    usual = pool.faces[-1 if word in ("!", "e") else 0]
    number = usual if modifier.number is None else modifier.number
    comparison = modifier.comparison or _IMPLIED.get(word)
    if comparison is None and number != usual:
        beyond, sign = ("more", ">=") if word == "!" else ("less", "<=")
        exactly = {"!": "e", "r": "ro", "f": "f="}[word]
        cause = f"“{word}{number}” is exactly {number} to some bots, and {number} or {beyond} to others."
        raise modifier.refusal(cause, f"{exactly}{number}", f"{word}{sign}{number}")
    start, stop = {
        "<": (among.start, number),
        "≤": (among.start, number + 1),
        "=": (number, number + 1),
        "≥": (number, among.stop),
        ">": (number + 1, among.stop),
    }[comparison or "="]
    return (chosen or Faces()) | Faces((range(max(start, among.start), min(stop, among.stop)),))


def _rerolling(pool: Pool, modifier: Modifier) -> Pool:
    once = modifier.word != "rr"
    if pool.rerolls and once != pool.rerolls_once:
        raise modifier.refusal("Reroll either once, with ro, or until it no longer matches, with rr.")
    pool = replace(pool, rerolls=_with(pool.rerolls, pool, modifier, pool.faces), rerolls_once=once)
    return _ending(pool, modifier, "be rerolled")


def _exploding(pool: Pool, modifier: Modifier) -> Pool:
    typed = modifier.text[modifier.start : modifier.end]
    advice = f"To test the total, put the dice in brackets, as in ({pool.count}d{len(pool.faces)}!)>=4."
    if not _with(None, pool, modifier, pool.faces):
        raise modifier.refusal(f"No face of that die would explode. {advice}")
    if modifier.comparison and typed[1:2].isspace() and not modifier.stands_apart:
        raise modifier.refusal(f"That could say which faces explode. {advice}", "".join(typed.split()))
    return _ending(
        replace(pool, explodes=_with(pool.explodes, pool, modifier, pool.faces)), modifier, "explode"
    )


def _ending(pool: Pool, modifier: Modifier, verb: str) -> Pool:
    endless = (pool.explodes or Faces()) | (
        pool.rerolls if pool.rerolls and not pool.rerolls_once else Faces()
    )
    if len(endless) == len(pool.faces):
        raise modifier.refusal(f"That die would {verb} for ever. Leave it a face to stop on.")
    return pool


def _bounded(pool: Pool, modifier: Modifier) -> Pool:
    low, high = pool.bounds or (pool.faces[0], pool.faces[-1])
    hold = max if modifier.word == "mi" else min
    bound = modifier.number or 0
    return replace(pool, bounds=(hold(low, bound), hold(high, bound)))


def _cut(pool: Pool, modifier: Modifier) -> Pool:
    keeps, highest = _CUTS[modifier.word]
    dice = 1 if modifier.number is None else modifier.number
    low, high = pool.kept(pool.count)
    left = high - low
    like_a_die = modifier.word == "d" and modifier.number and (dice >= left or dice in _COMMON_DICE)
    if like_a_die and modifier.stands_apart:
        readings = [f"+ d{dice}", *([f"dl{dice}"] if dice < left else [])]
        raise modifier.refusal(f"“d{dice}” could be a second roll. Join it on, or drop with dl.", *readings)
    if dice > left:
        cause = f"That {'keeps' if keeps else 'drops'} {dice} of only {left}. Roll more dice, or name fewer."
        raise modifier.refusal(cause)
    return replace(pool, cuts=(*pool.cuts, Cut(keeps, highest, dice)))
