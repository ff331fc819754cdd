import pytest

from rules.fight.intents import Aim, Attack, Cast, Dodge, Move, Observe, Set
from rules.mml.combat import dodging
from rules.mml.events import ActionLost, AttackRolled, DodgeRolled, FocusLost, Struck
from rules.refusal import Refusal
from tests.rules.mml.helpers import MML, bowman, duel, mage, melee, once, play_round
from tests.support.dice import scripted

HIT = {"position": [15], "damage": [1, 1]}


def shot_at(target, actions=None, *, yards=25, **script):
    """Have the Archer hit first. Return the fight and the events so far."""
    fight = duel(bowman(), target, distance=3 * yards)
    script = {"initiative": [9, 1], "attack": [50]} | script
    return fight, play_round(fight, {"archer": Attack()} | (actions or {}), **script)


@pytest.mark.parametrize(("kind", "chance"), [("drawn", 22), ("thrown", 51), ("mechanical", 12)])
def test_nikolai_dodges_from_25_yards(kind, chance):
    fight = duel(bowman(skill=29), "dwarf")
    assert dodging.dodge_chance(fight.scene(), fight["archer"], kind, 75).total == chance


def test_one_who_asked_stops_the_round_with_three_answers_and_that_survives_a_restart():
    fight, _ = shot_at(once("mannish", dodge="ask"))
    fight.restart()
    offers = list(MML.offers(fight.scene(), fight["mannish"]))
    assert [(offer.key, offer.odds) for offer in offers[:3]] == [
        ("duck", 0.49),
        ("dodge", 0.14),
        ("stand", None),
    ]

    events = fight.declare("mannish", Dodge(mode="duck"), dice=scripted(dodge=[49]))

    assert (events.one(DodgeRolled).stopped, events.of(Struck), fight.fight.round) == (True, [], 2)


def test_one_who_stands_is_hit_and_keeps_the_attack():
    fight, _ = shot_at(bowman(name="Rival", dodge="ask"), {"rival": Attack()})
    events = fight.declare("rival", Dodge(mode="stand"), dice=scripted(attack=[99], **HIT))
    assert (len(events.of(Struck)), events.one(AttackRolled).who) == (1, "rival")


def test_a_dodge_forfeits_an_attack_not_yet_made():
    _, events = shot_at(bowman(name="Rival", dodge="always"), {"rival": Attack()}, dodge=[10])
    assert events.one(ActionLost).reason == "dodged"


def test_the_order_free_dodges_only_once_the_attack_is_made():
    rival = bowman(name="Rival", dodge="free")
    _, early = shot_at(rival, {"rival": Attack()}, attack=[50, 99], **HIT)
    _, late = shot_at(rival, {"rival": Attack()}, initiative=[1, 9], attack=[99, 50], dodge=[10])
    assert (len(early.of(DodgeRolled)), len(late.of(DodgeRolled))) == (0, 1)


def test_by_default_only_a_lone_player_is_asked():
    alone, _ = shot_at(once("dwarf", dodge="auto"))
    company = duel(bowman(), once("dwarf", dodge="auto"), distance=75)
    company["archer"].owner = 2
    events = play_round(company, {"archer": Attack()}, attack=[50], dodge=[10])
    assert (alone.fight.prompts["dwarf"].kind, events.one(DodgeRolled).stopped) == ("dodge", True)


def test_each_further_dodge_is_20_harder():
    archers = [bowman(name=name) for name in "ABC"]
    fight = melee(archers, [once("mannish", dodge="always")], distance=75)
    events = play_round(fight, dict.fromkeys("abc", Attack()), attack=[50] * 3, dodge=[1, 1, 1])
    assert [dodge.chance.total for dodge in events.of(DodgeRolled)] == [49, 29, 9]


def test_a_critical_shot_takes_a_critical_dodge_and_halves_armour():
    _, events = shot_at(once("dwarf", dodge="always"), attack=[8], dodge=[10], **HIT)
    assert (events.one(DodgeRolled).stopped, events.one(Struck).apv) == (False, 4)


def test_a_dodge_loses_a_spell_under_way_and_a_caster_cannot_duck():
    fight = duel(bowman(), mage(dodge="ask", shield="shield", held="brawling"), distance=75)
    play_round(fight, {"wizard": Cast(spell="obscure")})
    play_round(fight, {"archer": Attack()}, initiative=[9, 1], attack=[50])
    with pytest.raises(Refusal, match="cannot duck"):
        fight.declare("wizard", Dodge(mode="duck"))
    assert fight.declare("wizard", Dodge(), dice=scripted(dodge=[2])).one(FocusLost).spell == "obscure"


def test_a_runner_is_not_asked():
    fight = duel(bowman(), once("wizard", dodge="ask"), distance=75)
    play_round(fight, {"wizard": Move(where="away", only=True)})
    actions = {"archer": Attack(), "wizard": Move(where="away", pace="run")}
    assert play_round(fight, actions, attack=[50], **HIT).of(Struck)


def test_a_shot_must_be_answered_before_anything_else():
    fight, _ = shot_at(bowman(name="Rival", dodge="ask"))
    with pytest.raises(Refusal, match="First answer with /dodge"):
        fight.declare("rival", Aim())


def test_dodge_sets_the_order_and_that_answers_a_waiting_shot():
    fight, _ = shot_at(once("dwarf", dodge="ask"))
    assert fight.declare("dwarf", Dodge(mode="never"), dice=scripted(**HIT)).of(Struck)
    fight.declare("dwarf", Dodge(mode="free"))
    assert (fight["dwarf"].sheet.orders["dodge"], fight["dwarf"].turn.action) == ("free", None)


def test_a_shot_lands_on_one_whom_the_gm_stuns_while_it_waits():
    fight, _ = shot_at(once("dwarf", dodge="ask"))
    assert fight.declare("dwarf", Set(field="condition", value="stunned", rounds=1), dice=scripted(**HIT)).of(
        Struck
    )


def test_a_dodge_while_observing_is_at_minus_10_and_spoils_it():
    fight, events = shot_at(once("mannish", shield="", dodge="always"), {"mannish": Observe()}, dodge=[4])
    assert (events.one(DodgeRolled).chance.total, fight["mannish"].observed) == (4, False)


def test_a_dodge_at_a_jog_takes_a_coordination_check():
    jog = {"mannish": Move(where="away", pace="jog", only=True)}
    _, events = shot_at(once("mannish", dodge="always"), jog, coordination=[11], **HIT)
    assert (events.of(DodgeRolled), len(events.of(Struck))) == ([], 1)


@pytest.mark.parametrize(("effects", "falls"), [({}, True), ({"enchanted-weapon": {"rounds": 9}}, False)])
def test_a_fumbled_dodge_falls_unless_the_weapon_is_enchanted(effects, falls):
    fight, _ = shot_at(once("dwarf", dodge="always", effects=effects), dodge=[100], **HIT)
    assert ("prone" in fight["dwarf"].conditions) == falls


@pytest.mark.parametrize(("order", "round"), [("auto", 2), ("ask", 1)])
def test_a_hopeless_dodge_stops_the_round_only_for_one_who_asked(order, round):
    fight, _ = shot_at(mage(dodge=order, fatigue=1), **HIT if order == "auto" else {})
    assert fight.fight.round == round
