import msgspec
import pytest

from rules.fight.intents import Attack, Cast, Command, Dodge, Flee, Join, Leave, Move, Pass, Set
from rules.third.events import Attacked
from tests.rules.third.helpers import THIRD, awaited, creature, duel, melee
from tests.rules.third.round.test_turns import a_miss, trio


def offers(fight, who="ada"):
    return list(THIRD.offers(fight.scene(), fight[who]))


@pytest.mark.parametrize(("character", "owner"), [(None, 1), (7, 2)])
def test_leaving_and_joining_again_gives_no_second_turn_and_sheds_nothing(character, owner):
    fight = melee([creature(), creature("Al")], [creature("Bo")])
    fight["ada"].character = character
    fight.declare("ada", Attack(), a_miss())
    fight.declare("ada", Set(field="condition", value="hexed"))
    fight.declare("ada", Leave())
    sheet = msgspec.to_builtins(creature())
    fight.play(Command(Join(sheet=sheet, side="west", owner=owner, character=character)))
    fight.declare("al", Pass())
    fight.declare("bo", Pass())
    assert (awaited(fight), fight.fight.round) == (["ada-2"], 2)
    assert list(fight["ada-2"].conditions) == ["hexed"]


def test_one_who_flees_keeps_fleeing_until_she_does_something_else():
    fight = duel()
    fight.declare("ada", Flee())
    fight.declare("bo", Pass())
    fight.restart()
    assert [offer.intent for offer in offers(fight)].count(Flee()) == 1
    assert offers(fight)[0].intent == THIRD.default(fight.scene(), fight["ada"]) == Flee()
    fight.declare("ada", Dodge())
    fight.declare("bo", Pass())
    assert offers(fight)[0].key == "attack"


def test_a_casters_first_offer_is_her_own_best_attack():
    fight = melee([creature(), creature("Al", body=5, spirit=16, spells=["ember"])], [creature("Bo")])
    assert offers(fight, "al")[0].intent == Cast(spell="ember", target="bo")
    spent = duel({"spells": ["ember"], "mana_spent": 8, "weapons": ["club", "sling"]}, distance=80)
    assert offers(spent)[0].intent == Attack(target="bo", weapon="sling")
    intents = [offer.intent for offer in offers(spent)]
    assert len(set(intents)) == len(intents)


@pytest.mark.parametrize("kept", [Attack(), Move(where="away")])
def test_a_pass_replaces_all_that_was_kept(kept):
    fight = duel(distance=20)
    spot = fight["bo"].at
    fight.declare("bo", kept)
    fight.declare("bo", Pass())
    fight.declare("ada", Pass())
    assert (fight["bo"].at, fight["bo"].kept, awaited(fight)) == (spot, None, ["ada"])


@pytest.mark.parametrize(
    "exit", [Leave(), Set(field="removed", value="yes"), Set(field="hidden", value="yes")]
)
def test_a_kept_attack_whose_target_is_no_longer_there_turns_on_the_nearest(exit):
    fight = trio()
    fight["cy"].npc = True
    fight.declare("ada", Pass())
    fight.declare("ada", Attack(target="cy"))
    fight.declare("cy", exit)
    if not fight["cy"].gone:
        fight.declare("cy", Pass())
    assert fight.declare("bo", Pass(), a_miss()).one(Attacked).target == "bo"
