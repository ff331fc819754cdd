"""The threat of any sheet: from the game's table if it is there, or else from a few seeded fights."""

import math
from collections.abc import Iterable
from functools import cache
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.fight.staging.threat import trials
from rules.fight.staging.threat.law import Side, shipped
from rules.fight.system import AnySystem
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet, roughly
from rules.tables import Tables

TRIALS = 32
MOST_REMEMBERED = 5000
_MOST_COPIES = 10
_NEAR = math.log(2.5)
_LEAST_YARDSTICKS = 3
# The logarithms of the threats that a sheet may be found to have, and how widely they are spread beforehand.
_GUESSES = [step / 20 for step in range(-80, 91)]
_SPREAD = 1.5
# The share of fights that go against the law, as when a wraith meets someone who cannot harm it.
_UPSETS = 0.04


class Scales:
    """Weighs sheets under one set of tables. Keep it for as long as those, because it remembers.

    The same sheet always weighs the same, whatever was weighed before it.
    """

    def __init__(self, system: AnySystem, tables: Tables[Any]) -> None:
        self.system, self.tables = system, tables
        self.law = shipped(system.id).law
        self.listed = listed(system, tables)
        self._ids = {self._key(self._essentials(row.sheet)[0]): key for key, row in tables.templates.items()}
        self._measured: dict[tuple[bytes, bool], float] = {}

    def id_of(self, sheet: Sheet) -> str | None:
        """Return the id of a character or foe that fights just as this sheet would, if it were whole."""
        return self._ids.get(self._key(self._essentials(sheet)[0]))

    def threat(self, sheet: Sheet, *, as_foe: bool) -> float:
        """Return the threat of a sheet as it stands, with its wounds."""
        whole, hurt = self._essentials(sheet)
        key = self._key(whole)
        threat = self.listed.get(self._ids.get(key, "")) or self._measured.get((key, as_foe))
        if threat is None:
            if len(self._measured) >= MOST_REMEMBERED:
                self._measured.clear()
            threat = self._measured[key, as_foe] = self._measure(whole, as_foe=as_foe)
        return self.law.wounded(threat, hurt)

    def foe(self, key: str) -> float:
        """Return the threat of the foe that has this id."""
        return self.listed.get(key) or self.threat(self.tables.templates[key].sheet, as_foe=True)

    def side(self, sheets: Iterable[Sheet], *, as_foe: bool) -> Side:
        threats = [self.threat(sheet, as_foe=as_foe) for sheet in sheets]
        return Side(sum(threats), len(threats))

    def _essentials(self, sheet: Sheet) -> tuple[Sheet, float]:
        """Return a whole copy of a sheet with only what bears on a fight, and how hurt the sheet is."""
        whole, hurt = self.system.unwounded(self.tables, sheet)
        used = {k: n for k, n in whole.items.items() if self.system.counted_in(self.tables, whole, k)}
        blanks: dict[str, Any] = {"orders": {}, "marks": {}, "coins": 0, "xp": 0, "notes": "", "portrait": ""}
        return replace(whole, name="Fighter", items=roughly(used), **blanks), hurt

    @staticmethod
    def _key(sheet: Sheet) -> bytes:
        return msgspec.json.encode(sheet, order="deterministic")

    def _measure(self, sheet: Sheet, *, as_foe: bool) -> float:
        """Match a sheet against those of known threat, each time as evenly as the fights so far allow."""
        rivals = self.tables.characters if as_foe else self.tables.foes
        yardsticks = {key: self.listed[key] for key in rivals if key in self.listed} or self.listed
        if not yardsticks:
            raise Refusal("This campaign has changed every creature that I judge by. Add foes by count.")
        rng, weights = Random(0), [math.exp(-((guess / _SPREAD) ** 2) / 2) for guess in _GUESSES]
        for seed in range(TRIALS):
            estimate = _likeliest(weights)
            key = rng.choice(_nearest(yardsticks, estimate))
            copies, number = _copies(yardsticks[key] / estimate), _copies(estimate / yardsticks[key])
            ours, theirs = [sheet] * copies, [self.tables.templates[key].sheet] * number
            party, foes = (theirs, ours) if as_foe else (ours, theirs)
            won = trials.wins(self.system, self.tables, party, foes, [seed])
            known = Side().joined_by(yardsticks[key], number)
            for place, guess in enumerate(_GUESSES):
                side = Side(copies * math.exp(guess), copies)
                chance = self.law.chance(known, side) if as_foe else self.law.chance(side, known)
                weights[place] *= _UPSETS + (chance if won else 1 - chance)
        return _likeliest(weights)


def listed(system: AnySystem, tables: Tables[Any]) -> dict[str, float]:
    """Return the threats that need no trials, by id. A campaign's own or changed creatures have none."""
    _, characters, foes = shipped(system.id)
    threats, own = characters | foes, tables.templates
    return {
        key: threats[key]
        for key, template in system.tables.templates.items()
        if key in threats and key in own and own[key].sheet == template.sheet
    }


@cache
def shipped_scales(system: AnySystem) -> Scales:
    """Return the scales for a game's own tables, which the whole process shares."""
    return Scales(system, system.tables)


def _likeliest(weights: list[float]) -> float:
    return math.exp(sum(w * guess for w, guess in zip(weights, _GUESSES, strict=True)) / sum(weights))


def _nearest(threats: dict[str, float], wanted: float) -> list[str]:
    gaps = {key: abs(math.log(threat / wanted)) for key, threat in threats.items()}
    widest = max(_NEAR, *sorted(gaps.values())[:_LEAST_YARDSTICKS])
    return [key for key, gap in gaps.items() if gap <= widest]


def _copies(ratio: float) -> int:
    return min(_MOST_COPIES, max(1, round(ratio)))
