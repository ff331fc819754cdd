"""`lanista demo`: the bot, in a browser."""

import asyncio
import errno
import webbrowser
from contextlib import suppress
from importlib.util import find_spec

import click

from bot.cli import fail


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="A fixed port on 127.0.0.1.")
@click.option("--browser/--no-browser", default=True, help="Open the page in your browser.")
def demo(port: int | None, browser: bool) -> None:
    """Play in your browser, on a simulated Discord. Needs no token and no network, and keeps nothing."""
    if find_spec("simcord") is None:
        fail('The demo needs its extra. In a clone of Lanista, run: pip install ".[demo]"')
    from simcord import SetupError

    with suppress(KeyboardInterrupt):
        try:
            asyncio.run(_serve(port, browser=browser))
        except (OSError, SetupError) as error:
            if port and isinstance(cause := error.__cause__, OSError) and cause.errno == errno.EADDRINUSE:
                fail(f"Port {port} is in use. Choose another, or leave out --port to get a free one.")
            fail(f"Cannot serve the demo: {error}")


async def _serve(port: int | None, *, browser: bool) -> None:
    from bot.demo import demo_preview

    async with demo_preview(port) as preview:
        click.echo(f"Lanista is ready at {preview.url}\nPress Ctrl+C to stop.")
        if browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()
