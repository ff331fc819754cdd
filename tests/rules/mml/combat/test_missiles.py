import pytest

from rules.fight.events import Declared, Revealed
from rules.fight.intents import Aim, Attack, Equip, Move, Observe, Reload
from rules.fight.state import Condition
from rules.mml.combat import missiles
from rules.mml.events import (
    ActionCameUp,
    ActionLost,
    Aimed,
    AttackRolled,
    DefenceRolled,
    Equipped,
    FocusLost,
    Reloaded,
    Struck,
    Undefended,
)
from rules.mml.grades import thresholds
from rules.refusal import Refusal
from tests.rules.mml.helpers import MML, bowman, duel, melee, once, play_round, variant

PLAIN = {"attributes": {"strength": 13}, "overrides": {}}


def range_of(yards, archer=None, target=None):
    return duel(archer or bowman(), target or once("wizard"), distance=3 * yards)


def miss(fight, action=None, **script):
    """Have the Archer shoot wide, and return the chance that she had."""
    events = play_round(fight, {"archer": action or Attack()}, attack=[99], **script)
    return events.one(AttackRolled).chance.total


def aim(fight, **script):
    return play_round(fight, {"archer": Aim()}, **script)


@pytest.mark.parametrize(
    ("weapon", "yards", "chance", "damage"),
    [
        ("medium-bow", 10, 46, "3d8"),
        ("medium-bow", 50, 76, "2d10"),
        ("medium-bow", 51, 56, "2d8"),
        ("medium-bow", 175, 31, "1d8"),
        ("hatchet", 3, 66, "1d12"),
        ("hatchet", 8, 76, "1d12"),
        ("hatchet", 15, 46, "1d10"),
        ("hatchet", 25, 31, "1d8"),
    ],
)
def test_each_range_band_has_the_printed_chance_and_damage(weapon, yards, chance, damage):
    script = {"attack": [30], "position": [15], "damage": [1] * int(damage[0])}
    events = play_round(range_of(yards, bowman(weapon)), {"archer": Attack()}, **script)
    assert (events.one(AttackRolled).chance.total, events.one(Struck).roll.notation) == (chance, damage)


@pytest.mark.parametrize(("yards", "chance"), [(65, 60), (45, 80)])
def test_nikolai_shoots_at_60_from_65_yards_and_at_80_from_45(yards, chance):
    assert miss(range_of(yards, bowman(skill=29))) == chance


def test_kendall_shoots_at_43_and_at_83_after_two_actions_of_aiming():
    fight = range_of(60, bowman("short-bow", skill=18, **PLAIN))
    snap = miss(fight)
    aim(fight)
    aim(fight, strength=[8])
    aimed = miss(fight)
    assert (thresholds(snap), thresholds(aimed)) == ((4, 43), (8, 83))


def test_a_third_action_of_aiming_gives_nothing_and_the_shot_spends_the_aim():
    fight = range_of(60)
    bonuses = [aim(fight, strength=strength).one(Aimed).bonus for strength in ([], [1], [1])]
    assert (bonuses, miss(fight), miss(fight)) == ([30, 40, 40], 96, 56)


def test_a_failed_strength_check_looses_the_aimed_shot():
    fight = range_of(60)
    aim(fight)
    assert aim(fight, strength=[10], attack=[99]).one(AttackRolled).chance.total == 86


def test_aiming_leaves_the_weapon_out_of_initiative():
    events = aim(duel("archer", "dwarf", distance=100))
    assert [action.count for action in events.of(ActionCameUp) if action.who == "archer"] == [22 - 7 + 1]


def test_one_quick_enough_aims_and_fires_in_one_round():
    quick = variant("archer", overrides=variant("archer").overrides | {"medium-bow-initiative": 40})
    assert aim(duel(quick, "dwarf", distance=180), attack=[99]).one(AttackRolled).chance.total == 86


def test_the_aim_is_for_one_target():
    fight = melee([bowman()], ["dwarf", "mannish"], distance=180)
    play_round(fight, {"archer": Aim(target="dwarf")})
    assert miss(fight, Attack(target="mannish")) == 56


@pytest.mark.parametrize("action", [Move(where="away", only=True), Equip(item="dirk"), Observe()])
def test_any_other_action_loses_the_aim(action):
    fight = range_of(60)
    aim(fight)
    assert play_round(fight, {"archer": action}).of(FocusLost)


def test_one_who_aims_gives_that_up_to_defend_by_brawling():
    fight = duel(bowman(), "dwarf")
    aim(fight)
    events = play_round(fight, {"dwarf": Attack(), "archer": Aim()}, attack=[50], defence=[9])
    assert (events.one(DefenceRolled).chance.total, events.of(Aimed)) == (10, [])


def test_one_who_holds_the_aim_does_not_defend_and_loses_it_when_hit():
    fight = duel(bowman(orders={"hold-aim": "hold"}), "dwarf")
    aim(fight)
    script = {"attack": [50], "position": [15], "damage": [1, 1, 1, 1]}
    events = play_round(fight, {"dwarf": Attack(), "archer": Aim()}, **script)
    assert (events.one(Undefended).reason, len(events.of(FocusLost))) == ("aiming", 1)


def test_a_crossbow_holds_its_aim_without_strength_and_at_a_crawl():
    fight = range_of(60, bowman("light-crossbow"))
    aim(fight)
    fight.declare("archer", Move(where="away", pace="crawl"))
    assert aim(fight, coordination=[1]).one(Aimed).bonus == 40


def test_a_thrown_weapon_cannot_be_aimed():
    with pytest.raises(Refusal, match="bow or a crossbow"):
        range_of(5, bowman("hatchet")).declare("archer", Aim())


def test_observing_adds_15_to_the_next_shot_on_top_of_aiming():
    fight = range_of(150)
    play_round(fight, {"archer": Observe()})
    aim(fight)
    assert (miss(fight), miss(fight)) == (31 + 15 + 30, 31)


def test_a_pop_up_attack_is_at_minus_10_and_shots_back_at_minus_20():
    fight = range_of(30, target=bowman(name="Rival"))
    events = play_round(fight, {"archer": Attack(how="pop up"), "rival": Attack()}, attack=[99, 99])
    assert [attack.chance.total for attack in events.of(AttackRolled)] == [66, 56]


def test_nobody_shoots_one_who_is_out_of_sight_until_that_one_pops_up():
    fight = range_of(30, target=bowman(name="Rival"))
    fight["archer"].conditions["out-of-sight"] = Condition()
    with pytest.raises(Refusal, match="no line of sight to Archer"):
        fight.declare("rival", Attack())
    assert miss(fight) == 66
    assert fight.declare("rival", Attack()).of(Declared)


def test_a_hidden_archer_is_seen_when_she_shoots():
    fight = range_of(30)
    fight["archer"].hidden = True
    assert play_round(fight, {"archer": Attack()}, attack=[99]).one(Revealed).who == "archer"


def test_arrows_are_counted_and_then_the_dirk_still_works():
    fight = duel(bowman(shots=1), "dwarf")
    miss(fight)
    with pytest.raises(Refusal, match="no arrows left"):
        fight.declare("archer", Attack())
    assert play_round(fight, {"archer": Attack(weapon="dirk")}).one(Equipped).weapon == "dirk"
    assert miss(fight) == 43


def test_a_target_out_of_range_is_refused_with_both_figures():
    with pytest.raises(Refusal, match="hatchet reaches 75 ft; Wizard is 78 ft away"):
        range_of(26, bowman("hatchet")).declare("archer", Attack())


def test_a_target_that_has_run_out_of_range_costs_no_ammunition():
    fight = range_of(25, bowman("hatchet"))
    actions = {"archer": Attack(), "wizard": Move(where="away", only=True)}
    assert play_round(fight, actions, initiative=[1, 9]).one(ActionLost).reason == "no-shot"
    assert fight["archer"].sheet.ammunition == {"hatchets": 15}


@pytest.mark.parametrize(("size", "dwarven", "other"), [("light", 3, 4), ("medium", 5, 6), ("heavy", 10, 12)])
def test_crossbow_rates(size, dwarven, other):
    weapon = f"{size}-crossbow"
    sheets = bowman(weapon, makers={weapon: "dwarf"}), bowman(weapon)
    assert [missiles.rate_of(sheet, MML.tables, weapon) for sheet in sheets] == [dwarven, other]


def test_a_dwarven_light_crossbow_shoots_every_third_action():
    fight = range_of(30, bowman("light-crossbow", makers={"light-crossbow": "dwarf"}))
    miss(fight)
    winding = [play_round(fight, {"archer": action}).one(Reloaded).done for action in (Reload(), Attack())]
    assert (winding, miss(fight)) == ([1, 2], 31 + 55 + 5)


@pytest.mark.parametrize(
    ("weapon", "makers", "bonus"),
    [
        ("medium-bow", {"medium-bow": "gray-elf", "arrows": "gray-elf"}, 4),
        ("medium-bow", {"medium-bow": "gray-elf", "arrows": "wood-elf"}, 5),
        ("medium-bow", {"medium-bow": "wood-elf", "arrows": "wood-elf"}, 8),
        ("sling", {"sling": "hilfolk", "pellets": "hilfolk"}, 4),
        ("hatchet", {"hatchet": "dwarf"}, 3),
        ("hatchet", {"hatchet": "gnome"}, 0),
    ],
)
def test_makers_bonuses_stack(weapon, makers, bonus):
    assert miss(range_of(7, bowman(weapon, makers=makers))) - miss(range_of(7, bowman(weapon))) == bonus


@pytest.mark.parametrize(
    ("weapon", "yards", "cause"),
    [("medium-bow", 20, "too big"), ("sling", 5, "over 15 ft"), ("atlatl", 6, "over 18 ft")],
)
def test_the_limits_of_size_s(weapon, yards, cause):
    with pytest.raises(Refusal, match=cause):
        range_of(yards, bowman(weapon, race="hilfolk")).declare("archer", Attack())


def test_the_receipt_gives_the_band_and_the_odds_from_where_the_move_ends():
    fight = range_of(52)
    fight.declare("archer", Move(where="toward wizard"))
    receipt = fight.declare("archer", Attack()).one(Declared)
    assert (receipt.odds, receipt.notes) == (0.76, ("effective",))


def test_a_shot_at_a_jog_takes_a_coordination_check_and_is_at_minus_10():
    fight = range_of(20)
    fight.declare("archer", Move(where="away", pace="jog"))
    assert miss(fight, coordination=[13]) == 66
