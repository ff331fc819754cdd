from random import Random

import pytest
from msgspec.structs import replace

from rules.dice.game_dice import Dice
from rules.refusal import Refusal
from rules.sheets import fields
from rules.tables import TableFault
from rules.third import stats
from rules.third.combat import equipment
from tests.rules.third.helpers import TABLES, THIRD, creature
from tests.support.dice import scripted


def created(faces=(4, 4, 4, 3, 3, 4, 2, 3, 3), **answers):
    dice = scripted(attributes=faces)
    sheet = THIRD.create(TABLES, "Ada", answers, dice)
    dice.assert_spent()
    return sheet


def test_attributes_are_3d6_each_in_order():
    assert created().attributes == creature(body=12, mind=10, spirit=8).attributes


def test_a_new_character_is_a_boss_with_its_kit_and_the_proficiencies_for_it():
    sheet = created(
        weapon="axe", armour="medium", shield="buckler", spell="ember", proficiencies="Lore, medicine"
    )
    assert (sheet.rank, sheet.held, sheet.armour, sheet.shield) == ("boss", "axe", "mail", "buckler")
    assert sheet.spells == ["ember"]
    assert set(sheet.proficiencies) == {
        *("dodge", "axes", "light-armour", "medium-armour", "shield", "spellcraft", "lore", "medicine")
    }


def test_every_answer_makes_a_legal_character_whatever_the_dice():
    rng, questions = Random(1), THIRD.questions(TABLES)
    for _ in range(100):
        answers = {q.key: rng.choice(list(q.choices)) if q.choices else q.example for q in questions}
        sheet = THIRD.create(TABLES, "Ada", answers, Dice(rng))
        THIRD.check_sheet(TABLES, sheet)
        assert equipment.worn(sheet, TABLES)[1].proficiency in sheet.proficiencies


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("medicine", "needs Lore"),
        ("lore, notice, locks, stealth", "at most 3"),
        ("juggling", "no Proficiency"),
    ],
)
def test_a_bad_choice_of_proficiencies_is_refused_before_any_die_is_rolled(typed, cause):
    with pytest.raises(Refusal, match=cause):
        created(faces=(), proficiencies=typed)


def test_creature_rating_is_the_sum_of_the_attributes():
    assert stats.creature(creature(), TABLES) == 30


def test_proficiency_rating_is_a_third_of_the_attributes_rounded_down():
    assert [stats.proficiency(creature(body=body), TABLES) for body in (12, 14, 15)] == [10, 10, 11]


def test_monster_rating_is_natural_and_extraordinary():
    sheet = creature(natural={"flight": 3}, extraordinary={"fury": 1}, supernatural={"undead": 2})
    assert stats.monster(sheet) == 4


def test_a_natural_ability_costs_nothing():
    sheet = creature(natural={"flight": 3})
    assert (stats.creature(sheet, TABLES), stats.most_mana(sheet, TABLES)) == (30, 8)


def test_a_supernatural_ability_costs_1_spirit_and_1_mana():
    sheet = creature(supernatural={"undead": 3})
    assert (stats.attribute(sheet, TABLES, "spirit"), stats.most_mana(sheet, TABLES)) == (7, 7)
    assert stats.creature(sheet, TABLES) == 29


@pytest.mark.parametrize(("hits", "fate"), [(29, ""), (30, "dying"), (44, "dying"), (45, "dead")])
def test_creature_30_with_proficiency_15_is_dying_at_30_and_dead_at_45(hits, fate):
    assert stats.fate(creature(hits=hits, overrides={"proficiency": 15}), TABLES) == fate


@pytest.mark.parametrize(
    ("rating", "name"),
    [(0, "No armour"), (1, "Light"), (4, "Light"), (5, "Medium"), (8, "Medium"), (9, "Heavy"), (12, "Heavy")],
)
def test_light_medium_and_heavy_armour_go_by_thirds_of_body(rating, name):
    assert equipment.class_of(rating, 12, TABLES).name == name


def test_unusable_armour_cannot_be_worn():
    THIRD.check_sheet(TABLES, creature(body=14, armour="plate"))
    with pytest.raises(Refusal, match=r"^armour: Plate 14 is Unusable with Body 13.*cannot be worn"):
        THIRD.check_sheet(TABLES, creature(body=13, armour="plate"))


@pytest.mark.parametrize(
    ("armour", "concealed_by"), [("leather", ["medium", "heavy"]), ("mail", ["heavy"]), ("half-plate", [])]
)
def test_clothing_conceals_lighter_armour_and_nothing_conceals_heavy(armour, concealed_by):
    sheets = {
        clothing: creature(armour=armour, clothing=clothing) for clothing in ("light", "medium", "heavy")
    }
    assert [
        clothing for clothing, sheet in sheets.items() if equipment.is_concealed(sheet, TABLES)
    ] == concealed_by


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"proficiencies": ["heavy-armour"]}, "proficiencies: Heavy Armour needs Medium Armour"),
        ({"weapons": ["musket"]}, "weapons: there is no “musket”"),
        ({"spells": ["ember", "ember"]}, "spells: something is there twice"),
        ({"rank": "king"}, "rank: .* boss, neither or minion"),
        ({"resistances": {"thunder": 2}}, "resistances: there is no “thunder”"),
        ({"held": "claws"}, "held: Ada has no ability"),
        ({"overrides": {"creature": 0}}, "overrides.creature"),
        ({"natural": {"hide": 1}, "supernatural": {"hide": 1}}, "supernatural: “hide” is already"),
        (
            {"spirit": 1, "supernatural": {"undead": 1, "warding": 1}},
            "supernatural: each ability costs Spirit",
        ),
    ],
)
def test_a_sheet_that_breaks_a_rule_is_refused_by_its_field(changes, cause):
    with pytest.raises(Refusal, match=f"^{cause}"):
        THIRD.check_sheet(TABLES, creature(**changes))


def test_an_ability_can_have_any_name():
    sheet = fields.assign(THIRD, TABLES, creature(), "natural.burrowing", "2")
    assert stats.monster(sheet) == 2


def test_the_tables_that_ship_are_sound_and_marked_as_house():
    THIRD.check_tables(TABLES)
    assert len(TABLES.characters) >= 4
    assert len(TABLES.foes) >= 10
    assert {foe.sheet.rank for foe in TABLES.foes.values()} == {"boss", "minion", "neither"}
    assert all(
        row.house == ("all",)
        for rows in (TABLES.templates, TABLES.weapons, TABLES.spells)
        for row in rows.values()
    )


@pytest.mark.parametrize(
    ("table", "row", "changes", "fault"),
    [
        ("weapons", "axe", {"proficiency": "hatchets"}, ("weapons", "axe", "proficiency")),
        ("spells", "hex", {"inflicts": "frogged"}, ("spells", "hex", "inflicts")),
        ("numbers", "points-per-die", {"value": 0}, ("numbers", "points-per-die", "value")),
        ("proficiencies", "lore", {"requires": ("lore",)}, ("proficiencies", "lore", "requires")),
        ("armour", "half-plate", {"rating": 30}, ("characters", "knight", "sheet.armour")),
    ],
)
def test_homebrew_that_play_could_not_use_is_refused_by_its_cell(table, row, changes, fault):
    rows = getattr(TABLES, table)
    with pytest.raises(TableFault) as raised:
        THIRD.check_tables(replace(TABLES, **{table: rows | {row: replace(rows[row], **changes)}}))
    assert (raised.value.table, raised.value.row, raised.value.column) == fault


@pytest.mark.parametrize(("rating", "body", "weight"), [(4, 11, "Medium"), (7, 10, "Heavy")])
def test_armour_just_over_its_share_of_body_is_of_the_next_class(rating, body, weight):
    assert equipment.class_of(rating, body, TABLES).name == weight
