import math
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
import shapely

from rules.ground import Feature, Ground, Spot
from rules.ground.maps import Area, Door, Map, Wall
from rules.ground.squares import Square, square_at
from rules.ground.survey import landmarks_of, starts_of, survey_of

WEST, EAST = Square(1, 2).centre, Square(8, 2).centre


def wall(x1, y1, x2, y2):
    return Wall(Spot(x1, -y1), Spot(x2, -y2))


def patch(kind, column, row, columns=1, rows=1):
    corners = (column, row), (column + columns, row), (column + columns, row + rows), (column, row + rows)
    return Area(kind, tuple(Spot(5 * x, -5 * y) for x, y in corners))


def hall(**parts):
    return Map(name="Hall", columns=10, rows=5, **parts)


def two_rooms(kind="door"):
    return hall(walls=(wall(25, 0, 25, 10), wall(25, 15, 25, 25)), doors=(Door(*wall(25, 10, 25, 15), kind),))


def survey(plan, *open_doors):
    return survey_of(Ground(), plan, frozenset(open_doors))


def ruin(seed):
    rng = random.Random(seed)

    def line():
        x, y = rng.uniform(0, 100), rng.uniform(0, 100)
        return wall(x, y, x + rng.uniform(-20, 20), y + rng.uniform(-20, 20))

    areas = tuple(
        patch(kind, rng.randrange(17), rng.randrange(17), 3, 2) for kind in ("rock", "pit", "water")
    )
    walls, doors = tuple(line() for _ in range(30)), tuple(Door(*line()) for _ in range(6))
    plan = Map(name="Ruin", columns=20, rows=20, walls=walls, doors=doors, areas=areas)
    spots = (Spot(round(rng.uniform(0, 99), 2), -round(rng.uniform(0, 99), 2)) for _ in range(40))
    return plan, list(filter(survey(plan).is_floor, spots))


@pytest.mark.parametrize("seed", range(4))
def test_sight_is_mutual_and_agrees_with_what_is_visible(seed):
    plan, spots = ruin(seed)
    ground = survey(plan)
    assert {ground.sight(a, b) == ground.sight(b, a) for a, b in pairwise(spots)} == {True}
    squares = [Square(column, row) for column in range(20) for row in range(20)]
    assert {s for s in squares if ground.sight(spots[0], s.centre)} <= ground.visible(spots[0]) < set(squares)


@pytest.mark.parametrize("seed", range(6))
def test_no_route_crosses_a_wall_a_shut_door_or_a_blocked_square(seed):
    plan, spots = ruin(seed)
    lines = [*plan.walls, *((door.start, door.end) for door in plan.doors[1:])]
    holes = [shapely.Polygon(area.outline) for area in plan.areas[:2]]
    solid = shapely.GeometryCollection([shapely.MultiLineString(lines), *holes])
    blocked = {square_at(spot) for spot in spots[:10]}
    routes = [survey(plan, 0).route(a, b, blocked=blocked, within=5) for a, b in pairwise(spots[10:])]
    assert sum(map(bool, routes)) > 8
    for route in filter(None, routes):
        assert not any(part.intersects(shapely.LineString(route.points)) for part in solid.geoms)
        ends = {square_at(route.after(feet).end) for feet in range(0, 150, 7)}
        assert ends & blocked <= {square_at(route.points[0])}


def test_threads_find_the_same_routes():
    plan, spots = ruin(9)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(survey(plan, 1).route, spots, spots[1:]))
    assert together == list(map(survey(plan, 1, 99).route, spots, spots[1:]))


@pytest.mark.parametrize(
    "ground", [Ground(), Ground(radius=30), Ground(features=(Feature("pit", Spot(-5, -5), Spot(5, 5)),))]
)
def test_with_no_map_and_nobody_in_the_way_moves_end_where_the_ground_says(ground):
    rng = random.Random(1)
    for _ in range(100):
        a, b = (ground.within(rng.uniform(-40, 40), rng.uniform(-40, 40)) for _ in "ab")
        feet = rng.uniform(0, 60)
        assert survey_of(ground).route(a, b, within=3).after(feet).end == ground.toward(a, b, feet, 3)
        assert survey_of(ground).away(a, b, feet).end == ground.away(a, b, feet)


@pytest.mark.parametrize("plan", [None, hall()])
def test_a_route_goes_round_a_blocker_but_not_between_two_at_a_corner(plan):
    assert 35 < survey(plan).route(WEST, EAST, blocked={Square(4, 2)}).cost < 40
    ring = {Square(0, 2), Square(2, 2), Square(1, 1), Square(1, 3)}
    assert survey(plan).route(WEST, EAST, blocked=ring) is None
    assert list(survey(plan).reachable(WEST, 30, blocked=ring)) == [Square(1, 2)]


def test_nobody_squeezes_between_rocks_that_meet_at_a_corner():
    ground = survey(hall(areas=tuple(patch("rock", 2 + row, row) for row in range(5))))
    assert ground.route(WEST, EAST) is None
    assert not ground.sight(Square(3, 2).centre, Square(4, 1).centre)


def test_a_passage_whose_walls_run_through_the_squares_centres_can_be_walked():
    walls = wall(0, 7.5, 27.5, 7.5), wall(27.5, 7.5, 27.5, 25), wall(0, 12.5, 22.5, 12.5)
    plan = hall(walls=(*walls, wall(22.5, 12.5, 22.5, 25)))
    assert survey(plan).route(Spot(2, -10), Spot(25, -23)).cost < 37


def test_a_shut_door_stops_eyes_and_feet():
    shut, opened = survey(two_rooms()), survey(two_rooms(), 0)
    assert (shut.sight(WEST, EAST), shut.route(WEST, EAST)) == (False, None)
    assert (opened.sight(WEST, EAST), opened.route(WEST, EAST).cost) == (True, 35)
    assert survey(two_rooms("gate")).sight(WEST, EAST)
    assert survey(two_rooms("secret")).route(WEST, EAST, through_doors=True) is None


@pytest.mark.parametrize("within", [0, 5, 100])
def test_a_route_through_a_door_stops_within_reach_of_it(within):
    shut = survey(two_rooms())
    route = shut.route(WEST, EAST, within=within, through_doors=True)
    assert (route.doors, route.after(99).end) == ((0,), Square(4, 2).centre)
    assert shut.doors_near(route.after(99).end) == [0]


def test_water_costs_double():
    route = survey(hall(areas=(patch("water", 4, 0, 2, 5),))).route(WEST, EAST)
    assert route.cost == pytest.approx(45)
    assert route.after(22.5).end == Spot(25, -12.5)


def test_low_cover_shelters_whoever_is_close_behind_it():
    ground = survey(hall(areas=(patch("cover", 7, 2),)))
    assert (ground.cover(WEST, EAST), ground.cover(EAST, WEST)) == (True, False)


def test_a_corner_is_cover():
    ground = survey(hall(walls=(wall(40, 0, 40, 11.5),)))
    assert (ground.cover(WEST, EAST), ground.cover(EAST, WEST)) == (True, False)


def test_a_free_spot_is_on_this_side_of_the_wall():
    taken = {Square(4, 0), Square(3, 0), Square(4, 1)}
    assert survey(two_rooms()).free_spot(Square(4, 0).centre, taken) == Square(3, 1).centre


def test_a_bare_map_gets_starts_and_landmarks():
    plan = hall(walls=two_rooms().walls, areas=(patch("rock", 2, 3),))
    party, foes = starts_of(plan)
    assert math.dist(party, foes) > 25
    assert survey(plan).route(party, foes)
    assert {mark.name: mark.hold for mark in landmarks_of(plan)}["behind the pillar"] is False
    assert Square(4, 2).centre in [mark.at for mark in landmarks_of(plan) if mark.hold]
    assert [mark.name for mark in landmarks_of(two_rooms())] == ["the doorway"]


@pytest.mark.parametrize("ground", [survey(two_rooms(), 0), survey(None)], ids=["map", "open"])
def test_what_is_newly_visible_leaves_out_what_is_known(ground):
    known, eyes = ground.visible(WEST), [EAST, Square(1, 0).centre]
    new = ground.newly_visible(eyes, known)
    assert new
    assert new == (ground.visible(eyes[0]) | ground.visible(eyes[1])) - known
