"""The real bot in this process, on a loopback Discord that keeps its files and checks its messages."""

import asyncio
import json
import logging
from collections import defaultdict, deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from random import Random

import discord
import pytest
import yarl
from aiohttp import web

from bot.campaigns import npcs
from bot.characters import manager as characters
from bot.client import Lanista
from bot.encounters import manager as encounters
from bot.runtime import worker_process, workers
from tests.monkey import limits
from tests.monkey.faults import Faults
from tests.wire.discord_server import CHOICES, EPHEMERAL, TOKEN, DiscordServer
from tests.wire.player import Player

SECONDS_FOR_A_STEP = 60
# How discord.py names the tasks of commands, controls and listeners, and delivery its senders.
_AT_WORK = ("CommandTree-invoker", "discord-ui-", "discord.py: on_", "sender-")


@dataclass
class Answer:
    """All that came of one interaction. The `outcome` is the bot's own word for how it went."""

    outcome: str | None = None
    messages: list = field(default_factory=list)
    files: list = field(default_factory=list)
    choices: list = field(default_factory=list)
    form: dict | None = None

    @property
    def text(self):
        return json.dumps([[m["content"], m["embeds"]] for m in self.messages], ensure_ascii=False)[:600]


@dataclass
class Person(Player):
    """`private` holds the latest messages that only this person was shown."""

    private: deque = field(default_factory=lambda: deque(maxlen=30))

    async def send(self, kind, data, **extra):
        return await self._interact(kind, data, **extra)


class Stage:
    def __init__(self, server, settings):
        self.server, self.settings, self.faults = server, settings, Faults()
        self._answers, self._uploads = defaultdict(Answer), {}
        self._arrivals = asyncio.Semaphore(0)
        server.intercept = self._inspect

    async def start(self):
        self.server.gateway.sockets.clear()
        self.bot = Lanista(self.settings)
        self.bot.add_listener(self._arrived, "on_interaction")
        self.bot.add_listener(self._answered, "on_answered")
        await self.bot.login(TOKEN)
        self._connection = asyncio.create_task(self.bot.connect())
        await self.server.until(lambda: self.server.gateway.sockets)

    async def stop(self):
        await self.bot.close()
        await self._connection

    async def restart(self):
        self.faults.recent.append("restart")
        await self.stop()
        await self.start()

    async def perform(self, *acts):
        """Send `acts` at the same moment, and return their answers once the bot has nothing left to do."""
        exchanges = [await act.person.send(act.kind, act.data, **act.extra) for act in acts]
        async with asyncio.timeout(SECONDS_FOR_A_STEP):
            for _ in acts:
                await self._arrivals.acquire()
            while busy := [task for task in asyncio.all_tasks() if task.get_name().startswith(_AT_WORK)]:
                await asyncio.wait(busy)
        return [self._collect(act, exchange) for act, exchange in zip(acts, exchanges, strict=True)]

    def upload(self, name, content):
        """Return an attachment as Discord describes it."""
        key = self.server.snowflake()
        self._uploads[f"/files/{key}"] = content
        url = f"http://127.0.0.1:{self.server.port}/files/{key}"
        return {"id": key, "filename": name, "size": len(content), "url": url, "proxy_url": url}

    def _collect(self, act, exchange):
        answer = self._answers.pop(exchange.payload["token"], Answer())
        answer.messages = exchange.answers
        act.person.private.extend(m for m in answer.messages if m["flags"] & EPHEMERAL and m["components"])
        if exchange.acknowledged_in is None or exchange.placeholder is not None:
            self.faults.add(f"No answer to {act.name}")
        return answer

    async def _arrived(self, interaction):
        self._arrivals.release()

    async def _answered(self, interaction, outcome):
        self._answers[interaction.token].outcome = outcome

    async def _inspect(self, request):
        if request.path in self._uploads:
            return web.Response(body=self._uploads.pop(request.path))
        if request.method in ("POST", "PATCH"):
            await self._read(request)
        return None

    async def _read(self, request):
        answer = self._answers[request.match_info.get("token")]
        if request.content_type == "application/json":
            body = await request.json()
        else:
            parts = await request.post()
            body = json.loads(parts["payload_json"])
            files = [part for part in parts.values() if isinstance(part, web.FileField)]
            answer.files += [(f.filename, f.file.read()) for f in files if not f.filename.endswith(".png")]
        kind = None
        if request.path.endswith("/callback"):
            kind, body = body["type"], body.get("data") or {}
        if kind == CHOICES:
            answer.choices = [choice["value"] for choice in body["choices"]]
        elif kind == limits.FORM:
            answer.form = body
        for limit in limits.broken(body, kind):
            self.faults.add(f"Outside Discord's limit on {limit}", json.dumps(body)[:800])


@asynccontextmanager
async def staged(settings, seed):
    """Run the bot with seeded fights and characters, and with its workers' jobs in this process."""
    rng = Random(seed)
    async with DiscordServer() as server:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api")
            gateway = yarl.URL(f"ws://127.0.0.1:{server.port}/gateway")
            patch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
            patch.setattr(workers, "_ask_a_process", worker_process.answer)
            patch.setattr(encounters, "token_hex", lambda size: rng.randbytes(size).hex())
            patch.setattr(characters, "randbits", rng.getrandbits)
            patch.setattr(npcs, "randbits", rng.getrandbits)
            stage = Stage(server, settings)
            logging.getLogger().addHandler(stage.faults)
            try:
                await stage.start()
                yield stage
            finally:
                await stage.stop()
                logging.getLogger().removeHandler(stage.faults)
