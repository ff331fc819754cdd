"""Play an adventure many times, with ready-made heroes who press buttons by some habit."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from rules.adventure import battles, engine, voting
from rules.adventure.intents import Enlist, FightOver, Intent, SetOut, Vote
from rules.adventure.script import Adventure
from rules.adventure.stage import Stage
from rules.adventure.state import Progress
from rules.dice.game_dice import Dice
from rules.fight import engine as fight_engine
from rules.fight.ending import aftermath
from rules.fight.events import Event
from rules.fight.intents import Action, Yield
from rules.fight.scene import Scene
from rules.fight.state import Fight, Fighter
from rules.fight.system import AnyScene, AnySystem
from rules.sheets.sheet import Sheet
from rules.tables import Tables

MOST_STEPS = 400

Habit = Callable[[Stage, Random], int]
"""Returns the place of the choice that the party makes."""


def first_button(stage: Stage, rng: Random) -> int:
    return next(iter(voting.open_choices(stage)))


def any_button(stage: Stage, rng: Random) -> int:
    return rng.choice(list(voting.open_choices(stage)))


class Play:
    """One party's way through an adventure. In a fight, each hero presses the first button."""

    def __init__(
        self, system: AnySystem, tables: Tables[Any], adventure: Adventure, sheets: Sequence[Sheet], seed: str
    ) -> None:
        self.system, self.tables, self.adventure = system, tables, adventure
        self.progress: Progress[Sheet] = Progress(seed=seed)
        self.events: list[Event] = []
        self.rounds = 0
        for number, sheet in enumerate(sheets, 1):
            self.do(Enlist(number, sheet, number))
        self.do(SetOut(1))

    def stage(self) -> Stage:
        return Stage(self.system, self.tables, self.adventure, self.progress)

    def do(self, intent: Intent) -> None:
        self.events += engine.play(self.stage(), intent)

    def choose(self, choice: int) -> None:
        """Have everyone vote for a choice."""
        *others, last = voting.voters(self.stage())
        self.progress.votes = dict.fromkeys(others, choice)
        self.do(Vote(last, self.progress.step, choice))

    def fight(self) -> None:
        """Play the party's fight to its end, and go on from there."""
        tables, terms, commands = battles.opening(self.stage())
        fight: Fight[Fighter] = self.system.fight_type(terms=terms)
        scene = Scene(fight, tables, Dice(Random(terms.seed)))
        for command in commands:
            fight_engine.obey(self.system, scene, command)
        for fighter in fight.fighters.values():
            fighter.sheet.orders["away"] = "yes"
        fight_engine.run(self.system, scene, self._answer)
        aftermath.settle(self.system, scene)
        self.rounds += fight.round
        self.do(FightOver(fight))

    def finish(self, habit: Habit) -> None:
        """Play to an ending, or for `MOST_STEPS`."""
        rng = Random(self.progress.seed)
        while not self.progress.ending and self.progress.step < MOST_STEPS:
            if self.progress.battle:
                self.fight()
            else:
                self.choose(habit(self.stage(), rng))

    def _answer(self, scene: AnyScene, fighter: Fighter) -> Action | Yield:
        if fighter.owner is None:
            return self.system.choose(scene, fighter)
        return next(self.system.brief_offers(scene, fighter)).intent


@dataclass
class Tally:
    """How some plays went. `endings` are by scene, and `stuck` by the scene in which a play gave up."""

    endings: Counter[str] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)
    stuck: Counter[str] = field(default_factory=Counter)
    visited: Counter[str] = field(default_factory=Counter)
    fights: Counter[str] = field(default_factory=Counter)
    heroes: int = 0
    deaths: int = 0
    choices: int = 0
    rounds: int = 0

    @property
    def plays(self) -> int:
        return self.endings.total() + self.stuck.total()

    def count(self, play: Play) -> None:
        progress = play.progress
        (self.endings if progress.ending else self.stuck)[progress.scene] += 1
        self.kinds[progress.ending] += 1
        self.visited.update({*progress.visited, progress.scene})
        self.fights.update(progress.fights)
        self.heroes += len(progress.heroes)
        self.deaths += len(progress.dead)
        self.choices += progress.step - 1 - sum(progress.fights.values())
        self.rounds += play.rounds


def ready_made(tables: Tables[Any], players: int, rng: Random) -> list[Sheet]:
    """Draw a party from the ready-made characters, with no two alike while there are others."""
    sheets = [template.sheet for template in tables.characters.values()]
    return (rng.sample(sheets, len(sheets)) * players)[:players]


def simulate(
    system: AnySystem,
    adventure_for: Callable[[str], Adventure],
    players: int,
    seeds: Sequence[str],
    habit: Habit = first_button,
) -> Tally:
    """Play once for each seed. A delve is a new adventure for each."""
    tally = Tally()
    for seed in seeds:
        sheets = ready_made(system.tables, players, Random(seed))
        play = Play(system, system.tables, adventure_for(seed), sheets, seed)
        play.finish(habit)
        tally.count(play)
    return tally
