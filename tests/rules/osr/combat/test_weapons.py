import pytest

from rules.fight.events import Moved
from rules.osr import events, stats
from tests.rules.osr.helpers import (
    EAST_FIRST,
    OSR,
    TABLES,
    WEST_FIRST,
    attack,
    awaited,
    dealt,
    duel,
    missed,
    mob,
    needs,
    odds,
    pass_turn,
    refused,
    sheet,
    tag,
)
from tests.support.bout import Bout
from tests.support.dice import scripted

HEAVY = {"armour": "plate-mail"}
OGRE = {"size": "large"}
D6 = "sword battle-axe spear pike lance mace morning-star flail short-bow crossbow "
D6 += "bowie-knife dagger tomahawk hand-axe war-hammer war-pick dwarven-hammer"
GREAT = "two-handed-sword great-axe maul halberd poleaxe bill-hook glaive lucerne-hammer"


@pytest.mark.parametrize("weapon", D6.split())
def test_a_common_weapon_does_d6_to_anyone(weapon):
    assert {dealt(duel(weapon, foe), 6) for foe in ({}, HEAVY, OGRE)} == {("d6", 6)}


@pytest.mark.parametrize("weapon", GREAT.split())
def test_a_great_weapon_does_d8_and_2d6_to_ogre_size(weapon):
    assert [dealt(duel(weapon), 8), dealt(duel(weapon, OGRE), 6, 5)] == [("d8", 8), ("2d6", 11)]


@pytest.mark.parametrize("weapon", ["rapier", "quarterstaff", "sling", "javelin", "club"])
def test_a_light_weapon_does_d4_to_heavy_armour(weapon):
    assert [dealt(duel(weapon), 6), dealt(duel(weapon, HEAVY), 4)] == [("d6", 6), ("d4", 4)]


@pytest.mark.parametrize("weapon", ["smallsword", "epee"])
def test_a_smallsword_or_epee_cannot_hurt_heavy_armour(weapon):
    assert dealt(duel(weapon), 6) == ("d6", 6)
    assert attack(duel(weapon, HEAVY, strength=18), attack=[20]).one(events.Hurt).amount == 0


def test_a_lance_does_2d6_only_after_a_run():
    assert dealt(tag(duel("lance", distance=25), "a", "mounted"), 3, 4) == ("2d6", 7)
    assert dealt(tag(duel("lance", distance=24), "a", "mounted"), 3) == ("d6", 3)


def test_a_charge_covers_two_moves_and_leaves_the_charger_open():
    fight = duel(distance=85)
    missed(fight, "charge")
    assert missed(fight, who="b", initiative=WEST_FIRST).armour_class.total == 10
    for distance, rule in ((86, "can cover only 80"), (24, "needs a run of 20")):
        with refused(match=rule):
            attack(duel(distance=distance), "charge")


@pytest.mark.parametrize("weapon", ["spear", "pike", "halberd"])
def test_a_spear_set_against_a_charge_strikes_first_for_2d6(weapon):
    fight = duel(weapon, {"hit_points": 9}, distance=60)
    attack(fight, "set")
    assert attack(fight, "charge", "b", attack=[15], damage=[4, 5]).one(events.AttackRolled).who == "a"
    assert fight.fight.outcome.winner == "west"


def test_a_set_spear_does_nothing_to_one_who_walks_up():
    fight = duel("spear", distance=15)
    attack(fight, "set")
    assert missed(fight, who="b", initiative=WEST_FIRST).who == "b"


def test_it_takes_a_spear_to_set_against_a_charge():
    with refused(match="spear point"):
        attack(duel(), "set")


@pytest.mark.parametrize(
    ("who", "condition", "right", "wrong", "rule"),
    [
        ("a", "enclosed", "dagger", "sword", "only stab with a dagger"),
        ("b", "barrier", "hand-axe", "sword", "takes an axe"),
        ("b", "ledge", "spear", "sword", "takes a spear"),
        ("a", "second-rank", "spear", "sword", "takes a spear"),
        ("a", "narrow", "rapier", "battle-axe", "no room"),
    ],
    ids=[
        "a dagger when enclosed",
        "an axe for doors and ropes",
        "a spear for a ledge",
        "a spear from the second rank",
        "a rapier in narrow places",
    ],
)
def test_it_takes_the_right_weapon(who, condition, right, wrong, rule):
    assert odds(tag(duel(right), who, condition)) == 0.55
    with refused(match=rule):
        attack(tag(duel(wrong), who, condition))


def test_a_spear_in_the_second_rank_strikes_without_closing():
    assert not attack(duel("spear", distance=10), "second rank", attack=[3]).of(Moved)


def test_a_level_0_fighter_attacks_as_level_1_with_anything_but_saves_as_a_normal_man():
    fight = duel("halberd", level=0, strange=["halberd"])
    assert stats.saving_throw(TABLES, fight["a"].sheet).total == 17
    assert dealt(fight, 8, roll=10) == ("d8", 8)


def test_a_normal_man_with_a_strange_weapon_is_at_minus_2_for_half_damage():
    man = {"character_class": "normal-man", "trained": ["hand-axe"]}
    assert [needs(duel(weapon, **man)) for weapon in ("hand-axe", "sword")] == [11, 13]
    assert [dealt(duel(weapon, **man), 5)[1] for weapon in ("hand-axe", "sword")] == [5, 2]


def test_a_level_7_fighter_with_a_strange_sword_has_thac0_19_and_makes_2_of_a_5():
    blow = attack(duel(level=7, strange=["sword"]), attack=[10], damage=[5])
    assert (blow.one(events.AttackRolled).thac0.total, blow.one(events.Hurt).amount) == (19, 2)


def test_a_first_level_character_with_a_strange_weapon_attacks_as_a_normal_man():
    assert missed(duel(character_class="wizard")).thac0.total == 20


def test_a_rapier_uses_dexterity_instead_of_strength():
    assert needs(duel("rapier", strength=18, dexterity=13)) == 9
    assert dealt(duel("rapier", strength=18, dexterity=13), 3) == ("d6", 4)


def test_a_critical_doubles_a_rapiers_damage_but_not_a_swords():
    assert [
        dealt(duel(weapon, strength=13, dexterity=13), 4, roll=20)[1] for weapon in ("rapier", "sword")
    ] == [10, 5]


def test_a_rapier_is_at_minus_2_against_heavy_armour_but_not_against_a_hide():
    assert [needs(duel("rapier", foe)) for foe in (HEAVY, {"hide": 3})] == [18, 16]


def test_a_hide_of_3_or_better_blunts_a_rapier_and_no_other_weapon():
    cases = (("rapier", 3), ("rapier", 4), ("club", 3))
    assert [dealt(duel(weapon, {"hide": hide}), 1)[0] for weapon, hide in cases] == ["d4", "d6", "d6"]


def test_a_rapier_parries_two_melee_opponents_and_no_missile():
    fight = mob(3, {"weapons": ["rapier"]})
    assert [missed(fight, who=who).armour_class.total for who in ("a1", "a2", "a3")] == [7, 7, 9]
    assert missed(duel("sling", {"weapons": ["rapier"]})).armour_class.total == 9


@pytest.mark.parametrize(("shield", "armour_class"), [("buckler", 7), ("kite", 6)])
def test_of_a_parry_and_a_shield_the_better_counts(shield, armour_class):
    assert missed(duel(foe={"weapons": ["rapier"], "shield": shield})).armour_class.total == armour_class


def test_a_disarm_does_no_damage_and_costs_the_next_two_rounds():
    fight = duel("rapier", {"weapons": ["sword"]})
    attack(fight, "disarm", attack=[10], initiative=WEST_FIRST)
    pass_turn(fight, initiative=EAST_FIRST)
    assert (fight.fight.round, awaited(fight), fight["b"].sheet.damage) == (3, ["b"], 0)


def test_one_who_is_disarmed_after_acting_still_loses_two_turns():
    fight = Bout(OSR, [sheet("A", "rapier")], [sheet("B", "sword")], dice=scripted(initiative=EAST_FIRST))
    pass_turn(fight)
    attack(fight, "disarm", attack=[10], initiative=EAST_FIRST)
    pass_turn(fight, initiative=EAST_FIRST)
    pass_turn(fight, initiative=EAST_FIRST)
    assert (fight.fight.round, awaited(fight)) == (4, ["b"])


@pytest.mark.parametrize(
    ("mine", "theirs", "rule"),
    [
        ("rapier", "maul", "one-handed"),
        ("rapier", "bite", "one-handed"),
        ("sword", "sword", "takes a rapier"),
    ],
)
def test_only_a_rapier_disarms_and_only_a_one_handed_weapon(mine, theirs, rule):
    with refused(match=rule):
        attack(duel(mine, {"weapons": [theirs]}), "disarm")


def test_a_rapier_and_the_siege_engines_have_their_prices():
    printed = {
        "rapier": 25,
        "ballista": 75,
        "light-catapult": 150,
        "heavy-catapult": 250,
        "trebuchet": 400,
    }
    assert {key: TABLES.weapons[key].cost for key in printed} == printed


@pytest.mark.parametrize(
    ("how", "advice"),
    [("bash, fan", "at once"), ("tickle", "no way to attack"), ("stun", "can stun"), ("bash", "no shield")],
)
def test_a_bad_how_is_refused_with_advice(how, advice):
    with refused(match=advice):
        attack(duel(), how)


def test_a_set_spear_does_not_meet_a_charge_from_the_flank():
    fight = duel("spear", distance=40)
    attack(fight, "set")
    assert missed(tag(fight, "b", "flank"), "flank", "b", initiative=WEST_FIRST).who == "b"
