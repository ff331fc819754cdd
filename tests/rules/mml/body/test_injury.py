import pytest

from rules.fight.intents import Attack, Equip, Heal, Move, Rest, Stand
from rules.fight.state import Condition, Outcome
from rules.mml.body import capacity
from rules.mml.body.healing import heal_with_time
from rules.mml.events import AttributeChecked, Distracted, Dropped, Wounded
from rules.mml.grades import Level, level_of
from rules.mml.sheet import Wound
from rules.mml.stats import derive
from rules.refusal import Refusal
from tests.rules.mml.helpers import MML, duel, dwarf_attacks, hurt, melee, play_round, variant


def with_arms(hit_points, **overrides):
    arms = {"right-arm": hit_points, "left-arm": hit_points}
    return duel(east=variant("gray-elf", overrides=arms | overrides))


def penalties(fight, who="gray-elf"):
    scene = fight.scene()
    return tuple(
        sum(rule(scene, fight[who]).values())
        for rule in (capacity.skill_modifiers, capacity.initiative_modifiers)
    )


@pytest.mark.parametrize(
    ("damage", "level"),
    [(10, "MINOR"), (11, "MAJOR"), (21, "MAJOR"), (22, "DISABLING"), (42, "DISABLING"), (43, "MORTAL")],
)
def test_the_four_levels_with_21_hit_points(damage, level):
    assert level_of(damage, 21) is Level[level]


def test_damage_adds_up_by_part_and_not_by_position():
    fight = duel(east=variant("gray-elf", armour="none", overrides={"left-arm": 20}))
    dwarf_attacks(fight, attack=[50], defence=[90], position=[40], damage=[1, 2, 2, 2])
    events = dwarf_attacks(
        fight, attack=[50], defence=[90], position=[66], damage=[1, 1, 2, 2], willpower=[1]
    )
    assert fight["gray-elf"].struck_at == ["19", "31"]
    assert events.one(Wounded).hit_points - events.one(Wounded).damage == 3


def test_a_major_wound_of_15_in_21_distracts_for_4_rounds_and_slows_until_healed():
    fight = with_arms(21)
    assert hurt(fight, "gray-elf", "left-arm", 15, willpower=[13]).one(Distracted).rounds == 4
    by_round = []
    for _ in range(6):
        by_round.append(penalties(fight))
        play_round(fight)
    assert by_round == [(-10, -5)] * 5 + [(0, -5)]


def test_a_major_wound_distracts_for_at_least_a_round():
    assert hurt(with_arms(21), "gray-elf", "left-arm", 11, willpower=[20]).one(Distracted).rounds == 1


def test_a_passed_willpower_check_shrugs_a_major_wound_off_until_the_next_hit_there():
    fight = with_arms(21)
    hurt(fight, "gray-elf", "left-arm", 11, willpower=[12])
    assert penalties(fight) == (0, 0)
    hurt(fight, "gray-elf", "left-arm", 1, willpower=[13])
    assert penalties(fight) == (-10, -5)


def test_a_disabling_wound_of_28_in_21_stuns_for_7_rounds():
    fight = with_arms(21)
    hurt(fight, "gray-elf", "left-arm", 28, system_strength=[15])
    assert fight["gray-elf"].conditions == {
        "stunned": Condition(until=8, since=1),
        "prone": Condition(since=1),
    }
    assert penalties(fight) == (-25, -10)


def test_each_new_hit_on_a_disabled_part_repeats_the_check():
    fight = with_arms(21)
    hurt(fight, "gray-elf", "left-arm", 22, system_strength=[14])
    assert hurt(fight, "gray-elf", "left-arm", 1, system_strength=[14]).one(AttributeChecked).passed


def test_a_worse_level_replaces_the_lesser_but_parts_stack():
    fight = with_arms(21)
    hurt(fight, "gray-elf", "left-arm", 15, willpower=[20])
    hurt(fight, "gray-elf", "left-arm", 7, system_strength=[1])
    hurt(fight, "gray-elf", "chest", 15, willpower=[20])
    assert penalties(fight) == (-35, -15)


def test_a_disabled_head_is_unconscious_with_no_check():
    fight = duel()
    hurt(fight, "gray-elf", "head", 13)
    assert (fight["gray-elf"].down, fight["gray-elf"].conditions["unconscious"].until) == ("", 4)


@pytest.mark.parametrize(
    ("part", "script", "fate"),
    [("chest", {}, "dead"), ("left-leg", {"system_strength": [1]}, "mortally-wounded")],
)
def test_a_mortal_wound_kills_only_in_a_vital_part(part, script, fate):
    fight = duel()
    hurt(fight, "gray-elf", part, 47, **script)
    assert fight["gray-elf"].down == fate


def test_a_disabled_arm_drops_its_weapon_and_rules_out_two_hands():
    fight = duel()
    assert hurt(fight, "gray-elf", "left-arm", 19, system_strength=[1]).one(Dropped).item == "bastard-sword"
    with pytest.raises(Refusal, match="needs two sound arms"):
        fight.declare("gray-elf", Equip(item="bastard-sword"))
    play_round(fight, {"gray-elf": Equip(item="short sword")})
    assert fight["gray-elf"].sheet.held == "short-sword"


def test_a_disabled_shield_arm_drops_the_shield_and_keeps_the_weapon():
    fight = duel(east="mannish")
    assert hurt(fight, "mannish", "left-arm", 19, system_strength=[1]).one(Dropped).item == "shield"
    assert (fight["mannish"].sheet.held, capacity.column_of(fight["mannish"], MML.tables)) == (
        "mace-and-chain",
        "a",
    )


def test_a_disabled_leg_cannot_stand():
    fight = duel()
    hurt(fight, "gray-elf", "left-leg", 22, system_strength=[1])
    with pytest.raises(Refusal, match="disabled leg"):
        fight.declare("gray-elf", Stand())


def test_a_disabled_chest_goes_no_faster_than_a_walk():
    fight = duel()
    hurt(fight, "gray-elf", "chest", 24, system_strength=[1])
    with pytest.raises(Refusal, match="fastest pace now is a walk"):
        fight.declare("gray-elf", Move(where="away", pace="jog"))


@pytest.mark.parametrize(("damage", "down"), [(22, ""), (23, "stunned")])
def test_a_stun_of_five_further_rounds_is_out(damage, down):
    fight = duel()
    hurt(fight, "gray-elf", "left-arm", damage, system_strength=[20])
    assert fight["gray-elf"].down == down


def test_two_disabled_parts_are_out_and_that_ends_the_fight():
    fight = duel()
    hurt(fight, "gray-elf", "left-arm", 19, system_strength=[1])
    hurt(fight, "gray-elf", "chest", 24, system_strength=[1])
    fight.play()
    assert (fight["gray-elf"].down, fight.fight.outcome) == ("crippled", Outcome("beaten", "west"))


def test_both_sides_out_at_once_is_a_draw():
    fight = duel()
    hurt(fight, "gray-elf", "head", 16)
    hurt(fight, "dwarf", "head", 16)
    fight.play()
    assert fight.fight.outcome == Outcome("all-out")


@pytest.mark.parametrize(("tags", "gone"), [({}, "yielded"), ({"fearless": Condition()}, "")])
def test_the_bots_fighters_yield_when_first_disabled_unless_fearless(tags, gone):
    fight = duel(bots=["gray-elf"])
    fight["gray-elf"].conditions |= tags
    hurt(fight, "gray-elf", "chest", 24, system_strength=[1])
    assert fight["gray-elf"].gone == gone


def test_wound_fatigue_is_checked_each_round_until_it_sets_in_and_stacks_with_injuries():
    attributes = {"stature": 26, "health": 14, "presence": 11}
    fight = duel(east=variant("mannish", name="Kronos", attributes=attributes, overrides={}))
    assert (fight["kronos"].stats.willpower, fight["kronos"].stats.multiple_wounds) == (12, 26)
    for part, amount in (("chest", 10), ("left-leg", 10), ("right-leg", 6)):
        hurt(fight, "kronos", part, amount)
    play_round(fight)
    hurt(fight, "kronos", "right-leg", 2)
    play_round(fight, willpower=[12])
    play_round(fight, willpower=[13])
    play_round(fight)
    assert penalties(fight, "kronos") == (-10, -5)
    hurt(fight, "kronos", "left-arm", 12, willpower=[20])
    assert penalties(fight, "kronos") == (-20, -10)


def spar(fight, **script):
    """Play a round in which the Gray Elf swings at a Dwarf who never tires, and misses."""
    fight["dwarf"].stamina.fought = 0
    return play_round(fight, {"gray-elf": Attack()}, attack=[99], **script)


@pytest.mark.parametrize("fitness", [12, 13, 14])
def test_the_first_fitness_check_comes_in_round_fitness_plus_one(fitness):
    fight = duel(east=variant("gray-elf", overrides={"fitness": fitness}))
    for _ in range(fitness - 1):
        spar(fight)
    spar(fight, fitness=[fitness + 1])
    assert (fight.fight.round, penalties(fight)) == (fitness + 1, (-10, -5))


def test_once_fatigued_checks_are_at_minus_4_every_half_fitness_rounds():
    fight = duel(east=variant("gray-elf", overrides={"fitness": 6}))
    for _ in range(5):
        spar(fight)
    spar(fight, fitness=[7])
    spar(fight)
    spar(fight)
    assert spar(fight, fitness=[3]).one(AttributeChecked).chance.total == 2
    assert penalties(fight) == (-20, -10)


def test_recovery_takes_six_rounds_of_rest_and_then_a_health_check_each_round():
    fight = duel(east=variant("gray-elf", fatigue=1))
    for _ in range(5):
        play_round(fight, {"gray-elf": Rest()})
    play_round(fight, {"gray-elf": Rest()}, health=[12])
    assert fight["gray-elf"].sheet.fatigue == 1
    play_round(fight, {"gray-elf": Rest()}, health=[11])
    assert fight["gray-elf"].sheet.fatigue == 0


def test_fatigue_that_uses_up_the_initiative_total_collapses_and_the_collapsed_rest():
    fight = melee([variant("dwarf", fatigue=3), "mannish"], ["gray-elf"])
    assert fight["dwarf"].down == "collapsed"
    with pytest.raises(Refusal, match="out of the fight"):
        fight.declare("dwarf", Attack())
    for _ in range(5):
        play_round(fight)
    play_round(fight, health=[1])
    assert fight["dwarf"] in fight.fight.awaited()


def test_one_who_cannot_reach_initiative_1_is_out():
    wounds = {
        part: {"damage": 14, "shaken": True}
        for part in ("chest", "abdomen", "left-leg", "right-leg", "left-arm")
    }
    assert melee([variant("dwarf", wounds=wounds), "mannish"], ["gray-elf"])["dwarf"].down == "spent"


def test_cromwell_heals_every_part_at_once_worst_band_first():
    sheet = variant("gray-elf", wounds={"head": {"damage": 6}, "chest": {"damage": 24, "shaken": True}})
    stats = derive(sheet, MML.tables)
    for _ in range(28):
        heal_with_time(sheet, stats, MML.tables, 24)
    assert sheet.wounds == {"head": Wound(2), "chest": Wound(23, shaken=True)}


def test_only_half_of_a_parts_hit_points_count_toward_multiple_wounds():
    fight = duel(east=variant("gray-elf", wounds={"chest": {"damage": 23}, "left-leg": {"damage": 21}}))
    assert play_round(fight).of(AttributeChecked) == []


def test_a_round_of_fighting_starts_the_six_of_rest_again():
    fight = duel(east=variant("gray-elf", fatigue=1))
    for resting in (True,) * 5 + (False,) + (True,) * 5:
        assert play_round(fight, {"gray-elf": Rest()} if resting else {}).of(AttributeChecked) == []


def test_a_disabling_wound_that_heals_to_major_still_costs_5_initiative():
    fight = with_arms(21)
    hurt(fight, "gray-elf", "left-arm", 22, system_strength=[1])
    fight.declare("gray-elf", Heal(amount=1))
    assert penalties(fight) == (0, -5)


def test_the_fatigue_of_a_spell_counts_toward_collapse():
    fight = duel(variant("dwarf", fatigue=2, effects={"fatigue": {"rounds": 5}}), begin=False)
    assert fight["dwarf"].down == "collapsed"
