import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from rules.fight import creatures
from rules.fight.conditions import BURNT, GROUNDED, PRONE
from rules.fight.intents import Damage, Heal
from rules.mml.body import capacity, injury
from rules.mml.combat import blow, movement
from rules.mml.sheet import Wound
from rules.refusal import Refusal
from rules.sheets.nature import Nature
from rules.tables.rows import completed
from tests.rules.mml.helpers import MML, alone, cast, duel, hurt, mage, variant, with_row
from tests.support.dice import scripted

TABLES = MML.tables
CREATURES = [key for key in TABLES.bodies if key != "humanoid"]


def beast(body, **changes):
    bare = {"weapons": [], "held": "brawling", "shield": "", "armour": "none", "nature": Nature(beast=True)}
    return variant("bandit", name="Beast", body=body, **bare | changes)


def facing(body, **changes):
    return duel("dwarf", beast(body, **changes))


def disable(fight, part, who="beast", **script):
    return hurt(fight, who, part, fight[who].stats.hit_points[part] + 1, **script)


def walk(fight):
    return movement.feet_a_round(fight.scene(), fight["beast"], "walk")


@pytest.mark.parametrize("body", CREATURES)
def test_every_part_can_be_struck_and_every_row_is_marked_house(body):
    plan = TABLES.plans[body, False]
    for column in plan.columns.values():
        assert sorted(column) == [*range(1, 101)]
        assert {plan.positions[key].part for key in column.values()} == set(plan.parts)
    assert all(key in plan.adjacent[near] for key, nears in plan.adjacent.items() for near in nears)
    assert {row.house for row in (plan.row, *plan.positions.values())} == {("all",)}


@pytest.mark.parametrize("body", CREATURES)
def test_high_and_low_blows_find_different_parts(body):
    plan = TABLES.plans[body, False]
    high, low = ({plan.positions[key].part for key in plan.aimed["a", how]} for how in ("high", "low"))
    assert "head" in high
    assert low >= set(plan.row.legs)
    assert not high & low


def test_one_lamed_leg_of_four_slows_and_a_second_cripples():
    fight = facing("four-legged")
    sound = walk(fight)
    disable(fight, "left-foreleg", system_strength=[1])
    assert walk(fight) == pytest.approx(0.6 * sound)
    assert PRONE not in fight["beast"].conditions
    assert not fight["beast"].is_out
    disable(fight, "right-hind-leg", system_strength=[1])
    assert fight["beast"].down == "crippled"


def test_eight_legs_can_spare_four_however_badly_they_are_hurt():
    fight = facing("many-legged")
    spider, sound = fight["beast"], walk(fight)
    for leg in spider.stats.legs[:4]:
        hurt(fight, "beast", leg, 99)
    assert walk(fight) == sound / 2
    assert not spider.is_out
    assert not any(capacity.skill_modifiers(fight.scene(), spider).values())
    disable(fight, spider.stats.legs[4])
    assert spider.down == "crippled"


def test_a_broken_wing_grounds_until_it_is_healed():
    flyer, broken = beast("winged", nature=Nature(flight=60)), Damage(amount=30, part="left wing")
    assert GROUNDED in alone(flyer, broken)[0].conditions
    flyer.wounds.clear()
    assert GROUNDED not in alone(flyer, broken, Heal(amount=29))[0].conditions


def test_sound_wings_do_not_lift_one_whom_the_gm_grounded():
    fight = facing("winged", nature=Nature(flight=60))
    fight.scene().afflict(fight["beast"], GROUNDED)
    hurt(fight, "beast", "left-wing", 1)
    assert GROUNDED in fight["beast"].conditions


def test_a_serpent_has_no_leg_to_wound_and_is_not_knocked_down():
    fight = facing("serpent")
    fight.call(blow.knock_down, fight["beast"], 999, dice=scripted())
    assert PRONE not in fight["beast"].conditions
    with pytest.raises(Refusal, match="forebody"):
        alone(beast("serpent"), Damage(amount=3, part="left leg"))


def test_a_body_without_arms_uses_no_sword_or_shield():
    fighter, _ = alone(variant("dwarf", body="four-legged"))
    assert fighter.sheet.held == "brawling"
    assert capacity.shield_in_use(fighter, TABLES) is None


@pytest.mark.parametrize(("armour", "material"), [("none", "fur"), ("mail", "mail")])
def test_a_hide_protects_unless_armour_replaces_it(armour, material):
    fight = facing("four-legged", armour=armour)
    assert blow.protection(fight.scene(), fight["beast"], "f5", blow.Blow("1", "cut"))[0] == material


def test_the_left_handed_are_struck_on_the_other_side():
    right, left = TABLES.plans["humanoid", False], TABLES.plans["humanoid", True]
    for roll, key in right.columns["c"].items():
        usual, mirrored = (TABLES.positions[at].name for at in (key, left.columns["c"][roll]))
        assert usual.replace("Right", "Left") == mirrored.replace("Right", "Left")
        assert (usual != mirrored) == usual.startswith(("Right", "Left"))
    assert {TABLES.positions[key].part for key in left.adjacent["shield"]} == {"right-arm"}


@pytest.mark.parametrize(("arm", "keeps_weapon"), [("left-arm", False), ("right-arm", True)])
def test_the_left_handed_hold_the_weapon_in_the_left(arm, keeps_weapon):
    fight = duel(variant("bandit", name="Dwarf", left_handed=True, shield=next(iter(TABLES.shields))))
    disable(fight, arm, "dwarf", system_strength=[1])
    assert (fight["dwarf"].sheet.held != "brawling") == keeps_weapon
    assert bool(capacity.shield_in_use(fight["dwarf"], TABLES)) != keeps_weapon


def test_a_placed_spell_names_a_position_on_the_targets_own_body():
    spell = next(key for key, row in TABLES.spells.items() if row.placed)
    fight = duel(mage(), beast("four-legged"), distance=5)
    with pytest.raises(Refusal, match="way to cast"):
        cast(fight, spell, "beast", "groin")
    fight = duel(mage(), beast("four-legged"), distance=5)
    cast(fight, spell, "beast", "tail", cast=[10], damage=[4, 4])
    assert list(fight["beast"].sheet.wounds) == ["tail"]


def test_a_change_of_body_waits_for_wounds_that_it_has_no_place_for():
    before = variant("dwarf", wounds={"left-arm": Wound(damage=2)})
    with pytest.raises(Refusal, match=r"left arm.*Heal that first"):
        MML.reconcile(TABLES, replace(before, body="serpent"), before)


@pytest.mark.parametrize(
    ("table", "key", "cells", "cause"),
    [
        ("positions", "s1", {"a": "01-06"}, "no row has the roll 7"),
        ("positions", "s1", {"b": "01-06"}, "no row has the roll 7"),
        ("positions", "s1", {"adjacent": ("f1",)}, "no “f1”"),
        ("positions", "s1", {"body": "blob"}, "no “blob”"),
        ("bodies", "winged", {"wings": ("fin",)}, "no “fin”"),
        ("bodies", "winged", {"hide": "slime"}, "no “slime”"),
        ("bodies", "winged", {"arms": ("tail",) * 3}, "two at most"),
    ],
)
def test_a_body_that_play_could_not_use_is_refused(table, key, cells, cause):
    with pytest.raises(Refusal, match=cause):
        MML.check_tables(with_row(table, key, **cells))


def test_a_new_body_can_be_had_only_once_it_has_positions():
    tables = with_row("bodies", "eel", like="serpent")
    MML.check_tables(tables)
    with pytest.raises(Refusal, match="no hit positions yet"):
        MML.check_sheet(tables, beast("eel"))


def test_tables_stored_without_bodies_keep_the_humanoid_as_it_was():
    stored = to_builtins(TABLES)
    del stored["bodies"]
    stored["positions"] = to_builtins(TABLES.humanoid.positions)
    stored["parts"] = to_builtins(TABLES.humanoid.parts)
    plan = completed(stored, TABLES).humanoid
    assert (len(plan.parts), plan.columns) == (7, TABLES.columns)


def perilled(fight, peril, *arguments, **script):
    results = []
    fight.call(
        lambda scene: results.append(peril(fight["beast"], scene, *arguments)), dice=scripted(**script)
    )
    return results[0]


@pytest.mark.parametrize(("potency", "resisted"), [(0, True), (1, False)])
def test_potency_makes_poison_harder_to_resist(potency, resisted):
    fight = facing("serpent")
    roll = fight["beast"].stats.system_strength
    assert perilled(fight, creatures.resists, "poison", potency, system_strength=[roll]) == resisted


def test_the_stunned_cannot_duck_a_breath():
    fight = facing("four-legged")
    fight.call(injury.stun, fight["beast"], 1, dice=scripted())
    assert not perilled(fight, creatures.resists, "breath", 0)


def test_poison_passes_armour_and_goes_to_the_trunk():
    fight = facing("many-legged", armour="plate")
    perilled(fight, creatures.suffer, 3, "poison")
    assert fight["beast"].sheet.wounds == {"thorax": Wound(damage=3)}


@pytest.mark.parametrize(("element", "damage", "burnt"), [("fire", 3, True), ("lightning", 17, False)])
def test_a_breath_meets_armour_and_fire_stops_regeneration(element, damage, burnt):
    fight = facing("four-legged", armour="plate", nature=Nature(regeneration=2))
    perilled(fight, creatures.suffer, 17, element, position=[100])
    (wound,) = fight["beast"].sheet.wounds.values()
    assert (wound.damage, BURNT in fight["beast"].conditions) == (damage, burnt)


def test_regeneration_mends_the_worst_wound_and_wakes_the_creature():
    fight = facing("four-legged")
    hurt(fight, "beast", "tail", 2)
    disable(fight, "head")
    perilled(fight, creatures.regenerate, 2)
    assert fight["beast"].sheet.wounds["tail"].damage == 2
    assert not capacity.why_helpless(fight.scene(), fight["beast"])
