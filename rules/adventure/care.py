"""Wounds between an adventure's fights: tending, camping, and coming round. All of it is house."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy

from rules.adventure import belongings, events
from rules.adventure.stage import Stage
from rules.fight.intents import Damage, Heal, Recover, RunOut
from rules.fight.staging import camp
from rules.fight.state import Fighter
from rules.goods import Bundle
from rules.refusal import Refusal
from rules.sheets import lasting

_MOST_HEALED = 300
_HOURS_TO_GET_ONES_BREATH = 8


def tend(stage: Stage) -> None:
    """Give first aid, and spend what spells and potions it takes."""
    with _summed_up(stage):
        camp.tend(stage.system, stage.camp, stage.party())


def make_camp(stage: Stage, hours: float) -> None:
    progress = stage.progress
    progress.minutes = lasting.later(progress.minutes, hours)
    stage.events.append(events.Camped(hours=hours))
    with _summed_up(stage):
        camp.tend(stage.system, stage.camp, stage.party())
        for fighter in stage.party():
            stage.amend(fighter, Recover(hours=hours))
    for fighter in stage.party():
        stage.amend(fighter, RunOut(now=progress.minutes))


@contextmanager
def _summed_up(stage: Stage) -> Iterator[None]:
    """Report only how the wounded end up and what was used, in place of every roll of the block."""

    def packs() -> Bundle:
        return sum((Bundle(goods=dict(fighter.sheet.items)) for fighter in stage.party()), Bundle())

    wounded, had, first = (
        [fighter for fighter in stage.party() if stage.hurt(fighter)],
        packs(),
        len(stage.events),
    )
    yield
    if stage.events[first:]:
        stage.events[first:] = [events.Tended(who=fighter.id) for fighter in wounded]
        belongings.report(stage, events.Gained(bundle=packs() + -had, how="used"))


def see_to_the_fallen(stage: Stage, heroes: list[Fighter], *, mercy: bool = False) -> None:
    """Note which of `heroes` have died, and get the rest onto their feet, so that the story can go on."""
    for fighter in heroes:
        if fighter.is_dead and not mercy:
            stage.progress.dead.append(fighter.name)
            stage.events.append(events.Died(who=fighter.id))
        elif fighter.down:
            spared, first = fighter.is_dead, len(stage.events)
            stage.system.spare(stage.tables, fighter.sheet)
            _rouse(stage, fighter)
            stage.events[first:] = [events.CameRound(who=fighter.id, spared=spared)]


def _rouse(stage: Stage, fighter: Fighter) -> None:
    """Heal no more than it takes to stand. What healing does not mend is weariness."""
    with suppress(Refusal):
        for _ in range(_MOST_HEALED):
            if not fighter.down:
                return
            stage.amend(fighter, Heal(amount=1))
    if fighter.is_dead:
        _spare(stage, fighter)
    elif fighter.down:
        stage.amend(fighter, Recover(hours=_HOURS_TO_GET_ONES_BREATH))


def _spare(stage: Stage, fighter: Fighter) -> None:
    """Where a game lets nothing heal the dead, wound the hero afresh, and stop short of a fall."""
    fighter.sheet, _ = stage.system.unwounded(stage.tables, fighter.sheet)
    stage.system.review(stage.camp, fighter)
    for _ in range(_MOST_HEALED):
        wounded = deepcopy(fighter.sheet)
        stage.amend(fighter, Damage(amount=1))
        if fighter.down:
            fighter.sheet = wounded
            stage.system.review(stage.camp, fighter)
            return
