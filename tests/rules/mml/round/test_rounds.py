import pytest

from rules.fight.events import Declared, Kept, Moved
from rules.fight.intents import Attack, Defend, Flee, Move, Pass, Stand, Yield
from rules.fight.state import Condition, Outcome
from rules.ground import Ground, Spot, distance
from rules.mml.events import ActionCameUp, ActionLost, AttackRolled, DefenceRolled, Equipped, Undefended
from rules.refusal import Refusal
from tests.rules.mml.helpers import duel, dwarf_attacks, melee, play_round, variant
from tests.support.dice import scripted


def quick(like, initiative, **changes):
    held = variant(like).held
    return variant(like, overrides=variant(like).overrides | {f"{held}-initiative": initiative}, **changes)


def order_of(events):
    return [(action.who, action.count) for action in events.of(ActionCameUp)]


def test_initiatives_30_and_27_act_at_30_27_5_and_2():
    events = play_round(duel(quick("dwarf", 20), quick("gray-elf", 17)), initiative=[10, 10])
    assert order_of(events) == [("dwarf", 30), ("gray-elf", 27), ("dwarf", 5), ("gray-elf", 2)]


def test_25_acts_once_and_there_is_never_a_third_action():
    events = play_round(duel(quick("dwarf", 24), quick("gray-elf", 60)))
    assert order_of(events) == [("gray-elf", 61), ("gray-elf", 36), ("dwarf", 25)]


def test_ties_go_to_the_higher_total_on_the_sheet_and_then_to_whoever_joined_first():
    fight = melee(["dwarf"], ["gray-elf", quick("archer", 14)])
    assert [who for who, _ in order_of(play_round(fight, initiative=[5, 1, 5]))] == [
        "gray-elf",
        "dwarf",
        "archer",
    ]


def test_a_modifier_gained_in_mid_round_moves_an_action_from_13_to_8():
    script = {"attack": [50], "defence": [90], "position": [15], "damage": [6, 6, 6, 6], "willpower": [20]}
    events = dwarf_attacks(duel(east=quick("gray-elf", 12)), **script)
    assert order_of(events) == [("dwarf", 15), ("gray-elf", 8)]


def test_a_total_of_0_loses_the_action():
    assert dwarf_attacks(duel(quick("dwarf", -1))).one(ActionLost).reason == "too-slow"


def test_the_second_action_repeats_the_attack_by_default():
    events = play_round(duel("gray-elf", "dwarf"), {"gray-elf": Attack()}, initiative=[8, 1], attack=[90, 90])
    assert len(events.of(AttackRolled)) == 2


def test_one_who_asked_stops_the_round_at_the_second_action_and_that_survives_a_restart():
    fight = duel(variant("gray-elf", orders={"second-action": "ask"}), "dwarf")
    play_round(fight, {"gray-elf": Attack()}, initiative=[8, 1], attack=[90])
    fight.restart()
    assert (fight.fight.round, fight.fight.prompts["gray-elf"].kind) == (1, "second-action")

    events = fight.declare("gray-elf", Attack(), dice=scripted(attack=[90]))

    assert (order_of(events), fight.fight.round) == ([("gray-elf", 1)], 2)


def test_a_second_action_kept_for_a_defence_undoes_one_repeat():
    fight = duel(quick("dwarf", 40, orders={"second-action": "defend"}), quick("gray-elf", 25))
    events = play_round(fight, {"gray-elf": Attack()}, attack=[50, 50], defence=[10, 10])
    assert [defence.chance.total for defence in events.of(DefenceRolled)] == [36, 36]


def test_defending_is_no_declaration():
    with pytest.raises(Refusal, match="reflex"):
        duel().declare("dwarf", Defend())


def test_changing_a_declared_action_in_mid_round_moves_it_5_later():
    fight = duel(quick("gray-elf", 45, orders={"second-action": "ask"}), "dwarf")
    play_round(fight)
    fight.declare("dwarf", Attack())
    events = fight.declare("gray-elf", Pass(), dice=scripted(attack=[99]))
    assert order_of(events) == [("gray-elf", 21), ("dwarf", 10)]


def test_a_command_after_ones_action_is_kept_for_the_next_round():
    fight = duel(variant("gray-elf", orders={"second-action": "ask"}), "dwarf")
    play_round(fight, initiative=[8, 1])
    assert fight.declare("dwarf", Attack()).of(Kept)
    fight.declare("gray-elf", Pass())
    assert [fighter.id for fighter in fight.fight.awaited()] == ["gray-elf"]


def test_declaring_again_before_the_round_runs_is_free():
    fight = duel()
    fight.declare("dwarf", Attack())
    fight.declare("dwarf", Pass())
    assert order_of(play_round(fight, initiative=[1, 1])) == [("gray-elf", 19), ("dwarf", 15)]


@pytest.mark.parametrize(("order", "attacks"), [("nearest", [99]), ("never", [])])
def test_an_attacker_whose_target_has_gone_follows_its_standing_order(order, attacks):
    fight = melee([variant("dwarf", orders={"retarget": order})], ["gray-elf", "mannish"])
    fight.declare("dwarf", Attack(target="gray-elf"))
    fight.declare("gray-elf", Yield())
    events = play_round(fight, initiative=[1, 1], attack=attacks)
    assert [attack.target for attack in events.of(AttackRolled)] == ["mannish"] * len(attacks)
    assert ("dwarf", 10 if attacks else 15) in order_of(events)


def test_attacking_with_another_weapon_first_spends_an_action_to_change():
    fight = duel()
    assert play_round(fight, {"dwarf": Attack(weapon="hand axe")}).one(Equipped).weapon == "hand-axe"
    assert dwarf_attacks(fight, attack=[99]).one(AttackRolled).weapon == "hand-axe"


def test_standing_up_takes_an_action():
    fight = duel()
    fight["dwarf"].conditions["prone"] = Condition()
    play_round(fight, {"dwarf": Stand()})
    assert not fight["dwarf"].conditions


def test_two_actions_split_the_rounds_80_feet_into_40_and_40():
    fight = duel(variant("dwarf", overrides={"jog": 80, "two-handed-axe-initiative": 25}), distance=200)
    events = play_round(fight, {"dwarf": Move(where="toward gray elf", pace="jog", only=True)})
    assert [move.feet for move in events.of(Moved)] == [40, 40]


def test_an_attack_closes_at_a_walk_for_free():
    events = dwarf_attacks(duel(distance=18), attack=[99])
    assert (events.one(Moved).gap, events.one(AttackRolled).chance.total) == (5, 58)


def test_an_attack_at_a_jog_takes_a_coordination_check_and_is_at_minus_10():
    assert (
        dwarf_attacks(duel(distance=30), coordination=[11], attack=[99]).one(AttackRolled).chance.total == 48
    )
    assert dwarf_attacks(duel(distance=30), coordination=[12]).one(ActionLost).reason == "off-stride"


def test_the_receipt_includes_the_check_for_jogging():
    odds = duel(distance=30).declare("dwarf", Attack()).one(Declared).odds
    assert odds == pytest.approx(11 / 20 * (0.43 * 0.59 + 0.05 * 0.96))


def test_a_defence_at_a_jog_takes_a_coordination_check_and_is_at_minus_10():
    actions = {"dwarf": Attack(), "gray-elf": Move(where="away", pace="jog", only=True)}
    events = play_round(duel(), actions, initiative=[10, 1], attack=[50], coordination=[13], defence=[10])
    assert events.one(DefenceRolled).chance.total == 31


def test_a_run_needs_a_walk_or_jog_the_round_before_and_allows_no_defence():
    fight = duel()
    with pytest.raises(Refusal, match="before running"):
        fight.declare("gray-elf", Move(where="away", pace="run"))
    play_round(fight, {"gray-elf": Move(where="away", only=True)})
    actions = {"dwarf": Attack(), "gray-elf": Move(where="away", pace="run")}
    events = play_round(fight, actions, initiative=[10, 1], attack=[50], position=[15], damage=[1, 1, 1, 1])
    assert events.one(Undefended).reason == "running"


def test_a_move_adds_to_the_rounds_action():
    fight = duel(distance=15)
    assert fight.declare("dwarf", Move(where="2.5, 0")).one(Declared).notes == ("add-action",)
    dwarf_attacks(fight, attack=[99])
    assert fight["dwarf"].at == Spot(2.5, 0)


def test_nobody_leaves_the_arena():
    fight = duel(ground=Ground(radius=10))
    with pytest.raises(Refusal, match="no way out"):
        fight.declare("dwarf", Flee())
    play_round(fight, {"dwarf": Move(where="away", pace="jog", only=True)})
    assert distance(fight["dwarf"].at, Spot()) == 10


def test_one_who_flees_gets_away_at_100_feet():
    fight = duel()
    play_round(fight, {"dwarf": Flee()})
    play_round(fight, {"dwarf": Flee()})
    assert (fight["dwarf"].gone, fight.fight.outcome) == ("fled", Outcome("beaten", "east"))


def test_the_round_cap_makes_a_draw():
    fight = duel(round_cap=2)
    play_round(fight)
    play_round(fight)
    assert (fight.fight.round, fight.fight.outcome) == (2, Outcome("round-cap"))


def test_one_who_has_run_cannot_attack_with_a_second_action():
    fight = duel(quick("dwarf", 30, orders={"second-action": "ask"}), distance=200)
    fight["dwarf"].last_pace = "jog"
    play_round(fight, {"dwarf": Move(where="toward gray-elf", pace="run")})
    with pytest.raises(Refusal, match="is running"):
        fight.declare("dwarf", Attack())
