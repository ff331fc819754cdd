from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rules.dice.game_dice import Dice
from rules.fight import roster
from rules.fight.ending import spoils
from rules.fight.intents import Join
from rules.fight.scene import Scene
from rules.fight.state import DEAD, FLED, YIELDED, Outcome, Terms
from rules.goods import Bundle
from rules.registry import SYSTEMS
from rules.tables import TableFault

pytestmark = pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))


def won_against(system, like, *, character=1, winner="party", **state):
    """Return a finished fight with one foe, which is left in this `state`."""
    tables, fight = system.tables, system.fight_type(terms=Terms(seed="spoils"))
    scene = Scene(fight, tables, Dice(Random(0)))
    hero, foe = (
        msgspec.to_builtins(t.sheet) for t in (next(iter(tables.characters.values())), tables.foes[like])
    )
    roster.seat(system, scene, Join(sheet=hero, side="party", owner=1, character=character))
    seated = roster.seat(system, scene, Join(sheet=foe, side="foes", npc=True, like=like))
    fight.fighters[seated.id], fight.outcome = replace(seated, **state), Outcome("beaten", winner)
    return fight


@pytest.mark.parametrize(
    "how",
    [
        {"gone": FLED},
        {"down": DEAD, "hidden": True},
        {"down": DEAD, "character": None},
        {"gone": YIELDED, "winner": "foes"},
        {"gone": YIELDED, "winner": None},
    ],
    ids=["fled", "never found", "beaten by a copy", "lost", "drawn"],
)
def test_these_fights_leave_nothing(system, how):
    fight = won_against(system, "orc", **how)
    assert spoils.loot(system, system.tables, fight) == Bundle()
    assert spoils.prisoners(system, system.tables, fight) == []


def test_a_beast_leaves_its_pelt_but_not_its_teeth_and_is_no_prisoner(system):
    fight = won_against(system, "wolf", down="out-cold")
    assert [name.casefold() for name in spoils.loot(system, system.tables, fight).goods] == ["wolf pelt"]
    assert not spoils.captives(system, fight)


def test_only_a_foe_that_will_live_is_a_prisoner(system):
    for down in (DEAD, *system.past_saving):
        assert not spoils.captives(system, won_against(system, "orc", down=down))
    assert spoils.captives(system, won_against(system, "orc", down="out-cold"))


def test_every_foe_leaves_the_same_loot_each_time_it_is_asked(system):
    for like in system.tables.foes:
        fight = won_against(system, like, gone=YIELDED)
        for spoil in (spoils.loot, spoils.prisoners):
            assert spoil(system, system.tables, fight) == spoil(system, system.tables, fight)


def test_loot_that_is_not_dice_is_refused_at_import(system):
    orc = replace(system.tables.foes["orc"], loot={"coins": "lots"})
    with pytest.raises(TableFault, match=r"loot\.coins"):
        system.check_tables(replace(system.tables, foes=system.tables.foes | {"orc": orc}))
