"""In every game, the odds of a check are the share of its rolls that pass."""

from itertools import product
from random import Random

import pytest

from rules import registry
from rules.dice.game_dice import Dice
from rules.fight.intents import Check
from rules.fight.scene import Scene
from rules.fight.staging import solo
from rules.refusal import Refusal


def alone(game):
    system, dice = registry.SYSTEMS[game], Dice(Random(0))
    fight = solo.alone(system, system.tables, next(iter(system.tables.templates.values())).sheet, dice)
    (fighter,) = fight.fighters.values()
    return system, Scene(fight, system.tables, dice), fighter


@pytest.mark.parametrize(
    ("game", "what", "difficulty", "sides"),
    [
        ("mml", "strength", None, 20),
        ("mml", "stealth", "routine", 100),
        ("osr", "save", None, 20),
        ("osr", "dexterity", "hard", 20),
        ("third", "body", "SC 8", 6),
    ],
)
def test_the_odds_are_the_share_of_rolls_that_pass(game, what, difficulty, sides):
    system, scene, fighter = alone(game)
    odds = system.check_odds(scene, fighter, Check(what=what, difficulty=difficulty))
    assert not scene.events
    assert not scene.dice.used
    system.adjust(scene, fighter, Check(what=what, difficulty=difficulty))
    count = len(scene.events[0].throw.faces) if game == "third" else 1
    passes = []
    for faces in product(range(1, sides + 1), repeat=count):
        scene.events.clear()
        system.adjust(scene, fighter, Check(what=what, difficulty=difficulty, dice=faces))
        passes.append(system.check_passed(scene.events))
    assert 0 < odds == pytest.approx(sum(passes) / len(passes))


def test_a_roll_with_no_challenge_has_nothing_to_pass():
    system, scene, fighter = alone("third")
    system.adjust(scene, fighter, Check(what="body"))
    assert system.check_odds(scene, fighter, Check(what="body")) is None
    assert system.check_passed(scene.events) is None


@pytest.mark.parametrize("game", ["mml", "osr", "third"])
def test_the_odds_of_an_unknown_check_are_refused(game):
    system, scene, fighter = alone(game)
    with pytest.raises(Refusal, match="xyzzy"):
        system.check_odds(scene, fighter, Check(what="xyzzy"))
