"""The exact odds on a receipt, against the dice."""

import math
from copy import deepcopy
from random import Random

import pytest

from rules.dice.game_dice import Dice
from rules.fight import engine
from rules.fight.events import Declared
from rules.fight.intents import Attack, Cast, Command, Move, Pass
from rules.fight.state import Condition
from rules.mml.events import DodgeRolled, PositionRolled
from rules.mml.spell_events import SpellRolled
from tests.rules.mml.helpers import MML, bowman, duel, mage, once, play_round

TRIES = 600


def assert_agrees(fight, commands, odds, worked):
    """Play `commands` from the same state many times. Allow three standard errors."""
    dice = Dice(Random(0))
    plays = (engine.play(MML, deepcopy(fight.fight), fight.tables, commands, dice) for _ in range(TRIES))
    share = sum(any(map(worked, events)) for events in plays) / TRIES
    assert share == pytest.approx(odds, abs=3 * math.sqrt(odds * (1 - odds) / TRIES))


def lands(event):
    return isinstance(event, PositionRolled)


def is_cast(event):
    return isinstance(event, SpellRolled) and event.grade.passed


@pytest.mark.parametrize(
    ("sheet", "condition", "feet", "actions", "worked"),
    [
        (once("dwarf"), "fearless", 5, [Attack()], lands),
        (once("dwarf"), "enchanted", 5, [Attack(modifier=30)], lands),
        (once("dwarf"), "behind", 30, [Attack()], lands),
        (once("dwarf"), "fearless", 5, [Move(where="toward mannish", pace="jog"), Attack()], lands),
        (bowman(), "afraid", 160, [Move(where="toward mannish", pace="jog"), Attack()], lands),
        (mage(), "deaf", 60, [Move(where="away", pace="crawl"), Cast(spell="slow")], is_cast),
    ],
    ids=["blow", "keen", "closing", "going-nowhere", "jogging-shot", "crawling-spell"],
)
def test_the_odds_on_a_receipt_are_those_of_the_dice(sheet, condition, feet, actions, worked):
    fight = duel(sheet, once("mannish"), distance=feet)
    who = next(iter(fight.fight.fighters))
    fight[who].conditions[condition] = Condition()
    *_, receipt = (fight.declare(who, action).one(Declared) for action in actions)
    assert_agrees(fight, [Command(Pass(), "mannish")], receipt.odds, worked)


def test_the_odds_on_a_duck_at_a_jog_are_those_of_the_dice():
    fight = duel(bowman(), once("mannish", dodge="ask"), distance=75)
    jog = Move(where="toward archer", pace="jog", only=True)
    play_round(fight, {"archer": Attack(), "mannish": jog}, initiative=[9, 1], attack=[50])
    (duck,) = (offer for offer in MML.offers(fight.scene(), fight["mannish"]) if offer.key == "duck")
    assert duck.odds == 0.5 * 0.39
    assert_agrees(
        fight,
        [Command(duck.intent, "mannish")],
        duck.odds,
        lambda e: isinstance(e, DodgeRolled) and e.stopped,
    )
