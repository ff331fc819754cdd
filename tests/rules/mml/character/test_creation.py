import pytest

from rules.fight.intents import Cast
from rules.mml.magic import materials
from rules.refusal import Refusal
from tests.rules.mml.helpers import MML, with_row
from tests.support.dice import scripted

EIGHT = "strength 10, coordination 10, health 10, beauty 10, intellect 10, reason 10, creativity 10"


def create(tables=MML.tables, **answers):
    examples = {
        question.key: question.example or next(iter(question.choices)) for question in MML.questions(tables)
    }
    return MML.create(tables, "Brunna", examples | answers, scripted())


@pytest.mark.parametrize("points", [85, 70, 100])
def test_the_examples_spend_the_campaigns_whole_budget(points):
    sheet = create(with_row("numbers", "attribute-points", value=points))
    scores = [getattr(sheet.attributes, name) for name in sheet.attributes.__struct_fields__[1:]]
    assert (sum(scores), sum(sheet.skills.values())) == (points, 60)


def test_race_is_added_after_the_points_are_spent():
    attributes = create(race="dwarf", attributes=f"Stature: 20; {EIGHT}\npresence=15").attributes
    assert (attributes.stature, attributes.strength, attributes.presence) == (20, 13, 13)


def test_a_missile_weapon_comes_with_ammunition_and_the_first_weapon_is_in_hand():
    sheet = create(kit="short bow, dirk, light mail")
    assert (sheet.held, sheet.ammunition, sheet.armour) == ("short-bow", {"arrows": 15}, "light-mail")


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"attributes": f"stature 20, {EIGHT}, presence 16"}, "86 points, and you have 85"),
        ({"attributes": f"stature 29, {EIGHT}, presence 10"}, "from 18 to 28"),
        ({"attributes": f"stature 20, {EIGHT}, presence 2"}, "from 3 to 18"),
        ({"attributes": f"stature 20, {EIGHT}"}, "score for presence"),
        ({"attributes": "strong"}, "a name and a number"),
        ({"skills": "dirk 31"}, "stop at 30"),
        ({"skills": "dirk 30, sling 30, stealth 1"}, "61 points"),
        ({"skills": "dirk 5, dirk 5"}, "twice"),
        ({"skills": "wizardry 30"}, "needs Magic Lore 20"),
        ({"kit": "lightsabre"}, "no weapon, shield or armour"),
        ({"kit": "medium bow", "race": "hilfolk"}, "size S"),
    ],
)
def test_an_illegal_character_is_refused_with_the_cause(answers, cause):
    with pytest.raises(Refusal, match=cause):
        create(**answers)


@pytest.mark.parametrize("calling", MML.tables.callings)
def test_each_callings_suggestions_make_a_character_who_is_ready_to_play(calling):
    answers = {"calling": calling, "race": "hilfolk"}
    typed = {q.key: q.example_after(answers) for q in MML.questions(MML.tables) if not q.choices}
    sheet = create(**answers | typed)
    assert all([sheet.skills[sheet.held], sheet.coins, sheet.items["Rations"]])
    assert sheet.spells == list(MML.tables.callings[calling].spells)
    assert not any(materials.lacks(MML.tables, sheet, Cast(spell=key)) for key in sheet.spells)


def test_a_wizards_schooling_is_free_but_wizardry_is_not():
    skills = create(calling="enchanter", skills="wizardry 30, dirk 25, magic lore 25").skills
    assert (skills["magic-lore"], skills["mathematics"]) == (25, 10)
    with pytest.raises(Refusal, match="cast with Wizardry"):
        create(calling="enchanter", skills="dirk 30")
