"""A party of several players on a map: searching, retreating, and commands out of turn."""

from itertools import combinations

import pytest

from rules.fight import field
from rules.ground import Ground, distance
from rules.ground.atlas import SHIPPED
from rules.registry import SYSTEMS
from tests.support.bout import Bout
from tests.support.table import file_in, labels_of, private_reply, told

every_game = pytest.mark.parametrize("system", SYSTEMS)
YARD = "\n".join(["#" * 28, "#..................@......!#", "#" + "." * 26 + "+", "#" * 28])
CELL = "##########\n#@......!#\n#........#\n##########"
FORK = """
###########################
#.#####################.###
#.#####################.###
#...........@...........#!#
###########################
"""


async def on_a_map(table, system, drawing):
    """Begin with Ann's and Bob's fighters, and an orc that waits for the GM."""
    await table.adopt(system)
    form = await table.slash(table.gm, "map draw", name="Here")
    await table.gm.submit_modal(form, {"0": "Here", "1": drawing})
    await table.slash(table.gm, "encounter start", ground="Here")
    await table.slash(table.gm, "encounter add", like="orc")
    for player in (table.ann, table.bob):
        await table.slash(player, "encounter join")
    await table.slash(table.gm, "encounter begin")


async def awaited_players(table):
    owners = {fighter.owner for fighter in (await table.encounter()).fight.awaited()}
    return [player for player in (table.ann, table.bob) if player.id in owners]


@every_game
async def test_after_a_call_to_retreat_the_other_players_first_button_flees(table, system):
    await on_a_map(table, system, YARD)
    caller = (await awaited_players(table))[0]
    other = table.bob if caller is table.ann else table.ann
    await table.slash(caller, "act", what="flee", detail="party")
    assert labels_of(table.last)[0] == "Flee"
    await other.click(table.last, label="Flee")
    assert all(f.retreating for f in (await table.encounter()).fight.present() if not f.npc)


@every_game
async def test_a_party_that_searches_takes_one_way_at_a_fork(table, system):
    await on_a_map(table, system, FORK)
    before = (await table.encounter()).fight.seen
    for who, square in zip((table.ann, table.bob), ("L4", "N4"), strict=True):
        (hero,) = (f for f in (await table.encounter()).fight.present() if f.owner == who.id)
        await table.slash(table.gm, "gm set", who=hero.name, field="position", value=square)
    for _ in range(16):
        player = (await awaited_players(table))[0]
        message = next(m for m in reversed(table.public()) if labels_of(m))
        await player.click(message, label=labels_of(message)[0])
        fight = (await table.encounter()).fight
        heroes = (f.at for f in fight.present() if not f.npc)
        assert all(distance(*pair) <= 40 for pair in combinations(heroes, 2))
    assert fight.seen.squares > before.squares


@every_game
async def test_nobody_is_offered_flight_from_a_closed_room(table, system):
    await on_a_map(table, system, CELL)
    player = (await awaited_players(table))[0]
    for menu in ("More", "Move"):
        labels = labels_of(private_reply(await player.click(table.last, label=menu)))
        assert labels
        assert not {"Flee", "Call a retreat"} & {*labels}
    assert "has no way out" in told(await table.slash(player, "act", what="flee"))


@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_ground_has_a_way_out(name):
    assert field.has_way_out(Bout(SYSTEMS["osr"], begin=False, ground=Ground(map=name)).scene())


async def test_the_host_of_a_fight_in_fog_can_check_its_dice_once_it_is_over(table):
    await table.slash(table.ann, "fight", scenario="osr-party")
    await table.slash(table.ann, "encounter end")
    assert b"seal" in await file_in(await table.ann.click(table.last, label="Record"))


async def test_a_second_command_out_of_turn_says_which_it_replaces(table):
    await on_a_map(table, "third", YARD)
    (waiting,) = {table.ann, table.bob} - {*await awaited_players(table)}
    assert "replaces" not in told(await table.slash(waiting, "dodge"))
    receipt = told(await table.slash(waiting, "attack"))
    assert "This replaces the action that was kept before: dodge" in receipt
