from msgspec.structs import replace

from rules.fight import field
from rules.fight.field import Course
from rules.fight.intents import Guard, OpenDoor
from rules.fight.scene import Scene
from rules.fight.state import Fight, Fighter, Terms
from rules.ground import Ground, distance
from rules.ground.squares import Square, square_at
from rules.osr.system import Osr
from rules.sheets.sheet import Sheet
from rules.tactics import Reach, best_place, choose_target, group_breaks, should_guard, temperament_of
from tests.rules.ground.test_survey import hall, patch, two_rooms

SWORD, BOW = Reach(), Reach(shooting=100)
DOORWAY = hall(walls=two_rooms().walls)


def fight_on(plan, party, foes, temperament=""):
    """Return a scene and its fighters, who are given as (column, row)."""
    fighters = [
        Fighter(
            id=f"{side}{number}",
            name=f"{side} {number}",
            side=side,
            sheet=Sheet(name=side, temperament=temperament),
            at=Square(*square).centre,
        )
        for side, squares in (("party", party), ("foes", foes))
        for number, square in enumerate(squares)
    ]
    terms = Terms(seed="1", ground=Ground(map="hall"), house_tactics=True)
    fight = Fight(terms=terms, fighters={fighter.id: fighter for fighter in fighters}, round=1)
    return Scene(fight, replace(Osr().tables, map=plan), None), *fighters


def test_a_sheets_temperament_beats_the_guess():
    _, plain, _ = fight_on(hall(), [(0, 0)], [(5, 0)])
    _, brute, _ = fight_on(hall(), [(0, 0)], [(5, 0)], "brute")
    reaches = SWORD, BOW, Reach(caster=True), Reach(feet=60)
    assert [temperament_of(plain, reach) for reach in reaches] == ["", "archer", "caster", "skirmisher"]
    assert temperament_of(brute, BOW) == "brute"


def test_a_target_must_be_seen_or_remembered():
    scene, hero, orc = fight_on(two_rooms(), [(1, 2)], [(8, 2)])
    assert choose_target(scene, hero, SWORD) is None
    hero.last_target = orc.id
    assert choose_target(scene, hero, SWORD) is orc


def test_a_side_does_not_pile_onto_the_weakest():
    scene, hero, ann, bob, weak, strong = fight_on(hall(), [(0, 2), (0, 0), (0, 4)], [(6, 1), (6, 3)])
    assert choose_target(scene, hero, SWORD, lambda foe: foe is weak) is weak
    ann.last_target = bob.last_target = weak.id
    assert choose_target(scene, hero, SWORD, lambda foe: foe is weak) is strong


def test_a_searcher_walks_to_the_door_and_opens_it():
    scene, hero, orc = fight_on(two_rooms(), [(1, 0)], [(8, 2)])
    field.follow(scene, hero, best_place(scene, hero, None, SWORD), 30, 5)
    assert best_place(scene, hero, None, SWORD) == OpenDoor()
    field.do(scene, hero, OpenDoor())
    assert choose_target(scene, hero, SWORD) is orc


def test_an_archer_keeps_its_distance():
    scene, archer, orc = fight_on(hall(), [(6, 2)], [(8, 2)])
    assert distance(best_place(scene, archer, orc, BOW).spot, orc.at) >= 25


def test_an_archer_takes_cover():
    scene, archer, orc = fight_on(hall(areas=(patch("cover", 2, 3),)), [(1, 0)], [(9, 2)])
    assert field.survey(scene).cover(orc.at, best_place(scene, archer, orc, BOW).spot)


def test_an_archer_finds_a_line_of_fire():
    scene, archer, orc = fight_on(DOORWAY, [(1, 0)], [(8, 0)])
    assert field.survey(scene).sight(best_place(scene, archer, orc, BOW).spot, orc.at)


def test_the_second_attacker_takes_a_flank():
    scene, hero, _, orc = fight_on(hall(), [(2, 0), (4, 2)], [(5, 2)])
    assert field.side_at(scene, best_place(scene, hero, orc, SWORD).spot, orc) != "front"


def test_the_outnumbered_hold_a_doorway_until_it_is_plain_that_nobody_comes():
    scene, hero, orc, _ = fight_on(DOORWAY, [(1, 2)], [(9, 2), (9, 3)])
    field.follow(scene, hero, best_place(scene, hero, orc, SWORD), 30, 0)
    assert square_at(hero.at) == (4, 2)
    assert best_place(scene, hero, orc, SWORD) == Guard()
    scene.fight.round = 9
    assert best_place(scene, hero, orc, SWORD) == Course(orc.id)


def test_a_brute_charges_out():
    scene, brute, orc, _ = fight_on(DOORWAY, [(1, 2)], [(9, 2), (9, 3)], "brute")
    assert best_place(scene, brute, orc, SWORD) == Course(orc.id)


def test_a_hurt_coward_backs_away():
    scene, coward, orc = fight_on(hall(), [(6, 2)], [(8, 2)], "coward")
    assert best_place(scene, coward, orc, Reach(hurt=0.6)) == Course(orc.id, away=True)


def test_a_caster_gets_one_guard_and_stays_by_it():
    scene, knight, squire, witch, orc = fight_on(hall(), [(5, 2), (4, 1), (4, 2)], [(7, 2)])
    field.do(scene, knight, should_guard(scene, knight, SWORD, [witch]))
    assert should_guard(scene, squire, SWORD, [witch]) is None
    assert best_place(scene, witch, orc, Reach(shooting=60, caster=True)) is None
    assert best_place(scene, knight, orc, SWORD) is None


def test_a_caster_behind_a_shut_door_needs_no_guard():
    scene, knight, witch, _ = fight_on(two_rooms(), [(2, 2), (1, 2)], [(7, 2)])
    assert should_guard(scene, knight, SWORD, [witch]) is None


def test_a_group_checks_morale_at_each_third_lost():
    scene, _, *orcs = fight_on(hall(), [(0, 0)], [(column, 4) for column in range(6)])
    checks = []
    for lost, orc in enumerate(orcs):
        orc.down = "dead"
        checks.append(group_breaks(scene.fight, "foes", lost))
    assert checks == [False, True, False, True, False, False]
