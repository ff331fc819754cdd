"""Short Weight: each scene can be reached, and what was done on the road decides the siege."""

import pytest

from rules.adventure.files import shipped
from tests.support.adventures import Walk, fail, scenes_reached

FRONTIER = shipped.adventure("frontier")


TO_THE_FORD = ("Sign, and take", "A crate")
TO_THE_SAND = (*TO_THE_FORD, "Refuse", "won", "Take the oath")
TO_MR_SUNDAY = (*TO_THE_SAND, "Nail them", "Promise to")
TO_THE_PASS = (*TO_MR_SUNDAY, "Get between", "won", "Bring him")
TO_THE_RIDGE = (*TO_THE_PASS, "Spend a keg", "Judge", "Ask for the shields")
TO_THE_NIGHT = (*TO_THE_RIDGE, "Call in", "Tell them the truth")
TO_THE_BREACH = (*TO_THE_NIGHT, "Creep", "Wake", "Show him", "Hold the volley")

STORIES = {
    "true-weight": (*TO_THE_BREACH, "Lock shields", "won", "Have her write what"),
    "paid-in-full": (*TO_THE_BREACH, "Tell them to go home", "Have her write eight"),
    "about-face": (*TO_THE_RIDGE, "Go down", "Have Mr Sunday", "Say eight", "Get the strong", "Walk out"),
    "sand-ending": (
        *(*TO_THE_PASS, "Spend a keg", "Crawl in", "Ask for the hole", "Go in by", "Feel for"),
        *("Say eight", "Drill", "Bluff", fail("Light it")),
    ),
    "nails": (*TO_THE_NIGHT, "Bury a keg", "Meet them", "Light the fuse"),
    "socks": (
        *(*TO_THE_FORD, "Refuse", "lost", "Thank him", "Dump", "Promise nothing", "Get between", "lost"),
        *(
            "Help her",
            "Keep the powder",
            "Stand in front",
            "lost",
            "Get into",
            "Race",
            fail("Take the reins"),
        ),
        *("fled", "Go back", "Tell them the truth", "Give them Pell", fail("Creep"), "lost", "Climb now"),
        *("Meet them", "Hold the gap", "lost", "Buy them off"),
    ),
    "ashes": (*TO_THE_BREACH, "Fall back", fail("Go out")),
    "a-share": (*TO_THE_RIDGE, "Race", "Jump down", "lost", "Demand", "Sell him"),
    "taken-ill": (*TO_THE_FORD, "Look for", "Hold the wagon", "Go back", "Take the hundred"),
    "accident": (*TO_MR_SUNDAY, "Take the money"),
    "fallen": (*TO_THE_BREACH, "Lock shields", "slain"),
}


def walk(*steps, hero="fighter"):
    return Walk(FRONTIER, heroes=[hero]).follow(*steps)


def test_scripted_plays_reach_every_scene_and_ending():
    assert scenes_reached(FRONTIER, "fighter", STORIES.items()) == set(FRONTIER.scenes)


def test_the_reeve_weighs_what_is_left():
    assert "The true number is two." in walk(*TO_THE_NIGHT).text


def test_a_party_with_no_powder_has_no_volley():
    story = walk(*TO_THE_FORD, "Let him have", "Nail them", "Promise to", "Get between", "lost", "Help her")
    story.follow(
        "Spend a keg", "Judge", "Ask for the shields", "Go down", "Ask him for", "Say eight", "Drill"
    )
    assert story.progress.flags["kegs"] == 0
    assert "Hold the volley until thirty yards" not in story.labels


def test_sand_paid_to_the_karrow_spoils_the_bluff():
    story = walk(*TO_THE_PASS, "Give them a keg", "Call in", "Say eight", "Drill", "Bluff", fail("Light it"))
    assert story.scene == "breach"
    assert "A hill woman came to see me" in story.text


def test_the_ending_recalls_a_boy_left_under_the_trebuchet():
    story = walk(*TO_THE_NIGHT, "Creep", "Soak it", "Meet them", "Hold the gap", "won", "Have her write what")
    assert "Wick keeps one of his legs." in story.text


@pytest.mark.parametrize(("hero", "offered"), [("ranger", True), ("duellist", True), ("fighter", False)])
def test_it_takes_a_firearm_to_shoot_the_lantern(hero, offered):
    assert ("Shoot the lantern in his hand" in walk(*TO_MR_SUNDAY, hero=hero).labels) == offered


def test_the_shield_wall_is_for_those_with_shields_and_stays_in_the_breach():
    story = Walk(FRONTIER, heroes=["fighter", "cleric", "wizard"]).follow(*TO_THE_BREACH, "Lock shields")
    assert ["shield-wall" in hero.conditions for hero in story.stage().party()] == [True, True, False]
    assert "shield-wall" not in story.follow("won").stage().party()[0].conditions
