import io
import math
from itertools import combinations

import pytest
from PIL import Image

from bot.model.encounter import Caller, Encounter, Place, Setup
from bot.narration.fight.map import ground_map
from bot.narration.pictures import ground_plan
from rules.ground import Feature, Ground, Spot
from rules.mml import SYSTEM
from tests.support.bout import Bout, variant
from tests.support.limits import assert_within_limits

PLAYER, GM = Caller(1), Caller(9, is_gm=True)


def encounter_of(*sides, **terms):
    fight = Bout(SYSTEM, *sides, begin=False, **terms).fight
    return Encounter(
        id=1,
        place=Place(1, 1),
        system=SYSTEM,
        tables=SYSTEM.tables,
        tables_hash="",
        setup=Setup(title="Ford", host=9),
        fight=fight,
    )


def all_of(message):
    picture = message.picture
    return message.embeds[0].to_dict(), picture.alt, picture.key, picture.draw()


def test_the_map_gives_spots_and_distances_from_the_readers_fighter():
    encounter = encounter_of(["dwarf"], ["gray-elf"], distance=140, ground=Ground(radius=75))
    encounter.fight.fighters["dwarf"].owner = 2

    message = ground_map(encounter, PLAYER)

    assert message.embeds[0].description.splitlines() == [
        "● **west**",
        "`1` Dwarf at −70, 0 · **140 ft**",
        "■ **east**",
        "`2` Gray Elf at 70, 0",
        "*An arena 150 ft across. The wall is 5 ft from Gray Elf.*",
    ]
    assert "2: Gray Elf at 70, 0" in message.picture.alt


def test_a_hidden_foe_changes_nothing_on_a_players_map_not_even_its_scale():
    encounter = encounter_of(["mannish"], ["dwarf"], ["gray-elf"])
    lurker = encounter.fight.fighters["mannish"]
    lurker.hidden, lurker.owner, lurker.at = True, None, Spot(400, 300)
    shown, gms = all_of(ground_map(encounter, PLAYER)), ground_map(encounter, GM)

    del encounter.fight.fighters["mannish"]

    assert shown == all_of(ground_map(encounter, PLAYER))
    assert "at 400, 300 · hidden" in gms.embeds[0].description


def test_one_who_is_out_is_marked_in_the_picture_and_in_words():
    encounter = encounter_of(["dwarf"], ["gray-elf", "mannish"])
    before = ground_map(encounter, PLAYER).picture.draw()

    encounter.fight.fighters["mannish"].down = "dead"

    message = ground_map(encounter, PLAYER)
    assert "✕ dead" in message.embeds[0].description
    assert message.picture.draw() != before


def test_a_hundred_fighters_with_awkward_names_are_all_listed_within_limits():
    sheet = variant(SYSTEM, "dwarf", name="*_" * 18)
    encounter = encounter_of([sheet] * 50, [sheet] * 50)

    messages = [ground_map(encounter, PLAYER)]
    while any(button.label == "Next" for button in messages[-1].controls):
        messages.append(ground_map(encounter, PLAYER, len(messages)))

    for message in messages:
        assert_within_limits(message)
    assert sum(message.embeds[0].description.count("\\*\\_" * 18 + " ") for message in messages) == 100
    assert max(Image.open(io.BytesIO(messages[0].picture.draw())).size) < 800


def test_a_pit_is_drawn_to_scale_where_it_lies():
    pit = Feature("pit", Spot(0, -10), Spot(15, 10))
    encounter = encounter_of(["dwarf"], ["gray-elf"], distance=96, ground=Ground(features=(pit,)))

    message = ground_map(encounter, PLAYER)

    ground = Image.open(io.BytesIO(message.picture.draw())).convert("L").crop((0, 0, 640, 300))
    left, top, right, bottom = ground.point(lambda shade: 255 * (shade < 20)).getbbox()
    assert (left, right - left, bottom - top) == pytest.approx((320, 5 * 15, 5 * 20), abs=4)
    assert "Open ground, with 1 pit." in message.embeds[0].description


def test_an_empty_ground_says_how_to_fill_it():
    assert "/encounter join" in ground_map(encounter_of(), PLAYER).content


@pytest.mark.parametrize("apart", [5, 140, 5000])
def test_two_fighters_are_in_the_picture_and_clear_of_each_other(apart):
    spots = [Spot(10, -3), Spot(10 + apart, -3)]
    frame = ground_plan.Frame(spots)

    left, right = map(frame.point, spots)

    assert 0 < left[0] < right[0] - 100 < 540
    assert 60 <= frame.step * frame.scale <= 160


def test_markers_on_one_spot_are_moved_apart():
    places = ground_plan.spread([(320, 320)] * 100, 32, 640)

    assert places[0] == (320, 320)
    assert min(math.dist(a, b) for a, b in combinations(places, 2)) >= 32
