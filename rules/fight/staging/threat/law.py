"""The law that turns two sides' threats into the party's chance, and the threats that ship with a game.

A threat of 1 is that of an average ready-made hero. The threats of a side add up.
"""

import csv
import io
import math
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

Level = Literal["easy", "fair", "hard", "deadly"]
FILE = "threats.csv"
_LEAST_LEFT = 0.05


class Chances(Struct, frozen=True):
    """The party's chance that a level aims at, how far off is near enough, and the least allowed."""

    aim: float
    leeway: float
    least: float


LEVELS = msgspec.convert(
    tomllib.loads((files("data") / "threat-levels.toml").read_text("utf-8")), dict[Level, Chances]
)


class Side(NamedTuple):
    """The threat of some fighters together, and how many they are."""

    threat: float = 0
    size: int = 0

    def joined_by(self, threat: float, number: int = 1) -> "Side":
        """Return this side with a `number` of fighters more, who each have that `threat`."""
        return Side(self.threat + threat * number, self.size + number)


class Law(NamedTuple):
    """A game's law of numbers.

    `steepness` is how surely the greater threat wins a duel, and `crowding` how that grows with numbers.
    `teamwork` is what a party gains, or loses, by its size. `frailty` is how much wounds take from a threat.
    """

    steepness: float = 2.5
    crowding: float = 0.2
    teamwork: float = 0
    frailty: float = 0.5

    def lead(self, party: Side, foes: Side) -> float:
        """Return the logarithm of the odds that the party wins. Neither side may be empty."""
        edge = math.log(party.threat / foes.threat) + self.teamwork * math.log(party.size)
        return self.steepness * math.pow(party.size * foes.size, self.crowding) * edge

    def chance(self, party: Side, foes: Side) -> float:
        """Return the chance that the party wins."""
        return (1 + math.tanh(self.lead(party, foes) / 2)) / 2 if foes.size else 1

    def wounded(self, threat: float, hurt: float) -> float:
        """Return what is left of a threat. `hurt` runs from 0, whole, to 1, about to fall."""
        return threat * math.pow(max(_LEAST_LEFT, 1 - hurt), self.frailty)


class Threats(NamedTuple):
    """A game's law, and the threats of its ready-made characters and foes by id."""

    law: Law
    characters: dict[str, float]
    foes: dict[str, float]

    def as_csv(self) -> str:
        kinds = {"law": self.law._asdict(), "character": self.characters, "foe": self.foes}
        rows = (f"{kind},{key},{value:.3g}\n" for kind, row in kinds.items() for key, value in row.items())
        return "kind,id,value\n" + "".join(rows)


@cache
def shipped(game: str) -> Threats:
    """Return what `lanista threats` last found for a game."""
    kinds: dict[str, dict[str, float]] = {"law": {}, "character": {}, "foe": {}}
    for row in csv.DictReader(io.StringIO((files("data") / game / FILE).read_text("utf-8"))):
        kinds[row["kind"]][row["id"]] = float(row["value"])
    return Threats(Law(**kinds["law"]), kinds["character"], kinds["foe"])


def level_of(chance: float) -> Level:
    return next(level for level, chances in LEVELS.items() if chance >= chances.least)
