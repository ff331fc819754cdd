import pytest

from rules.fight.intents import Move, Reload
from rules.ground import Spot
from rules.osr import events, stats
from tests.rules.osr.helpers import (
    OSR,
    TABLES,
    WEST_FIRST,
    attack,
    battle,
    dealt,
    do,
    duel,
    missed,
    mob,
    next_round,
    odds,
    refused,
    sheet,
)
from tests.support.dice import scripted

PLATE = {"armour": "field-plate"}
HEATER = {"shield": "heater"}


def facing_a_set_spear(**fields):
    fight = battle([sheet("B", "spear")], [sheet("A", "sword", **fields)], distance=35)
    attack(fight, "set", "b")
    return fight


@pytest.mark.parametrize("moves_first", [False, True])
@pytest.mark.parametrize("how", [None, "charge"])
def test_a_charge_is_one_thing_however_it_is_typed(how, moves_first):
    fight = facing_a_set_spear()
    if moves_first:
        do(fight, Move(where="toward b"))
    spear, sword = attack(fight, how, attack=[3, 3], initiative=WEST_FIRST).of(events.AttackRolled)
    assert (spear.who, spear.armour_class.total, sword.who) == ("b", 10, "a")


def test_the_odds_of_a_charge_count_the_spear_that_may_stop_it():
    assert odds(facing_a_set_spear()) == pytest.approx(0.55)
    assert odds(facing_a_set_spear(hit_points=7)) == pytest.approx(0.55 * (1 - 0.6 * 21 / 36))


def test_a_lance_on_foot_is_a_spear():
    assert dealt(duel("lance", distance=50), 3, how="charge") == ("d6", 3)


@pytest.mark.parametrize(("at", "allowed"), [((0, 0), []), ((5, 5), ["flank"]), ((10, 0), ["flank", "rear"])])
@pytest.mark.parametrize("how", ["flank", "rear"])
def test_the_ground_decides_a_flank_or_rear(how, at, allowed):
    fight = mob(2, HEATER)
    fight["a2"].at = Spot(*at)
    if how in allowed:
        assert missed(fight, how, "a2").armour_class.total == 9
    else:
        with refused(match="A2 is not"):
            attack(fight, how, "a2")


@pytest.mark.parametrize("weapon", ["short-bow", "crossbow", "sling"])
def test_a_bow_is_not_shot_in_melee(weapon):
    with refused(match="cannot be shot in melee"):
        attack(duel(weapon, distance=5))


@pytest.mark.parametrize(("third", "armour_class"), [((-30, 5), 7), ((30, 0), 9)])
def test_a_surrounded_shield_counts_against_two_archers(third, armour_class):
    fight = battle([sheet(f"A{n}", "short-bow") for n in range(4)], [sheet("B", **HEATER)])
    for who, at in {"a0": (-30, 0), "a1": (-30, -5), "a2": third, "a3": (-40, 0), "b": (0, 0)}.items():
        fight[who].at = Spot(*at)
    assert [missed(fight, who=f"a{n}").armour_class.total for n in range(3)] == [7, 7, armour_class]


def test_two_flasks_of_oil_do_four_dice():
    fight = battle([sheet("A", "oil"), sheet("C", "oil")], [sheet("B")], distance=20)
    for who in "ac":
        attack(fight, who=who, attack=[19], damage=[1])
    next_round(fight, burning=[2, 3])
    assert fight["b"].sheet.damage == 7


def test_field_plate_takes_a_point_off_oil_and_can_leave_nothing():
    assert dealt(duel(foe=PLATE), 1) == ("d6", 0)
    fight = duel("oil", PLATE, distance=20)
    assert dealt(fight, 4) == ("d6", 3)
    next_round(fight, burning=[1])
    assert fight["b"].sheet.damage == 3


def test_two_pistols_hold_a_ball_each_and_are_loaded_one_at_a_time():
    fight = duel(weapons=["flintlock-pistol"] * 2, distance=30)
    for _ in range(2):
        missed(fight)
        next_round(fight)
    with refused(match="is empty"):
        attack(fight)
    assert do(fight, Reload()).one(events.Reloaded).loaded == 1


@pytest.mark.parametrize(
    ("weapon", "how", "distance", "trained"),
    [("revolver", "club", 5, "revolver"), ("club", "bash", 5, "shield-bash"), ("oil", None, 20, "oil")],
)
def test_butts_bashes_and_oil_can_be_unfamiliar(weapon, how, distance, trained):
    man = {"character_class": "normal-man", "distance": distance, **HEATER}
    assert dealt(duel(weapon, **man), 2, how=how)[1] == 1
    assert dealt(duel(weapon, trained=[trained], **man), 2, how=how)[1] == 2


@pytest.mark.parametrize("face", [1, 6])
@pytest.mark.parametrize("kind", ["normal-man", "level-0-fighter"])
def test_a_normal_man_has_a_plain_d6_and_saves_on_17(kind, face):
    man = OSR.create(TABLES, "A", {"class": kind}, scripted(ability=[face] * 18, hit_points=[4]))
    assert (man.hit_points, stats.saving_throw(TABLES, man, toughness=True).total) == (4, 17)


def test_a_gun_that_has_been_a_club_too_often_to_count_stays_at_the_bound():
    fight = duel("musket", clubbed={"musket": 10**9})
    missed(fight, "club", breakage=[5])
    fight.restart()
    assert fight["a"].sheet.clubbed == {"musket": 10**9}
