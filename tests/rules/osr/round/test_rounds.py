import math

import pytest

from rules.fight.events import Declared, Kept, Lapsed, Moved, WentOut
from rules.fight.intents import (
    Attack,
    Begin,
    Command,
    Damage,
    Dodge,
    Equip,
    Flee,
    Heal,
    Join,
    Move,
    Pass,
    Set,
    SetOrder,
    Stand,
)
from rules.ground import Ground, Spot
from rules.osr import events
from tests.rules.osr.helpers import (
    EAST_FIRST,
    OSR,
    WEST_FIRST,
    attack,
    awaited,
    battle,
    dealt,
    do,
    duel,
    missed,
    mob,
    needs,
    next_round,
    odds,
    pass_turn,
    refused,
    sheet,
    tag,
)
from tests.support.bout import Bout
from tests.support.dice import scripted


def warband(count, **terms):
    return battle([sheet("A", "sword")], [sheet(f"B{n + 1}", morale=7) for n in range(count)], **terms)


def staffed(fight):
    """Make the east side the GM's monsters, which check morale."""
    for fighter in fight.fight.fighters.values():
        fighter.npc = fighter.side == "east"
    return fight


def test_the_higher_d6_acts_first_and_ties_are_rolled_again():
    fight = Bout(
        OSR, [sheet("A")], [sheet("B")], [sheet("C")], dice=scripted(initiative=[4, 4, 5, 2, 2, 1, 6])
    )
    assert (awaited(fight), fight.fight.order) == (["c"], ["east", "west"])


def test_a_sides_members_act_in_any_order():
    fight = mob(2, {})
    assert missed(fight, who="a2").who == "a2"
    assert awaited(fight) == ["a1"]


def test_a_surprised_side_does_not_act_in_round_1():
    fight = Bout(OSR, [sheet("A")], [sheet("B")], surprised="east", dice=scripted(initiative=EAST_FIRST))
    pass_turn(fight, initiative=EAST_FIRST)
    assert (fight.fight.round, awaited(fight)) == (2, ["b"])


def test_a_natural_20_always_hits_and_a_natural_1_always_misses():
    assert attack(duel(foe={"hide": -10}), attack=[20], damage=[1]).one(events.AttackRolled).hit
    assert not do(duel(), Attack(modifier=30), attack=[1]).one(events.AttackRolled).hit
    assert (odds(duel(foe={"hide": -10})), odds(duel(), Attack(modifier=30))) == (0.05, 0.95)


def test_strength_goes_to_melee_attack_and_damage_and_dexterity_to_armour_class():
    assert needs(duel(foe={"dexterity": 18}, strength=16)) == 11
    assert [dealt(duel(strength=score), 2)[1] for score in (16, 3)] == [4, 1]


def test_the_odds_on_the_receipt_are_the_share_of_all_rolls_that_do_harm():
    def shot():
        return duel("long-bow", {"armour": "leather", "shield": "targe"}, distance=100)

    harmful = 0
    for face in range(1, 21):
        for block in range(1, 7):
            fight, dice = shot(), scripted(attack=[face], block=[block], damage=[1])
            OSR.apply(fight.scene(dice), fight["a"], Attack())
            harmful += fight["b"].sheet.damage
    assert attack(shot(), attack=[3]).one(Declared).odds == pytest.approx(harmful / 120)


def test_physical_dice_give_the_attack_and_its_damage_but_not_the_block():
    fight = duel("long-bow", {"shield": "round"})
    assert do(fight, Attack(dice=(18, 2)), block=[6]).one(events.DamageRolled).roll.physical
    assert fight["b"].sheet.damage == 2
    with refused(match="d6 cannot show 7"):
        do(duel(), Attack(dice=(18, 7)))


def test_the_gms_modifier_counts_on_attacks():
    fight = duel()
    do(fight, Set(field="modifier", value="1"))
    assert needs(fight) == 9


def test_a_monster_makes_each_of_its_attacks():
    assert len(attack(duel("claws", attacks=2), attack=[3, 3]).of(events.AttackRolled)) == 2


def test_at_0_hit_points_a_creature_is_down_until_it_is_healed():
    fight = warband(2)
    do(fight, Damage(amount=150), "b1")
    assert fight["b1"].down == "down"
    do(fight, Heal(amount=3), "b1")
    assert (fight["b1"].down, fight["b1"].sheet.hit_points_left) == ("", 3)


def test_stun_damage_knocks_out_when_it_reaches_the_hit_points_left():
    fight = warband(2)
    do(fight, Damage(amount=40, part="stun"), "b1")
    do(fight, Damage(amount=59), "b1")
    assert not fight["b1"].down
    do(fight, Damage(amount=1), "b1")
    assert fight["b1"].down == "out-cold"


def test_dodging_makes_armour_class_2_better_until_the_next_turn():
    fight = duel()
    do(fight, Dodge())
    assert missed(fight, who="b", initiative=EAST_FIRST).armour_class.total == 7
    assert missed(fight, who="b").armour_class.total == 7
    assert "dodging" not in fight["a"].conditions


def test_an_attack_closes_by_a_rounds_move_and_is_lost_if_that_falls_short():
    assert attack(duel(distance=45), attack=[3]).one(events.Charged).feet == 40
    fight = duel(distance=46)
    assert attack(fight).one(Declared).notes == ("too-far",)
    assert awaited(fight) == ["b"]


def test_a_single_step_into_reach_is_taken_but_not_told():
    step, walk = duel(distance=10), duel(distance=11)
    assert [len(attack(fight, attack=[3]).of(Moved)) for fight in (step, walk)] == [0, 1]
    assert math.dist(step["a"].at, step["b"].at) == 5


def test_a_walk_leaves_the_action_but_not_a_second_walk():
    fight = duel("long-bow", distance=50)
    do(fight, Move(where="away"))
    with refused(match="no farther"):
        do(fight, Move(where="away"))
    assert needs(fight) == 10


def test_changing_weapons_takes_no_time():
    fight = duel(weapons=["sword", "mace"])
    do(fight, Equip())
    assert missed(fight).weapon == "mace"


def test_the_prone_cannot_move_until_they_spend_a_turn_to_stand():
    fight = tag(duel(), "a", "prone")
    with refused(match="/act stand"):
        do(fight, Flee())
    do(fight, Stand())
    assert (fight["a"].conditions, awaited(fight)) == ({}, ["b"])


def test_one_who_outruns_every_foe_gets_away():
    assert do(duel(), Flee()).one(WentOut).reason == "fled"
    assert not do(duel(armour="plate-mail"), Flee()).of(WentOut)


def test_monsters_check_morale_at_their_first_loss_and_at_half_strength():
    fight = staffed(warband(6))
    checks = []
    for fallen, rolls in (("b1", 5), ("b2", 0), ("b3", 3), ("b4", 0)):
        do(fight, Damage(amount=100), fallen)
        checks.append(len(pass_turn(fight, morale=[3, 4] * rolls).of(events.MoraleChecked)))
        next_round(fight)
    assert checks == [5, 0, 3, 0]


@pytest.mark.parametrize(("ground", "fate"), [(Ground(), "fled"), (Ground(radius=50), "yielded")])
def test_a_monster_that_rolls_over_its_morale_flees_or_yields(ground, fate):
    fight = staffed(warband(1, ground=ground))
    do(fight, Damage(amount=50), "b1")
    pass_turn(fight, morale=[4, 4])
    assert fight["b1"].gone == fate


def test_the_fearless_and_players_never_check_morale():
    for fight in (warband(2), tag(staffed(warband(2)), "b2", "fearless")):
        do(fight, Damage(amount=100), "b1")
        assert not pass_turn(fight).of(events.MoraleChecked)


def test_a_command_out_of_turn_is_checked_and_kept():
    fight = duel()
    with refused(match="no weapon"):
        do(fight, Attack(weapon="musket"), "b")
    assert do(fight, Attack(), "b").of(Kept)
    assert next_round(fight, attack=[3]).one(events.AttackRolled).who == "b"


def hirelings(*foes):
    fight = battle(
        [sheet("A", "sling"), sheet("H", "sling")], [sheet(name, hit_points=1) for name in foes], distance=20
    )
    return fight, [Command(Attack(target="b"), who) for who in "ah"]


def test_the_second_of_one_persons_fighters_retargets_when_the_first_fells_the_target():
    fight, both = hirelings("B", "C")
    shots = fight.play(*both, dice=scripted(attack=[19, 3], damage=[1])).of(events.AttackRolled)
    assert [shot.target for shot in shots] == ["b", "c"]


def test_the_first_of_them_can_win_the_fight():
    fight, both = hirelings("B")
    fight.play(*both, dice=scripted(attack=[19], damage=[1]))
    assert fight.fight.outcome.winner == "west"


def test_one_who_cannot_or_will_not_retarget_is_asked_again():
    for unwilling in (True, False):
        fight, both = hirelings("B", "C")
        if unwilling:
            do(fight, SetOrder(order="retarget", value="ask"), "h")
        else:
            fight["c"].at = Spot(500, 0)
        assert fight.play(*both, dice=scripted(attack=[19], damage=[1])).one(Lapsed).who == "h"
        assert (fight["b"].down, awaited(fight)) == ("down", ["h"])


def test_a_latecomer_acts_with_its_side_and_nobody_acts_twice():
    fight = mob(2, {})
    missed(fight, who="a1")
    fight.play(Command(Join(sheet={"name": "Late"}, side="west", owner=1)))
    do(fight, Heal(amount=1), "a1")
    assert awaited(fight) == ["a2", "late"]


def test_removing_the_last_to_act_starts_the_next_round():
    fight = warband(2)
    pass_turn(fight)
    do(fight, Pass(), "b1")
    do(fight, Set(field="removed", value="yes"), "b2", initiative=WEST_FIRST)
    assert (fight.fight.round, awaited(fight)) == (2, ["a"])


def test_a_hidden_side_rolls_no_tie_that_would_give_it_away():
    fight = Bout(OSR, [sheet("A")], [sheet("B")], begin=False)
    fight["b"].hidden = True
    opening = fight.play(Command(Begin()), dice=scripted(initiative=[3, 3]))
    assert [(e.side, e.faces) for e in opening.of(events.InitiativeRolled) if e.audience == "public"] == [
        ("west", (3,))
    ]
