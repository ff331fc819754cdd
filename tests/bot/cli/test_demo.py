import asyncio
import socket
from functools import partial
from itertools import count
from types import SimpleNamespace

from bot import demo
from bot.demo import demo_preview
from bot.runtime import clock


def test_a_busy_port_is_named(lanista):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in lanista("demo", "--no-browser", "--port", str(port), fails=True)


async def test_the_clock_moves_only_for_a_timer_and_what_that_posts_is_shown_without_a_tap(monkeypatch):
    monkeypatch.setattr(demo, "_SECONDS_A_TICK", 0.01)
    monkeypatch.setattr(demo, "time", SimpleNamespace(time=partial(next, count(step=30))))
    async with demo_preview() as preview:
        assert len(preview.viewers) == 5
        env, channel = preview.env, preview.channel
        redrawn, refresh, moves, advance = asyncio.Event(), preview.refresh, [], env.advance_time

        async def redraw():
            await refresh()
            redrawn.set()

        async def move(seconds):
            await advance(seconds)
            moves.append(seconds)

        async def set_timer(interaction):
            job = partial(interaction.channel.send, "Time is up")
            env.bot.encounters.timers.set("round", clock.now() + 60, job)

        monkeypatch.setattr(preview, "refresh", redraw)
        monkeypatch.setattr(env, "advance_time", move)
        env.bot.add_listener(set_timer, "on_interaction")
        await preview.viewers[0].slash(channel, "help")

        await redrawn.wait()

        assert channel.last_message.content == "Time is up"
        assert len(moves) == 1
