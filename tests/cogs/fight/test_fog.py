import pytest

from bot.model.encounter import PUBLIC_READER, Caller
from tests.support.table import labels_of, text_of, told

SYSTEMS = ["mml", "osr", "third"]


async def in_the_crypt(table, system="osr", foe_at="O10"):
    """Begin with Ann's fighter at the gate, and the GM's Lurker, which waits for orders, out of her sight."""
    await table.adopt(system)
    await table.slash(table.gm, "encounter start", ground="crypt")
    await table.slash(table.gm, "encounter add", like="orc", name="Lurker")
    await table.slash(table.gm, "gm set", who="Lurker", field="position", value=foe_at)
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "gm set", who="Lurker", field="condition", value="asleep")
    await table.slash(table.gm, "encounter begin")


def all_told(table):
    return "\n".join(map(text_of, table.public()))


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_foe_is_the_gms_until_it_comes_into_sight(table, system):
    await in_the_crypt(table, system)
    assert "Lurker" not in all_told(table)
    assert "Lurker" in told(await table.slash(table.gm, "encounter status", view="map"))
    assert "no foe in sight" in told(await table.slash(table.ann, "attack"))

    await table.slash(table.gm, "gm set", who="Lurker", field="position", value="I6")
    assert "**Lurker** comes into sight." in all_told(table)

    await table.slash(table.gm, "encounter undo")
    assert [f.name for f in (await table.encounter()).seen_by(PUBLIC_READER) if f.npc] == []


async def test_an_unseen_square_is_refused_alike_whether_it_is_floor_or_rock(table):
    await in_the_crypt(table)
    floor, rock = [told(await table.slash(table.ann, "move", where=square)) for square in ("O2", "A1")]
    assert floor.replace("O2", "A1") == rock
    assert "seen no floor" in rock


async def test_only_places_that_have_been_seen_are_suggested(table):
    await in_the_crypt(table)
    places = [c["value"] for c in await table.ann.autocomplete(table.channel, "move", "where", "")]
    assert "behind the gate" in places
    assert "behind the north tomb" not in places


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
async def test_a_player_walks_to_a_named_place_and_works_the_gate(table, system):
    await in_the_crypt(table, system)
    await table.slash(table.ann, "move", where="behind the gate")
    await table.slash(table.ann, "act", what="pass")
    for act, doors in (("open", 1), ("close", 0)):
        await table.slash(table.ann, "act", what=act)
        assert len((await table.encounter()).fight.doors_seen) == doors
    await table.slash(table.ann, "act", what="guard")
    print(all_told(table))
    assert all(words in all_told(table) for words in ("opens the", "shuts the", "stands guard"))
