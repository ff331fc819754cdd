from random import Random

import pytest

from rules.fight import simulation
from rules.fight.intents import Aim, Attack, Cast, Equip, Guard, Move, Pass, Stand, Yield
from rules.fight.state import Condition
from rules.ground import Ground, Spot
from rules.mml.tactics.choice import advise
from tests.rules.mml.helpers import MML, bowman, duel, melee, play_round, variant

TABLES = MML.tables


def choice(fight, who):
    return MML.choose(fight.scene(), fight[who])


def tally(fight, fights, choose=None):
    counted = simulation.Tally()
    for fought in simulation.fought_out(MML, TABLES, fight, range(fights), choose):
        counted.count(fought)
    return counted


def at_random_in_the_east():
    rng = Random(0)

    def choose(scene, fighter):
        if fighter.side != "east":
            return MML.choose(scene, fighter)
        return rng.choice([offer.intent for offer in MML.offers(scene, fighter) if offer.key != "yield"])

    return choose


@pytest.mark.parametrize("scenario", [key for key in TABLES.scenarios if key != "mml-party"])
def test_either_side_can_win_each_scenario_and_it_ends(scenario):
    fights = tally(simulation.staged(MML, TABLES, scenario), 60)
    assert (fights.capped, set(fights.wins) - {None}) == (0, {"West", "East"})


def test_the_party_usually_beats_its_eight_goblins_and_the_fight_ends():
    fights = tally(simulation.staged(MML, TABLES, "mml-party"), 8)
    assert fights.capped == 0
    assert fights.wins["Party"] > 4


@pytest.mark.parametrize("like", ["wizard", "archer"])
def test_the_tactics_beat_a_random_player_in_a_mirror_match(like):
    fight = duel(like, like, bots=[like], begin=False, distance=100, ground=Ground(radius=75))
    assert tally(fight.fight, 60, at_random_in_the_east()).wins["west"] >= 0.7 * 60


@pytest.mark.parametrize(("yards", "arrows", "kind"), [(30, 3, Attack), (170, 15, Attack), (170, 3, Aim)])
def test_an_archer_who_cannot_move_aims_only_when_it_pays(yards, arrows, kind):
    fight = duel(bowman(shots=arrows), "wizard", distance=3 * yards)
    fight["archer"].conditions["cannot-move"] = Condition()
    assert isinstance(choice(fight, "archer"), kind)


def test_an_archer_gives_ground_to_a_swordsman_and_shoots():
    fight = duel("archer", "bandit", distance=60)
    fight.declare("archer", step := choice(fight, "archer"))
    assert (step, choice(fight, "archer")) == (
        Move(where="away"),
        Attack(target="bandit", weapon="medium-bow"),
    )


def test_an_archer_with_no_arrows_draws_the_dirk():
    assert choice(duel(bowman(shots=0), "wizard"), "archer") == Equip(item="dirk")


def test_a_thrower_closes_to_a_range_worth_a_hatchet():
    assert choice(duel(bowman("hatchet"), "wizard", distance=100), "archer").where == "toward wizard"


def test_a_swordsman_changes_to_the_weapon_that_the_armour_fears():
    knight = variant("knight", shield="")
    assert choice(duel(knight, variant("knight", name="Rival")), "knight") == Equip(item="mace-and-chain")


def test_the_wounded_are_finished_first():
    fight = melee(["dwarf"], ["orc", variant("orc", name="Hurt", wounds={"chest": {"damage": 22}})])
    fight["hurt"].at = fight["orc"].at
    assert choice(fight, "dwarf").target == "hurt"


@pytest.mark.parametrize(
    ("feet", "spent", "spell"), [(50, 0, "paralyze"), (100, 0, "fatigue"), (50, 55, "fatigue")]
)
def test_a_caster_chooses_by_range_and_ep(feet, spent, spell):
    fight = duel(variant("wizard", ep_spent=spent), variant("knight", spells=["slow"]), distance=feet)
    fight["wizard"].conditions["cannot-move"] = Condition()
    fight["knight"].owner = None
    assert choice(fight, "wizard").spell == spell


def test_one_who_is_down_stands_up():
    fight = duel()
    fight["dwarf"].conditions["prone"] = Condition()
    assert choice(fight, "dwarf") == Stand()


def test_a_marooned_archer_with_no_arrows_yields():
    fight = duel(bowman(shots=0), "wizard", distance=100)
    fight["archer"].conditions["cannot-move"], fight["archer"].owner = Condition(), None
    assert choice(fight, "archer") == Yield()


def test_the_bot_calls_a_bare_head_as_a_player_is_advised_to():
    fight = duel("wizard", variant("warrior", armour="none"), distance=90)
    advised = next(MML.offers(fight.scene(), fight["wizard"])).intent
    assert advised == Cast(spell="long-fist", target="warrior", how="1") == choice(fight, "wizard")


def test_one_who_has_dodged_keeps_the_better_weapon():
    fight = duel("orc", "archer", distance=30)
    fight.fight.phase, fight["orc"].turn.dodges = "running", 1
    assert choice(fight, "orc") == Pass()


def test_an_absent_caster_begins_no_spell():
    fight = duel("wizard", "dwarf", distance=40)
    play_round(fight, {"wizard": Cast(spell="long-fist")}, cast=[99])
    assert isinstance(advise(fight.scene(), fight["wizard"]), Cast)
    assert MML.default(fight.scene(), fight["wizard"]) == Pass()


def guard_facing(foe):
    fight = melee(["dwarf", "wizard"], [foe] * 2, distance=40, house_tactics=True)
    play_round(fight, {"dwarf": Guard(what="wizard")})
    return fight


def test_a_guard_goes_after_foes_who_only_shoot():
    fight = guard_facing("goblin")
    assert fight["dwarf"].guarding
    for action in (choice(fight, "dwarf"), advise(fight.scene(), fight["dwarf"])):
        assert isinstance(action, Move)
        assert "goblin" in action.where


def test_a_guard_keeps_its_post_against_foes_who_must_come_to_it():
    fight = guard_facing("orc")
    assert isinstance(choice(fight, "dwarf"), Attack)


def test_a_guard_goes_after_foes_who_are_busy_with_another():
    fight = melee(["dwarf", "wizard", "mannish"], ["orc"], distance=40, house_tactics=True)
    play_round(fight, {"dwarf": Guard(what="wizard")})
    fight["mannish"].at = Spot(fight["orc"].at.x - 4, fight["orc"].at.y)
    assert fight["dwarf"].guarding
    assert isinstance(advise(fight.scene(), fight["dwarf"]), Move)


def test_a_wizards_first_button_casts_now_rather_than_walk_for_a_little_more():
    fight = melee(["wizard", "dwarf"], ["wolf"] * 2, distance=14, house_tactics=True)
    assert isinstance(advise(fight.scene(), fight["wizard"]), Cast)


@pytest.mark.parametrize(
    ("effects", "radius", "first"),
    [
        ({"blind": {"rounds": 99}}, None, "flee"),
        ({"blind": {"rounds": 99}}, 30, "attack"),
        ({}, None, "attack"),
    ],
)
def test_a_hero_too_blind_to_hit_is_first_offered_the_way_out(effects, radius, first):
    fight = duel(variant("mannish", effects=effects), "dwarf", ground=Ground(radius=radius))
    keys = [offer.key for offer in MML.offers(fight.scene(), fight["mannish"])]
    assert keys[0] == first
    assert "attack" in keys
    assert len(keys) == len(set(keys))
