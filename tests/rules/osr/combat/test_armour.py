import pytest

from rules.fight.intents import Cast, Damage, Dodge
from rules.ground import Spot
from rules.osr import events, stats
from tests.rules.osr.helpers import (
    TABLES,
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
    tag,
)

KNIGHT = {"armour": "chain-mail", "shield": "heater"}
PLATE = {"armour": "field-plate"}


@pytest.mark.parametrize(
    ("armour_class", "kinds"),
    [
        (9, "none"),
        (7, "leather cuir-bouilli hide heavy-fur gambeson linothorax brigandine-jack mail-shirt"),
        (5, "chain-mail scale lorica lamellar banded splint bronze-plate coat-of-plates plated-leather"),
        (3, "plate-mail field-plate"),
    ],
)
def test_armour_gives_its_class(armour_class, kinds):
    assert {missed(duel(foe={"armour": kind})).armour_class.total for kind in kinds.split()} == {armour_class}


def test_a_charging_lance_that_rolls_1_and_6_does_5_to_field_plate():
    assert dealt(tag(duel("lance", PLATE, distance=50), "a", "mounted"), 1, 6, how="charge") == ("2d6", 5)


def test_field_plate_leaves_other_dice_alone():
    assert dealt(duel("maul", PLATE), 6) == ("d8", 6)


def test_only_field_plate_brings_a_hit_below_1():
    assert [dealt(duel("sword", foe, strength=3), 1) for foe in (PLATE, {})] == [("d6", 0), ("d6", 1)]


@pytest.mark.parametrize(
    ("spell", "faces", "damage"), [("frost-fan", [3, 4], 5), ("fire-burst", [3, 3, 1], 7)]
)
def test_field_plate_works_against_cold_spells_and_no_others(spell, faces, damage):
    fight = duel(foe=PLATE, spells={spell: 1})
    do(fight, Cast(spell=spell), damage=faces, save=[1])
    assert fight["b"].sheet.damage == damage


def test_field_plate_weighs_as_chain_mail():
    kinds = ("leather", "chain-mail", "field-plate", "plate-mail")
    paces = [stats.paces(TABLES, sheet(armour=kind)) for kind in kinds]
    assert [(pace["run"], pace["walk"]) for pace in paces] == [(120, 40), (90, 30), (90, 30), (60, 20)]


@pytest.mark.parametrize(
    ("shield", "bonus", "block", "move"),
    [
        ("buckler", 1, 1, 120),
        ("targe", 1, 2, 120),
        ("round", 2, 3, 120),
        ("heater", 2, 3, 120),
        ("kite", 3, 3, 80),
        ("celtic", 3, 3, 80),
        ("tower", 3, 4, 60),
    ],
)
def test_each_shield_improves_armour_class_blocks_and_slows(shield, bonus, block, move):
    assert missed(duel(foe={"shield": shield})).armour_class.total == 9 - bonus
    for face, damage in ((block, []), (block + 1, [4])):
        fight = duel("long-bow", {"shield": shield}, distance=30)
        attack(fight, attack=[19], block=[face], damage=damage)
        assert fight["b"].sheet.damage == sum(damage)
    assert stats.turn_move(TABLES, sheet(shield=shield)) == move


def test_the_block_is_rolled_only_after_a_hit():
    assert not attack(duel("long-bow", KNIGHT), attack=[3]).of(events.BlockRolled)


@pytest.mark.parametrize(
    ("weapon", "blocked"),
    [("sling", True), ("javelin", True), ("oil", False), ("musket", False), ("ballista", False)],
)
def test_a_shield_blocks_only_small_missiles(weapon, blocked):
    assert odds(duel(weapon, {"shield": "round"}, distance=10)) == (0.25 if blocked else 0.5)


def test_chain_mail_and_a_heater_are_3_from_the_front_and_5_to_the_third_attacker():
    fight = mob(3, KNIGHT)
    assert [missed(fight, who=who).armour_class.total for who in ("a1", "a2", "a3")] == [3, 3, 5]


@pytest.mark.parametrize("angle", ["flank", "rear", "behind"])
def test_chain_mail_and_a_heater_are_5_from_the_flank_or_rear(angle):
    assert missed(tag(duel(foe=KNIGHT), "a", angle), angle).armour_class.total == 5
    assert missed(tag(duel(foe=KNIGHT), "a", angle)).armour_class.total == 5


def test_a_flanking_shot_cannot_be_blocked():
    assert dealt(tag(duel("long-bow", KNIGHT), "b", "flanked"), 4) == ("d6", 4)


@pytest.mark.parametrize(
    ("shield", "size", "classes"),
    [
        ("heater", "small", [7, 7, 7, 9]),
        ("tower", "human", [6, 6, 9, 9]),
        ("buckler", "small", [8, 9, 9, 9]),
        ("targe", "human", [8, 8, 8, 8]),
    ],
)
def test_a_shield_counts_against_so_many_attackers(shield, size, classes):
    fight = mob(4, {"shield": shield}, size=size)
    assert [missed(fight, who=f"a{n}").armour_class.total for n in (1, 2, 3, 4)] == classes


def test_the_count_of_attackers_starts_again_each_round():
    fight = mob(2, {"shield": "buckler"})
    missed(fight, who="a1")
    missed(fight, who="a2")
    next_round(fight)
    assert missed(fight, who="a2").armour_class.total == 8


def test_a_buckler_does_nothing_for_armour_class_against_missiles():
    assert missed(duel("long-bow", {"shield": "buckler"})).armour_class.total == 9


def test_a_two_handed_weapon_leaves_no_hand_for_a_shield():
    assert missed(duel(foe=KNIGHT | {"weapons": ["maul"]})).armour_class.total == 5
    with refused(match="both hands"):
        attack(duel("maul", shield="round"), "bash")


def test_a_buckler_punches_for_stun_damage():
    fight = duel(shield="buckler")
    assert dealt(fight, 2, how="bash") == ("d2", 2)
    assert (fight["b"].sheet.stun, fight["b"].sheet.damage) == (2, 0)


@pytest.mark.parametrize(("shield", "dice"), [("targe", "d2"), ("round", "d4"), ("heater", "d4")])
def test_a_shield_bash_does_its_damage(shield, dice):
    assert dealt(duel(shield=shield), 2, how="bash") == (dice, 2)


@pytest.mark.parametrize("shield", ["kite", "celtic", "tower"])
def test_a_large_shield_bashes_only_a_prone_foe(shield):
    fight = duel(shield=shield)
    with refused(match="only a prone foe"):
        attack(fight, "bash")
    assert dealt(tag(fight, "b", "prone"), 4, how="bash") == ("d4", 4)


def wall(weapon):
    fight = battle([sheet("A", weapon)], [sheet("B", **KNIGHT), sheet("C", shield="kite")])
    return tag(tag(fight, "b", "shield-wall"), "c", "shield-wall")


def test_a_shield_wall_gives_better_cover():
    fight = wall("long-bow")
    fight["a"].at = Spot(-30, 0)
    shot = attack(fight, attack=[19], block=[4])
    assert shot.one(events.AttackRolled).armour_class.total == 2
    assert shot.one(events.BlockRolled).blocked


def test_one_shield_is_no_wall():
    fight = wall("sword")
    do(fight, Damage(amount=100), "c")
    assert missed(fight).armour_class.total == 3


def test_a_shield_wall_protects_from_overbearing_but_not_from_the_flank():
    fight = wall("sword")
    with refused(match="shield wall keeps"):
        attack(fight, "overbear")
    attack(tag(fight, "a", "flank"), "overbear, flank", attack=[19])
    assert "prone" in fight["b"].conditions
    assert not fight["b"].sheet.damage


def test_a_shield_wall_takes_a_medium_or_large_shield():
    with refused(match="medium or large"):
        attack(duel(shield="targe"), "shield wall")
    fight = duel(shield="round")
    do(fight, Dodge(mode="shield wall"))
    assert "shield-wall" in fight["a"].conditions
