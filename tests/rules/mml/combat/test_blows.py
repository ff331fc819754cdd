import pytest

from rules.fight.events import Declared
from rules.fight.intents import Attack, Equip, Observe, Pass
from rules.fight.state import Condition
from rules.mml.body import capacity
from rules.mml.events import (
    ActionLost,
    AttackRolled,
    AttributeChecked,
    DefenceRolled,
    InitiativeRolled,
    PositionRolled,
    Struck,
    Undefended,
)
from rules.refusal import Refusal
from tests.rules.mml.helpers import duel, dwarf_attacks, melee, play_round, variant
from tests.support.dice import scripted

CHEST = 15  # Right upper chest, in every column but C.


def test_the_dwarf_gets_past_the_gray_elf_36_44_times_in_100():
    assert duel().declare("dwarf", Attack()).one(Declared).odds == pytest.approx(0.3644, abs=1e-12)


def test_second_defence_in_a_round_is_twenty_harder():
    fight = melee(["dwarf"], ["gray-elf", "mannish"])
    fight.declare("dwarf", Pass())
    fight.declare("gray-elf", Attack(target="dwarf"))

    events = fight.declare(
        "mannish",
        Attack(target="dwarf"),
        dice=scripted(initiative=[1, 1, 1], attack=[30, 30], defence=[12, 12]),
    )

    assert [defence.chance.total for defence in events.of(DefenceRolled)] == [36, 16]


def test_a_miss_needs_no_defence():
    assert not dwarf_attacks(duel(), attack=[59]).of(DefenceRolled)


def test_armour_takes_its_value_for_the_damage_type_off_the_blow_and_its_bonus():
    fight = duel()
    struck = dwarf_attacks(fight, attack=[58], defence=[42], position=[CHEST], damage=[5, 5, 5, 4]).one(
        Struck
    )
    assert (struck.position, struck.damage, struck.apv, struck.through) == ("9", 21, 13, 8)
    assert fight["gray-elf"].sheet.wounds["chest"].damage == 8


def test_armour_equal_to_the_damage_stops_it():
    fight = duel()
    events = play_round(
        fight, {"gray-elf": Attack()}, attack=[50], defence=[90], position=[CHEST], damage=[5, 4, 4, 4]
    )
    assert (events.one(Struck).damage, events.one(Struck).apv, fight["dwarf"].sheet.wounds) == (18, 18, {})


def test_a_fifth_of_a_blunt_blow_is_felt_through_any_armour():
    struck = dwarf_attacks(duel(), attack=[50], defence=[90], position=[CHEST], damage=[2, 2, 2, 4]).one(
        Struck
    )
    assert (struck.damage, struck.apv, struck.through) == (12, 13, 2)


def test_only_a_critical_defence_stops_a_critical_hit_and_armour_counts_half():
    events = dwarf_attacks(duel(), attack=[6], defence=[5], position=[CHEST], damage=[2, 2, 2, 2])
    assert not events.one(DefenceRolled).stopped
    assert events.one(Struck).apv == 6


def test_a_critical_defence_slows_the_attacker_next_round_only():
    fight = duel()
    assert dwarf_attacks(fight, attack=[6], defence=[4]).one(DefenceRolled).stopped
    totals = [play_round(fight).of(InitiativeRolled)[0].total.total for _ in range(2)]
    assert totals == [14 - 5, 14]


def test_a_critical_miss_loses_the_next_action():
    fight = duel()
    dwarf_attacks(fight, attack=[100])
    assert dwarf_attacks(fight).one(ActionLost).reason == "fumbled"
    assert dwarf_attacks(fight, attack=[99]).of(AttackRolled)


def test_a_critically_failed_defence_falls_prone_and_fights_at_minus_20():
    fight = duel()
    dwarf_attacks(fight, attack=[50], defence=[100], position=[CHEST], damage=[1, 1, 1, 1])
    events = play_round(fight, {"dwarf": Attack(), "gray-elf": Attack()}, attack=[99, 50], defence=[10])
    assert (events.of(AttackRolled)[0].chance.total, events.one(DefenceRolled).chance.total) == (43, 21)


@pytest.mark.parametrize(("like", "column"), [("warrior-wizard", "a"), ("gray-elf", "b"), ("mannish", "c")])
def test_the_defenders_stance_picks_the_column(like, column):
    events = dwarf_attacks(duel(east=like), attack=[50], defence=[99], position=[100], damage=[1, 1, 1, 1])
    assert (events.one(PositionRolled).column, events.one(Struck).position) == (column, "46")


def test_a_shield_is_minus_10_to_attack_and_35_to_defend_and_can_take_the_blow():
    actions = {"dwarf": Attack(), "mannish": Attack()}
    events = play_round(duel(east="mannish"), actions, attack=[50, 99], defence=[99], position=[78])
    assert (events.of(AttackRolled)[1].chance.total, events.one(DefenceRolled).chance.total) == (43, 51)
    assert not events.of(Struck)


@pytest.mark.parametrize(("damage", "rolls", "prone"), [(1, [], False), (2, [13], False), (2, [14], True)])
def test_knockdown_needs_damage_over_the_number_and_a_failed_coordination_check(damage, rolls, prone):
    fight = duel(east=variant("gray-elf", armour="plate", overrides={"knockdown": 29}))
    dwarf_attacks(
        fight, attack=[50], defence=[90], position=[CHEST], damage=[9, 9, 8, damage], coordination=rolls
    )
    assert ("prone" in fight["gray-elf"].conditions) == prone


def test_the_stunned_do_not_defend():
    fight = duel()
    fight["gray-elf"].conditions["stunned"] = Condition(until=3)
    events = dwarf_attacks(fight, attack=[50], position=[CHEST], damage=[1, 1, 1, 1])
    assert events.one(Undefended).reason == "stunned"


def test_an_empty_hand_defends_by_brawling():
    fight = duel()
    play_round(fight, {"gray-elf": Equip(item="brawling")})
    assert dwarf_attacks(fight, attack=[50], defence=[10]).one(DefenceRolled).chance.total == 10


def test_a_defence_against_a_foe_placed_behind_is_twenty_harder():
    fight = duel()
    fight["dwarf"].conditions["behind"] = Condition()
    assert dwarf_attacks(fight, attack=[50], defence=[10]).one(DefenceRolled).chance.total == 21


def test_a_surprised_side_does_not_act_and_defends_at_minus_20_for_one_round():
    fight = duel(surprised="east")
    assert [fighter.id for fighter in fight.fight.awaited()] == ["dwarf"]
    assert dwarf_attacks(fight, attack=[50], defence=[10]).one(DefenceRolled).chance.total == 21
    assert len(fight.fight.awaited()) == 2


def test_observing_gives_5_initiative_next_round():
    fight = duel()
    play_round(fight, {"dwarf": Observe()})
    assert play_round(fight).of(InitiativeRolled)[0].total.total == 19


def test_a_defence_while_observing_is_at_minus_10_and_spoils_it():
    fight = duel()
    events = play_round(fight, {"dwarf": Attack(), "gray-elf": Observe()}, attack=[50], defence=[10])
    assert events.one(DefenceRolled).chance.total == 31
    assert sum(capacity.initiative_modifiers(fight.scene(), fight["gray-elf"]).values()) == 0


def test_a_blow_to_the_face_takes_a_willpower_check():
    fight = duel()
    events = dwarf_attacks(
        fight, attack=[50], defence=[90], position=[3], damage=[5, 4, 4, 4], willpower=[1, 13]
    )
    assert [check.purpose for check in events.of(AttributeChecked)] == ["major-wound", "sensitive"]
    assert list(fight["gray-elf"].conditions) == ["reeling"]


def test_a_failed_check_for_the_groin_costs_10_for_the_rest_of_the_round_and_5_initiative_at_once():
    actions = {"dwarf": Attack(), "gray-elf": Attack()}
    script = {
        "attack": [50, 99],
        "defence": [90],
        "position": [72],
        "damage": [1, 1, 1, 1],
        "willpower": [20],
    }
    events = play_round(duel(), actions, initiative=[10, 1], **script)
    assert events.of(AttackRolled)[1].chance.modifiers == {"winded": -10}


def test_physical_dice_are_used_in_order_and_marked():
    attack = Attack(dice=(41, CHEST, 3, 3))
    events = play_round(duel(), {"dwarf": attack}, defence=[90], damage=[4, 4])
    assert (events.one(AttackRolled).roll.physical, events.one(DefenceRolled).roll.physical) == (True, False)
    assert events.one(Struck).roll.faces == (3, 3, 4, 4)


def test_a_face_that_its_die_cannot_show_is_refused():
    with pytest.raises(Refusal, match="A d10 cannot show 17"):
        duel().declare("dwarf", Attack(dice=(41, 15, 17)))
