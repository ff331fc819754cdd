"""MML's ranged scenarios, through the real commands and buttons."""

import pytest

from rules.intents import Aim, Attack, Cast, Dodge, Equip, Move
from tests.support.table import labels_of, text_of, told

SEATS = [
    ("out-of-time", "wizard"),
    ("out-of-time", "warrior"),
    ("shoot-out", "archer"),
    ("shoot-out", "wizard"),
    ("shoot-out-hatchets", "archer"),
    ("shoot-out-hatchets", "warrior-wizard"),
]


def command_for(intent):
    """Return the slash command and options that a player would type for an intent."""
    match intent:
        case Attack() | Aim():
            return intent.__struct_config__.tag, {"target": intent.target}
        case Cast():
            return "cast", {"spell": intent.spell, "target": intent.target, "how": intent.how}
        case Dodge():
            return "dodge", {"mode": intent.mode}
        case Move():
            return "move", {"where": intent.where, "pace": intent.pace}
        case Equip():
            return "act", {"what": "equip", "detail": intent.item}
    return "act", {"what": intent.__struct_config__.tag}


@pytest.mark.parametrize(("scenario", "character"), SEATS)
async def test_each_seat_can_be_played_to_the_end_with_buttons_alone(table, scenario, character):
    await table.slash(table.ann, "fight", scenario=scenario, character=character)
    assert "🏆" in text_of(await table.tap_to_the_end(table.ann))


@pytest.mark.parametrize(("scenario", "character"), SEATS)
async def test_each_seat_can_be_played_to_the_end_with_commands_alone(table, scenario, character):
    await table.slash(table.ann, "fight", scenario=scenario, character=character)
    for _ in range(100):
        if "🏆" in text_of(table.last):
            return
        encounter = await table.encounter()
        (fighter,) = encounter.fight.awaited()
        intent = encounter.offers(fighter)[0].intent
        command, options = command_for(intent)
        reply = await table.slash(
            table.ann, command, **{key: value for key, value in options.items() if value}
        )
        if "Now add an action" in told(reply):
            await table.slash(table.ann, "act", what="pass")
    pytest.fail("the fight never ended")


async def test_a_shot_stops_the_round_with_the_odds_and_the_cost_on_the_buttons(table):
    await table.slash(table.ann, "fight", scenario="shoot-out", character="wizard")
    table.script(initiative=[3, 1], attack=[50], position=[15], damage=[1, 1], cast=[99])

    await table.slash(table.ann, "cast", spell="long fist")

    assert labels_of(table.last)[:2] == ["Take the hit", "Dodge · 10% · lose the attack"]
    await table.ann.click(table.last, label="Take the hit")
    assert "Right upper chest, 2 Pierce: minor wound" in text_of(table.last)
    assert "casts Long Fist at Archer (99 against 80)" in text_of(table.last)


async def test_after_aiming_the_buttons_are_fire_and_hold(table):
    await table.slash(table.ann, "fight", scenario="shoot-out", foe="dwarf")
    assert "**99%** to hit" in told(await table.slash(table.ann, "aim"))
    assert labels_of(table.last)[:2] == ["Fire", "Hold (+10)"]


async def test_a_spell_out_of_range_is_refused_and_a_long_one_shows_its_progress(table):
    await table.slash(table.ann, "fight", scenario="out-of-time")
    refusal = told(await table.slash(table.ann, "cast", spell="paralyze"))
    table.script(initiative=[1] * 6, cast=[50])

    receipt = told(await table.slash(table.ann, "cast", spell="obscure"))

    assert "Paralyze reaches 50 ft; Warrior 1 is 140 ft away" in refusal
    assert "5 EP out of 56" in receipt
    assert "is casting Obscure ▰▱▱" in text_of(table.last)
