"""Some coins and goods."""

from collections import Counter
from typing import Self

from msgspec import Struct, field


class Bundle(Struct, frozen=True, omit_defaults=True):
    """`goods` are counted by the name that people see."""

    coins: int = 0
    goods: dict[str, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.coins or self.goods)

    def __add__(self, other: "Bundle") -> Self:
        counts = {
            name: self.goods.get(name, 0) + other.goods.get(name, 0) for name in self.goods | other.goods
        }
        return type(self)(self.coins + other.coins, {name: count for name, count in counts.items() if count})

    def __neg__(self) -> Self:
        return type(self)(-self.coins, {name: -count for name, count in self.goods.items()})

    def split(self) -> tuple[Self, Self]:
        """Return what this change gains and what it loses, each as positive amounts."""
        gained = type(self)(max(0, self.coins), {name: n for name, n in self.goods.items() if n > 0})
        return gained, gained + -self

    def spelt_as_in(self, other: "Bundle") -> Self:
        """Return this with each name in the letter case that `other` has it in, if it has it."""
        known = {name.casefold(): name for name in other.goods}
        goods: Counter[str] = Counter()
        for name, count in self.goods.items():
            goods[name if name in other.goods else known.setdefault(name.casefold(), name)] += count
        return type(self)(self.coins, dict(goods))
