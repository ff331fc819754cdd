"""Wounds between an adventure's fights: tending, camping, and coming round. All of it is house."""

from contextlib import suppress

from rules.adventure import events
from rules.adventure.stage import Stage
from rules.fight.conditions import ConditionName
from rules.fight.intents import Heal, Recover
from rules.fight.staging import camp
from rules.fight.state import Fighter
from rules.refusal import Refusal
from rules.sheets import lasting

_MOST_HEALED = 300
_HOURS_TO_GET_ONES_BREATH = 8


def tend(stage: Stage) -> None:
    """Give first aid, and spend what spells and potions it takes."""
    camp.tend_gathered(stage.system, stage.camp, stage.party())


def make_camp(stage: Stage, hours: float) -> None:
    tend(stage)
    progress = stage.progress
    progress.minutes = lasting.later(progress.minutes, hours)
    stage.events.append(events.Camped(hours=hours))
    for fighter in stage.party():
        for name in lasting.overdue(fighter.sheet, progress.minutes):
            stage.camp.lift(fighter, ConditionName(name))
        stage.amend(fighter, Recover(hours=hours))


def see_to_the_fallen(stage: Stage, heroes: list[Fighter], *, mercy: bool = False) -> None:
    """Note which of `heroes` have died, and get the rest onto their feet, so that the story can go on."""
    for fighter in heroes:
        if fighter.is_dead and not mercy:
            stage.progress.dead.append(fighter.name)
            stage.events.append(events.Died(who=fighter.id))
        elif fighter.down:
            spared, first = fighter.is_dead, len(stage.events)
            _rouse(stage, fighter)
            stage.events[first:] = [events.CameRound(who=fighter.id, spared=spared)]


def _rouse(stage: Stage, fighter: Fighter) -> None:
    """Heal no more than it takes to stand. What healing does not mend is weariness."""
    with suppress(Refusal):
        for _ in range(_MOST_HEALED):
            if not fighter.down:
                return
            stage.amend(fighter, Heal(amount=1))
    if fighter.down:
        stage.amend(fighter, Recover(hours=_HOURS_TO_GET_ONES_BREATH))
