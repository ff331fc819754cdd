"""The manager, below the cogs, where several things can happen at the same moment."""

import asyncio

import pytest
from sqlalchemy.exc import IntegrityError

from bot.encounters import plans, starting
from bot.encounters.manager import AlreadyDone, Encounters
from bot.model.encounter import Caller, FightOptions, Place
from bot.model.request import Request
from bot.store.encounters import UNDO_DEPTH, EncounterStore
from rules.fight.intents import Award, Command, Damage, Pass
from rules.refusal import Refusal

HERE, HOST = Place(1, 2), Caller(3)


class Outbox(list):
    def post(self, encounter, entry, route=None):
        self.append(encounter.revision)


def request(number):
    return Request(number, HERE, HOST)


def blow(amount):
    return plans.ruling(Damage(amount=amount, part="chest"), "dwarf", quiet=False)


async def chest_damage(manager):
    return sum(w.damage for w in (await manager.current(HERE)).fight.fighters["dwarf"].sheet.wounds.values())


@pytest.fixture
def outbox():
    return Outbox()


@pytest.fixture
async def manager(database, outbox):
    manager = Encounters(EncounterStore(database), outbox)
    await manager.start(request(1), starting.fight(FightOptions(), HOST, None))
    yield manager
    await manager.drain()


async def test_hits_of_3_and_4_at_the_same_moment_both_count_and_are_posted_in_order(manager, outbox):
    await asyncio.gather(manager.submit(request(2), blow(3)), manager.submit(request(3), blow(4)))
    assert (await chest_damage(manager), outbox) == (7, [1, 2, 3])


async def test_an_interaction_delivered_twice_is_one_action(manager):
    results = await asyncio.gather(
        *(manager.submit(request(2), blow(3)) for _ in range(2)), return_exceptions=True
    )
    assert (type(results[1]), await chest_damage(manager)) == (AlreadyDone, 3)


async def test_a_double_tap_is_one_action(manager):
    encounter = await manager.current(HERE)
    tap = plans.answering(encounter.id, encounter.fight.prompt_id, "attack")
    results = await asyncio.gather(*(manager.submit(request(n), tap) for n in (2, 3)), return_exceptions=True)
    assert (results[0].encounter.revision, isinstance(results[1], Refusal)) == (2, True)


async def test_a_command_that_fails_half_way_leaves_nothing_behind(manager, database):
    def half(encounter, caller):
        return [Command(Damage(amount=5, part="chest"), "dwarf"), Command(Pass(), "nobody")]

    with pytest.raises(KeyError):
        await manager.submit(request(2), half)
    restarted = Encounters(EncounterStore(database), Outbox())
    assert (await chest_damage(manager), await chest_damage(restarted)) == (0, 0)


async def test_a_cancelled_caller_does_not_cancel_the_commit(manager):
    submitting = asyncio.create_task(manager.submit(request(2), blow(3)))
    await asyncio.sleep(0)
    submitting.cancel()
    await manager.drain()
    assert await chest_damage(manager) == 3


async def test_a_writer_with_a_stale_revision_is_turned_down_and_then_catches_up(manager, database):
    await Encounters(EncounterStore(database), Outbox()).submit(request(2), blow(3))
    with pytest.raises(IntegrityError):
        await manager.submit(request(3), blow(4))
    await manager.submit(request(4), blow(4))
    assert await chest_damage(manager) == 7


async def test_undo_reaches_its_stated_depth_and_older_states_are_dropped(manager):
    coin = plans.ruling(Award(coins=1), "dwarf", quiet=True)
    for number in range(2, 151):
        await manager.submit(request(number), coin)
    for number in range(UNDO_DEPTH):
        await manager.undo(request(1000 + number), plans.require_gm, reroll=False)
    encounter = await manager.current(HERE)
    assert encounter.fight.fighters["dwarf"].sheet.coins == 149 - UNDO_DEPTH
    assert await manager.store.at_revision(encounter.id, 20) is None
