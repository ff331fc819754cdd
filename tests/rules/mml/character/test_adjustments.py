import pytest

from rules.fight.intents import Attack, Check, Damage, Dodge, Heal, Recover
from rules.mml.events import Checked, Harmed, Practised
from rules.mml.grades import Grade
from rules.refusal import Refusal
from tests.rules.mml.helpers import alone, variant


def damage_of(fighter):
    return {part: wound.damage for part, wound in fighter.sheet.wounds.items()}


def wounded(like="gray-elf", **parts):
    return variant(like, wounds={part: {"damage": damage} for part, damage in parts.items()})


def test_skill_23_at_an_easy_task_is_78_and_06_is_critical():
    _, events = alone(
        variant("dwarf", skills={"symbols": 23}), Check(what="symbols", difficulty="easy"), check=[6]
    )
    assert (events.one(Checked).chance.total, events.one(Checked).grade) == (78, Grade.CRITICAL)


@pytest.mark.parametrize(
    ("what", "difficulty", "chance"), [("willpower", None, 12), ("strength", "difficult", 15)]
)
def test_an_attribute_is_checked_on_a_d20_which_fatigue_does_not_touch(what, difficulty, chance):
    _, events = alone(variant("dwarf", fatigue=1), Check(what=what, difficulty=difficulty, dice=(chance,)))
    assert (events.one(Checked).chance.total, events.one(Checked).grade) == (chance, Grade.SUCCESS)


def test_damage_with_no_part_rolls_a_position_that_is_not_the_shield():
    fighter, events = alone("mannish", Damage(amount=5), position=[78, 20])
    assert (events.one(Harmed).position, damage_of(fighter)) == ("9", {"chest": 5})


def test_healing_with_no_part_begins_with_the_worst_wound():
    assert damage_of(alone(wounded(head=6, chest=8), Heal(amount=7))[0]) == {"chest": 7}


@pytest.mark.parametrize(
    "intent", [Heal(amount=1), Damage(amount=0), Damage(amount=1, part="tail"), Check(what="flying")]
)
def test_what_makes_no_sense_is_refused(intent):
    with pytest.raises(Refusal):
        alone("dwarf", intent)


def test_cromwells_28_days_can_be_taken_in_short_rests():
    fighter, _ = alone(wounded(head=6, chest=24), *[Recover(hours=5.6)] * 120)
    assert damage_of(fighter) == {"head": 2, "chest": 23}


def test_the_dead_do_not_heal():
    assert damage_of(alone(wounded(head=21), Recover(hours=9000))[0]) == {"head": 21}


def test_a_short_rest_ends_fatigue_and_a_nights_rest_ends_wound_fatigue():
    fighter, _ = alone(variant("dwarf", fatigue=2, wound_fatigue=True), Recover(hours=4))
    assert (fighter.sheet.fatigue, fighter.sheet.wound_fatigue) == (0, True)
    assert not alone(fighter.sheet, Recover(hours=4))[0].sheet.wound_fatigue


def test_practice_rolls_from_the_sheet_and_changes_nothing():
    script = {"attack": [50], "position": [15], "damage": [3, 4], "dodge": [50]}
    fighter, events = alone("archer", Attack(how="long"), Dodge(), **script)
    assert (events.one(Practised).chance.total, events.one(Practised).damage.total) == (56, 7)
    assert (events.one(Checked).chance.total, fighter.sheet) == (19, variant("archer"))
