"""A number to roll against, with the reasons for it."""

import math
from collections.abc import Mapping

from msgspec import Struct


class Chance(Struct, frozen=True, gc=False):
    """A base figure and the named modifiers that changed it."""

    base: int
    modifiers: dict[str, int]
    total: int

    @classmethod
    def of(cls, base: int, /, **modifiers: int) -> "Chance":
        """Add up `base` and `modifiers`, keeping the names of those that count."""
        return cls.with_all(base, modifiers)

    @classmethod
    def with_all(cls, base: int, modifiers: Mapping[str, int]) -> "Chance":
        """Do as `of` does, for modifiers that are already in a mapping."""
        counted, total = {}, base
        for name, amount in modifiers.items():
            if amount:
                counted[name] = amount
                total += amount
        return cls(base, counted, total)


def half_up(value: float) -> int:
    """Round as the rulebooks do: a half goes up, which `round` does not promise."""
    return math.floor(value + 0.5 + 1e-9)
