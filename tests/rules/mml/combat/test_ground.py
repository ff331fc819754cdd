import pytest
from msgspec.structs import replace

from rules.fight import events, field
from rules.fight.intents import Attack, Cast, Guard, Move, OpenDoor
from rules.fight.state import Condition
from rules.ground import Ground, Spot
from rules.ground.maps import Area, Door, Map, Wall
from rules.ground.squares import Square, square_at
from rules.mml.combat import melee as blows
from rules.mml.combat import missiles, shoving
from rules.mml.events import ActionLost, AttackRolled, PushedBack
from rules.refusal import Refusal
from tests.rules.mml.helpers import MML, bowman, mage, melee, once, play_round

# A wall runs down the middle, between columns 3 and 4, with a shut door in row 2.
WALLS = (Wall(Spot(20, 0), Spot(20, -10)), Wall(Spot(20, -15), Spot(20, -25)))
DOOR = Door(Spot(20, -10), Spot(20, -15))


def patch(kind, column, row):
    x, y = 5 * column, -5 * row
    return Area(kind, (Spot(x, y), Spot(x + 5, y), Spot(x + 5, y - 5), Spot(x, y - 5)))


def staged(west, east, squares, *areas):
    plan = Map(name="Two rooms", columns=8, rows=5, walls=WALLS, doors=(DOOR,), areas=areas)
    tables = replace(MML.tables, map=plan)
    fight = melee(west, east, tables=tables, ground=Ground(map="rooms"), house_tactics=True)
    for fighter, square in zip(fight.fight.fighters.values(), squares, strict=True):
        fighter.at = Square(*square).centre
    return fight


def test_no_blow_lands_through_a_wall():
    fight = staged([once("dwarf")], [once("orc")], [(3, 0), (4, 0)])
    assert not play_round(fight, {"dwarf": Attack()}).of(AttackRolled)


@pytest.mark.parametrize(
    ("sheet", "who", "action"), [(bowman(), "archer", Attack()), (mage(), "wizard", Cast(spell="blind"))]
)
def test_a_shot_or_a_spell_through_a_wall_is_refused(sheet, who, action):
    fight = staged([sheet], [once("orc")], [(1, 0), (6, 0)])
    with pytest.raises(Refusal, match="A wall or a door hides Orc"):
        fight.declare(who, action)


def test_the_bot_opens_a_door_to_get_at_a_foe():
    fight = staged([once("dwarf")], [once("orc")], [(3, 2), (7, 2)])
    assert MML.choose(fight.scene(), fight["dwarf"]) == OpenDoor()
    assert play_round(fight, {"dwarf": OpenDoor()}).one(events.DoorWorked).opened


def test_a_guard_takes_the_blow_that_is_meant_for_its_ward():
    fight = staged([once("dwarf"), mage()], [once("orc")], [(1, 0), (1, 1), (2, 1)])
    play_round(fight, {"dwarf": Guard(what="wizard")})
    assert (
        play_round(fight, {"orc": Attack(target="wizard")}, attack=[90]).one(AttackRolled).target == "dwarf"
    )


def test_a_guard_walks_to_its_post_and_no_attack_draws_it_off():
    fight = staged([once("dwarf")], [once("orc")], [(0, 0), (3, 4)])
    play_round(fight, {"dwarf": Guard(what="B1")})
    assert fight["dwarf"].last_pace == "walk"
    assert play_round(fight, {"dwarf": Attack()}).of(ActionLost)[0].reason == "keeps-post"
    assert square_at(fight["dwarf"].at) == square_at(fight["dwarf"].guarding.place) == Square(1, 0)
    play_round(fight, {"dwarf": Move(where="A1", only=True)})
    assert fight["dwarf"].guarding is None


def test_one_who_is_stopped_on_the_way_fights_the_foe_who_stopped_it():
    fight = staged([once("dwarf"), mage()], [once("orc")], [(3, 2), (0, 2), (5, 2)])
    fight.fight.doors = (0,)
    assert (
        play_round(fight, {"orc": Attack(target="wizard")}, attack=[90]).one(AttackRolled).target == "dwarf"
    )


def test_a_bow_bars_nobodys_way_and_one_who_is_held_cannot_guard():
    fight = staged([bowman(), once("dwarf")], [once("orc")], [(0, 0), (1, 0), (2, 0)])
    assert [field.threat(fight[who], fight.scene()) for who in ("archer", "dwarf")] == [0, 5]
    fight["dwarf"].conditions["grappled"] = Condition()
    with pytest.raises(Refusal, match="is held"):
        fight.declare("dwarf", Guard())


@pytest.mark.parametrize(("square", "penalty"), [((2, 1), -10), ((1, 2), -20)])
def test_a_foe_on_the_flank_or_behind_is_harder_to_parry(square, penalty):
    fight = staged([once("dwarf")], [once("orc"), once("bandit")], [(1, 1), (1, 0), square])
    fight["dwarf"].last_target = "orc"
    ahead, aside = (
        blows.defence_chance(fight.scene(), fight["dwarf"], fight[who], "").total for who in ("orc", "bandit")
    )
    assert aside - ahead == penalty


def test_cover_makes_a_shot_harder_unless_the_gm_says_otherwise():
    fight = staged([bowman()], [once("orc")], [(0, 0), (0, 4)], patch("cover", 0, 3))

    def chance():
        return missiles.shot_chance(fight.scene(), fight["archer"], fight["orc"], Attack(), 0).total

    sheltered = chance()
    fight["orc"].conditions["exposed"] = Condition()
    assert sheltered - chance() == -20


@pytest.mark.parametrize(("kind", "column"), [("water", 2), ("rock", 1)])
def test_a_shove_drives_its_target_back_where_there_is_room(kind, column):
    fight = staged([once("dwarf")], [once("orc")], [(0, 1), (1, 1)], patch(kind, 2, 1))
    pushed = fight.call(shoving.push_back, fight["dwarf"], fight["orc"]).of(PushedBack)
    assert (square_at(fight["orc"].at), len(pushed)) == (Square(column, 1), column - 1)


def test_one_who_is_shoved_into_a_pit_is_out_of_the_fight():
    fight = staged([once("dwarf")], [once("orc")], [(0, 1), (1, 1)], patch("pit", 2, 1))
    play_round(fight, {"dwarf": Attack(how="shove")}, attack=[40], defence=[90], strength=[20])
    assert (fight["orc"].down, fight.fight.outcome.winner) == ("in-a-pit", "west")
