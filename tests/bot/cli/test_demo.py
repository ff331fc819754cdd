import asyncio
import socket

from bot.demo import demo_preview
from bot.runtime.timers import Timers


def test_a_busy_port_is_named(lanista):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in lanista("demo", "--no-browser", "--port", str(port), fails=True)


async def test_what_a_timer_posts_is_shown_without_a_tap(monkeypatch):
    async with demo_preview() as preview:
        assert len(preview.viewers) == 5
        redrawn, refresh = asyncio.Event(), preview.refresh

        async def noted():
            await refresh()
            redrawn.set()

        monkeypatch.setattr(preview, "refresh", noted)
        bot, began = preview.env.bot, preview.env.now()
        channel = bot.get_partial_messageable(preview.channel.id)
        Timers().set("round", int(began.timestamp()) + 2, lambda: channel.send("Time is up"))

        await redrawn.wait()

        assert preview.channel.last_message.content == "Time is up"
        assert preview.env.now() > began
