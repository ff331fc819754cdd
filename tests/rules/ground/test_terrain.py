import math

from rules.ground import Feature, Ground, Spot

PIT = Feature("pit", Spot(0, -20), Spot(25, 20))
GROUND = Ground(radius=75, features=(PIT, Feature("platform", Spot(15, -5), Spot(25, 5))))


def test_a_walk_stops_at_the_edge_of_a_pit():
    assert GROUND.toward(Spot(-30, 0), Spot(20, 0), math.inf) == Spot(0, 0)


def test_a_platform_over_a_pit_is_firm_to_its_edge():
    assert GROUND.toward(Spot(20, 0), Spot(-30, 0), 50) == Spot(15, 0)


def test_one_who_backs_away_turns_along_a_pit():
    end = GROUND.away(Spot(0, 0), Spot(-5, 0), 10)
    assert (end.x, abs(end.y)) == (0, 10)
