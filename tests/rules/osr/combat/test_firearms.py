import pytest

from rules.fight.events import Declared, Moved
from rules.fight.intents import Aim, Attack, Check, Move, Reload
from rules.ground import Spot
from rules.osr import events
from rules.osr.combat import equipment
from tests.rules.osr.helpers import (
    TABLES,
    alone,
    attack,
    awaited,
    battle,
    dealt,
    do,
    duel,
    missed,
    needs,
    next_round,
    refused,
    sheet,
    tag,
)

GUNS = ["flintlock-pistol", "musket", "revolver", "rifle"]
HEAVY = {"armour": "plate-mail"}


def loaded(fight, gun):
    return equipment.loaded(TABLES, fight["a"].sheet, gun)


@pytest.mark.parametrize(
    ("kind", "rule"), [("druid", "never use an item of technology"), ("barbarian", "incomprehensible")]
)
def test_druids_and_barbarians_never_use_firearms(kind, rule):
    with refused(match=rule):
        attack(duel("musket", character_class=kind, trained=["musket"]))


@pytest.mark.parametrize("kind", ["wizard", "illusionist"])
def test_wizards_and_illusionists_use_firearms_only_if_trained(kind):
    assert needs(duel("musket", character_class=kind, trained=["musket"])) == 9
    with refused(match="needs training"):
        attack(duel("musket", character_class=kind))


@pytest.mark.parametrize(
    ("gun", "faces", "dice", "holds"),
    [
        ("flintlock-pistol", [6], "d6", 1),
        ("musket", [6], "d8", 1),
        ("revolver", [2, 4], "2d6", 6),
        ("rifle", [2, 4], "2d6", 7),
    ],
)
def test_a_firearm_adds_dexterity_to_hit_and_damage_and_doubles_on_a_critical(gun, faces, dice, holds):
    fight = duel(gun, dexterity=16, strength=18)
    assert dealt(fight, *faces, roll=7) == (dice, 8)
    assert loaded(fight, gun) == holds - 1
    assert dealt(duel(gun, dexterity=16), *faces, roll=20) == (dice, 16)


@pytest.mark.parametrize(("weapon", "need"), [("musket", 11), ("rifle", 11), ("long-bow", 9)])
def test_a_firearm_shot_while_moving_is_at_minus_2(weapon, need):
    fight = duel(weapon, distance=60)
    do(fight, Move(where="toward b"))
    assert needs(fight) == needs(duel(weapon), "moving") == need


@pytest.mark.parametrize(("roll", "gap", "damage"), [(2, 5, [7]), (3, 5, []), (1, 6, [])])
def test_firing_into_melee_may_hit_an_ally(roll, gap, damage):
    fight = battle([sheet("A", "musket"), sheet("Friend")], [sheet("B")], distance=60)
    fight["friend"].at = Spot(30 - gap, 0)
    attack(fight, attack=[roll], damage=damage)
    assert (fight["friend"].sheet.damage, fight["b"].sheet.damage) == (sum(damage), 0)


@pytest.mark.parametrize(("gun", "holds"), list(zip(GUNS, (1, 1, 6, 7), strict=True)))
def test_a_firearm_reloads_in_one_round_at_half_the_turns_move(gun, holds):
    fight = duel(gun, loaded={gun: 0})
    assert do(fight, Move(where="away", pace="jog")).one(Moved).feet == 60
    do(fight, Reload())
    assert loaded(fight, gun) == holds
    assert fight["a"].sheet.items[TABLES.weapons[gun].ammunition] == 20 - holds


@pytest.mark.parametrize(("gun", "bullets"), [("revolver", 3), ("rifle", 4)])
def test_loading_on_the_run_takes_d6_bullets_or_d6_plus_1(gun, bullets):
    running, saying_so = duel(gun, loaded={gun: 0}), duel(gun, distance=50, loaded={gun: 0})
    do(running, Move(where="away", pace="run"))
    do(running, Reload(), reload=[3])
    do(saying_so, Reload(detail="on the run"), reload=[3])
    assert loaded(running, gun) == loaded(saying_so, gun) == bullets


def test_a_flintlock_cannot_be_loaded_on_the_run():
    fight = duel("musket", distance=50, loaded={"musket": 0})
    with refused(match="on the run"):
        do(fight, Reload(detail="musket on the run"))
    do(fight, Move(where="away", pace="run"))
    assert awaited(fight) == ["b"]


def test_reloading_takes_only_the_bullets_that_there_are():
    fight = duel("revolver", distance=50, loaded={"revolver": 1}, items={"bullets": 2})
    do(fight, Reload())
    assert (loaded(fight, "revolver"), fight["a"].sheet.items) == (3, {"bullets": 0})


@pytest.mark.parametrize(
    ("gun", "how", "foe", "dice", "stuns"),
    [
        ("flintlock-pistol", "club", {}, "d4", True),
        ("musket", "club", {}, "d6", False),
        ("musket", "club stun", {}, "d6", True),
        ("musket", "club", HEAVY, "d4", False),
        ("musket", "club, stun", HEAVY, "d4", True),
        ("revolver", "club", {}, "d3", True),
        ("rifle", "club", {}, "d6", True),
    ],
)
def test_a_firearm_is_a_club_by_the_normal_melee_rolls(gun, how, foe, dice, stuns):
    fight = duel(gun, foe, strength=13, dexterity=18)
    breakage = [10] * bool(TABLES.weapons[gun].breaks)
    assert dealt(fight, 2, how=how, roll=20, breakage=breakage) == (dice, 3)
    assert (fight["b"].sheet.stun, fight["b"].sheet.damage) == ((3, 0) if stuns else (0, 3))


def test_a_flintlock_pistol_butt_does_nothing_of_any_kind_to_heavy_armour():
    fight = tag(duel("flintlock-pistol", HEAVY), "a", "rear")
    attack(fight, "club, rear", attack=[19], breakage=[10])
    assert (fight["b"].sheet.stun, fight["b"].sheet.damage) == (0, 0)


@pytest.mark.parametrize("gun", GUNS)
@pytest.mark.parametrize(("save", "down"), [(13, "out-cold"), (14, "")])
def test_a_gun_butt_from_behind_calls_for_a_toughness_save(gun, save, down):
    fight = tag(duel(gun, {"constitution": 16}), "a", "rear")
    attack(
        fight,
        "club, rear",
        attack=[19],
        damage=[1],
        save=[save],
        breakage=[10] * bool(TABLES.weapons[gun].breaks),
    )
    assert fight["b"].down == down


def test_a_muskets_second_use_as_a_club_breaks_it_on_a_2():
    fight = duel("musket")
    assert attack(fight, "club", attack=[3], breakage=[2]).one(events.GunStrained).roll.notation == "d12"
    assert fight["a"].sheet.broken == []
    next_round(fight)
    missed(fight, "club", breakage=[2])
    assert fight["a"].sheet.broken == ["musket"]


def test_a_pistol_breaks_on_a_1_in_20_and_is_then_only_a_club():
    fight = duel("flintlock-pistol")
    assert attack(fight, "club", attack=[3], breakage=[1]).one(events.GunStrained).roll.notation == "d20"
    next_round(fight)
    with refused(match="broken"):
        attack(fight)
    assert dealt(fight, 4, how="club") == ("d4", 4)


def test_a_broken_gun_can_be_repaired_between_fights():
    broken = sheet("A", "musket", broken=["musket"], clubbed={"musket": 3})
    assert alone(broken, Check(what="repair"), check=[11])[0] == broken
    assert alone(broken, Check(what="repair"), check=[10])[0] == sheet("A", "musket")


def test_fanning_fires_six_shots_each_1_harder_than_the_last_for_d6():
    fight = duel("revolver", dexterity=13)
    volley = attack(fight, "fan", attack=[9, 9, 9, 3, 3, 20], damage=[1, 2, 6])
    assert [shot.thac0.total for shot in volley.of(events.AttackRolled)] == [17, 18, 19, 20, 21, 22]
    assert [(hit.roll.notation, hit.amount) for hit in volley.of(events.DamageRolled)] == [
        ("d6", 2),
        ("d6", 3),
        ("d6", 14),
    ]
    assert loaded(fight, "revolver") == 0


def test_fanning_takes_up_to_six_different_targets():
    fight = battle([sheet("A", "revolver")], [sheet(name) for name in "BCDEFGH"])
    volley = do(fight, Attack(target="h, g, f, e, d, c, b", how="fan"), attack=[3] * 6)
    assert "".join(shot.target for shot in volley.of(events.AttackRolled)) == "hgfedc"


def test_fanning_fires_what_is_loaded_and_its_odds_are_of_any_hit():
    fight = duel("revolver", loaded={"revolver": 2})
    assert do(fight, Attack(how="fan", dice=(3, 4))).one(Declared).odds == pytest.approx(1 - 0.4 * 0.45)


def test_fanned_shots_move_on_from_the_fallen_and_stop_when_nobody_is_left():
    fight = battle([sheet("A", "revolver")], [sheet(name, hit_points=1) for name in "BC"])
    attack(fight, "fan", attack=[19, 19], damage=[1, 1])
    assert (fight.fight.outcome.winner, loaded(fight, "revolver")) == ("west", 4)


@pytest.mark.parametrize("gun", ["flintlock-pistol", "rifle"])
def test_only_a_six_shooter_can_be_fanned(gun):
    with refused(match="cannot be fanned"):
        attack(duel(gun), "fan")


def test_a_gun_butt_from_the_flank_calls_for_no_save():
    fight = tag(duel("revolver"), "a", "flank")
    assert not attack(fight, "club, flank", attack=[19], damage=[1]).of(events.Saved)


def test_fanned_shots_gain_nothing_from_aiming():
    fight = duel("revolver", distance=75, loaded={"revolver": 1})
    do(fight, Aim())
    next_round(fight)
    assert needs(fight, "fan") == 10
