"""The battle map shows what its reader may know, and nothing else."""

import io

import discord
import pytest
from msgspec.structs import replace
from PIL import Image

from bot.messaging import building
from bot.model.encounter import PUBLIC_READER, Caller
from bot.narration.fight.map import battle_map, ground_map, map_picture
from bot.narration.message import Message
from bot.narration.pictures import names
from bot.narration.pictures.window import Window
from rules.fight.secrecy.seen import Seen
from rules.ground import Ground, Spot
from rules.ground.maps import Area, Door, Map, Wall
from rules.ground.squares import Square
from tests.bot.narration.fight.test_crowds import battle, encounter_in

GM = Caller(9, is_gm=True)
HALL = Map(name="Hall", columns=12, rows=8)
GAP = Spot(20, -10), Spot(20, -15)


def on(chart):
    encounter = encounter_in(battle("mml", party=1, foes=1))
    fight = encounter.fight
    fight.terms = replace(fight.terms, ground=Ground(map="hall"))
    encounter.tables = replace(encounter.tables, map=chart)
    for column, fighter in enumerate(fight.fighters.values()):
        fighter.at = Square(column, 2).centre
    return encounter


def shown(encounter, reader=PUBLIC_READER):
    picture = battle_map(encounter, reader)
    return picture.alt, picture.draw()


def test_the_map_names_squares():
    message = ground_map(on(HALL), PUBLIC_READER)

    assert "`Br` Brunna at A3" in message.embeds[0].description
    assert "Brunna (Br, west) at A3" in message.picture.alt


def test_a_secret_door_is_a_wall_to_the_players_until_it_is_opened():
    secret, wall = on(replace(HALL, doors=(Door(*GAP, "secret"),))), on(replace(HALL, walls=(Wall(*GAP),)))

    assert shown(secret) == shown(wall)
    assert "secret door" in shown(secret, GM)[0]
    secret.fight.doors = (0,)
    assert "open door" in shown(secret)[0]


def test_what_lies_in_the_fog_changes_nothing_for_the_players():
    pool = Area("water", (Spot(40, -5), Spot(55, -5), Spot(55, -30)))
    bare, flooded = on(HALL), on(replace(HALL, areas=(pool,), doors=(Door(*GAP),)))
    bare.fight.seen = flooded.fight.seen = Seen.of(Square(column, 2) for column in range(3))

    assert shown(bare) == shown(flooded)
    assert shown(bare, GM)[1] != shown(flooded, GM)[1]


def test_a_large_map_is_cropped_to_the_fighters():
    window = Window.around([Square(50, 58).centre, Square(54, 59).centre], replace(HALL, columns=90, rows=60))

    assert (window.columns, window.rows) == (range(46, 58), range(53, 60))


async def test_a_maps_own_picture_is_fetched_once_and_drawn_beneath():
    stored, fetched = io.BytesIO(), []
    Image.new("RGB", (1200, 800), "#00ff00").save(stored, "PNG")

    async def fetch(key):
        fetched.append(key)
        return stored.getvalue()

    message = Message(embeds=[discord.Embed()], picture=battle_map(on(replace(HALL, picture="lawn")), GM))
    await building.with_backdrop(message, fetch)
    backed = await building.with_backdrop(message, fetch)

    assert fetched == ["lawn"]
    for picture in (backed.picture, map_picture(HALL, stored.getvalue())):
        red, green, _ = Image.open(io.BytesIO(picture.draw())).convert("RGB").getpixel((505, 305))
        assert green > 150 > 20 > red


@pytest.mark.parametrize(
    ("name", "short"),
    [("Éowyn of the Mark", "Eowyn"), ("Goblin archer 12", "archer 12"), ("Иван", ""), ("🐉", "")],
)
def test_a_name_is_shortened_to_what_the_font_can_write(name, short):
    assert names.short_name(name) == short


def test_no_two_tokens_have_the_same_tag():
    assert names.tags(["Brunna", "Bram", "Orc 2", "Ogre 2", "Иван", "武"]) == [
        "Br",
        "Ba",
        "2",
        "Og2",
        "#1",
        "#2",
    ]


def test_a_token_on_a_map_is_drawn_in_the_middle_of_its_square():
    tidy, huddled = on(HALL), on(HALL)
    first = huddled.fight.present()[0]
    first.at = Spot(first.at.x + 2, first.at.y)

    assert shown(huddled) == shown(tidy)
