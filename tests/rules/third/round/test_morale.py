import pytest

from rules.fight.intents import Flee, Yield
from rules.third import events
from rules.third.round import morale
from tests.rules.third.helpers import THIRD, creature, melee
from tests.support.dice import scripted


def mauled(like="goblin", *, house_tactics=True):
    """Return a fight in which the first of three foes has fallen, and the two who stand."""
    bout = melee([creature(mind=29)], [like] * 3, bots=[like], house_tactics=house_tactics)
    _, fallen, *rest = bout.fight.fighters.values()
    fallen.down = "dying"
    return bout, rest


@pytest.mark.parametrize(("faces", "held"), [([5, 1], True), ([4, 1], False)])
def test_one_spirit_roll_settles_it_for_the_whole_side(faces, held):
    bout, rest = mauled()
    tested = bout.call(morale.check, "east", dice=scripted(morale=faces)).one(events.NerveTested)
    assert (tested.rating, tested.held) == (4, held)
    assert [goblin.fleeing for goblin in rest] == [not held] * 2
    assert not bout.call(morale.check, "east")


@pytest.mark.parametrize(("like", "house"), [("skeleton", True), ("orc-champion", True), ("goblin", False)])
def test_the_undead_bosses_and_those_without_the_house_rule_never_roll(like, house):
    bout, _ = mauled(like, house_tactics=house)
    assert not bout.call(morale.check, "east")


def test_one_who_broke_runs_and_then_yields():
    bout, (goblin, _) = mauled()
    bout.call(morale.check, "east", dice=scripted(morale=[1, 1]))
    assert THIRD.choose(bout.scene(), goblin) == Flee()
    bout.fight.round += 2
    assert THIRD.choose(bout.scene(), goblin) == Yield()
