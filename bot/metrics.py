"""Prometheus metrics. Only `lanista run` imports this, and only when a port is set."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    start_http_server,
)

from bot.client import Interaction, Lanista

_SECONDS = (0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)


@contextmanager
def served(bot: Lanista, host: str, port: int) -> Iterator[None]:
    """Serve the bot's metrics from a thread. They name no user, server or channel."""
    server, _ = start_http_server(port, host, _registry(bot))
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()


def _registry(bot: Lanista) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    readings = {
        "servers": ("Servers on this process's shards", lambda: len(bot.guilds)),
        "gateway_latency_seconds": ("Time for Discord to answer a heartbeat", lambda: bot.latency),
        "commits": ("Batches committed since the start", lambda: bot.database.commits),
        "unposted_entries": ("Log entries committed and not yet posted", lambda: bot.delivery.backlog),
    }
    for name, (meaning, read) in readings.items():
        Gauge(f"lanista_{name}", meaning, registry=registry).set_function(read)

    answers = Counter("lanista_interactions", "Interactions", ["command", "outcome"], registry=registry)
    seconds = Histogram(
        "lanista_answer_seconds",
        "Time from an interaction to its answer",
        buckets=_SECONDS,
        registry=registry,
    )

    @bot.listen()
    async def on_answered(interaction: Interaction, outcome: str) -> None:
        command = interaction.command.qualified_name if interaction.command else "control"
        answers.labels(command, outcome).inc()
        seconds.observe((discord.utils.utcnow() - interaction.created_at).total_seconds())

    return registry
