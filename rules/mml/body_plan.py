"""One body's parts and hit positions, gathered from the tables."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import get_args

from rules.mml.body_tables import HUMANOID, Body, Column, Part, Position

GROUPS = ("legs", "wings")
"""What a style can name in place of a part, to mean all that a body has of them."""

_SIDE = re.compile(r"\b(left|right)\b")


class BodyPlan:
    """Where blows land on a body. For the left-handed, each lands on the other side.

    `styles` gives the parts that each style of blow is aimed at.
    """

    def __init__(
        self,
        key: str,
        row: Body,
        parts: Mapping[str, Part],
        positions: Mapping[str, Position],
        styles: Mapping[str, Sequence[str]],
        *,
        left_handed: bool = False,
    ) -> None:
        self.key, self.row, self.left_handed, self._styles = key, row, left_handed, styles
        self.positions = {spot: place for spot, place in positions.items() if place.body == key}
        own = {place.part for place in self.positions.values()} | {row.head, *row.trunk, *row.arms, *row.legs}
        if key == HUMANOID:
            own |= parts.keys() - {place.part for place in positions.values()}
        self.parts = {name: part for name, part in parts.items() if name in own}
        arms = row.arms[::-1] if left_handed else row.arms
        self.weapon_arm, self.shield_arm = (*arms, "", "")[:2]

    @cached_property
    def sides(self) -> dict[str, str]:
        """The position that is struck in place of each. Twins' names differ only in “left” and “right”."""
        if not self.left_handed:
            return {key: key for key in self.positions}
        named = {row.name.lower(): key for key, row in self.positions.items()}
        twins = {key: named.get(_other_side(name), key) for name, key in named.items()}
        return {key: twins.get(key, key) for key in self.positions}

    @cached_property
    def columns(self) -> dict[Column, dict[int, str]]:
        """For each column, the position that each d100 roll strikes. An empty column is read as A."""
        rolls = {
            column: {
                roll: self.sides[key] for key, row in self.positions.items() for roll in row.rolls(column)
            }
            for column in get_args(Column)
        }
        return {column: struck or rolls["a"] for column, struck in rolls.items()}

    @cached_property
    def overhead(self) -> dict[int, str]:
        """The position that each d100 roll strikes from above."""
        return {roll: self.sides[key] for key, row in self.positions.items() for roll in row.rolls("above")}

    @cached_property
    def adjacent(self) -> dict[str, list[str]]:
        return {
            self.sides[key]: [self.sides[near] for near in row.adjacent]
            for key, row in self.positions.items()
        }

    @cached_property
    def exposure(self) -> dict[Column, dict[str, float]]:
        """For each column, the chance to strike each zone of each part, under its first position."""
        nowhere = dict.fromkeys(self._patches.values(), 0.0)
        return {column: nowhere | self._shares([*rolls.values()]) for column, rolls in self.columns.items()}

    @cached_property
    def aimed(self) -> dict[tuple[Column, str], list[str]]:
        """For a column and a style that names parts, the position that each d100 roll strikes, from 1 up.

        The column's rolls for those parts are stretched over the whole die.
        """
        aimed = {}
        for style, named in self._styles.items():
            parts = {part for name in named for part in self._meant_by(name)}
            for column, rolls in self.columns.items():
                if spots := [at for _, at in sorted(rolls.items()) if self.positions[at].part in parts]:
                    aimed[column, style] = [spots[roll * len(spots) // 100] for roll in range(100)]
        return aimed

    @cached_property
    def aimed_exposure(self) -> dict[tuple[Column, str], dict[str, float]]:
        """What `exposure` is to a plain blow, for each entry of `aimed`."""
        return {aim: self._shares(spots) for aim, spots in self.aimed.items()}

    def position_at(self, roll: int, column: Column, *, from_above: bool = False) -> str:
        """Return the position that a d100 strikes. A roll that `above` leaves out is read in `column`."""
        return (from_above and self.overhead.get(roll)) or self.columns[column][roll]

    @cached_property
    def _patches(self) -> dict[str, str]:
        """For each position on the body, the first that has its part and its zone."""
        first: dict[tuple[str, str], str] = {}
        return {
            key: first.setdefault((row.part, row.zone), key)
            for key, row in self.positions.items()
            if row.part
        }

    def _shares(self, spots: Sequence[str]) -> dict[str, float]:
        patches = self._patches
        return {key: rolls / 100 for key, rolls in Counter(patches[s] for s in spots if s in patches).items()}

    def _meant_by(self, name: str) -> Sequence[str]:
        group: Sequence[str] = getattr(self.row, name) if name in GROUPS else ()
        return (name, *group)


def _other_side(name: str) -> str:
    return _SIDE.sub(lambda side: "right" if side[0] == "left" else "left", name)
