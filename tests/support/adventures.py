"""Walk an adventure through the real engine, with its checks and fights going as a test says.

    walk = Walk(shipped.adventure("ludus"), players=2)
    walk.pick("Climb the wall", passing=False).pick("Stand and fight").end_fight("fled")
    assert walk.scene == "ditch"

`scripts_to_every_scene(adventure)` finds such walks by itself, and `faults_of(adventure)` runs the checker.
"""

import heapq
from collections import Counter, defaultdict
from copy import copy, deepcopy
from itertools import count, product
from random import Random
from typing import NamedTuple

from rules.adventure import battles, checks, conditions, engine, events, simulation, voting
from rules.adventure.files import checking, reading
from rules.adventure.intents import FightOver
from rules.adventure.script import each
from rules.adventure.stage import TERMS, Stage
from rules.dice.game_dice import Dice
from rules.fight import engine as fight_engine
from rules.fight import targets
from rules.fight.ending import aftermath
from rules.fight.intents import Begin, Damage
from rules.fight.scene import Scene
from rules.fight.state import FLED, YIELDED
from rules.registry import SYSTEMS
from tests.support.dice import ScriptedDice

SMALLEST = """name = "The Well"
game = "mml"
start = "well"

[scenes.well]
text = "A voice calls from the well."
choices = [{ label = "Lower the rope", then = { go = "up" } }]

[scenes.up]
text = "It was the miller all along."
ending = "good"
"""
RESULTS = ("won", "fled", "lost", "slain")


def story(choices, game="osr", more=""):
    """Return an adventure whose first scene has `choices`, in TOML. Its endings are a, b, c and fallen."""
    endings = "".join(
        f'{key} = {{ text = "{key}", ending = "mixed" }}\n' for key in ("a", "b", "c", "fallen")
    )
    return reading.read(
        f'name = "Test"\ngame = "{game}"\nstart = "gate"\nfallen = "fallen"\n[scenes]\n{endings}'
        f'[scenes.gate]\ntext = "A gate."\nchoices = [{choices}]\n{more}'
    )


def faults_of(adventure):
    system = SYSTEMS[adventure.game]
    return list(checking.faults(system, system.tables, adventure))


class Pick(NamedTuple):
    label: str
    passing: bool = True
    lucky: bool = True


def fail(label):
    return Pick(label, passing=False)


class _Loaded(Dice):
    """Dice that all show their highest face, or their lowest, and note what they showed."""

    def __init__(self, high):
        self.high, self.shown = high, defaultdict(list)

    def face(self, purpose, sides):
        self.shown[purpose].append(sides if self.high else 1)
        return self.shown[purpose][-1]


class Walk(simulation.Play):
    """A party of `players` ready-made heroes, or of the `heroes` given as ids or as sheets."""

    def __init__(self, adventure, players=1, *, heroes=(), seed="walk"):
        system = SYSTEMS[adventure.game]
        tables, self.dice, self.script = system.tables, None, []
        sheets = [tables.templates[hero].sheet if isinstance(hero, str) else hero for hero in heroes]
        sheets = sheets or simulation.ready_made(tables, players, Random(seed))
        super().__init__(system, tables, adventure, deepcopy(sheets), seed)

    @property
    def scene(self):
        return self.progress.scene

    @property
    def labels(self):
        return [choice.label for choice in voting.open_choices(self.stage()).values()]

    @property
    def text(self):
        """Return all of the file's words that the party has read."""
        told = (each(e.text) for e in self.events if isinstance(e, events.Said | events.Arrived))
        return "\n".join(line for lines in told for line in lines)

    def do(self, intent):
        stage = Stage(self.system, self.tables, self.adventure, self.progress, self.dice)
        self.dice = None
        self.events += engine.play(stage, intent)

    def pick(self, label, passing=True, lucky=True):
        """Vote for the choice whose label begins so. Steer its check by `passing`, its chances by `lucky`."""
        offered = voting.open_choices(self.stage())
        fits = sorted((c.label != label, n) for n, c in offered.items() if c.label.startswith(label))
        assert fits, f"“{self.scene}” offers {self.labels}, and not “{label}”"
        _, number = fits[0]
        faces = self.faces_for(offered[number].check, passing)
        assert faces is not None, f"no dice make “{label}” {'pass' if passing else 'fail'} for this party"
        others = Dice(Random(f"{self.progress.seed}:{self.progress.step}"))
        self.dice = ScriptedDice(faces | {"chance": [1 if lucky else 100] * 24}, others)
        self.choose(number)
        self.script.append(Pick(label, passing, lucky))
        return self

    def faces_for(self, check, passing):
        """Return the faces, by purpose, that make a check go so, or None if none can."""
        if not check:
            return {}
        for dice in (_Loaded(high=False), _Loaded(high=True)):
            rehearsal = Stage(self.system, self.tables, self.adventure, self.progress, dice)
            if checks.roll(rehearsal, check).passed == passing:
                return dict(dice.shown)
        return None

    def end_fight(self, result):
        """Open the fight and end it at once: the foes yield, or the heroes flee, yield or are slain."""
        assert self.progress.battle, f"there is no fight at “{self.scene}”"
        tables, terms, commands = battles.opening(self.stage())
        fight = self.system.fight_type(terms=terms)
        scene = Scene(fight, tables, Dice(Random(terms.seed)))
        assert isinstance(commands[-1].intent, Begin)
        for command in commands:
            fight_engine.obey(self.system, scene, command)
        for fighter in list(fight.fighters.values()):
            if (fighter.side == targets.PARTY) == (result == "won"):
                continue
            while result == "slain" and fighter.is_lasting and not fighter.is_dead:
                self.system.adjust(scene, fighter, Damage(amount=50))
                self.system.review(scene, fighter)
            if not fighter.is_dead:
                scene.withdraw(fighter, FLED if result == "fled" else YIELDED)
        fight_engine.run(self.system, scene)
        aftermath.settle(self.system, scene)
        self.do(FightOver(fight))
        self.script.append(result)
        return self

    def follow(self, *steps):
        """Take each step: a label, a `Pick`, or in a fight one of `RESULTS`."""
        for step in steps:
            if self.progress.battle:
                assert step in RESULTS, f"the party is in a fight at “{self.scene}”, and cannot “{step}”"
                self.end_fight(step)
            else:
                self.pick(*each(step))
        return self

    def fork(self):
        other = copy(self)
        other.progress, other.events, other.script = deepcopy(self.progress), [], list(self.script)
        return other


def scenes_reached(adventure, hero, scripts):
    """Follow each (scene, steps), see that it leads to that scene, and return all the scenes on the way."""
    reached = set()
    for scene, steps in scripts:
        walk = Walk(adventure, heroes=[hero]).follow(*steps)
        assert walk.scene == scene
        reached |= {*walk.progress.visited, scene}
    return reached


def scripts_to_every_scene(adventure, players=1, *, heroes=(), most_steps=1500):
    """Search for walks, and return the steps that led to each scene that one reached, for `Walk.follow`.

    It tries the least tried step first, and drops a walk that brings no new fact to its scene.
    A scene that needs several things at once may escape it: write that script by hand.
    """
    start = Walk(adventure, players, heroes=heroes)
    scripts, known, tried, order = {start.scene: []}, set(), Counter(), count()
    asked = _conditions_on_the_party(adventure)
    waiting = []

    def branch(walk):
        place = (walk.scene, walk.progress.battle and tuple(walk.progress.battle.effect.links))
        facts = {(place, fact) for fact in _facts(walk, asked)}
        if not facts <= known:
            known.update(facts)
            for step in _steps(walk):
                heapq.heappush(waiting, (tried[place, step], -len(facts), next(order), place, step, walk))

    branch(start)
    while waiting and len(scripts) < len(adventure.scenes) and tried.total() < most_steps:
        times, *rest = heapq.heappop(waiting)
        *_, place, step, walk = rest
        if times < tried[place, step]:
            heapq.heappush(waiting, (tried[place, step], *rest))
            continue
        tried[place, step] += 1
        walk = walk.fork().follow(step)
        for scene in (*walk.progress.visited, walk.scene):
            scripts.setdefault(scene, walk.script)
        branch(walk)
    return scripts


def _conditions_on_the_party(adventure):
    """Return the conditions that ask more than one flag can answer."""
    parts = (part for scene in adventure.scenes.values() for part in (*scene.choices, *scene.effects()))
    terms = {part.when: list(conditions.terms(conditions.read(part.when))) for part in parts}
    return [when for when, found in terms.items() if found[1:] or any(term.name in TERMS for term in found)]


def _facts(walk, asked):
    stage, progress = walk.stage(), walk.progress
    flags = [(flag, max(-9, min(9, number))) for flag, number in progress.flags.items()]
    holding = [when for when in asked if stage.holds(when)]
    return ["here", *flags, *progress.gains.goods, *holding, ("flags", len(flags))]


def _steps(walk):
    if walk.progress.battle:
        yield from RESULTS[: 3 if walk.progress.battle.effect.fight.mercy else 4]
    for choice in voting.open_choices(walk.stage()).values():
        has_luck = any(effect.chance < 100 for effect in (*each(choice.then), *each(choice.otherwise)))
        for passing, lucky in product((True, False)[: 1 + bool(choice.check)], (True, False)[: 1 + has_luck]):
            if walk.faces_for(choice.check, passing) is not None:
                yield Pick(choice.label, passing, lucky)
