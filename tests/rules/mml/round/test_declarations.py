import msgspec
import pytest

from rules.fight.events import CameBack, Declared, Revealed
from rules.fight.intents import Aim, Attack, Cast, Damage, Dodge, Flee, Move, Pass, Recover
from rules.fight.state import Condition
from rules.fight.system import MORE
from rules.mml.body import focus
from rules.mml.events import ActionCameUp, ActionLost, Aimed
from rules.refusal import Refusal
from tests.rules.mml.helpers import MML, alone, bowman, duel, mage, melee, once, play_round
from tests.support.dice import scripted


def offers(fight, who):
    return list(MML.offers(fight.scene(), fight[who]))


@pytest.mark.parametrize("friends", [[], ["dwarf"]])
def test_a_wizards_first_offer_is_a_spell(friends):
    assert isinstance(offers(melee(["wizard", *friends], ["orc"], distance=30), "wizard")[0].intent, Cast)


def test_one_who_has_begun_to_flee_keeps_fleeing():
    fight = duel(once("dwarf"), once("gray-elf"))
    play_round(fight, {"dwarf": Flee()})
    assert [offer.intent for offer in offers(fight, "dwarf")].count(Flee()) == 1
    assert offers(fight, "dwarf")[0].intent == MML.default(fight.scene(), fight["dwarf"]) == Flee()


@pytest.mark.parametrize("where", ["away", "20, 20"])
@pytest.mark.parametrize(("key", "walks"), [("pass", False), ("just-move", True)])
def test_a_pass_replaces_the_walk_and_just_move_keeps_it(where, key, walks):
    fight = duel(once("dwarf"), once("gray-elf"))
    start = fight["dwarf"].at
    fight.declare("dwarf", Move(where=where))
    play_round(fight, {"dwarf": next(offer.intent for offer in offers(fight, "dwarf") if offer.key == key)})
    assert (fight["dwarf"].at != start) == walks


def test_more_lists_pass_once():
    fight = duel(bowman(shots=0), "orc", distance=100)
    fight["archer"].conditions["cannot-move"] = Condition()
    listed = [offer.intent for offer in offers(fight, "archer") if offer.menu in ("", MORE)]
    assert (listed[0], listed.count(Pass())) == (Pass(), 1)


@pytest.mark.parametrize(
    ("order", "expected"),
    [("nearest", Attack(target="bandit", weapon="two-handed-axe")), ("never", Pass()), ("ask", None)],
)
def test_a_kept_attack_that_loses_its_target_follows_the_standing_order(order, expected):
    fight = melee([once("dwarf", orders={"retarget": order})], ["orc", "bandit"])
    fight["dwarf"].kept = Attack(target="orc")
    fight.declare("orc", Damage(amount=99, part="head"))
    assert fight["dwarf"].turn.action == expected


def test_a_bare_dodge_shows_the_choices_and_changes_nothing():
    fight = duel(once("dwarf", dodge="ask"))
    with pytest.raises(Refusal, match="always, never, ask or free"):
        fight.declare("dwarf", Dodge())
    assert fight["dwarf"].sheet.orders["dodge"] == "ask"


def test_a_parry_before_her_count_spoils_a_declared_aim():
    fight = duel(once("dwarf"), bowman())
    actions = {"dwarf": Attack(), "archer": Aim()}
    events = play_round(fight, actions, initiative=[10, 1], attack=[30], defence=[5])
    assert events.one(ActionLost).reason == "aim-spoilt"
    assert (events.of(Aimed), fight["archer"].aim) == ([], None)


def test_a_shots_odds_include_the_likely_dodge():
    def odds(dodge):
        fight = duel(bowman(), once("wizard", dodge=dodge), distance=100)
        return fight.declare("archer", Attack()).one(Declared).odds

    assert odds("never") == 0.76
    assert odds("always") == pytest.approx(0.76 - (8 * 1 + 68 * 10) / 10_000)


def test_a_receipt_after_a_fumble_says_that_the_action_is_lost():
    fight = duel()
    fight["dwarf"].conditions["fumbled"] = Condition()
    receipt = fight.declare("dwarf", Attack()).one(Declared)
    assert (receipt.odds, receipt.notes) == (0, ("fumbled",))


def test_two_who_stand_apart_never_tire():
    fight = duel(once("dwarf"), once("gray-elf"), distance=140)
    for _ in range(20):
        play_round(fight)
    assert fight["gray-elf"].stamina.fought == 0


def test_an_ambushers_action_begins_where_players_can_see_it():
    fight = duel()
    fight["dwarf"].hidden = True
    events = fight.call(focus.show_hand, fight["dwarf"])
    assert [(type(event), event.audience.value) for event in events] == [
        (ActionCameUp, "public"),
        (Revealed, "public"),
    ]


@pytest.mark.parametrize("condition", ["stunned", "unconscious"])
@pytest.mark.parametrize(("rounds", "out"), [(1, False), (9, True)])
def test_the_senseless_and_the_stunned_are_out_by_one_rule(condition, rounds, out):
    fight = duel()
    fight["dwarf"].conditions[condition] = Condition(until=1 + rounds)
    fight.call(MML.review, fight["dwarf"])
    assert fight["dwarf"].is_out == out


def test_the_stunned_come_back_only_when_they_come_to():
    fight = melee([once("dwarf"), once("mannish")], [once("orc")])
    fight["dwarf"].conditions["stunned"] = Condition(until=7)
    fight.call(MML.review, fight["dwarf"])
    assert [bool(play_round(fight).of(CameBack)) for _ in range(7)] == [False] * 6 + [True]


def test_a_backfires_stun_outside_a_fight_lasts_until_it_is_rested_off():
    wizard, _ = alone(mage(), Cast(spell="long-fist"), cast=[100], twist=[1], stunned=[10])
    sheet = msgspec.convert(msgspec.to_builtins(wizard.sheet), MML.sheet_type)
    with pytest.raises(Refusal, match="stunned"):
        alone(sheet, Attack())
    assert not alone(sheet, Recover(hours=1))[0].is_out


def test_the_bot_gives_a_player_a_spell_to_dodge_and_then_another():
    fight = duel("archer", "wizard", distance=40)
    wizard = fight["wizard"]
    fight.declare("wizard", Move(where="archer"), dice=scripted())
    assert MML.choose(fight.scene(), wizard).spell in ("column-of-water", "flame-bolt")
    wizard.last_spell = "column-of-water"
    assert MML.choose(fight.scene(), wizard).spell != "column-of-water"
