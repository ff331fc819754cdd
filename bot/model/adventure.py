"""A run: one party's play of an adventure, and where it is played."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar, Union

from msgspec import Struct, field

from bot.model.campaign import Campaign, CampaignSettings
from bot.model.encounter import Place
from rules.adventure import events
from rules.adventure.script import Adventure
from rules.adventure.stage import Stage
from rules.adventure.state import Progress
from rules.fight.events import Event
from rules.fight.state import Fighter
from rules.fight.system import AnySystem
from rules.sheets.sheet import Sheet

S = TypeVar("S", bound=Sheet)
E = TypeVar("E", bound=Event)

_WITHOUT_A_CAMPAIGN = CampaignSettings()


class RunState(Struct, Generic[S, E], kw_only=True, omit_defaults=True):
    """`key` names the adventure, for playing it again. `fight_id` is that of the encounter for its battle.

    `told` is what led to the question that stands, and `since` the last small thing done after that.
    `revisions` has that of each stored character whose very sheet a hero has, by the character's id.
    """

    key: str
    progress: Progress[S]
    told: list[E] = field(default_factory=list)
    since: list[E] = field(default_factory=list)
    fight_id: int | None = None
    revisions: dict[int, int] = field(default_factory=dict)


@cache
def state_type(system: AnySystem) -> type[RunState[Sheet, Event]]:
    """Return the type that reads the state of a run in a game."""
    generic: Any = RunState
    shape: type[RunState[Sheet, Event]] = generic[
        system.sheet_type, Union[*system.event_types(), *events.KINDS]
    ]
    return shape


@dataclass(slots=True, kw_only=True)
class Run:
    """Each reader gets its own copy. With no `campaign`, it is played on copies of ready-made characters.

    At `revision` 0 it has yet to be stored. `deadline` is when the timer closes its vote.
    """

    id: int
    place: Place
    campaign: Campaign | None
    system: AnySystem
    adventure: Adventure
    state: RunState[Sheet, Event]
    revision: int = 0
    touched_at: int = 0
    deadline: int | None = None

    @property
    def progress(self) -> Progress[Sheet]:
        return self.state.progress

    @property
    def customs(self) -> CampaignSettings:
        return self.campaign.customs if self.campaign else _WITHOUT_A_CAMPAIGN

    def stage(self) -> Stage:
        tables: Any = self.campaign.tables if self.campaign else self.system.tables
        return Stage(self.system, tables, self.adventure, self.progress)

    def just_died(self, stage: Stage) -> list[Fighter]:
        """Return those who died on the way to the question that stands, but not in a fight."""
        dead, in_a_fight = [], False
        for event in self.state.told:
            if isinstance(event, events.Fought | events.Arrived):
                in_a_fight = isinstance(event, events.Fought)
            elif isinstance(event, events.Died) and not in_a_fight:
                dead.append(event.who)
        return [fighter for key, fighter in stage.camp.fight.fighters.items() if key in dead]
