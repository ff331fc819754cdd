"""The real process: killed, stopped and refused."""

import asyncio
import socket
from random import Random

import aiohttp

from tests.wire import crashes
from tests.wire.host import exit_code, stop
from tests.wire.player import Player, title_of


async def test_sigkill_under_load_loses_nothing_that_was_reported_as_done(server, host, settings):
    players = [Player(server, channel) for channel in range(100, 110)]

    await crashes.crash_repeatedly(host, players, kills=3, rng=Random(0))

    done, *faults = await crashes.audit(server, settings.database_url)
    assert done > 0
    assert faults == [[], [], []]


async def test_a_round_committed_but_not_posted_goes_out_at_the_next_start(server, host, player):
    process = await host.run()

    async def die_before_replying(request):
        if "/callback" in request.path:
            process.kill()
            await asyncio.Event().wait()

    server.intercept = die_before_replying
    await player.slash("fight")
    await exit_code(process)
    server.intercept = None

    await player.advance(host.run())

    assert "The arena" in title_of(player.prompt)


async def test_sigterm_finishes_what_is_under_way_and_turns_the_rest_away(server, host, player, settings):
    process = await host.run()
    release = asyncio.Event()

    async def hold_the_acknowledgement(request):
        if early.id in request.path:
            await release.wait()

    server.intercept = hold_the_acknowledgement
    early = await player.slash("fight")
    await server.until(lambda: server.count(early.id))
    process.terminate()
    latecomer = Player(server, channel=101)
    while "restarting" not in (await latecomer.answered(latecomer.slash("roll", dice="d6"))).told:
        pass
    late = await latecomer.answered(latecomer.slash("fight"))
    server.exchanges = {e.payload["token"]: e for e in (early, late)}
    release.set()

    assert await exit_code(process) == 0
    assert "I am restarting" in late.told
    assert "The arena" in title_of(player.prompt)
    assert await crashes.audit(server, settings.database_url) == (1, [], [], [])


async def test_a_token_that_is_reset_while_running_stops_the_bot_with_the_steps(server, host):
    process = await host.run()
    await server.gateway.drop(code=4004)
    assert await exit_code(process) == 1
    assert "Reset Token" in host.log


async def test_a_refused_token_gets_the_steps(host):
    process = await host.spawn("run", DISCORD_TOKEN="not.this.one")
    assert await exit_code(process) == 1
    assert "Discord refused DISCORD_TOKEN" in host.log
    assert "not.this.one" not in host.log


async def test_metrics_are_served_on_loopback_when_a_port_is_set(host, player):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    process = await host.run(LANISTA_METRICS_PORT=str(port))
    await player.answered(player.slash("encounter end"))
    await player.start()

    metrics = ""
    async with asyncio.timeout(60):
        # An interaction is counted when its last reply has been sent, which is after the round is seen.
        while 'command="fight",outcome=' not in metrics:
            async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
                metrics = await response.text()
    await stop(process)

    assert 'lanista_interactions_total{command="fight",outcome="done"} 1.0' in metrics
    assert 'lanista_interactions_total{command="encounter end",outcome="refused"} 1.0' in metrics
    assert "lanista_unposted_entries" in metrics
