"""The Eel Street School: every scene can be played to, and early choices come back."""

import pytest

from rules.adventure.files import shipped
from tests.support.adventures import Walk, fail, scenes_reached

LUDUS = shipped.adventure("ludus")

TO_SUPPER = ("Cough", "Learn to get under")
TO_NIB = (*TO_SUPPER, "Look at", "Work out", "Go toward", "won", "Carry him")
TO_HUNT = (*TO_NIB, "Ask for the poppy", "Pay for", "Give him the poppy", "Ease it out")
TO_DINNER = (*TO_HUNT, "Put the lion", "won", "Salute the cheap", "Sit for")
TO_EVE = (*TO_DINNER, "Stall, and slip off", "Ask him, as a friend", "Go straight home")
TO_BAILIFF = (*TO_EVE, "Go in beside", "Walk out")
TO_LION = (*TO_NIB, "Tell her to keep", "Let the children", "Study how", "Come at him")
TO_AMBUSH = (*TO_DINNER, "Pour the sauce", "Wait behind")
TO_CROCODILE = (*TO_EVE, "Pick up", fail("Edge along"))
BUNGLED = fail("Give the magistrate")

SCRIPTS = [
    ("new-sign", (*TO_BAILIFF, "won", "Give the magistrate", "Name Ilvane")),
    ("wooden-sword", (*TO_BAILIFF, "won", BUNGLED, "Point at the sword")),
    ("top-of-the-bill", (*TO_BAILIFF, "won", "Ask for Brocca")),
    ("salt-pans", (*TO_BAILIFF, "lost", fail("Shout what"))),
    ("boat", (*TO_EVE, "Tell Nib", "Walk out", "won", "Ask that Tench")),
    ("warehouse", (*TO_DINNER, "Shake his hand", "Go in beside", "Yield")),
    ("river", (*TO_CROCODILE, "won")),
    ("thirty-nine", (*TO_CROCODILE, "lost", "You are in no state")),
    ("wall", (*TO_CROCODILE, "slain")),
    ("netted", (*TO_SUPPER, "Take Tench", "Promise", "Keep your guard", "lost")),
    ("back-gate", (*TO_SUPPER, "Find the bookmaker")),
    ("lion-down", (*TO_LION, "won")),
    ("hunt-lost", (*TO_LION, "fled")),
    ("study", (*TO_DINNER, "Stall, and slip up")),
    ("porter", (*TO_AMBUSH, "won")),
    ("gutter", (*TO_AMBUSH, "lost")),
]


def played(*steps, hero="mannish"):
    return Walk(LUDUS, heroes=[hero]).follow(*steps)


def test_scripted_plays_reach_every_scene_and_ending():
    assert scenes_reached(LUDUS, "mannish", SCRIPTS) == set(LUDUS.scenes)


def test_a_lion_whose_tooth_was_pulled_fights_on_your_side():
    assert played(*TO_HUNT, "Put the lion").progress.battle.effect.fight.allies == {"The Alderman": "lion"}
    assert played(*TO_LION).progress.battle.foes == ("lion",)


@pytest.mark.parametrize(("opening", "winnings"), [("Cough", 90), ("Lift", 40)])
def test_looking_feeble_at_the_auction_lengthens_the_odds(opening, winnings):
    walk = played(opening, "Learn how to lose", "Find the bookmaker", "Bet your boots", "Keep your", "won")
    assert walk.progress.gains.coins == 20 + winnings


def test_the_wizard_in_the_stands_tires_only_those_who_left_him_alone():
    assert "weary" in played(*TO_DINNER, "Shake his hand", "Go in beside").stage().party()[0].conditions
    assert "weary" not in played(*TO_EVE, "Go in beside").stage().party()[0].conditions


def test_only_one_who_knows_rot_wood_can_try_it_on_a_broom():
    broom = "Cast Rot Wood on a broom, and compare"
    assert broom in played(*TO_SUPPER, "Look at", hero="wizard").labels
    assert broom not in played(*TO_SUPPER, "Look at").labels
