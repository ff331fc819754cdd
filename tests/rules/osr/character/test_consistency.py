import pytest

from rules.fight.intents import Attack, Award
from rules.osr import events
from rules.sheets import fields, items
from rules.sheets.sheet import MOST
from tests.rules.osr.helpers import OSR, TABLES, alone, battle, do, refused, sheet


def edited(character, field, value):
    return fields.assign(OSR, TABLES, character, field, value)


@pytest.mark.parametrize(("change", "held"), [("-sword", "dagger"), ("mace", "mace"), ("-", "")])
def test_the_next_weapon_is_taken_up_when_the_one_in_hand_goes(change, held):
    assert edited(sheet("A", "sword", "dagger", held="sword"), "weapons", change).held == held


def test_a_weapon_that_is_not_carried_cannot_be_held_but_an_old_file_that_says_so_opens():
    with refused(match="carries no mace"):
        edited(sheet("A", "sword"), "held", "mace")
    assert fields.checked(OSR, TABLES, sheet("A", "sword", held="mace")).held == "sword"


@pytest.mark.parametrize(
    ("had", "has"),
    [({}, 1), ({"arrows": 20}, 21), ({"Arrow": 2, "arrows": 3}, 6), ({"arrows": MOST - 1}, MOST)],
)
def test_awarded_arrows_join_one_stack(had, has):
    assert alone(sheet("A", "short-bow", items=had), Award(item="Arrows"))[0].items == {"arrows": has}


def test_ammunition_is_taken_from_its_stack_however_that_is_spelt():
    slinger = sheet("A", "sling", items={"Sling Stone": 5})
    assert items.added(OSR, TABLES, slinger, "sling stones", -2).items == {"sling stones": 3}
    assert OSR.counted_in(TABLES, slinger, "rope") is None


def test_a_foe_given_a_bow_is_a_working_archer():
    orc = edited(edited(TABLES.templates["orc"].sheet, "weapons", "short bow"), "arrows", "12")
    fight = battle([orc], [sheet("B")], distance=30)
    assert do(fight, Attack(), "orc", attack=[3]).one(events.AttackRolled).weapon == "short-bow"
    assert fight["orc"].sheet.items == {"arrows": 11}


def test_an_empty_quiver_is_not_filled_by_another_bow():
    assert edited(sheet("A", "short-bow", items={"arrows": 0}), "weapons", "+long bow").items == {"arrows": 0}


def test_a_sheet_whose_weapon_has_left_the_tables_can_be_mended():
    lost = {"held": "heirloom", "trained": ["heirloom"], "loaded": {"heirloom": 1}, "broken": ["heirloom"]}
    character = sheet("A", "heirloom", "sword", **lost)
    assert list(OSR.suggest(TABLES, character, "attack", "weapon")) == ["sword", "fists"]
    with refused(match="heirloom"):
        OSR.check_sheet(TABLES, character)
    assert edited(character, "weapons", "-heirloom") == sheet("A", "sword", held="sword")
