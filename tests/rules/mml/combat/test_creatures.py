import pytest

from rules.fight.conditions import PARALYSED, POISONED, SEIZED, WEBBED
from rules.fight.events import Breathed, BrokeFree, Declared
from rules.fight.intents import Attack, Breathe, Cast, Mount, Move, Yield
from rules.fight.state import FLED
from rules.ground import Ground
from rules.mml.character import creation
from rules.mml.combat import movement
from rules.mml.events import AttackRolled, DefenceRolled, Dropped, Struck
from rules.mml.magic import spells
from rules.refusal import Refusal
from tests.rules.mml.helpers import MML, bowman, duel, hurt, melee, once, play_round, variant

CHEST = next(
    roll for roll, key in MML.tables.columns["b"].items() if MML.tables.positions[key].part == "chest"
)
SHIELD = next(roll for roll, key in MML.tables.columns["c"].items() if not MML.tables.positions[key].part)
LANDS = {"attack": [30], "defence": [90], "position": [CHEST]}


def test_a_beast_has_only_its_own_weapons_and_uses_them_unasked():
    fight = duel(variant("wolf", held="brawling"))
    assert list(fight["wolf"].stats.weapons) == ["bite"]
    assert fight["wolf"].sheet.held == "bite"


def test_a_disabled_arm_drops_no_claws():
    fight = duel("ghoul")
    events = hurt(fight, "ghoul", "right-arm", 20, system_strength=[1])
    assert not events.of(Dropped)
    assert fight["ghoul"].sheet.held == "claws"


@pytest.mark.parametrize(("fearless", "gone"), [(False, FLED), (True, "")])
def test_a_disabled_beast_bolts_unless_it_is_fearless(fearless, gone):
    fight = duel(variant("wolf", fearless=fearless))
    fight["wolf"].owner = None
    hurt(fight, "wolf", "chest", fight["wolf"].stats.hit_points["chest"] + 1, system_strength=[1])
    assert (fight["wolf"].gone or "") == gone


@pytest.mark.parametrize(("radius", "intent"), [(None, Yield), (50, Attack)])
def test_a_beast_that_is_already_disabled_fights_on_only_if_it_has_no_way_out(radius, intent):
    fight = duel(variant("wolf", wounds={"chest": {"damage": 30}}), ground=Ground(radius=radius))
    fight["wolf"].owner = None
    assert isinstance(MML.choose(fight.scene(), fight["wolf"]), intent)


def test_a_rider_is_one_threat_and_is_struck_before_its_mount():
    fight = duel("lancer", "gray-elf", house_tactics=True)
    blow = MML.choose(fight.scene(), fight["gray-elf"])
    assert blow.target == "lancer"
    assert blow.how != "guarded"


def test_several_blows_come_in_one_action_and_each_is_harder_to_stop():
    fight = duel(once("lion"), once("gray-elf"))
    events = play_round(fight, {"lion": Attack()}, attack=[30, 99, 30], defence=[20, 20])
    assert [event.weapon for event in events.of(AttackRolled)] == ["claws", "claws", "bite"]
    assert [event.chance.total for event in events.of(DefenceRolled)] == [41, 21]


def test_a_fumble_ends_the_blows():
    events = play_round(duel(once("lion"), once("gray-elf")), {"lion": Attack()}, attack=[100])
    assert len(events.of(AttackRolled)) == 1


@pytest.mark.parametrize(("damage", "poisoned"), [([1, 1], False), ([6, 6], True)])
def test_venom_needs_a_wound(damage, poisoned):
    fight = duel(once("viper"), once("dwarf"))
    more = {"system_strength": [20], "poison": [2]} if poisoned else {}
    play_round(fight, {"viper": Attack()}, **LANDS, damage=damage, **more)
    assert (POISONED in fight["dwarf"].conditions) == poisoned
    assert sum(wound.damage for wound in fight["dwarf"].sheet.wounds.values()) == (5 if poisoned else 0)


def test_a_shield_keeps_off_a_hold():
    fight = duel(once("zombie"), once("mannish"))
    play_round(fight, {"zombie": Attack()}, **LANDS | {"position": [SHIELD]})
    assert SEIZED not in fight["mannish"].conditions


def test_an_arrow_can_paralyse():
    archer = bowman(nature={"on_hit": {"medium-bow": {"kind": "paralysis", "rounds": 2}}})
    fight = duel(archer, once("dwarf"))
    script = {"attack": [30], "position": [CHEST], "damage": [4, 4, 4], "system_strength": [20]}
    play_round(fight, {"archer": Attack()}, **script)
    assert PARALYSED in fight["dwarf"].conditions


def webbed_dwarf():
    fight = duel(once("giant-spider"), once("dwarf"))
    events = play_round(fight, {"giant-spider": Attack()}, attack=[30, 99], defence=[90], strength=[20])
    assert not events.of(Struck)
    assert WEBBED in fight["dwarf"].conditions
    return fight


def test_the_webbed_cannot_move_and_are_not_webbed_again():
    fight = webbed_dwarf()
    with pytest.raises(Refusal, match="break"):
        fight.declare("dwarf", Move(where="away"))
    events = play_round(fight, {"giant-spider": Attack()}, attack=[99], strength=[20])
    assert events.one(AttackRolled).weapon == "fangs"


def test_an_action_can_be_spent_to_tear_free():
    fight = webbed_dwarf()
    events = play_round(fight, {"dwarf": Attack(how="break-free")}, strength=[17])
    assert [event.odds for event in events.of(Declared) if event.who == "dwarf"] == [0.85]
    assert events.one(BrokeFree).danger == "web"
    assert WEBBED not in fight["dwarf"].conditions


def test_a_giant_strikes_from_where_it_cannot_be_struck():
    fight = duel("hill-giant", "dwarf", distance=15)
    scene, giant, dwarf = fight.scene(), fight["hill-giant"], fight["dwarf"]
    assert movement.in_reach(scene, giant, dwarf)
    assert not movement.in_reach(scene, dwarf, giant)


def test_breath_is_the_first_button_and_the_bots_choice_until_it_is_spent():
    fight = duel(once("dragon"), once("mannish"), distance=30)
    assert next(MML.offers(fight.scene(), fight["dragon"])).intent == Breathe()
    assert MML.choose(fight.scene(), fight["dragon"]) == Breathe()
    events = play_round(fight, {"dragon": Breathe()}, breath=[1] * 4, coordination=[1], position=[CHEST])
    assert events.one(Breathed).target == "mannish"
    assert isinstance(MML.choose(fight.scene(), fight["dragon"]), Attack)


def test_a_troll_heals_at_the_end_of_the_round():
    fight = duel(once("troll", wounds={"chest": {"damage": 10}}), once("dwarf"))
    play_round(fight)
    assert fight["troll"].sheet.wounds["chest"].damage == 10 - fight["troll"].sheet.nature.regeneration


@pytest.mark.parametrize(
    ("distance", "steed", "bonus"), [(60, "warhorse", 20), (15, "warhorse", 0), (5, "", 0)]
)
def test_a_lance_needs_a_mount_and_a_run_to_charge(distance, steed, bonus):
    fight = duel(once("lancer", steed=steed), once("dwarf"), distance=distance)
    script = LANDS | {"damage": [1, 1]}
    events = play_round(fight, {"lancer": Attack(target="dwarf")}, **script)
    assert events.one(AttackRolled).charging == bool(bonus)
    assert events.one(Struck).damage == 2 + fight["lancer"].stats.melee_damage + bonus


def test_a_quicker_warhorse_stands_for_one_who_means_to_mount_it():
    fight = melee([once("knight"), "warhorse"], [once("dwarf")], bots=["warhorse"], distance=60)
    play_round(fight, {"knight": Mount()})
    assert fight["knight"].riding == "warhorse"


def test_a_spell_from_a_gallop_is_two_levels_harder():
    fight = duel(variant("wizard", steed="horse"), distance=50)
    still, galloping = (
        spells.casting_chance(fight.scene(), fight["wizard"], Cast(spell="discharge"), pace)
        for pace in ("", "jog")
    )
    assert "routine" in still.modifiers
    assert "difficult" in galloping.modifiers


def test_a_new_character_cannot_be_a_beast():
    assert "beast" not in creation.questions(MML.tables)[0].choices
