"""Just enough of Discord's gateway and REST API, on loopback, to run the real process against."""

import asyncio
import json
import time
from collections import defaultdict
from itertools import count

from aiohttp import WSMsgType, web

TOKEN = "loopback.token.only"
APPLICATION = "1000"
GUILD = 1 << 32
BOT_USER = {"id": APPLICATION, "username": "Lanista", "discriminator": "0", "avatar": None, "bot": True}
EPHEMERAL = 64


def reply(payload, status=200, headers=None):
    # discord.py reads a body as JSON only when the type has no charset.
    return web.Response(
        body=json.dumps(payload).encode(),
        status=status,
        headers={"Content-Type": "application/json", **(headers or {})},
    )


def buttons_of(message):
    return {
        item.get("label"): item["custom_id"] for row in message["components"] for item in row["components"]
    }


class DiscordServer:
    """`public` holds each channel's messages, and `private` the ephemeral replies to each interaction.

    Set `intercept` to a coroutine that takes a request, and returns a response to give in its place or None.
    """

    def __init__(self):
        self.public, self.private = defaultdict(list), defaultdict(list)
        self.syncs = 0
        self.intercept = None
        self.socket = None
        self._ids, self._sequence = count(), count(1)
        self._channels = {}
        self._changed = asyncio.Condition()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._watch], client_max_size=2**25)
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._gateway_address),
                web.put("/api/applications/{id}/commands", self._sync),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post("/api/webhooks/{id}/{token}", self._message),
                web.post("/api/channels/{channel}/messages", self._message),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    async def until(self, condition, seconds=60):
        async with asyncio.timeout(seconds), self._changed:
            return await self._changed.wait_for(condition)

    async def slash(self, channel, name, user=7, **options):
        values = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        return await self.interact(channel, user, 2, {"id": "1", "name": name, "type": 1, "options": values})

    async def click(self, message, label, user=7):
        data = {"custom_id": buttons_of(message)[label], "component_type": 2}
        return await self.interact(int(message["channel_id"]), user, 3, data, message=message)

    async def interact(self, channel, user, kind, data, **extra):
        """Send an interaction, and return its token."""
        token = self._snowflake()
        self._channels[token] = channel
        person = {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}
        payload = {
            "id": token,
            "token": token,
            "application_id": APPLICATION,
            "version": 1,
            "type": kind,
            "data": data,
            "guild_id": str(GUILD),
            "channel": {"id": str(channel), "type": 0, "name": "arena", "position": 0},
            "member": {"user": person, "roles": [], "flags": 0, "joined_at": None, "permissions": "0"},
            "authorizing_integration_owners": {},
            "attachment_size_limit": 10 * 2**20,
        }
        await self._dispatch("INTERACTION_CREATE", payload | extra)
        return token

    def _snowflake(self):
        return str((int(time.time() * 1000) - 1_420_070_400_000) << 22 | next(self._ids) % 2**22)

    async def _dispatch(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _notify(self):
        async with self._changed:
            self._changed.notify_all()

    @web.middleware
    async def _watch(self, request, handler):
        response = await self.intercept(request) if self.intercept else None
        if response is None:
            response = await handler(request)
        await self._notify()
        return response

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            opcode = frame.json()["op"] if frame.type is WSMsgType.TEXT else None
            if opcode == 1:
                await socket.send_json({"op": 11})
            elif opcode == 2:
                self.socket = socket
                session = {"session_id": "1", "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway"}
                application = {"id": APPLICATION, "flags": 0}
                await self._dispatch(
                    "READY",
                    {"user": BOT_USER, "guilds": [], "shard": [0, 1], "application": application} | session,
                )
                await self._notify()
        return socket

    async def _me(self, request):
        accepted = request.headers["Authorization"] == f"Bot {TOKEN}"
        return reply(BOT_USER) if accepted else reply({"message": "401: Unauthorized", "code": 0}, 401)

    async def _application(self, request):
        names = {"id": APPLICATION, "name": "Lanista", "description": "", "icon": None, "verify_key": ""}
        return reply(names | {"bot_public": True, "bot_require_code_grant": False, "owner": BOT_USER})

    async def _gateway_address(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return reply(
            {"url": f"ws://127.0.0.1:{self.port}/gateway", "shards": 1, "session_start_limit": limit}
        )

    async def _sync(self, request):
        self.syncs += 1
        return reply([])

    async def _callback(self, request):
        body = await self._body(request)
        if body["type"] == 4:
            self._record(request, body["data"])
        return reply({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _message(self, request):
        return reply(self._record(request, await self._body(request)))

    async def _body(self, request):
        if request.content_type == "application/json":
            return await request.json()
        return json.loads((await request.post())["payload_json"])

    def _record(self, request, body):
        token = request.match_info.get("token")
        channel = self._channels[token] if token else int(request.match_info["channel"])
        message = {
            "id": self._snowflake(),
            "channel_id": str(channel),
            "author": BOT_USER,
            "type": 0,
            "content": body.get("content") or "",
            "embeds": body.get("embeds", []),
            "components": body.get("components", []),
            "flags": body.get("flags", 0),
            "attachments": [],
        }
        (self.private[token] if message["flags"] & EPHEMERAL else self.public[channel]).append(message)
        return message
