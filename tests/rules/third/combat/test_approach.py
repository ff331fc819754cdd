import pytest
from msgspec.structs import replace

from rules.fight.events import Declared, SteppedIn
from rules.fight.intents import Attack, Guard, Pass
from rules.ground import Ground, Spot
from rules.ground.maps import Map, Wall
from rules.third import events
from rules.third.round import legality
from tests.rules.third.helpers import TABLES, creature, dice_for, melee
from tests.support.dice import scripted


def crowd(*, house_tactics=True):
    """Bo faces Cy, who is east of him. It is Ada's turn."""
    bout = melee([creature(), creature("Cy")], [creature("Bo")], house_tactics=house_tactics)
    bout["bo"].at, bout["cy"].at, bout["bo"].last_target = Spot(2.5, 2.5), Spot(7.5, 2.5), "cy"
    return bout


@pytest.mark.parametrize(
    ("spot", "house_tactics", "edge", "strike", "defend"),
    [
        (Spot(2.5, 7.5), True, "flank", 36, 22),
        (Spot(-2.5, 2.5), True, "rear", 36, 11),
        (Spot(-2.5, 2.5), False, "", 25, 22),
    ],
)
def test_the_side_struck_from_gives_bonuses_and_penalties(spot, house_tactics, edge, strike, defend):
    bout = crowd(house_tactics=house_tactics)
    bout["ada"].at = spot
    told = bout.declare("ada", Attack(), scripted(attack=dice_for(strike), defence=dice_for(defend)))
    attacked = told.one(events.Attacked)
    assert (attacked.edge, attacked.throw.action.total) == (edge, strike)
    assert told.one(Declared).chance.total == strike
    assert told.one(events.Defended).throw.action.total == defend


def test_a_guard_takes_the_blow_with_a_bonus():
    bout = crowd()
    bout["ada"].at = Spot(7.5, 7.5)
    bout.declare("ada", Guard(what="cy"))
    bout.declare("cy", Pass())
    told = bout.declare("bo", Attack(target="cy"), scripted(attack=dice_for(25), defence=dice_for(33)))
    assert told.one(SteppedIn).who == told.one(events.Defended).who == "ada"


def test_a_guard_strikes_corner_to_corner_without_leaving_its_post():
    bout = crowd()
    bout["ada"].at = Spot(7.5, 7.5)
    for who, action in (("ada", Guard()), ("cy", Pass()), ("bo", Pass())):
        bout.declare(who, action)
    bout.declare("ada", Attack(), scripted(attack=dice_for(25), defence=dice_for(22)))
    assert bout["ada"].guarding.place == bout["ada"].at == Spot(7.5, 7.5)


def test_no_blow_lands_through_a_wall():
    wall = Wall(Spot(10, 0), Spot(10, -20))
    plan = Map(name="Cells", columns=4, rows=4, walls=(wall,), starts=(Spot(7.5, -7.5), Spot(12.5, -7.5)))
    bout = melee([creature()], [creature("Bo")], tables=replace(TABLES, map=plan), ground=Ground(map="cells"))
    bout["ada"].at, bout["bo"].at = plan.starts
    assert not legality.can_reach(bout.scene(), bout["ada"], bout["bo"], 5)
    told = bout.declare("ada", Attack())
    assert told.one(Declared).notes == ("out-of-sight",)
    assert not told.of(events.Attacked)
