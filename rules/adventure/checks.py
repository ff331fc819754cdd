"""Who would try a choice's check, their odds, and how it goes."""

from typing import NamedTuple

from rules.adventure import events, script
from rules.adventure.stage import Stage
from rules.fight.intents import Check
from rules.fight.state import Fighter
from rules.refusal import Refusal
from rules.tables.memo import Memo

_TRIES: Memo[list[tuple[str, Check, float]]] = Memo(128)
"""A scene shows the same odds again after each vote."""


class Try(NamedTuple):
    fighter: Fighter
    check: Check
    odds: float


class Attempt(NamedTuple):
    """The rolls of one check, of which half must pass."""

    tries: list[Try]

    @property
    def needed(self) -> int:
        return max(1, (len(self.tries) + 1) // 2)

    @property
    def odds(self) -> float:
        by_passes = [1.0]
        for *_, odds in self.tries:
            pairs = zip([*by_passes, 0], [0, *by_passes], strict=True)
            by_passes = [same * (1 - odds) + fewer * odds for same, fewer in pairs]
        return sum(by_passes[self.needed :])


class Verdict(NamedTuple):
    """Those `concerned` are the ones who failed, or else all who tried."""

    passed: bool
    concerned: list[Fighter]


def attempt(stage: Stage, check: script.Check) -> Attempt:
    """Return the rolls that a check would take. One who can make none of them is left out."""
    fight, party = stage.camp.fight, stage.party()

    def work_out() -> list[tuple[str, Check, float]]:
        bests = (_best_try(stage, fighter, check) for fighter in party)
        return [(best.fighter.id, best.check, best.odds) for best in bests if best]

    known = _TRIES.of(stage.tables, (fight, [fighter.id for fighter in party], check), work_out)
    tries = [Try(fight.fighters[key], intent, odds) for key, intent, odds in known]
    return Attempt(tries if check.who == "everyone" else sorted(tries, key=lambda t: -t.odds)[:1])


def roll(stage: Stage, check: script.Check) -> Verdict:
    planned, failed = attempt(stage, check), []
    for fighter, intent, _ in planned.tries:
        first = len(stage.events)
        stage.amend(fighter, intent)
        if not stage.system.check_passed(stage.events[first:]):
            failed.append(fighter)
    tries = len(planned.tries)
    passed = tries - len(failed) >= planned.needed
    if tries > 1:
        stage.events.append(events.Tried(passes=tries - len(failed), tries=tries, passed=passed))
    return Verdict(passed, [t.fighter for t in planned.tries] if passed else failed)


def _best_try(stage: Stage, fighter: Fighter, check: script.Check) -> Try | None:
    tries = []
    for what in script.each(check.what):
        intent = Check(what=what, difficulty=check.difficulty)
        try:
            tries.append(Try(fighter, intent, stage.system.check_odds(stage.camp, fighter, intent) or 0))
        except Refusal:
            continue
    return max(tries, key=lambda t: t.odds, default=None)
