import pytest

from rules.mml import stats
from rules.refusal import Refusal
from rules.sheets import fields, items
from tests.rules.mml.helpers import MML, duel, hurt, variant

TABLES = MML.tables


def edited(sheet, **changes):
    sheet = variant(sheet) if isinstance(sheet, str) else sheet
    for field, text in changes.items():
        sheet = fields.assign(MML, TABLES, sheet, field, text)
    return sheet


def test_the_next_weapon_is_taken_up_when_the_one_in_hand_goes():
    assert edited("dwarf", weapons="-two-handed-axe").held == "hand-axe"
    assert edited(edited("dwarf", weapons="-"), weapons="dirk").held == "dirk"


def test_a_weapon_that_is_not_carried_cannot_be_held():
    with pytest.raises(Refusal, match="carries no dirk"):
        edited("dwarf", held="dirk")


def test_a_fight_begins_with_the_weapon_that_a_disabled_arm_once_dropped():
    fight = duel()
    hurt(fight, "dwarf", "right-arm", 20, system_strength=[1])
    sheet = fight["dwarf"].sheet
    assert sheet.held == "brawling"
    lame = duel(sheet)["dwarf"].sheet
    assert lame.held == "hand-axe"
    lame.wounds = {}
    assert duel(lame)["dwarf"].sheet.held == "two-handed-axe"


def test_bare_hands_by_choice_stay_bare():
    assert duel(edited("dwarf", held="brawling"))["dwarf"].sheet.held == "brawling"


def test_arrows_are_one_stack_however_they_came():
    packed = variant("archer", items={"Arrows": 20, "knife": 1})
    assert duel(packed)["archer"].sheet.ammunition == {"arrows": 35}
    sheet = items.added(MML, TABLES, packed, "arrow", 5)
    assert (sheet.ammunition, sheet.items) == ({"arrows": 40}, {"knife": 1})


def test_a_foe_given_a_bow_is_an_archer():
    orc = edited("orc", weapons="short bow")
    assert (orc.held, orc.ammunition) == ("short-bow", {"arrows": 15})
    assert edited("orc", arrows="12", weapons="short bow").ammunition == {"arrows": 12}


def test_a_printed_figure_gives_way_and_a_persons_own_stays():
    assert edited("dwarf", notes="Hm").overrides == variant("dwarf").overrides
    sheet = edited("dwarf", **{"overrides.head": "=40"}, armour="plate", health="25")
    derived = stats.derive(sheet, TABLES)
    assert (derived.carried, derived.hit_points["chest"], derived.hit_points["head"]) == (65, 32, 40)


def test_none_takes_a_shield_away():
    assert edited("mannish", shield="none").shield == ""


def test_a_sheet_whose_weapon_has_left_the_tables_can_be_mended():
    sheet = variant("dwarf", weapons=["heirloom", "hand-axe"], held="heirloom")
    assert "hand-axe" in stats.derive(sheet, TABLES).weapons
    assert edited(sheet, weapons="-heirloom").held == "hand-axe"


@pytest.mark.parametrize(
    ("typed", "offered"), [("chain mail", "Light mail or Mail"), ("staff", "Quarterstaff")]
)
def test_kit_under_another_name_is_offered(typed, offered):
    answers = {q.key: q.example or next(iter(q.choices)) for q in MML.questions(TABLES)}
    with pytest.raises(Refusal, match=f"Did you mean {offered}"):
        MML.create(TABLES, "Ann", answers | {"kit": typed}, None)
