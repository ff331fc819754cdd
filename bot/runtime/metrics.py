"""Prometheus metrics. Only `lanista run` imports this, and only when a port is set."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol

import discord
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    start_http_server,
)

_SECONDS = (0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)


class Measured(Protocol):
    """The client, as far as its metrics need it."""

    def readings(self) -> Mapping[str, tuple[str, Callable[[], float]]]: ...

    def add_listener(self, func: Any, /) -> None: ...


@contextmanager
def served(bot: Measured, host: str, port: int) -> Iterator[None]:
    """Serve the bot's metrics from a thread. They name no user, server or channel."""
    server, _ = start_http_server(port, host, _registry(bot))
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()


def _registry(bot: Measured) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    for name, (meaning, read) in bot.readings().items():
        Gauge(f"lanista_{name}", meaning, registry=registry).set_function(read)

    answers = Counter("lanista_interactions", "Interactions", ["command", "outcome"], registry=registry)
    seconds = Histogram(
        "lanista_answer_seconds",
        "Time from an interaction to its answer",
        buckets=_SECONDS,
        registry=registry,
    )

    async def on_answered(interaction: discord.Interaction[Any], outcome: str) -> None:
        command = interaction.command.qualified_name if interaction.command else "control"
        answers.labels(command, outcome).inc()
        seconds.observe((discord.utils.utcnow() - interaction.created_at).total_seconds())

    bot.add_listener(on_answered)
    return registry
