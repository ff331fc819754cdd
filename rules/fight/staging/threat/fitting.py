"""Find a game's law and threats: fight near-even fights, fit the figures to who won, and do that again."""

import math
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.dice.game_dice import Dice
from rules.fight.intents import Damage
from rules.fight.staging import solo
from rules.fight.staging.threat import trials
from rules.fight.staging.threat.law import Law, Side, Threats
from rules.fight.system import AnySystem
from rules.sheets.sheet import Sheet

PASSES = 10
_PARTY_SIZES = (1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6)
_MOST_A_SIDE = 12
_MIXED, _WOUNDED = 0.35, 0.25
_LEADS = (-1.2, 1.8)
"""The party's leads that fights are made for: from about one chance in four to six in seven."""
# How far from where it starts each figure of the law, and the logarithm of each threat, is likely to lie.
_LAW_SPREADS, _THREAT_SPREAD = Law(steepness=0.7, crowding=0.1, teamwork=0.15, frailty=0.3), 2.0
_STEPS, _LONGEST_STEP, _NUDGE = 8, 0.5, 1e-5

Figures = NDArray[np.float64]


class _Result(NamedTuple):
    """A fight: each hero's id with how hurt it began, each foe's id, and whether the party won."""

    party: list[tuple[str, float]]
    foes: list[str]
    won: int = 0


def fit(system: AnySystem, fights_each: int, seed: int) -> Iterator[Threats]:
    """Yield a better fit after each of the `PASSES`. Each foe leads about `fights_each` fights in all."""
    tables, rng = system.tables, Random(seed)
    start = np.array([*Law(), *[0.0] * (len(tables.characters) + len(tables.foes))])
    figures, leaders = start, cycle(tables.foes)
    each_pass = math.ceil(fights_each * len(tables.foes) / PASSES)
    results: list[_Result] = []
    for _ in range(PASSES):
        threats = _threats(system, figures)
        results += [_fought(system, threats, leader, rng) for leader in islice(leaders, each_pass)]
        figures = _likeliest(system, results, start, figures)
        yield _threats(system, figures)


def wounded(system: AnySystem, sheet: Sheet, hurt: float, rng: Random) -> Sheet:
    """Return a copy of a sheet that is about so `hurt`, and still on its feet."""
    tables, dice = system.tables, Dice(rng)
    while system.unwounded(tables, sheet)[1] < hurt:
        fight = solo.alone(system, tables, sheet, dice)
        solo.apply(system, tables, fight, Damage(amount=rng.randint(1, 4)), dice)
        if not fight.standing():
            break
        sheet = fight.standing()[0].sheet
    return sheet


def _threats(system: AnySystem, figures: Figures) -> Threats:
    """Read the law, and then the logarithm of each character's threat and each foe's."""
    values = iter(figures.tolist())
    law = Law(*islice(values, len(Law._fields)))
    characters = {key: math.exp(next(values)) for key in system.tables.characters}
    unit = geometric_mean(characters.values())
    foes = {key: math.exp(next(values)) / unit for key in system.tables.foes}
    return Threats(law, {key: threat / unit for key, threat in characters.items()}, foes)


def _lead(threats: Threats, result: _Result) -> float:
    party = sum(threats.law.wounded(threats.characters[key], hurt) for key, hurt in result.party)
    foes = sum(threats.foes[key] for key in result.foes)
    return threats.law.lead(Side(party, len(result.party)), Side(foes, len(result.foes)))


def _fought(system: AnySystem, threats: Threats, leader: str, rng: Random) -> _Result:
    """Make a fight with this foe in it, which the `threats` so far take to be close, and fight it."""
    tables, aim = system.tables, rng.uniform(*_LEADS)
    heroes = list(islice(cycle(rng.sample(list(tables.characters), len(tables.characters))), _MOST_A_SIDE))
    size = rng.choice(_PARTY_SIZES)
    sheets = [tables.characters[key].sheet for key in heroes]
    if rng.random() < _WOUNDED:
        sheets[:size] = [wounded(system, sheet, rng.uniform(0, 0.7), rng) for sheet in sheets[:size]]
    party = [(key, system.unwounded(tables, sheet)[1]) for key, sheet in zip(heroes, sheets, strict=True)]
    lesser = [key for key, threat in threats.foes.items() if threat < threats.foes[leader]]
    follower = rng.choice(lesser) if lesser and rng.random() < _MIXED else leader
    foes = list(islice(cycle([leader, follower, follower]), _MOST_A_SIDE))

    # A foe that is too much for the party alone meets more heroes, and a feeble one fewer.
    casts = [_Result(party[:size], foes[:number]) for number in range(1, _MOST_A_SIDE + 1)]
    if _lead(threats, casts[0]) < aim:
        casts = [_Result(party[:number], foes[:1]) for number in range(size, _MOST_A_SIDE + 1)]
    elif _lead(threats, casts[-1]) > aim:
        casts = [_Result(party[:number], foes) for number in range(1, size + 1)]
    cast = min(casts, key=lambda cast: abs(_lead(threats, cast) - aim))
    theirs = [tables.foes[key].sheet for key in cast.foes]
    return cast._replace(won=trials.wins(system, tables, sheets[: len(cast.party)], theirs, [rng.random()]))


def _likeliest(system: AnySystem, results: list[_Result], start: Figures, figures: Figures) -> Figures:
    """Return the figures that best explain the results: a logistic regression, by Gauss-Newton steps."""

    def leads(figures: Figures) -> Figures:
        threats = _threats(system, figures)
        return np.array([_lead(threats, result) for result in results])

    won = np.array([result.won for result in results])
    pull = np.array([*_LAW_SPREADS, *[_THREAT_SPREAD] * (len(start) - len(_LAW_SPREADS))]) ** -2.0
    for _ in range(_STEPS):
        now = leads(figures)
        slopes = np.array([leads(figures + nudge) - now for nudge in _NUDGE * np.eye(len(start))]) / _NUDGE
        chances = (1 + np.tanh(now / 2)) / 2
        curvature = (slopes * chances * (1 - chances)) @ slopes.T + np.diag(pull)
        step = np.linalg.solve(curvature, slopes @ (won - chances) - pull * (figures - start))
        longest = np.abs(step).max()
        figures = figures + step * min(1, _LONGEST_STEP / longest)
        if longest < _LONGEST_STEP / 10:
            break
    return figures
