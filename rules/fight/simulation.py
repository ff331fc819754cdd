"""Fight the same fight many times, with the bot running everyone."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

import msgspec

from rules.dice.game_dice import Dice
from rules.fight import engine
from rules.fight.intents import Begin, Command
from rules.fight.scene import Scene
from rules.fight.staging import scenarios
from rules.fight.state import Fight, Fighter
from rules.fight.system import AnySystem
from rules.ground import Ground
from rules.sheets.sheet import Sheet
from rules.tables import Tables

_Z_95 = 1.959964


@dataclass
class Tally:
    """How some fights went: wins by side (None for draws), lengths in rounds, and who was put out."""

    wins: Counter[str | None] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    fallen: Counter[str] = field(default_factory=Counter)
    capped: int = 0

    @property
    def fights(self) -> int:
        return self.wins.total()

    @property
    def mean_length(self) -> float:
        return sum(self.lengths.elements()) / self.fights

    def count(self, fight: Fight[Fighter]) -> None:
        assert fight.outcome
        self.wins[fight.outcome.winner] += 1
        self.lengths[fight.round] += 1
        self.fallen.update(fighter.id for fighter in fight.fighters.values() if fighter.is_out)
        self.capped += fight.outcome.reason == "round-cap"

    def interval(self, side: str | None) -> tuple[float, float]:
        """Return Wilson's 95% interval for a side's chance to win."""
        n, share = self.fights, self.wins[side] / self.fights
        centre = (share + _Z_95**2 / (2 * n)) / (1 + _Z_95**2 / n)
        spread = _Z_95 * math.sqrt(share * (1 - share) / n + _Z_95**2 / (4 * n * n)) / (1 + _Z_95**2 / n)
        return max(0, centre - spread), min(1, centre + spread)

    def length(self, quantile: float) -> int:
        """Return the length in rounds that this share of the fights did not exceed."""
        return sorted(self.lengths.elements())[max(0, math.ceil(quantile * self.fights) - 1)]


def staged(
    system: AnySystem,
    tables: Tables[Sheet],
    scenario: str,
    *,
    ground: Ground | None = None,
    house_tactics: bool = False,
    **cast: Any,
) -> Fight[Fighter]:
    """Return a scenario with everyone seated, before it begins, on its own ground or on another `ground`.

    `cast` is as for `scenarios.opening`.
    """
    row = scenarios.moved(tables.scenarios[scenario], ground) if ground else tables.scenarios[scenario]
    terms = scenarios.terms_of(row, seed="", house_tactics=house_tactics)
    fight: Fight[Fighter] = system.fight_type(terms=terms)
    engine.play(system, fight, tables, scenarios.opening(tables, row, **cast)[:-1])
    return fight


def fought_out(
    system: AnySystem,
    tables: Tables[Sheet],
    fight: Fight[Fighter],
    seeds: Iterable[object],
    choose: engine.Chooser | None = None,
) -> Iterator[Fight[Fighter]]:
    """Yield, for each seed, a copy of `fight` played to its end from where it stands.

    The fight's own seed plays no part, so this gives away nothing about the dice to come.
    """
    stored, decoder = msgspec.json.encode(fight), msgspec.json.Decoder(system.fight_type)
    cap = fight.terms.round_cap or fight.round + scenarios.ROUND_CAP
    terms = msgspec.structs.replace(fight.terms, round_cap=cap, gm_resolves=False)
    for seed in seeds:
        copy = decoder.decode(stored)
        copy.terms, copy.paused, copy.seen = terms, "", None
        for fighter in copy.fighters.values():
            fighter.sheet.orders["away"] = "yes"
            fighter.hidden = fighter.unseen = False
        scene = Scene(copy, tables, Dice(Random(str(seed))))
        if not copy.round:
            engine.obey(system, scene, Command(Begin()))
        engine.run(system, scene, choose)
        yield copy
