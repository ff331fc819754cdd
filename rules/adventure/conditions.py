"""The language of `when`. It can compare and look up, and nothing else."""

import operator
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from rules.refusal import Refusal

_GRAMMAR = r"""
?either: both ("or" both)*
?both: denial ("and" denial)*
?denial: "not" denial -> denied
    | comparison
?comparison: value (SIGN value)?
?value: NUMBER -> number
    | WORD ("(" argument ("," argument)* ")")? -> term
    | "(" either ")"
?argument: WORD | QUOTED | NUMBER
SIGN: "<=" | ">=" | "==" | "!=" | "<" | ">" | "="
WORD: /[A-Za-z][A-Za-z0-9_.-]*/
QUOTED: /"[^"]*"|'[^']*'/
NUMBER: /-?[0-9]{1,9}/
%ignore /\s+/
"""
_LARK = Lark(_GRAMMAR, start="either", parser="lalr")
_SIGNS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
}


class Term(NamedTuple):
    """Something to look up, such as `coins` or `has(Rope)`. Its value is a number, and 0 is false."""

    name: str
    arguments: tuple[str, ...] = ()


class Operation(NamedTuple):
    apply: Callable[..., int]
    operands: tuple["Condition", ...]


Condition = int | Term | Operation


@v_args(inline=True)
class _Builder(Transformer[Token, Condition]):
    def number(self, digits: str) -> int:
        return int(digits)

    def term(self, name: str, *arguments: str) -> Term:
        return Term(str(name), tuple(a[1:-1] if a[0] in "\"'" else str(a) for a in arguments))

    def comparison(self, left: Condition, sign: str, right: Condition) -> Operation:
        return Operation(_SIGNS[sign], (left, right))

    def denied(self, operand: Condition) -> Operation:
        return Operation(operator.not_, (operand,))

    def both(self, *operands: Condition) -> Operation:
        return Operation(lambda *values: all(values), operands)

    def either(self, *operands: Condition) -> Operation:
        return Operation(lambda *values: any(values), operands)


@lru_cache(maxsize=2048)
def read(text: str) -> Condition:
    """Return the condition that `text` states, or refuse it. An empty one always holds."""
    try:
        return _Builder().transform(_LARK.parse(text)) if text.strip() else 1
    except UnexpectedInput as fault:
        raise Refusal(
            f"I cannot read the condition “{text}” near letter {max(1, fault.column)}. "
            "Write it like: coins >= 20 and not unseen."
        ) from None


def value(condition: Condition, look_up: Callable[[Term], int]) -> int:
    if isinstance(condition, Operation):
        return condition.apply(*(value(operand, look_up) for operand in condition.operands))
    return look_up(condition) if isinstance(condition, Term) else condition


def terms(condition: Condition) -> Iterator[Term]:
    if isinstance(condition, Operation):
        for operand in condition.operands:
            yield from terms(operand)
    elif isinstance(condition, Term):
        yield condition
