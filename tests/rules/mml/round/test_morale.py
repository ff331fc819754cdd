from rules.fight.conditions import FEARLESS
from rules.fight.state import DEAD, FLED, YIELDED, Condition
from rules.ground import Ground
from rules.mml.round import morale
from tests.rules.mml.helpers import melee
from tests.support.dice import scripted


def band(lost, house_tactics=True):
    fight = melee(["dwarf"], ["orc"] * 6, bots=["orc"], distance=60, house_tactics=house_tactics)
    orcs = fight.fight.foes_of(fight["dwarf"])
    for orc in orcs[:lost]:
        orc.down = DEAD
    return fight, orcs[lost:]


def test_light_losses_or_no_house_tactics_bring_no_check():
    assert not band(1)[0].call(morale.check_sides)
    assert not band(4, house_tactics=False)[0].call(morale.check_sides)


def test_a_band_that_holds_checks_again_only_after_a_new_loss():
    fight, orcs = band(3)
    fight.call(morale.check_sides, dice=scripted(willpower=[1]))
    assert not fight.call(morale.check_sides)
    orcs[0].down = DEAD
    fight.call(morale.check_sides, dice=scripted(willpower=[20]))
    assert [orc.gone for orc in orcs[1:]] == [FLED, FLED]


def test_when_a_band_breaks_the_cornered_yield_and_the_fearless_stay():
    fight, orcs = band(3)
    orcs[0].conditions[FEARLESS] = Condition()
    orcs[1].at = fight["dwarf"].at
    fight.call(morale.check_sides, dice=scripted(willpower=[20]))
    assert [orc.gone for orc in orcs] == ["", YIELDED, FLED]


def test_beasts_with_no_way_out_do_not_break():
    fight = melee(["dwarf"], ["wolf"] * 6, bots=["wolf"], ground=Ground(radius=40), house_tactics=True)
    for wolf in fight.fight.foes_of(fight["dwarf"])[:4]:
        wolf.down = DEAD
    assert not fight.call(morale.check_sides)
