from copy import deepcopy
from random import Random

import msgspec
import pytest

from rules import mml, osr, third
from rules.fight import acts, engine, events, field, targets, turns
from rules.fight.intents import (
    Attack,
    Begin,
    CloseDoor,
    Command,
    Drag,
    Guard,
    Join,
    Move,
    OpenDoor,
    Pass,
    Set,
    Undo,
)
from rules.fight.secrecy.seen import Seen
from rules.fight.state import Terms
from rules.ground import Ground, Spot, distance
from rules.ground.maps import Door, Landmark, Map, Wall
from rules.ground.squares import Grid, Square, square_at
from rules.refusal import Refusal
from tests.support.bout import Bout

every_game = pytest.mark.parametrize("system", [mml.SYSTEM, osr.SYSTEM, third.SYSTEM], ids=lambda s: s.id)


def centre(name):
    return Grid().named(name).centre


HALL = Map(
    name="Hall",
    columns=12,
    rows=7,
    walls=(Wall(Spot(30, 0), Spot(30, -15)), Wall(Spot(30, -20), Spot(30, -35))),
    doors=(Door(Spot(30, -15), Spot(30, -20), open=True),),
    landmarks=(Landmark("the doorway", centre("F4"), hold=True),),
    starts=(centre("C4"), centre("J4")),
)


INDOORS = Ground(map="hall")


def joining(system, name, side, **seat):
    sheet = msgspec.to_builtins(next(iter(system.tables.templates.values())).sheet) | {"name": name}
    return Command(Join(sheet=sheet, side=side, **seat))


def staged(system=third.SYSTEM, ground=INDOORS, house=True, **squares):
    """Seat fighters by name, each at a square or at its side's start. Those named orc… are the foes."""
    bout = Bout(system, begin=False, tables=msgspec.structs.replace(system.tables, map=HALL))
    bout.fight.terms = Terms(seed="test", ground=ground, house_tactics=house)
    for name, square in squares.items():
        side = "Foes" if name.startswith("orc") else "Party"
        bout.play(joining(system, name, side, owner=1, at=square and centre(square)))
    bout.fight.round = 1 if all(squares.values()) else 0
    return bout


def walk(bout, who, where, feet=100):
    return bout.call(field.follow, bout[who], targets.course_of(bout.fight, bout[who], where), feet, 5)


def test_a_move_goes_round_a_wall():
    bout = staged(ann="F1", orc="G1")
    assert not field.in_reach(bout.scene(), bout["ann"], bout["orc"], 5)
    assert walk(bout, "ann", "orc").one(events.Moved).feet > 20
    assert field.in_reach(bout.scene(), bout["ann"], bout["orc"], 5)


def test_a_move_ends_at_a_shut_door():
    bout = staged(ann="F4", orc="K4")
    bout.call(field.do, bout["ann"], CloseDoor())
    walk(bout, "orc", "ann")
    assert 30 < bout["orc"].at.x <= 35
    assert not field.sees(bout.scene(), bout["ann"], bout["orc"])


def test_a_landmark_is_read_as_its_square_and_a_square_off_the_map_is_refused():
    scene = staged(ann="A1").scene()
    assert targets.placed(scene, Move(where="Doorway")).where == "to F4"
    with pytest.raises(Refusal, match="A1 to L7"):
        targets.placed(scene, Move(where="z9"))


@pytest.mark.parametrize("house", [True, False])
def test_only_the_house_rule_stops_a_foe_on_its_way_past(house):
    bout = staged(house=house, ann="E3", wren="A4", orc="J4")
    stops = walk(bout, "orc", "wren").of(events.Stopped)
    assert [stop.target for stop in stops] == (["ann"] if house else [])
    assert (distance(bout["orc"].at, bout["wren"].at) > 5) == house


def test_one_who_is_engaged_shifts_once_a_round_or_withdraws():
    bout = staged(ann="C4", wren="A1", orc="D4")
    assert walk(bout, "orc", "D1").one(events.Moved).feet == 5
    bout["orc"].at = centre("D4")
    assert not walk(bout, "orc", "D1").of(events.Moved)
    walk(bout, "orc", "K4")
    assert bout["orc"].at == centre("K4")


@every_game
def test_one_behind_the_front_line_goes_round_its_end(system):
    bout = staged(system, ann="F4", bob="E3", cat="E4", dan="E5", orc="D2", orc2="D3", orc3="D4")
    bout["orc"].at, bout["orc2"].at = Spot(17.5, -9), Spot(19, -12.5)  # They have pressed up close.
    walk(bout, "ann", "orc")
    assert field.in_reach(bout.scene(), bout["ann"], bout["orc"], 5)


def test_nobody_passes_a_guarded_doorway():
    bout = staged(ann="F4", wren="A4", orc="J4", orc2="J3", orc3="J5")
    bout.call(field.do, bout["ann"], Guard())
    for bout.fight.round in range(1, 4):
        for orc in ("orc", "orc2", "orc3"):
            walk(bout, orc, "wren")
            walk(bout, orc, "ann")
            assert bout[orc].at.x > 30


def test_a_guard_steps_in_until_it_moves_off():
    bout = staged(ann="B4", wren="A4", orc="J4")
    bout.call(field.do, bout["ann"], Guard(what="Wren"))
    assert field.guardian_of(bout.scene(), bout["wren"], bout["orc"]) is bout["ann"]
    assert walk(bout, "ann", "E1").of(events.LeftPost)
    assert field.guardian_of(bout.scene(), bout["wren"], bout["orc"]) is None


def test_the_fallen_are_dragged_at_half_pace_and_taken_off_the_edge():
    bout = staged(ann="E4", wren="E5", orc="L1")
    bout["wren"].down = "dying"
    bout.call(field.do, bout["ann"], Drag())
    walk(bout, "ann", "A4", feet=20)
    assert bout["ann"].at == bout["wren"].at == centre("C4")
    walk(bout, "ann", "A4", feet=20)
    bout.call(turns.escape_if_clear, bout["ann"], 500)
    assert bout["ann"].gone == bout["wren"].gone == "fled"


def test_a_call_to_flee_takes_the_willing_along():
    bout = staged(ann="A4", bob="C4", wren="C5", orc="L1")
    bout["bob"].owner = None
    bout.call(field.heed, bout["ann"], acts.read("flee", "party"))
    bout.call(field.escape, bout["ann"])
    assert [bout[who].gone for who in ("ann", "bob", "wren")] == ["fled", "fled", ""]


def test_flank_and_rear_follow_from_where_people_stand_unless_the_gm_says():
    bout = staged(orc="C4", ann="D4", bob="C3", wren="B4")
    bout["orc"].last_target = "ann"
    sides = [field.side_of(bout.scene(), bout[who], bout["orc"]) for who in ("ann", "bob", "wren")]
    assert sides == ["front", "flank", "rear"]
    bout.fight.round = 0
    bout.declare("wren", Set(field="tag", value="front"))
    assert field.side_of(bout.scene(), bout["wren"], bout["orc"]) == "front"


def test_a_hidden_foe_gives_way_to_a_newcomer_and_to_the_gm():
    bout = staged(ann=None)
    bout.play(joining(third.SYSTEM, "lurker", "Foes", hidden=True), joining(third.SYSTEM, "orc", "Foes"))
    assert bout["orc"].at == centre("J4") != bout["lurker"].at
    lair = bout["lurker"].at
    bout.declare("ann", Set(field="position", value=Grid().name(square_at(lair))))
    assert square_at(bout["ann"].at) == square_at(lair) != square_at(bout["lurker"].at)


def test_the_move_menu_names_places_and_acts():
    bout = staged(ann="E4", wren="A1", orc="L1")
    keys = {key for key, _, _ in field.offers(bout.scene(), bout["ann"], 10)}
    assert keys >= {"go:F4", "hold:F4", "beside:wren", "guard", "retreat"}


def test_seen_squares_are_stored_as_runs():
    seen = Seen.of([Square(0, 0), Square(1, 0)]).plus([Square(2, 0), Square(5, 1)])
    assert msgspec.json.encode(seen) == b'{"runs":[[0,0,2],[1,5,5]]}'
    assert Square(1, 0) in seen
    assert Square(3, 0) not in seen


@every_game
@pytest.mark.parametrize("ground", [Ground(), Ground(map="hall")], ids=["open", "map"])
@pytest.mark.parametrize("seed", range(3))
def test_in_random_play_nobody_shares_a_square_and_undo_and_replay_hold(system, ground, seed):
    random = Random(seed)
    bout = staged(system, ground, seed > 0, **dict.fromkeys(["ann", "bob", "wren", "orc", "orc2", "orc3"]))
    engine.play(system, bout.fight, bout.tables, [Command(Begin())])
    for _ in range(40):
        if bout.fight.outcome:
            break
        square, other = random.choice("EFGH") + random.choice("345"), random.choice(list(bout.fight.fighters))
        moves = [Move(where=where, only=True) for where in (square, square, other, "away")]
        intent = random.choice([*moves, Attack(), Attack(), Pass(), OpenDoor(), CloseDoor(), Guard(), Drag()])
        commands, before = [Command(intent, bout.fight.awaited()[0].id)], deepcopy(bout.fight)
        try:
            happened = engine.play(system, bout.fight, bout.tables, commands)
        except Refusal:
            bout.fight = before
            continue
        standing = bout.fight.standing()
        assert len(field.squares_of(standing)) == len(standing)
        after, bout.fight = bout.fight, before
        bout.restart()
        engine.rewind(bout.fight, before, Undo(to=1, quiet=True))
        assert engine.play(system, bout.fight, bout.tables, commands) == happened
        assert bout.fight == after
