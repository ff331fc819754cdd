"""The delve: its dungeons, its rooms, and the choice between going on and going home."""

import msgspec
import pytest
from msgspec.structs import replace

from rules.adventure import battles, delve, exploring, simulation
from rules.adventure.delve import words
from rules.adventure.script import Adventure
from rules.ground.atlas import SHIPPED
from rules.ground.formats import one_page_dungeon
from rules.ground.formats.one_page_dungeon import Doorway, File, Note, Point, Rect, Tile
from rules.ground.squares import Square
from rules.ground.terrain import distance
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from tests.support.adventures import Walk, faults_of, scripts_to_every_scene

DOOR, ENTRANCE, SECRET = 1, 3, 6


def generate(seed="1", map=None, game="osr"):
    return delve.generate(SYSTEMS[game], SYSTEMS[game].tables, seed, map)


def dungeon(columns, rows=1, title="Prison of Ash", doors=DOOR, notes=()):
    """Return rooms of 3 by 3, joined along the north side and down each column, and entered from the west."""
    cells = [(x, y) for x in range(columns) for y in range(rows)]
    ways = [Doorway(-1, 1, Tile(1, 0), ENTRANCE)]
    ways += [Doorway(4 * x - 1, 1, Tile(1, 0), doors) for x in range(1, columns)]
    ways += [Doorway(4 * x + 1, 4 * y - 1, Tile(0, 1), doors) for x, y in cells if y]
    rects = [Rect(4 * x, 4 * y, 3, 3) for x, y in cells] + [Rect(way.x, way.y, 1, 1) for way in ways]
    return one_page_dungeon.read(File(rects, title, "Nobody got out.", ways, list(notes)))


def go_on(walk, until):
    """Press the first button, passing every check and winning every fight."""
    while not until(walk):
        walk.end_fight("won") if walk.progress.battle else walk.pick(walk.labels[0])
    return walk


def at_the_last_door():
    return go_on(Walk(generate(), heroes=["knight"]), lambda walk: walk.scene == "gate")


def assert_sound(adventure):
    assert faults_of(adventure) == []
    assert msgspec.json.decode(msgspec.json.encode(adventure), type=Adventure) == adventure
    for ground in adventure.maps.keys() - {"dungeon"}:
        assert 20 <= distance(*battles.drawn(adventure.maps[ground]).starts) <= 35


@pytest.mark.parametrize("game", SYSTEMS)
def test_every_room_of_every_theme_passes_the_checker(game):
    for theme in words.themes().values():
        adventure = generate(map=dungeon(6, 5, title=theme.suits[0]), game=game)

        assert_sound(adventure)
        titles = {scene.title for scene in adventure.scenes.values()}
        assert {room.title for room in theme.rooms} <= titles
        for kinds in theme.foes[game].values():
            assert set(kinds) <= SYSTEMS[game].tables.templates.keys()


@pytest.mark.parametrize("seed", "abcdef")
def test_the_first_buttons_lead_through_three_fights_to_the_prize(seed):
    adventure = generate(seed)
    assert_sound(adventure)

    walk = go_on(Walk(adventure, heroes=["knight"]), lambda walk: walk.progress.ending)

    assert (walk.scene, walk.progress.ending, walk.progress.fights) == ("delivered", "good", {"won": 3})


@pytest.mark.parametrize(
    "map", [dungeon(4), dungeon(2, 2), dungeon(5, doors=SECRET), dungeon(8, 5), dungeon(1, 25)]
)
def test_a_dungeon_of_any_shape_can_be_played_to_the_bottom(map):
    adventure = generate(map=map)
    assert_sound(adventure)

    walk = go_on(Walk(adventure, heroes=["knight"]), lambda walk: walk.progress.ending)

    assert walk.scene == "delivered"
    assert 2 <= walk.progress.fights["won"] <= 3


def test_some_walk_reaches_every_scene():
    adventure = generate(map=dungeon(2, 3))
    assert scripts_to_every_scene(adventure, heroes=["knight"]).keys() == adventure.scenes.keys()


@pytest.mark.parametrize("game", SYSTEMS)
def test_a_party_that_presses_anything_comes_to_an_end(game):
    tally = simulation.simulate(
        SYSTEMS[game], lambda seed: generate(seed, game=game), 1, "abc", simulation.any_button
    )
    assert tally.endings.total() == 3


def test_a_seed_gives_one_delve_and_another_seed_another():
    assert generate("moss") == generate("moss")
    assert generate("moss").maps["dungeon"] != generate("fern").maps["dungeon"]


def test_an_imported_dungeon_keeps_its_name_its_story_and_its_notes():
    adventure = generate(map=dungeon(4, notes=[Note("A {rusty} $cage.", Point(1, 1))]))
    walk = Walk(adventure).pick("Shake on it")

    assert adventure.name == "Prison of Ash"
    assert "Nobody got out." in walk.text
    assert "A {rusty} $cage." in walk.text
    assert walk.pick("Search").progress.gains.coins > 0


@pytest.mark.parametrize(
    ("map", "cause"),
    [
        (SHIPPED["ford"], "has no rooms marked"),
        (dungeon(3), "needs 4 rooms"),
        (dungeon(7, 6), "can have 40 rooms, and “Prison of Ash” has 42"),
    ],
)
def test_a_map_that_will_not_do_is_refused(map, cause):
    with pytest.raises(Refusal, match=cause):
        generate(map=map)


def test_each_door_has_a_sign_of_what_is_behind_it():
    walk = Walk(generate(map=dungeon(4))).pick("Shake on it")
    text, label = walk.text, walk.labels[0]

    title = walk.pick(label).stage().scene.title

    room = next(room for room in words.themes()["gaol"].rooms if room.title == title)
    assert label == f"East: {room.cue}"
    assert f"East: {room.sign}" in text


def test_going_home_sells_the_finds_and_being_beaten_loses_them():
    walk = at_the_last_door()
    finds, coins = walk.progress.flags["sack"], walk.progress.gains.coins

    home = walk.fork().pick("Go home")
    assert (home.progress.ending, home.progress.gains.coins) == ("mixed", coins + 30 * finds)

    go_on(walk, lambda walk: walk.progress.battle).follow("lost", "Mend", "Go home")
    assert (walk.scene, walk.progress.gains.coins) == ("empty-handed", coins)


def test_noise_makes_the_last_fight_harder_and_a_freed_captive_joins_it():
    def last_fight(**flags):
        walk = at_the_last_door()
        walk.progress.flags |= flags
        return go_on(walk, lambda walk: walk.progress.battle).progress.battle.effect.fight

    quiet, loud = last_fight(noise=0, friend=0), last_fight(noise=3, friend=1)

    assert (quiet.threat, len(quiet.allies)) == ("fair", 0)
    assert (loud.threat, len(loud.allies)) == ("hard", 1)


def test_a_noise_says_what_it_has_cost_and_the_alarm_is_raised_once():
    def breaking_in(passing, **flags):
        walk = at_the_last_door()
        walk.progress.flags |= {"key": 0, "alarm": 0} | flags
        walk.events.clear()
        return walk.pick("Break it open", passing).text

    assert "Noise 1. At 2," in breaking_in(True, noise=0)
    assert "Noise 2: " in breaking_in(False, noise=0)
    assert "The last fight will be harder" in breaking_in(False, noise=2)
    assert "🔔" not in breaking_in(True, noise=3, alarm=1)
    assert "harder" not in breaking_in(True, noise=3, retried=1)


def test_the_last_door_says_what_the_sack_is_worth():
    walk = at_the_last_door()
    assert f"The sack holds {30 * walk.progress.flags['sack']} coins' worth" in walk.text


def test_a_trick_that_works_is_among_the_partys_deeds():
    walk = Walk(generate(), heroes=["knight"])
    go_on(walk, lambda walk: "Creep up and strike first" in walk.labels)

    walk.pick(walk.labels[1])

    assert f"{walk.stage().scene.title}: got your way without a blow." in walk.progress.deeds


def test_a_refuge_offers_healing_to_the_hurt_and_a_draught_to_the_whole():
    whole = go_on(Walk(generate("rue"), heroes=["knight"]), lambda walk: "Sleep on the bales" in walk.labels)
    hurt = whole.fork()
    hurt.progress.heroes[0].sheet.damage = 5

    assert hurt.labels[0] == "Bind your wounds, and move on"
    assert hurt.labels[0] not in whole.labels
    assert whole.pick(whole.labels[0]).progress.gains.goods == {"Healing draught": 1}


def test_only_the_first_lair_explains_tricks():
    assert at_the_last_door().text.count("A trick that works") == 1


@pytest.mark.parametrize(("spent", "rests"), [(5, False), (50, True)])
def test_a_spent_caster_is_first_offered_a_rest_in_a_cleared_lair(spent, rests):
    walk = go_on(Walk(generate(game="mml"), heroes=["wizard"]), lambda walk: walk.progress.battle)
    walk.progress.heroes[0].sheet.ep_spent = spent
    noise = walk.end_fight("won").progress.flags.get("noise", 0)

    assert walk.labels[0].startswith("Bar the doors") == rests
    if rests:
        walk.pick("Bar the doors")
        assert (walk.progress.heroes[0].sheet.ep_spent, walk.progress.flags["noise"]) == (0, noise + 2)


def test_the_party_knows_only_the_rooms_that_it_has_entered():
    walk = Walk(generate(map=dungeon(4))).pick("Shake on it")
    first, second, third = Square(3, 2), Square(7, 2), Square(11, 2)

    def known():
        return exploring.explored(walk.adventure, walk.scene, walk.progress.visited)

    assert known().at == first
    assert second not in known().seen
    walk.pick("East")
    assert known().at == second
    assert {first, second} <= known().seen
    assert third not in known().seen


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"map": "celar"}, "no map called “celar”"),
        ({"at": "B2"}, "there is no “map”"),
        ({"map": "ford", "at": "ZZ9"}, "“ZZ9” is not a square of the map"),
        ({"map": "ford", "sees": ("A1:hall",)}, "“hall” is not a square of the map"),
    ],
)
def test_the_checker_knows_a_scenes_map_and_squares(fields, cause):
    adventure = generate()
    scenes = adventure.scenes | {"start": replace(adventure.scenes["start"], **fields)}

    (fault,) = faults_of(replace(adventure, scenes=scenes))

    assert fault.startswith("Scene “start”")
    assert cause in fault
