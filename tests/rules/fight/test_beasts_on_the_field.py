"""Size, flight and mounts, with creatures made up here so that no game's bestiary matters."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rules import tactics, third
from rules.dice.game_dice import Dice
from rules.fight import engine, events, field
from rules.fight.conditions import GROUNDED, PRONE, WEBBED
from rules.fight.intents import Begin, Command, Dismount, Drag, Flee, Join, Leave, Mount, Move, OpenDoor, Set
from rules.fight.scene import Scene
from rules.fight.secrecy import view
from rules.fight.staging import solo
from rules.fight.state import FLED, LEFT, YIELDED, Terms
from rules.fight.system import MORE
from rules.ground import Ground, Spot, distance
from rules.ground.maps import Area
from rules.ground.squares import square_at
from rules.refusal import Refusal
from rules.sheets.nature import Nature
from rules.tables import Template
from tests.rules.fight.test_field import HALL, INDOORS, centre, every_game, staged, walk
from tests.support.bout import Bout

HORSE = Nature(beast=True, span=2, bears_rider=True)
BIRD = Nature(beast=True, flight=60)


def shaped(bout, who, nature, **changes):
    bout[who].sheet = replace(bout[who].sheet, nature=nature, **changes)


def plain_sheet(system, **changes):
    return replace(next(iter(system.tables.characters.values())).sheet, **changes)


def with_stable(system):
    """Return the game's tables, with a `nag` that is not made for war and a `charger` that is."""
    stable = {
        "nag": Template(sheet=plain_sheet(system, name="Nag", nature=HORSE, temperament="coward")),
        "charger": Template(sheet=plain_sheet(system, name="Charger", nature=HORSE)),
    }
    return replace(system.tables, foes=system.tables.foes | stable)


def mounted(system=third.SYSTEM, steed="nag", **terms):
    ann, orc = plain_sheet(system, name="Ann", steed=steed), plain_sheet(system, name="Orc")
    return Bout(system, [ann], [orc], tables=with_stable(system), begin=False, distance=60, **terms)


def begun(bout):
    engine.play(bout.system, bout.fight, bout.tables, [Command(Begin())])
    return bout


def test_size_and_reach_add_to_a_weapon():
    bout = staged(ann="H2", orc="J2", bob="H6")
    scene = bout.scene()
    assert not field.in_reach(scene, bout["ann"], bout["orc"], 5)
    shaped(bout, "orc", Nature(span=3, reach=5))
    assert field.in_reach(scene, bout["ann"], bout["orc"], 5)
    bout["ann"].at = centre("G2")
    assert field.in_reach(scene, bout["orc"], bout["ann"], 5)
    assert not field.in_reach(scene, bout["ann"], bout["orc"], 5)


def test_a_giant_squeezes_through_a_doorway_to_its_foe():
    bout = staged(ann="B2", orc="J4")
    shaped(bout, "orc", Nature(span=3))
    walk(bout, "orc", "ann")
    assert field.in_reach(bout.scene(), bout["orc"], bout["ann"], 5)
    assert square_at(bout["ann"].at) not in field.squares_of([bout["orc"]])


def test_a_flyer_crosses_a_pit_but_not_a_wall():
    bout = staged(ann="B1", orc="K1", orc2="K7")
    pit = Area("pit", (Spot(35, 0), Spot(45, 0), Spot(45, -35), Spot(35, -35)))
    bout.tables = replace(bout.tables, map=replace(HALL, areas=(pit,)))
    shaped(bout, "orc", BIRD)
    assert not walk(bout, "orc2", "ann")
    moved = walk(bout, "orc", "ann").one(events.Moved)
    assert moved.by == "wing"
    assert moved.feet > distance(centre("B1"), centre("K1"))
    assert field.in_reach(bout.scene(), bout["ann"], bout["orc"], 5)


def test_a_flyer_passes_over_a_guarded_doorway():
    bout = staged(ann="F4", orc="J4")
    shaped(bout, "orc", BIRD)
    assert not walk(bout, "orc", "B4").of(events.Stopped)
    assert bout["orc"].at == centre("B4")


def test_one_in_the_air_can_only_be_shot_until_it_is_grounded():
    bout = staged(ann="B2", orc="J4", orc2="E7")
    shaped(bout, "orc", BIRD)
    walk(bout, "orc", "D2")
    ann, bird, scene = bout["ann"], bout["orc"], bout.scene()
    ann.at = centre("C2")
    assert not field.in_reach(scene, ann, bird, 5)
    assert field.in_reach(scene, ann, bird, 60)
    assert tactics.choose_target(scene, ann, tactics.Reach()) is bout["orc2"]
    assert bout.call(Scene.afflict, bird, GROUNDED).one(events.Plummeted)
    assert PRONE in bird.conditions
    assert field.in_reach(scene, ann, bird, 5)


@every_game
@pytest.mark.parametrize("intent", [Move(where="B2"), Flee()])
def test_one_who_is_stuck_goes_nowhere(system, intent):
    bout = staged(system, ann="C4", orc="J4")
    bout.call(Scene.afflict, bout["ann"], WEBBED)
    with pytest.raises(Refusal, match="held fast"):
        bout.declare("ann", intent)
    assert not walk(bout, "ann", "orc")
    assert field.speed_of(bout.scene(), bout["ann"], lambda _: 30) == 0


def test_a_beast_has_no_hands_and_runs_rather_than_yield():
    bout = staged(ann="C4", orc="G4")
    shaped(bout, "orc", Nature(beast=True))
    for action in (OpenDoor(), Drag(), Mount()):
        with pytest.raises(Refusal, match="is a beast"):
            field.check(bout.scene(), bout["orc"], action)
    bout.call(Scene.withdraw, bout["orc"], YIELDED)
    assert bout["orc"].gone == FLED


@every_game
def test_a_steed_joins_ridden_takes_no_turn_and_leaves_with_its_rider(system):
    bout = begun(mounted(system, "charger"))
    bout.restart()
    walk(bout, "ann", "orc", 20)
    assert bout["ann"].at == bout["charger"].at != Spot(-30, 0)
    assert field.speed_of(bout.scene(), bout["ann"], lambda f: 80 if f.id == "charger" else 30) == 80
    assert not bout.fight.takes_turns(bout["charger"])
    with pytest.raises(Refusal, match="Act as Ann"):
        bout.declare("charger", Flee())
    bout.declare("ann", Leave())
    assert bout["charger"].gone == LEFT


def test_a_steed_that_cannot_be_ridden_is_refused_and_none_comes_outside_a_fight():
    with pytest.raises(Refusal, match=r"cannot ride “teapot”.*nag"):
        mounted(steed="teapot")
    sheet = plain_sheet(third.SYSTEM, steed="nag")
    assert len(solo.alone(third.SYSTEM, with_stable(third.SYSTEM), sheet, Dice(Random(0))).fighters) == 1


def test_dismounting_and_mounting_are_offered_in_turn():
    bout = mounted()
    ann, nag = bout["ann"], bout["nag"]

    def more():
        return [action for _, action, menu in field.offers(bout.scene(), ann) if menu == MORE]

    assert more() == [Dismount()]
    assert field.has_charged(bout.scene(), ann, 20)
    assert not field.has_charged(bout.scene(), ann, 10)
    bout.call(field.do, ann, Dismount())
    assert square_at(ann.at) not in field.squares_of([nag])
    assert not field.has_charged(bout.scene(), ann, 20)
    assert more() == [Mount(steed="nag")]
    bout.call(field.do, ann, Mount())
    assert (ann.riding, ann.at) == ("nag", nag.at)


def test_a_mount_changes_sides_with_its_rider():
    bout = mounted()
    bout.declare("ann", Set(field="side", value="east"))
    assert bout["nag"].side == "east"


def test_a_hidden_riders_steed_is_hidden_until_the_rider_is_seen():
    bout = mounted()
    sheet = msgspec.to_builtins(plain_sheet(bout.system, name="Scout", steed="charger"))
    joined = bout.play(Command(Join(sheet=sheet, side="east", npc=True, hidden=True)))
    assert not list(view.events_for(bout.fight, joined, view.Viewer(1)))
    assert bout["charger"].hidden
    bout.call(Scene.reveal, bout["scout"])
    assert not bout["charger"].hidden


def test_a_fallen_mount_throws_its_rider():
    bout = mounted()
    assert bout.call(Scene.set_down, bout["nag"], "dead").one(events.Unseated).who == "ann"
    assert PRONE in bout["ann"].conditions
    assert (bout["ann"].riding, bout["ann"].span) == ("", 1)


@pytest.mark.parametrize(("steed", "over"), [("nag", True), ("charger", False)])
def test_only_a_mount_made_for_war_fights_on_alone(steed, over):
    bout = begun(mounted(steed=steed))
    bout.call(Scene.set_down, bout["ann"], "dead")
    engine.play(bout.system, bout.fight, bout.tables, [])
    assert bool(bout.fight.outcome) == over


def test_a_stray_horse_is_attacked_only_if_it_blocks_the_way():
    bout = staged(ann="B4", orc="J4", orc2="C7")
    shaped(bout, "orc2", HORSE, temperament="coward")
    assert tactics.choose_target(bout.scene(), bout["ann"], tactics.Reach()) is bout["orc"]
    bout["orc2"].at = centre("F4")
    assert tactics.choose_target(bout.scene(), bout["ann"], tactics.Reach()) is bout["orc2"]


def menagerie(system, seed, ground, tables):
    """Yield a fight of the bot's among giants, flyers and riders, after each of its steps."""
    random = Random(seed)
    shapes = [
        {},
        {"steed": "nag"},
        {"steed": "charger"},
        {"nature": Nature(flight=60, span=random.randint(1, 3))},
    ]
    shapes += [{"nature": Nature(span=span, reach=random.choice([0, 5]))} for span in (2, 3, 4)]
    sheets = [msgspec.to_builtins(plain_sheet(system, **random.choice(shapes))) for _ in range(5)]
    joins = [Join(sheet=sheet, side=("Party", "Foes")[n % 2]) for n, sheet in enumerate(sheets)]
    fight = system.fight_type(terms=Terms(seed=str(seed), ground=ground, house_tactics=True, round_cap=60))
    for _ in engine.playing(system, fight, tables, [*map(Command, [*joins, Begin()])], []):
        yield fight


@every_game
@pytest.mark.parametrize("ground", [Ground(), Ground(radius=30), INDOORS], ids=["open", "arena", "hall"])
def test_no_two_share_a_square_and_every_fight_ends(system, ground):
    tables = replace(with_stable(system), map=HALL)
    for seed in range(3):
        for fight in menagerie(system, seed, ground, tables):
            bodies = [f for f in fight.standing() if not f.riding]
            if not any(PRONE in f.conditions for f in bodies):  # One just thrown has yet to roll clear.
                assert len(field.squares_of(bodies)) == sum(f.span**2 for f in bodies)
            assert all(f.at == fight.fighters[f.riding].at for f in fight.standing() if f.riding)
        assert fight.outcome.reason != "round-cap"


@every_game
def test_a_fight_of_creatures_replays_alike(system):
    tables = with_stable(system)
    *_, first = menagerie(system, 1, Ground(), tables)
    *_, second = menagerie(system, 1, Ground(), tables)
    assert msgspec.json.decode(msgspec.json.encode(first), type=system.fight_type) == second
