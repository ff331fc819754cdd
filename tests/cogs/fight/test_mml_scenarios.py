"""MML's ranged scenarios, through the real commands and buttons."""

import pytest

from rules.fight.intents import Aim, Attack, Cast, Dodge, Equip, Move
from tests.support.table import controls_of, labels_of, text_of, told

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
        intent = next(encounter.offers(fighter)).intent
        command, options = command_for(intent)
        reply = await table.slash(
            table.ann, command, **{key: value for key, value in options.items() if value}
        )
        if "Now add an action" in told(reply):
            await table.ann.click(reply.response, label="Just move")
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
    assert "**85.58%** to hit" in told(await table.slash(table.ann, "aim"))
    assert labels_of(table.last)[:2] == ["Fire", "Hold (+10)"]


async def test_a_spell_out_of_range_is_refused_and_a_long_one_shows_its_progress(table):
    await table.slash(table.ann, "fight", scenario="out-of-time")
    refusal = told(await table.slash(table.ann, "cast", spell="paralyze"))
    table.script(initiative=[1] * 6, cast=[50])

    receipt = told(await table.slash(table.ann, "cast", spell="obscure"))

    assert "Paralyze reaches 50 ft; Warrior 1 is 140 ft away" in refusal
    assert "5 EP out of 56" in receipt
    assert "is casting Obscure ▰▱▱" in text_of(table.last)


async def test_the_opening_gives_the_best_range_and_the_distance(table):
    await table.slash(table.ann, "fight", scenario="shoot-out")
    assert "attack 76 from 30 to 150 ft, 2d10" in text_of(table.last)
    assert "15 arrows · 100 ft from Wizard · cannot move" in text_of(table.last)


async def test_the_cast_menu_has_each_spell_once_and_target_has_the_other_foes(table):
    await table.slash(table.ann, "fight", scenario="out-of-time")
    assert labels_of(table.last)[0] == "Fatigue at Warrior 1"
    menus = [await table.ann.click(table.last, label=menu) for menu in ("Cast", "Target")]
    spells, targets = (labels_of(menu.response or menu.followups[0]) for menu in menus)
    assert [label.split(" · ")[0] for label in spells] == [
        "Armor of Entropy",
        "Obscure",
        "Fatigue at Warrior 1",
    ]
    assert targets == ["Fatigue at Warrior 2 · 90% · 5 EP"]


async def test_a_party_shares_plain_buttons_and_learns_no_figure_of_a_foe(table):
    await table.adopt(secret=True)
    await table.slash(table.ann, "character create", name="Ilse", template="wizard")
    await table.slash(table.bob, "character create", name="Wren", template="archer")
    await table.muster(table.ann, table.bob, count=3)
    assert labels_of(table.last)[:3] == ["Best move", "Attack", "Aim"]
    table.script(cast=[99, 99], attack=[99, 99, 98, 98, 98])

    await table.slash(table.ann, "cast", spell="discharge", target="orcs")
    await table.bob.click(table.last, label="Attack")

    blows = [line for line in text_of(table.last).splitlines() if "🔴" in line and "attacks" in line]
    assert blows
    assert not any("against" in line for line in blows)


async def test_an_archer_who_asks_about_her_second_action_stops_the_round_half_way(table):
    await table.slash(table.ann, "fight", character="archer")
    orders = await table.slash(table.ann, "orders")
    panel = orders.response or orders.followups[0]
    (menu,) = (menu for menu in controls_of(panel) if menu.options[0].label == "Second action: Press on")
    await table.ann.select(panel, [menu.options[-1].value], custom_id=menu.custom_id)
    table.script(initiative=[9, 1], attack=[99, 99])

    await table.slash(table.ann, "attack", weapon="dirk")
    assert "**Archer** has a second action" in text_of(table.last)

    await table.ann.click(table.last, label=labels_of(table.last)[0])
    assert table.last.embeds[0].title == "The arena · Round 1, continued"
    assert "(99 against 43)" in text_of(table.last)
