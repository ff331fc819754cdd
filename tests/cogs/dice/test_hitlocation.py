import msgspec
import pytest

from bot.model.campaign import Campaign
from bot.narration.mml import hit_locations
from rules.mml import SYSTEM
from tests.support.dice import ScriptedDice
from tests.support.limits import assert_within_limits
from tests.support.table import text_of, told


@pytest.fixture
def script(monkeypatch):
    def script(**faces):
        dice = ScriptedDice(faces)
        monkeypatch.setattr(hit_locations, "Dice", lambda rng: dice)

    return script


async def test_a_hit_shows_what_gets_through_and_rolls_again_after_a_restart(table, script):
    script(position=[15, 3], damage=[5, 5, 5, 4, 1, 1, 1, 1])

    await table.slash(table.ann, "hitlocation", damage="4d10+2", type="chop", armour="MAIL")

    assert table.last.embeds[0].title == "Right upper chest"
    assert "21 Chop − 13 armour: **8 gets through**" in text_of(table.last)
    assert "position 9 marked" in table.last.attachments[0].description
    assert "House values" in table.last.embeds[0].footer.text

    await table.restart()
    await table.bob.click(table.last, label="Roll again")

    assert table.last.embeds[0].title == "Face"
    assert "6 Chop − 13 armour" in text_of(table.last)


async def test_bad_dice_and_unknown_armour_are_refused_in_private(table):
    assert told(await table.slash(table.ann, "hitlocation", damage="4d"))
    assert "Choose No armour, Leather" in told(await table.slash(table.ann, "hitlocation", armour="kevlar"))
    assert table.public() == []


def test_the_shield_takes_all_of_a_blow(script):
    script(position=[77])

    assert "no damage" in hit_locations.roll(None, "c", "30", "cut", "mail").embeds[0].description


def test_a_campaigns_own_armour_is_used_and_credited_to_it(script):
    script(position=[15])
    mail = msgspec.structs.replace(SYSTEM.tables.materials["mail"], cut=25, homebrew=True)
    tables = msgspec.structs.replace(SYSTEM.tables, materials=SYSTEM.tables.materials | {"mail": mail})

    message = hit_locations.roll(Campaign(1, 1, "Ours", SYSTEM, tables), "a", "30", "cut", "mail")

    assert "30 Cut − 25 armour: **5 gets through**" in message.embeds[0].description
    assert "This campaign's own: protection." in message.picture.key


def test_the_longest_request_keeps_within_limits(script):
    script(position=[15], damage=[6] * 1000)

    message = hit_locations.roll(None, "a", "980d6" + "+1" * 17, "", "heavy elfin cloth")

    assert_within_limits(message)
    assert message.embeds[0].description.count("gets through") == 7


async def test_a_creature_is_struck_through_its_own_hide_and_again_on_the_same_body(table, script):
    script(position=[40, 99])

    await table.slash(table.ann, "hitlocation", body="Four-legged", damage="9", type="cut")

    assert table.last.embeds[0].title == "Back"
    assert "Hide here: **fur**" in text_of(table.last)
    assert "four-legged body, with position f8 marked" in table.last.attachments[0].description

    await table.bob.click(table.last, label="Roll again")

    assert table.last.embeds[0].title == "Tail"
    assert "Serpent" in told(await table.slash(table.ann, "hitlocation", body="teapot"))


async def test_the_left_handed_are_struck_on_the_other_side(table, script):
    script(position=[15, 10])

    await table.slash(table.ann, "hitlocation", left_handed=True)
    assert table.last.embeds[0].title == "Left upper chest"
    assert "the sides are mirrored" in text_of(table.last)

    await table.bob.click(table.last, label="Roll again")
    assert table.last.embeds[0].title == "Left shoulder"


async def test_a_campaigns_own_body_is_told_in_words(table, script):
    script(position=[30])
    await table.adopt("mml")
    for name, rows in {
        "parts.csv": "id,share,vital\nbell,0.9,yes",
        "bodies.csv": "id,name,trunk\njelly,Jelly,bell",
        "positions.csv": "id,name,body,part,zone,a\nj1,Rim,jelly,bell,body,01-00",
    }.items():
        await table.slash(table.gm, "campaign import", file=(name, rows.encode()))

    await table.slash(table.ann, "hitlocation", body="jelly")

    assert table.last.embeds[0].title == "Rim"
    assert "This campaign's own" in table.last.embeds[0].footer.text
    assert not table.last.attachments
