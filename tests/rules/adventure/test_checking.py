"""Each fault of a file is told with its scene and its cause."""

import pytest

from rules.adventure.files import reading, shipped
from rules.refusal import Refusal
from tests.support.adventures import SMALLEST, faults_of, story

ONWARD = '{ label = "On", then = [{ chance = 9, go = "a" }, { chance = 9, go = "b" }, { go = "c" }] }'
FIGHT = 'then = {{ fight = {{ {} }}, won = "a", lost = "b" }}'


@pytest.mark.parametrize("key", shipped.ids())
def test_a_shipped_adventure_has_no_faults(key):
    assert faults_of(shipped.adventure(key)) == []


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ('then = { go = "gates" }', "no scene called “gates”. Did you mean gate?"),
        ('when = "seen", then = {}', "no flag called “seen”. Nothing sets it"),
        ('then = { clear = "seen" }', "no flag called “seen”"),
        ('then = { set = "coins" }', "Give the flag another name"),
        ('when = "coins >", then = {}', "cannot read the condition"),
        ('when = "has", then = {}', "has(Rope)"),
        ('when = "owns(Rope)", then = {}', "no question called “owns”"),
        ('when = "has(Moonstone)", then = {}', "no item called “Moonstone”"),
        ('when = "visited(cellar)", then = {}', "no scene called “cellar”"),
        ('when = "anyone(spels)", then = {}', "no such field. Did you mean spells"),
        ('then = { take = "Moonstone" }', "no item called “Moonstone”"),
        ('then = { damage = "2d" }', "cannot roll “2d”"),
        ('then = { heal = "500d6" }', "100 dice at most"),
        ('then = { coins = "lots" }', "cannot roll “lots”"),
        ('then = { damage = "1d6", type = "gossip" }', "no type of damage called “gossip”"),
        ('then = { condition = "smug" }', "no condition called “smug”"),
        ('check = { what = "juggling" }, then = {}, else = {}', "no check called “juggling”"),
        ('check = { what = "wisdom", difficulty = "grim" }, then = {}, else = {}', "no difficulty called"),
        ('check = { what = "wisdom" }, then = {}', "needs an “else”"),
        ("then = {}, else = {}", "there is no “check”"),
        ('then = [{ go = "a" }, { coins = 5 }]', "never happens"),
        ('then = { won = "a" }', "there is no “fight”"),
        ('then = { fight = { foes = "orc" }, won = "a" }', "needs “won” and “lost”"),
        (FIGHT.format('foes = ["orc", "gobblin"]'), "no creature called “gobblin”. Did you mean goblin"),
        (FIGHT.format('foes = "orc", allies = { Tom = "tinker" }'), "no creature called “tinker”"),
        (FIGHT.format('foes = "orc", ground = "moon"'), "no map called “moon”"),
        (FIGHT.format('foes = "orc", leader = " "'), "stray space"),
        ('then = { coins = "6/(1d3-2)" }', "cannot roll"),
        (FIGHT.format("foes = []"), "at least one"),
    ],
)
def test_a_fault_in_a_choice(choice, cause):
    (fault,) = faults_of(story(f'{ONWARD}, {{ label = "Try", {choice} }}'))

    assert fault.startswith("Scene “gate”, choice “Try”: ")
    assert cause in fault


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ('shop = ["Moonstone"]', "Scene “gate”: There is no ware called “Moonstone”"),
        ('enter = { go = "a" }', "Scene “gate”: “enter” cannot go anywhere"),
        ('also = [{ when = "seen", text = "x" }]', "Scene “gate”: There is no flag"),
        ('ending = "good"', "Scene “gate”: An ending can have no choices"),
        ('[scenes.attic]\ntext = "x"\nending = "bad"', "Scene “attic”: It cannot be reached"),
        ('[maps]\npit = "###"', "Map “pit”: That map has nowhere to stand"),
    ],
)
def test_a_fault_in_a_scene(more, fault):
    (found,) = faults_of(story(ONWARD, more=more))

    assert found.startswith(fault)


def test_in_3rd_a_check_needs_a_difficulty():
    check = '{ label = "Try", check = { what = "stealth" }, then = {}, else = {} }'

    assert "needs a difficulty" in faults_of(story(f"{ONWARD}, {check}", "third"))[0]


def test_a_scene_needs_a_choice_that_is_always_there():
    assert "nothing to choose" in faults_of(story(ONWARD.replace('"On"', '"On", once = true')))[0]


def test_a_loop_is_told_once_and_the_way_into_it_is_not_blamed():
    rooms = {"stair": "hall", "hall": "maze", "maze": "hall"}
    more = "".join(
        f'[scenes.{key}]\ntext = "x"\nchoices = [{{ label = "On", then = {{ go = "{to}" }} }}]\n'
        for key, to in rooms.items()
    )

    (fault,) = faults_of(story(f'{ONWARD}, {{ label = "Down", then = {{ go = "stair" }} }}', more=more))

    assert fault.startswith("Scene “hall”: It is a loop through “maze” with no way out.")


def test_a_way_out_that_a_failed_check_uses_up_is_none():
    leave = ONWARD.replace('"On"', '"On", once = true, check = { what = "wisdom" }, else = {}')

    (fault,) = faults_of(story(f'{leave}, {{ label = "Wait", then = {{}} }}'))

    assert fault.startswith("Scene “gate”: It is a loop with no way out.")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("go =", "goto =", "Scene “well”, choice “Lower the rope”, then: “goto” cannot go here."),
        ('go = "up"', "coins = 1.5", "then, coins: It must be a whole number or text in quotes."),
        ('go = "up"', "chance = 0", "then, chance: It must be from 1 to 100."),
        ('"good"', '"happy"', "Scene “up”, ending: It cannot be “happy”. Choose"),
        ("scenes.up", "scenes.Up", "Scene “Up”: “Up” is no id."),
        ("It was", "x" * 1200, "Scene “up”, text: It has 1,222 characters, and can have 1,200."),
        ('label = "Lower the rope", ', "", "Scene “well”, choice 1: It needs “label”."),
        ('start = "well"', "", "The top of the file: It needs “start”."),
        ('"mml"', '"chess"', "no game called “chess”"),
        (
            '"good"',
            "“good”",
            "Scene “up”, line 11: I cannot read “ending = “good”” as TOML. Text goes between",
        ),
        ("ending = ", "ending =\xa0", "unusual space or line break (U+00A0)"),
        ("scenes.up", "scenes.well", "Each scene needs an id of its own"),
        ('"good"', "[" * 2000, "nested too deeply"),
        ("It was", "é" * (reading.MOST_BYTES // 2), "at most 256 kB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_of_the_wrong_shape(old, new, said):
    with pytest.raises(Refusal) as refusal:
        reading.read(SMALLEST.replace(old, new))

    assert said in str(refusal.value)


def test_all_faults_of_shape_are_told_at_once_up_to_a_limit():
    def told(count):
        with pytest.raises(Refusal) as refusal:
            reading.read(SMALLEST + "".join(f"[scenes.s{n}]\n" for n in range(count)))
        return str(refusal.value).splitlines()

    assert told(2) == ["Scene “s0”: It needs “text”.", "Scene “s1”: It needs “text”."]
    assert told(200)[100:] == ["I stopped at 100 faults. Mend these, and check again."]
