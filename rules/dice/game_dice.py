"""The dice that a game is handed, and the record of what they showed."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec import Struct

from rules.dice import evaluate
from rules.refusal import Refusal


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    """What some dice showed. `physical` marks faces that a player read off real dice."""

    notation: str
    faces: tuple[int, ...]
    total: int
    physical: bool = False


class Dice:
    """A source of rolls. Each roll states its purpose, so that a test can script it."""

    def __init__(self, rng: Random) -> None:
        # Of a generator's methods, only random() gives the same numbers in every Python version.
        self._random = rng.random
        self.used = False

    def face(self, purpose: str, sides: int) -> int:
        """Roll one die."""
        self.used = True
        return int(self._random() * sides) + 1

    def die(self, purpose: str, sides: int) -> Roll:
        """Roll one die and record it."""
        face = self.face(purpose, sides)
        return Roll(f"d{sides}", (face,), face)

    def roll(self, purpose: str, notation: str) -> Roll:
        """Roll dice notation and record every face."""
        faces: list[int] = []

        def draw(sides: int) -> int:
            faces.append(self.face(purpose, sides))
            return faces[-1]

        total = evaluate(notation, draw)
        return Roll(notation, tuple(faces), total)

    def led_by(self, faces: Sequence[int]) -> "Dice":
        """Return dice that show a player's physical `faces` first, and then roll as these do."""
        return _PhysicalDice(faces, self) if faces else self


class _PhysicalDice(Dice):
    def __init__(self, faces: Sequence[int], rest: Dice) -> None:
        self._faces = list(faces)
        self._rest = rest

    def face(self, purpose: str, sides: int) -> int:
        if self._faces and self._faces[0] <= sides:
            return self._faces.pop(0)
        # The action took another turn than the player rolled for, so the remaining faces are void.
        self._faces.clear()
        return self._rest.face(purpose, sides)

    def die(self, purpose: str, sides: int) -> Roll:
        return self.roll(purpose, f"d{sides}")

    def roll(self, purpose: str, notation: str) -> Roll:
        first, before = self._faces[:1], len(self._faces)
        roll = super().roll(purpose, notation)
        physical = len(self._faces) < before and list(roll.faces[:1]) == first
        return Roll(notation, roll.faces, roll.total, physical)


def check_faces(faces: Sequence[int], notations: Iterable[str]) -> None:
    """Refuse physical `faces` that the dice of `notations`, rolled in order, could not show."""
    if not faces:
        return
    wanted = list(notations)
    dice: list[int] = []

    def count(sides: int) -> int:
        dice.append(sides)
        return 1

    for notation in wanted:
        evaluate(notation, count)
    order = f"Give one number for each die, in this order: {', '.join(wanted)}."
    if len(faces) > len(dice):
        raise Refusal(f"That is {len(faces)} dice, and this takes at most {len(dice)}. {order}")
    for face, sides in zip(faces, dice, strict=False):
        if not 1 <= face <= sides:
            raise Refusal(f"A d{sides} cannot show {face}. {order}")
