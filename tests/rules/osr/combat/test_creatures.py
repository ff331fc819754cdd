from random import Random

import pytest

from rules import dice
from rules.dice.game_dice import Dice
from rules.fight import creatures, engine
from rules.fight.events import BrokeFree, WentOut
from rules.fight.intents import Attack, Begin, Breathe, Cast, Command, Move, Pass
from rules.fight.scene import Scene
from rules.ground import Ground
from rules.osr import events
from rules.osr.combat import movement
from tests.rules.osr.helpers import (
    OSR,
    TABLES,
    WEST_FIRST,
    attack,
    awaited,
    battle,
    dealt,
    do,
    duel,
    next_round,
    refused,
    sheet,
    tag,
)
from tests.support.bout import Bout, Events


def biter(**affliction):
    return duel("bite", nature={"beast": True, "on_hit": {"bite": affliction}})


def test_a_beast_has_no_fists_and_cannot_be_disarmed_whatever_it_fights_with():
    with refused(match="fists"):
        do(duel("bite", nature={"beast": True}), Attack(weapon="fists"))
    with refused(match="holds none"):
        attack(duel("rapier", {"weapons": ["sword"], "nature": {"beast": True}}), "disarm")


def test_a_routed_beast_with_no_way_out_fights_on():
    fight = tag(battle([sheet("A", "sword")], ["wolf"], ground=Ground(radius=20)), "wolf", "routed")
    do(fight, Pass())
    assert awaited(fight) == ["wolf"]


def test_several_attacks_begin_with_the_chosen_one_and_turn_on_the_next_foe():
    bear = sheet("A", "claws", "bite", nature={"attacks": ["claws", "claws", "bite"]})
    fight = battle([bear], [sheet("B", hit_points=1), sheet("C")], distance=5)
    fight["c"].at = fight["a"].at._replace(y=5)
    told = do(fight, Attack(target="b", weapon="bite"), attack=[19, 2, 2], damage=[3])
    blows = [(rolled.weapon, rolled.target) for rolled in told.of(events.AttackRolled)]
    assert blows == [("bite", "b"), ("claws", "c"), ("claws", "c")]


def test_poison_is_harder_to_resist_by_its_potency_and_works_for_its_rounds():
    fight = biter(kind="poison", rounds=1, damage="d4", potency=1)
    saved = attack(fight, attack=[19], damage=[2], save=[17]).one(events.Saved)
    assert (saved.need.total, saved.toughness, saved.passed) == (18, True, False)
    next_round(fight, poison=[3])
    assert (fight["b"].sheet.damage, list(fight["b"].conditions)) == (5, [])


def test_the_paralysed_lose_their_turn():
    fight = biter(kind="paralysis")
    attack(fight, attack=[19], damage=[2], save=[2], initiative=WEST_FIRST)
    assert (fight.fight.round, awaited(fight)) == (2, ["a"])


def test_a_web_does_no_harm_and_holds_until_strength_tears_it():
    fight = battle(["giant-spider"], [sheet("B", "sword", strength=18)], distance=20)
    webbing = OSR.choose(fight.scene(), fight["giant-spider"])
    assert not do(fight, webbing, "giant-spider", attack=[19], save=[12]).of(events.Hurt)
    with refused(match="held fast"):
        do(fight, Move(where="away"), "b")
    next_round(fight)
    assert OSR.choose(fight.scene(), fight["giant-spider"]).weapon == "fangs"
    do(fight, Pass(), "giant-spider")
    assert next_round(fight, save=[13]).of(BrokeFree)


@pytest.mark.parametrize(
    ("armour", "save", "harm"), [("none", 2, 12), ("none", 20, 6), ("field-plate", 20, 4)]
)
def test_a_save_halves_a_breath_after_field_plate_has_lessened_the_cold(armour, save, harm):
    fight = battle(["frost-drake"], [sheet("B", armour=armour)], distance=25)
    best = next(OSR.offers(fight.scene(), fight["frost-drake"])).intent
    assert best == Breathe(at="b")
    do(fight, best, "frost-drake", breath=[4, 4, 4], save=[save])
    assert fight["b"].sheet.damage == harm


def test_a_dragon_flies_into_range_and_breathes_in_one_press():
    fight = battle(["dragon"], [sheet("B")], distance=120)
    do(fight, next(OSR.offers(fight.scene(), fight["dragon"])).intent, "dragon", breath=[1] * 6, save=[2])
    assert fight["b"].sheet.damage == 6


def test_a_troll_regenerates_until_it_is_burnt():
    fight = battle([sheet("A", "sword", spells={"fire-burst": 1})], ["troll"], distance=10)
    fight["troll"].sheet.damage = 10
    fight.call(creatures.end_round)
    assert fight["troll"].sheet.damage == 7
    do(fight, Cast(spell="fire-burst"), damage=[1, 1, 1], save=[1])
    next_round(fight)
    assert fight["troll"].sheet.damage == 10


def test_size_and_reach_save_a_step_and_a_great_weapon_does_more_to_the_large():
    fight = duel("great-axe", {"nature": {"span": 2}}, distance=12.5, nature={"reach": 5})
    assert dealt(fight, 1, 1) == ("2d6", 2)
    assert not fight["a"].turn.feet


def test_only_a_missile_reaches_a_flyer_in_the_air():
    fight = battle([sheet("A", "sword", "short-bow")], ["giant-bat"], distance=20)
    fight["giant-bat"].aloft = True
    with refused(match="in the air"):
        attack(fight)
    assert OSR.choose(fight.scene(), fight["a"]).weapon == "short-bow"


@pytest.mark.parametrize(("distance", "faces", "notation"), [(60, (1, 1), "2d6"), (20, (1,), "d6")])
def test_a_rider_has_the_mounts_speed_and_a_lance_does_more_after_a_run(distance, faces, notation):
    fight = duel("lance", distance=distance, steed="warhorse", armour="plate-mail")
    assert movement.feet_left(fight.scene(), fight["a"]) == 60
    assert dealt(fight, *faces)[0] == notation


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"nature": {"attacks": ["bitte"]}}, "nature.attacks: there is no “bitte”"),
        ({"nature": {"on_hit": {"sting": {}}}}, "nature.on_hit: “sting” is not among its weapons"),
        ({"nature": {"on_hit": {"bite": {"damage": "lots"}}}}, "nature.on_hit.bite.damage"),
        ({"nature": {"breath": {"damage": "999d6"}}}, "nature.breath.damage"),
        ({"nature": {"beast": True}, "weapons": []}, "a beast has no fists"),
        ({"steed": "orc"}, "steed: there is no “orc”"),
    ],
)
def test_a_bad_nature_is_refused_by_name(fields, cause):
    with refused(match=cause):
        OSR.check_sheet(TABLES, sheet("A", "bite", **fields))


@pytest.mark.parametrize("like", TABLES.foes)
def test_each_foe_is_complete_and_a_beast_fights_as_one(like):
    foe = TABLES.foes[like]
    assert all((foe.about, foe.habitat, foe.band, foe.loot, foe.sheet.temperament))
    assert all(name == name.lower() and dice.parse(amount) for name, amount in foe.loot.items())
    bout = Bout(OSR, ["duellist"], [like], bots=("duellist", like), begin=False, distance=40, round_cap=60)
    scene = Scene(bout.fight, TABLES, Dice(Random(like)))
    for fighter in bout.fight.fighters.values():
        fighter.sheet.orders["away"] = "yes"
    engine.obey(OSR, scene, Command(Begin()))
    engine.run(OSR, scene)
    assert bout.fight.outcome.reason != "round-cap"
    if foe.sheet.nature.beast:
        told = Events(event for event in scene.events if event.who == like)
        assert {rolled.weapon for rolled in told.of(events.AttackRolled)} <= set(foe.sheet.weapons)
        assert "yielded" not in [out.reason for out in told.of(WentOut)]
