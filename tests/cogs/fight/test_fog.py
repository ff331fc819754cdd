import pytest

from bot.encounters import records
from bot.model.encounter import PUBLIC_READER, Caller
from bot.narration.voice import voice_of
from rules.fight.field import Course
from rules.fight.secrecy.fog import trail_in_sight
from rules.ground import Spot
from rules.ground.squares import Square
from rules.tactics import move_for
from tests.support.table import file_in, labels_of, private_reply, text_of, told

SYSTEMS = ["mml", "osr", "third"]
CRYPT = """
###############
#....#....#...#
#.@.a+..b.#.!.#
#....#....#...#
###############
a: behind the door (hold)
b: the altar
"""


async def in_the_crypt(table, system="osr", count=1):
    """Begin with Ann's fighter in the crypt's first room, and the GM's foes walled up in a cell."""
    await table.adopt(system)
    form = await table.slash(table.gm, "map draw", name="Crypt")
    await table.gm.submit_modal(form, {"0": "Crypt", "1": CRYPT})
    await table.slash(table.gm, "encounter start", ground="Crypt")
    await table.slash(table.gm, "encounter add", like="orc", name="Lurker", count=count)
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter begin")


def all_told(table):
    return "\n".join(map(text_of, table.public()))


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_foe_is_the_gms_until_it_comes_into_sight(table, system):
    await in_the_crypt(table, system)
    assert "Lurker" not in all_told(table)
    assert "Lurker" in told(await table.slash(table.gm, "encounter status", view="map"))
    assert "no foe in sight" in told(await table.slash(table.ann, "attack"))

    await table.slash(table.gm, "gm set", who="Lurker", field="position", value="B2")
    assert "**Lurker** comes into sight." in all_told(table)

    await table.slash(table.gm, "encounter undo")
    assert [f.name for f in (await table.encounter()).seen_by(PUBLIC_READER) if f.npc] == []


async def test_an_unseen_square_is_refused_alike_whether_it_is_floor_or_rock(table):
    await in_the_crypt(table)
    floor, rock = [told(await table.slash(table.ann, "move", where=square)) for square in ("H2", "A1")]
    assert floor.replace("H2", "A1") == rock
    assert "seen no floor" in rock


async def test_only_places_that_have_been_seen_are_suggested(table):
    await in_the_crypt(table)
    places = [c["value"] for c in await table.ann.autocomplete(table.channel, "move", "where", "")]
    assert "behind the door" in places
    assert "the altar" not in places


@pytest.mark.parametrize("system", SYSTEMS)
async def test_the_host_of_a_fight_is_in_the_fog_and_can_tap_to_the_end(table, system):
    await table.slash(table.ann, "fight", scenario=f"{system}-party")
    encounter = await table.encounter()
    assert len(encounter.heard_of(PUBLIC_READER)) == 12
    assert encounter.seen_by(Caller(table.ann.id)) == encounter.seen_by(PUBLIC_READER)
    await table.tap_to_the_end(table.ann)
    assert "Someone" not in all_told(table)


@pytest.mark.parametrize("system", SYSTEMS)
async def test_with_no_foe_in_sight_the_first_button_goes_looking(table, system):
    await in_the_crypt(table, system)
    before = (await table.encounter()).fight.seen
    for _ in range(3):
        await table.ann.click(table.last, label=labels_of(table.last)[0])
    assert (await table.encounter()).fight.seen.squares > before.squares


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_player_walks_to_a_named_place_and_works_the_door(table, system):
    await in_the_crypt(table, system)
    receipt = await table.slash(table.ann, "move", where="behind the door")
    if system == "mml":
        await table.ann.click(private_reply(receipt), label="Just move")
    else:
        await table.slash(table.ann, "act", what="pass")
    for act, doors in (("open", 1), ("close", 0)):
        await table.slash(table.ann, "act", what=act)
        assert len((await table.encounter()).fight.doors_seen) == doors
    await table.slash(table.ann, "act", what="guard")
    assert all(words in all_told(table) for words in ("opens the", "shuts the", "stands guard"))


async def test_the_first_of_a_group_to_be_seen_takes_the_first_number(table):
    await in_the_crypt(table, count=3)
    await table.slash(table.gm, "gm set", who="Lurker 3", field="position", value="B2")
    assert "**Lurker 1** comes into sight." in all_told(table)
    assert "Lurker 3" not in all_told(table)


async def test_a_door_worked_out_of_sight_stays_as_it_was_last_seen(table):
    await table.adopt("osr")
    form = await table.slash(table.gm, "map draw", name="Cells")
    await table.gm.submit_modal(form, {"0": "Cells", "1": "#######\n#@#!+.#\n#######"})
    await table.slash(table.gm, "encounter start", ground="Cells")
    await table.slash(table.gm, "encounter add", like="orc")
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter begin")
    await table.slash(table.gm, "act", what="open", as_="Orc")
    await table.slash(table.ann, "act", what="pass")
    await table.slash(table.ann, "act", what="pass")

    encounter = await table.encounter()
    assert (encounter.fight.doors, encounter.known_to(PUBLIC_READER).fight.doors) == ((0,), ())
    assert "opens" not in all_told(table)


async def test_a_fight_in_fog_replays_after_an_undo(table):
    await in_the_crypt(table)
    await table.ann.click(table.last, label="Search")
    await table.slash(table.gm, "encounter undo")
    for _ in range(3):
        await table.ann.click(table.last, label=labels_of(table.last)[0])
    seen = (await table.encounter()).fight.seen
    await table.slash(table.gm, "encounter end")
    record = await file_in(await table.gm.click(table.last, label="Record"))
    assert records.replay(records.read(record)).seen == seen


@pytest.mark.parametrize("system", SYSTEMS)
async def test_the_move_menu_offers_named_places(table, system):
    await in_the_crypt(table, system)
    menu = private_reply(await table.ann.click(table.last, label="Move"))
    assert any("behind the door" in label for label in labels_of(menu))


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_player_drags_a_fallen_friend_and_calls_a_retreat(table, system):
    await in_the_crypt(table, system)
    await table.slash(table.gm, "encounter add", like="orc", name="Pip", owner=table.bob)
    where = {"part": "head"} if system == "mml" else {}
    ruling = await table.slash(table.gm, "gm damage", who="Pip", amount=500, **where)
    if "Confirm" in told(ruling):
        await table.gm.click(private_reply(ruling), label="Confirm")
    assert [c["value"] for c in await details(table, "drag")] == ["Pip"]
    assert [c["value"] for c in await details(table, "flee")] == ["party"]
    await table.slash(table.ann, "act", what="drag")
    await table.slash(table.ann, "act", what="flee", detail="party")
    assert all(words in all_told(table) for words in ("takes hold of Pip", "calls a retreat"))


async def details(table, act):
    return await table.ann.autocomplete(table.channel, "act", "detail", "", what=act)


async def test_a_foes_trail_is_shown_only_as_far_back_as_the_party_sees(table):
    await in_the_crypt(table)
    await table.slash(table.gm, "gm set", who="Lurker", field="position", value="E3")
    encounter = await table.encounter()
    lurker = next(f for f in encounter.fight.present() if f.npc)
    beyond_the_door, in_the_room = (Spot(lurker.at.x + feet, lurker.at.y) for feet in (15, -10))

    lurker.trail = (beyond_the_door, lurker.at)
    assert trail_in_sight(encounter.scene(), lurker) == (lurker.at,)
    lurker.trail = (in_the_room, lurker.at)
    assert trail_in_sight(encounter.scene(), lurker) == lurker.trail


async def test_a_move_to_a_spot_on_a_map_is_told_by_its_square(table):
    await in_the_crypt(table)
    encounter = await table.encounter()
    move = move_for(Course(spot=Square(1, 1).centre), pace="walk")
    assert voice_of(encounter.system).describe(encounter.scene(), move) == "walk to B2"


async def test_a_walk_on_a_map_is_told_in_whole_feet(table):
    await in_the_crypt(table)
    await table.slash(table.ann, "move", where="B2")
    assert "walks 7 ft" in all_told(table)


async def test_an_archer_is_told_what_standing_guard_takes(table):
    await table.slash(table.ann, "fight", scenario="osr-party", character="archer")
    assert "must hold a melee weapon" in told(await table.slash(table.ann, "act", what="guard"))
