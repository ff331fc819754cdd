"""Read text as a roll, within the limits."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Any

from lark import Lark, ParseTree, Token, UnexpectedInput, UnexpectedToken, v_args
from lark.exceptions import VisitError
from lark.tree import Meta
from lark.visitors import Transformer_NonRecursive

from rules.dice import limits, syntax_hints, words
from rules.dice.errors import DiceError, misspelt, mistake
from rules.dice.modifiers import Modifier, check_order, modified
from rules.dice.pools import Cut, Pool
from rules.dice.tree import (
    Comparison,
    Dice,
    Negative,
    Notation,
    Number,
    Operation,
    Term,
    Wrapped,
    constant,
    reach,
)

# Letters that run on are a word, so "1d20red" is not a reroll, an explosion and a drop.
_GRAMMAR = rf"""
?roll: sum | sum COMPARE sum -> comparison
?sum: product | sum SIGN product -> operation
?product: factor | product TIMES factor -> operation
    | product TIMES DECIMAL -> scaled
    | DECIMAL TIMES factor -> scaled_first
?factor: term | SIGN factor -> signed
?term: NUMBER -> number
    | [NUMBER] "d" (NUMBER | SIDES) modifier* -> dice
    | NUMBER BARE_D -> six_sided
    | "(" roll ")" -> bracketed
    | term LABEL -> labelled
    | term ADVANTAGE -> advantaged
modifier: CUT [NUMBER] | BOUND NUMBER | AGAIN [[COMPARE] NUMBER] | COUNT [COMPARE] NUMBER

NUMBER: /[0-9]+/
DECIMAL.2: /[0-9]*\.[0-9]+/
BARE_D.2: /d(?= *[x*] *[0-9])/
SIDES: "%" | "f"
SIGN: "+" | "-"
TIMES: "*" | "x" | "/"
COMPARE: /[<>=]=?|[≤≥]/
CUT: /(k[hl]?|d[hl]?|p[hl])(?![a-z])/
BOUND.2: /m[ia]|>>|<</
AGAIN: /(r[or]?|i[er]|e)(?![a-z])|!(?!!)/
COUNT: /(cs|t|f)(?![a-z])/
ADVANTAGE.2: /{words.ADVANTAGE}/
LABEL: /{words.LABEL}/
%ignore " "
"""
_LARK = Lark(_GRAMMAR, start="roll", parser="lalr", propagate_positions=True)
_SYMBOLS = {"-": "−", "*": "×", "x": "×", "/": "÷", "<=": "≤", ">=": "≥", "==": "="}
_FACES = {"%": range(1, 101), "00": range(1, 101), "000": range(1, 1001), "f": range(-1, 2)}
# Dice Maiden's words, each with ours and with what its number means.
_BORROWED = {"ie": ("e", "≥"), "ir": ("rr", "≤")}


@lru_cache(maxsize=1024)
def parse(text: str) -> Notation:
    """Return what `text` means, or raise `DiceError`. No die is rolled.

    Macros, tables and posted rolls may hold words that `parse_typed` refuses, as in "8d6 half". They were
    accepted as a comment, and here they stay one.
    """
    try:
        return parse_typed(text)
    except DiceError:
        end, comment = words.plain_comment(text) if len(text) <= limits.MOST_CHARACTERS else (0, "")
        if not (comment and is_roll(text[:end])):
            raise
        return replace(parse_typed(text[:end]), text=text, comment=comment)


@lru_cache(maxsize=1024)
def parse_typed(text: str) -> Notation:
    """Do as `parse` does for what someone has just typed, and so refuse words that look meant to count."""
    try:
        return _read(text)
    except UnexpectedInput as error:
        folded = words.fold(text)
        end = words.find_comment(folded, words.find_repeats(folded)[1])
        ran_out = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise syntax_hints.explain(text, end if ran_out else error.pos_in_stream or 0, end, is_roll) from None


def retyped(text: str) -> str:
    """Return `text`, with a # before its comment if `parse` takes it and `parse_typed` does not."""
    try:
        notation = parse(text)
    except DiceError:
        return text
    return text if is_roll(text) else f"{text[: notation.end]}# {notation.comment}"


def is_roll(text: str) -> bool:
    try:
        _read(text)
    except (DiceError, UnexpectedInput):
        return False
    return True


def _read(text: str) -> Notation:
    if len(text) > limits.MOST_CHARACTERS:
        cause = f"A roll can be {limits.MOST_CHARACTERS} characters long. Split it up."
        raise mistake(text, limits.MOST_CHARACTERS, cause)
    folded = words.fold(text)
    repeats, start = words.find_repeats(folded)
    if not 1 <= repeats <= limits.MOST_REPEATS:
        cause = f"A roll can be repeated 1 to {limits.MOST_REPEATS} times."
        raise mistake(text, 0, cause)
    end = words.find_comment(folded, start)
    roll = " " * start + folded[start:end]
    _check_brackets(text, roll)
    tree = _LARK.parse(roll)
    # To the grammar, "6d6! 6d4" explodes on 6 and drops 4.
    for match in syntax_hints.SECOND_ROLL.finditer(roll):
        if match["gap"]:
            raise misspelt(text, *match.span(), syntax_hints.JOIN_THEM, "+")
    builder = _Builder(text, repeats, _advantage(text, tree))
    try:
        term = builder.transform(tree)
    except VisitError as error:
        raise error.orig_exc from None
    builder.finish(term)
    return Notation(text, start, end, term, repeats, builder.thrown, words.read_comment(text, end))


def _check_brackets(text: str, roll: str) -> None:
    unlabelled = re.sub(words.LABEL, lambda label: " " * len(label[0]), roll)
    for position, depth in enumerate(accumulate((c == "(") - (c == ")") for c in unlabelled)):
        if depth > limits.MOST_BRACKETS:
            raise mistake(text, position, f"Brackets can be {limits.MOST_BRACKETS} deep. Take some out.")


def _advantage(text: str, tree: ParseTree) -> Token | None:
    found = [token for token in _tokens(tree) if token.type == "ADVANTAGE"]
    if len({token.startswith("adv") for token in found}) > 1:
        return None  # They cancel.
    if len(found) > 1:
        raise misspelt(text, *_span(max(found, key=_span)), "Say adv or dis only once.", "")
    return found[0] if found else None


def _tokens(tree: ParseTree) -> Iterator[Token]:
    return (child for branch in tree.iter_subtrees() for child in branch.children if isinstance(child, Token))


def _span(token: Token) -> tuple[int, int]:
    return token.start_pos or 0, token.end_pos or 0


@v_args(inline=True, meta=True)
class _Builder(Transformer_NonRecursive[Token, Term]):
    """Each method is named after a rule of the grammar."""

    def __init__(self, text: str, repeats: int, advantage: Token | None) -> None:
        super().__init__(visit_tokens=False)
        self._text, self._repeats, self._advantage = text, repeats, advantage
        self._advantaged = 0
        self.thrown = 0

    def finish(self, term: Term) -> None:
        if self._advantage and self._advantaged != 1:
            keep = "kh1" if self._advantage.startswith("adv") else "kl1"
            cause = (
                f"“{self._advantage}” needs a roll with one d20 in it. Otherwise, write it as in 2d20{keep}."
            )
            raise mistake(self._text, _span(self._advantage)[0], cause)
        if reach(term) > limits.LARGEST_TOTAL:
            cause = f"A total can be at most {limits.LARGEST_TOTAL:,}. Use smaller numbers."
            longest = max(re.finditer("[0-9]*", words.fold(self._text)), key=lambda digits: len(digits[0]))
            raise mistake(self._text, longest.start(), cause)

    def number(self, meta: Meta, digits: Token) -> Term:
        return Number(int(digits))

    def signed(self, meta: Meta, sign: Token, term: Term) -> Term:
        return Negative(term) if sign == "-" else term

    def bracketed(self, meta: Meta, term: Term) -> Term:
        return Wrapped(term)

    def labelled(self, meta: Meta, term: Term, label: Token) -> Term:
        return Wrapped(term, self._text[slice(*_span(label))][1:-1])

    def advantaged(self, meta: Meta, term: Term, word: Token) -> Term:
        return term

    def operation(self, meta: Meta, left: Term, sign: Token, right: Term) -> Term:
        if sign == "/" and constant(right) == 0:
            raise mistake(self._text, _span(sign)[0], "Nothing can be divided by 0. Use another number.")
        return Operation(left, _SYMBOLS.get(sign, str(sign)), right)

    def scaled(self, meta: Meta, term: Term, sign: Token, decimal: Token) -> Term:
        """Multiply first and divide last, so that the total is rounded once."""
        above, below = Fraction(decimal).as_integer_ratio()
        if sign == "/":
            return self.operation(meta, Operation(term, "×", Number(below)), sign, Number(above))
        return Operation(term if above == 1 else Operation(term, "×", Number(above)), "÷", Number(below))

    def scaled_first(self, meta: Meta, decimal: Token, sign: Token, term: Term) -> Term:
        if sign == "/":
            raise mistake(self._text, meta.start_pos, syntax_hints.WHOLE_NUMBERS)
        return self.scaled(meta, term, sign, decimal)

    def six_sided(self, meta: Meta, count: Token, letter: Token) -> Term:
        return self.dice(meta, count, letter.update(value="6"))

    def comparison(self, meta: Meta, left: Term, sign: Token, right: Term) -> Term:
        position = _span(sign)[0]
        if isinstance(left, Dice) and isinstance(right, Number) and _could_count(left.pool, right.value):
            dice, test = self._text[meta.start_pos : position].strip(), f"{sign}{right.value}"
            before, after = self._text[: meta.start_pos], self._text[meta.end_pos :]
            cause = f"That could count the dice that are {test}, or test their total."
            readings = (f"{dice} cs" if dice[-1].isalpha() else f"{dice}cs", f"({dice})")
            raise mistake(self._text, position, cause, *(before + it + test + after for it in readings))
        return Comparison(left, _SYMBOLS.get(sign, str(sign)), right, position)

    def modifier(self, meta: Meta, word: Token, *rest: Any) -> Modifier:
        sign, number = (None, *rest)[-2:]
        ours, implied = _BORROWED.get(word, (str(word), None))
        comparison = _SYMBOLS.get(sign, str(sign)) if sign else number and implied
        return Modifier(ours, comparison, number and int(number), self._text, meta.start_pos, meta.end_pos)

    def dice(self, meta: Meta, count: Token | None, sides: Token, *modifiers: Modifier) -> Term:
        if sides not in _FACES and not 1 <= int(sides) <= limits.MOST_FACES:
            cause = f"A die has 1 to {limits.MOST_FACES:,} faces."
            raise mistake(self._text, _span(sides)[0], cause)
        faces = _FACES.get(sides) or range(1, int(sides) + 1)
        written = (
            "".join(words.fold(self._text)[modifiers[0].start : meta.end_pos].split()) if modifiers else ""
        )
        pool = Pool(f"{count or 1}d{sides.upper()}{written}", int(count or 1), faces)
        check_order(list(modifiers))
        for modifier in modifiers:
            pool = modified(pool, modifier)
        if self._advantage and (pool.count, len(faces), pool.cuts) == (1, 20, ()):
            self._advantaged += 1
            highest = self._advantage.startswith("adv")
            spelling = f"2d20{written}{'kh1' if highest else 'kl1'}"
            pool = replace(pool, spelling=spelling, count=2, cuts=(Cut(True, highest, 1),))
        self.thrown += pool.count * self._repeats
        if self.thrown > limits.MOST_DICE:
            cause = f"A roll can have {limits.MOST_DICE:,} dice in all, repeats included. Roll fewer."
            raise mistake(self._text, meta.start_pos, cause)
        return Dice(pool)


def _could_count(pool: Pool, number: int) -> bool:
    """Return whether another bot would compare each die with `number`, and come to another answer."""
    low, high = pool.kept(pool.count)
    return high - low > 1 and not pool.counts and number in pool.faces
