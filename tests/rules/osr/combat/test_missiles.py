import pytest

from rules.fight.intents import Aim, Attack, Move, Reload
from rules.ground import Ground, Spot
from rules.osr.combat import equipment
from tests.rules.osr.helpers import (
    OUTDOORS,
    TABLES,
    WEST_FIRST,
    attack,
    battle,
    dealt,
    do,
    duel,
    missed,
    needs,
    next_round,
    pass_turn,
    refused,
    sheet,
)

LEATHER = {"armour": "leather"}
RANGES = [
    ("short-bow", 50, 100, 150, 3),
    ("long-bow", 70, 140, 210, 3),
    ("short-composite-bow", 60, 120, 180, 3),
    ("composite-bow", 80, 160, 240, 3),
    ("great-long-bow", 105, 210, 315, 3),
    ("great-composite-bow", 120, 240, 360, 3),
    ("crossbow", 80, 160, 240, 3),
    ("sling", 60, 120, 180, 3),
    ("javelin", 20, 40, 80, 3),
    ("spear", 20, 40, 80, 3),
    ("hand-axe", 10, 20, 30, 1),
    ("dagger", 10, 20, 30, 1),
    ("oil", 10, 30, 50, 1),
    ("ballista", 100, 200, 300, 3),
    ("light-catapult", 200, 250, 300, 3),
    ("heavy-catapult", 250, 325, 400, 3),
    ("trebuchet", 250, 400, 500, 3),
    ("flintlock-pistol", 10, 30, 50, 3),
    ("musket", 80, 160, 240, 3),
    ("revolver", 50, 100, 150, 3),
    ("rifle", 250, 400, 500, 3),
]


def test_a_long_bow_against_armour_class_7_needs_11_12_and_13_and_is_then_out_of_range():
    assert [needs(duel("long-bow", LEATHER, distance=feet)) for feet in (70, 71, 141)] == [11, 12, 13]
    with refused(match="out of range"):
        attack(duel("long-bow", LEATHER, distance=211))


def test_200_feet_outdoors_is_short_range_for_a_long_bow():
    assert missed(duel("long-bow", distance=200, ground=OUTDOORS)).thac0.modifiers == {"short_range": -1}


@pytest.mark.parametrize(("weapon", "short", "medium", "long", "outdoors"), RANGES)
def test_the_range_table_holds_in_feet_and_outdoors_in_yards(weapon, short, medium, long, outdoors):
    how = None if TABLES.weapons[weapon].shoots else "throw"
    for ground, scale in ((Ground(), 1), (OUTDOORS, outdoors)):
        spans = (short * scale, short * scale + 1, medium * scale, medium * scale + 1, long * scale)
        found = [needs(duel(weapon, distance=feet, ground=ground, strength=17), how) for feet in spans]
        assert found == [9, 10, 10, 11, 11]
        with refused(match="out of range"):
            attack(duel(weapon, distance=long * scale + 1, ground=ground, strength=17), how)


@pytest.mark.parametrize(
    ("weapon", "least"), [("oil", 5), ("light-catapult", 150), ("heavy-catapult", 175), ("trebuchet", 100)]
)
def test_oil_and_catapults_have_a_least_range(weapon, least):
    assert needs(duel(weapon, distance=least)) == 9
    with refused(match=f"at least {least} ft"):
        attack(duel(weapon, distance=least - 1))


def test_a_great_bow_takes_strength_17():
    with refused(match="Strength 17"):
        attack(duel("great-long-bow", strength=16))


def test_dexterity_helps_a_bow_to_hit_and_nothing_adds_to_its_damage():
    assert dealt(duel("short-bow", strength=18, dexterity=16), 3, roll=7) == ("d6", 3)


def test_a_bow_spends_arrows_however_the_item_is_spelled():
    fight = duel("short-bow", items={"Arrow": 1})
    missed(fight)
    next_round(fight)
    with refused(match="no arrows left"):
        attack(fight)


def test_a_thrown_weapon_is_gone_for_the_fight_but_stays_on_the_sheet():
    fight = duel("javelin", distance=20)
    missed(fight)
    next_round(fight)
    with refused(match="has thrown that"):
        do(fight, Attack(weapon="javelin"))
    assert (equipment.held(fight["a"]), fight["a"].sheet.weapons) == ("fists", ["javelin"])


def test_oil_burns_for_d6_in_each_of_two_rounds():
    fight = duel("oil", distance=10)
    attack(fight, attack=[15], damage=[4])
    next_round(fight, burning=[5])
    pass_turn(fight)
    next_round(fight)
    assert (fight["b"].sheet.damage, fight["b"].conditions, fight["a"].sheet.items["oil flasks"]) == (
        9,
        {},
        19,
    )


def test_the_pool_of_oil_is_5_feet_wide_and_can_be_left():
    fight = battle([sheet("A", "oil")], [sheet("B"), sheet("C"), sheet("D")], distance=20)
    fight["c"].at, fight["d"].at = Spot(10, 2.5), Spot(10, -3)
    attack(fight, attack=[15], damage=[4], burning=[2])
    do(fight, Move(where="away", only=True), "c")
    next_round(fight, burning=[1])
    assert [fight[who].sheet.damage for who in "bcd"] == [5, 2, 0]


@pytest.mark.parametrize(
    ("weapon", "rate"),
    [("crossbow", 2), ("ballista", 2), ("light-catapult", 5), ("heavy-catapult", 6), ("trebuchet", 6)],
)
def test_a_crossbow_or_siege_engine_shoots_once_in_so_many_rounds(weapon, rate):
    fight = duel(weapon, distance=200)
    missed(fight)
    for _ in range(rate - 1):
        next_round(fight)
        with refused(match="is empty"):
            attack(fight)
        do(fight, Reload())
    next_round(fight)
    assert (missed(fight).weapon, fight.fight.round) == (weapon, 1 + rate)


def test_a_crossbowman_cannot_move_and_reload():
    fight = duel("crossbow", distance=50, loaded={"crossbow": 0})
    do(fight, Move(where="away"))
    with refused(match="standing still"):
        do(fight, Reload())


@pytest.mark.parametrize("weapon", ["crossbow", "musket", "revolver"])
def test_reloading_loses_the_dexterity_bonus_to_armour_class_until_the_next_turn(weapon):
    fight = duel(weapon, {"weapons": ["sling"]}, distance=50, dexterity=16, loaded={weapon: 0})
    do(fight, Reload())
    assert missed(fight, who="b", initiative=WEST_FIRST).armour_class.total == 9
    pass_turn(fight)
    assert missed(fight, who="b", initiative=WEST_FIRST).armour_class.total == 7


@pytest.mark.parametrize("weapon", ["crossbow", "musket", "revolver"])
def test_nobody_reloads_in_melee(weapon):
    with refused(match="reload in melee"):
        do(duel(weapon, distance=5, loaded={weapon: 0}), Reload())


def test_aiming_gives_plus_2_to_the_next_shot_only():
    fight = duel("long-bow", distance=100)
    do(fight, Aim())
    next_round(fight)
    assert needs(fight) == 8
    next_round(fight)
    assert needs(fight) == 10


def test_moving_spoils_an_aim():
    fight = duel("long-bow", distance=100)
    do(fight, Aim())
    next_round(fight)
    do(fight, Move(where="away"))
    assert needs(fight) == 10
