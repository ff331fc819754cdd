"""Nine Still Out: each scene can be reached, and what the party learns decides how it ends."""

import pytest

from rules.adventure.files import shipped
from tests.support.adventures import Walk, fail, scenes_reached

HAUNTING = shipped.adventure("haunting")


TO_THE_INN = ("Take the bottle", "Read the ripples")
TO_THE_QUAY = (*TO_THE_INN, "Take his twenty", "Follow the feet", "Ask him about")
WITH_THE_CLAPPER = (*TO_THE_QUAY, "Try Garrod", "Ask him what", "Leave the book")
TO_THE_SUPPER = (*WITH_THE_CLAPPER, "Go in to the supper")
TO_THE_CONFESSION = (*TO_THE_SUPPER, "Have it out with Maud", "Ask about the darn")
TO_ANNIS = (*TO_THE_SUPPER, "Accuse nobody", "Give the bell")
WITH_MAUD = ("Give the bell", "Let Maud", "Go down", "won", "Give Maud the chalk")
RING_THEM_IN = ("Face her", "Go down", "won")

STORIES = {
    "stone": (*TO_THE_CONFESSION, "“Tell the room", "“Who here", *WITH_MAUD),
    "secret": (*TO_THE_CONFESSION, "“Tell Annis", *WITH_MAUD),
    "keeper": (
        *(*TO_THE_QUAY, "Search the bell", "Go in with", "won", "Climb to the bell", "Work out"),
        *("Talk to the ferryman", "Match him", "“You will say", "Go in to the supper"),
        *("Have it out with Garrod", "Ask the room", "Leave it there", "Give the bell"),
        *(*RING_THEM_IN, "Write: THE BELL"),
    ),
    "salt": (*TO_ANNIS, *RING_THEM_IN, "Write: GARROD"),
    "unanswered": (*TO_ANNIS, "Face her", "Go down", "lost", "Put your back", "Hang the slate"),
    "post": (
        *(*TO_THE_SUPPER, "Have it out with Dob", "Let them take him", "Give the bell"),
        *(*RING_THEM_IN, "Write: THE BELL"),
    ),
    "quiet": (
        *(*TO_THE_QUAY, "Find Annis", "Dig her", "Take the healing", "Help Maud", "Look round"),
        *("Go in to the supper", "Accuse nobody", "Go up and destroy", "won", "Go to bed"),
    ),
    "ten": (*TO_THE_CONFESSION, "“Tell the room", fail("“Who here"), "lost"),
    "flood": (
        *(*TO_THE_SUPPER, "Have it out with Garrod", fail("Ask the room"), "lost", "Knock out"),
        *("Give the bell", "Face her", "Go down", "fled", fail("Put your back")),
    ),
    "inland": (
        *("Ask him what", fail("Read the ripples"), "Fight your way", "lost", "“Eels", "Take nothing"),
        *("Go out and look", "Keep still", "Search the bell", "Go in with", "lost", "Leave the tower"),
        "Give it up",
    ),
    "fallen": (*TO_ANNIS, "Face her", "Go down", "slain"),
}


def walk(*steps, hero="knight"):
    return Walk(HAUNTING, heroes=[hero]).follow(*steps)


def test_scripted_plays_reach_every_scene_and_ending():
    assert scenes_reached(HAUNTING, "knight", STORIES.items()) == set(HAUNTING.scenes)


def test_the_supper_recalls_only_the_clues_that_were_found():
    text = walk(*TO_THE_SUPPER).text
    assert "• The clapper was wrapped in blue wool." in text
    assert "• She was deaf" not in text


def test_the_blanket_proves_nothing_to_one_who_has_not_seen_the_bell():
    story = walk(*TO_THE_QUAY, "Go in to the supper", "Have it out with Maud")
    assert "Ask about the darn in the blanket" not in story.labels


def test_there_is_time_for_three_calls():
    story = walk(*WITH_THE_CLAPPER, "Help Maud", "“We mean", "Find Annis", "Ask about the old")
    assert story.labels == ["Go in to the supper", "Give it up, and leave Marram End"]


def test_the_rakers_call_brings_them_in_with_no_fight():
    story = walk(*WITH_THE_CLAPPER, "Find Annis", "Ask about the old", "Go in to the supper")
    story.follow("Accuse nobody", "Give the bell", "Face her", "Hold the bell")
    assert (story.scene, story.progress.fights) == ("nine", {})


@pytest.mark.parametrize(("hero", "offered"), [("pilgrim", True), ("witch", True), ("knight", False)])
def test_fire_or_holy_light_can_meet_the_drowned(hero, offered):
    story = walk(*TO_ANNIS, "Face her", hero=hero)
    assert ("Meet them with fire or holy light" in story.labels) == offered


def test_the_bells_blessing_and_clapper_stay_in_marram_end():
    story = walk(*WITH_THE_CLAPPER, "Find Annis", "Dig her", "Take the bell’s oil", "Go in to the supper")
    story.follow("Accuse nobody", "Give the bell", "Face her")
    assert "bonus" in story.stage().party()[0].conditions
    (hero,) = story.follow("Go down", "won", "Write: THE BELL").stage().party()
    assert "bonus" not in hero.conditions
    assert "Bell clapper" not in hero.sheet.items
