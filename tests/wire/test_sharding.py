"""Two processes on one PostgreSQL."""

import asyncio

import msgspec
import pytest

from bot.encounters import starting
from bot.encounters.manager import Encounters
from bot.model.campaign import CampaignSettings
from bot.model.encounter import Caller, FightOptions, Place
from bot.model.request import Request
from bot.runtime import clock
from bot.store.connection.database import Database
from bot.store.encounters import EncounterStore
from tests.postgres import needs_postgres
from tests.wire.host import stop
from tests.wire.player import Player, title_of

pytestmark = needs_postgres


class NoDelivery:
    """As in a process that dies before it can post."""

    def post(self, *parcel):
        pass


@pytest.fixture
def players(server):
    return [Player(server, channel=100 + shard, guild=(10 + shard) << 22) for shard in (0, 1)]


async def run_shard(host, shard):
    return await host.run("--shard-count", "2", "--shard-ids", str(shard), shard=shard)


async def test_processes_that_start_together_migrate_and_sync_once(server, host, players):
    processes = await asyncio.gather(run_shard(host, 0), run_shard(host, 1))
    await asyncio.gather(*(player.start() for player in players))
    await asyncio.gather(*(player.finish() for player in players))
    await asyncio.gather(*map(stop, processes))
    assert server.count("PUT /api/applications") == 1
    assert "ERROR" not in host.log


async def test_migrations_that_begin_at_the_same_instant_take_turns(settings):
    databases = [Database(settings.database_url) for _ in range(4)]
    assert await asyncio.gather(*(database.open() for database in databases)) == [None] * 4


async def test_each_process_runs_only_its_own_outbox_and_timers(server, host, players, database, monkeypatch):
    two_minutes_ago = clock.now() - 120
    monkeypatch.setattr(clock, "now", lambda: two_minutes_ago)
    manager = Encounters(EncounterStore(database), NoDelivery())
    for player in players:
        request = Request(int(server.snowflake()), Place(player.guild, player.channel), Caller(player.user))
        opening = starting.fight(FightOptions(), request.caller, None)
        timed = msgspec.structs.replace(opening.setup, customs=CampaignSettings(turn_seconds=60))
        await manager.start(request, opening._replace(setup=timed))
    await manager.drain()
    first, second = players

    await run_shard(host, 1)
    await second.until(lambda: len(second.seen) >= 2)
    assert first.seen == []
    assert (await EncounterStore(database).live_in(first.channel)).revision == 1

    await run_shard(host, 0)
    await first.until(lambda: len(first.seen) >= 2)
    for player in players:
        assert [title_of(message) for message in player.seen[:2]] == ["⚔️ The arena", "The arena · Round 1"]
    assert server.count("/channels/") == len(first.seen) + len(second.seen)


async def test_deleting_ones_data_spares_a_live_fight_of_the_other_process(host, players, database):
    await asyncio.gather(run_shard(host, 0), run_shard(host, 1))
    here, there = players
    await asyncio.gather(here.start(), there.start())

    question = await here.answered(here.slash("privacy delete"))
    confirmed = await here.answered(here.click(message=question.answers[0]))

    assert "1 fight" in confirmed.told
    assert await EncounterStore(database).live_in(here.channel) is None
    await there.finish()
