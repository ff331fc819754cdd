"""Just enough of Discord's gateway: shards identify, get their servers' events, and resume."""

from collections import defaultdict, deque
from contextlib import suppress
from itertools import count

from aiohttp import WSMsgType, web

APPLICATION = "1000"
BOT_USER = {"id": APPLICATION, "username": "Lanista", "discriminator": "0", "avatar": None, "bot": True}
GUILD = 1 << 32

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    """`sessions` lists how each connection began: "identify" or "resume".

    `servers` are those that have the bot user. Each is in an outage until it is announced.
    """

    def __init__(self, changed):
        self.sockets, self.sessions = {}, []
        self.servers = {GUILD}
        self._changed = changed
        self._shard_count = 1
        self._sequence = count(1)
        self._recent = defaultdict(lambda: deque(maxlen=100))

    async def dispatch(self, guild, event, data):
        await self._send(((guild or 0) >> 22) % self._shard_count, event, data)

    async def announce(self, guild, channels, **more):
        """Put a server and its channels into the bot's cache."""
        everyone = {"id": str(guild), "name": "@everyone", "permissions": "0", "colors": {}}
        details = {"name": "Ludus", "owner_id": "1", "roles": [everyone], "channels": channels}
        await self.dispatch(guild, "GUILD_CREATE", {"id": str(guild)} | details | more)

    async def drop(self, shard=0, code=4000):
        # `close` would hang up before the client has answered, and the client might then not see the code.
        await self.sockets.pop(shard).send_frame(code.to_bytes(2), WSMsgType.CLOSE)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            message = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if message["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif message["op"] == IDENTIFY:
                await self._identify(socket, f"ws://{request.host}/gateway", *message["d"]["shard"])
            elif message["op"] == RESUME:
                await self._resume(socket, int(message["d"]["session_id"]), message["d"]["seq"])
            self._changed()
        return socket

    async def _identify(self, socket, address, shard, shard_count):
        self.sockets[shard], self._shard_count = socket, shard_count
        self.sessions.append("identify")
        session = {"session_id": str(shard), "resume_gateway_url": address, "shard": [shard, shard_count]}
        application = {"id": APPLICATION, "flags": 0}
        guilds = [
            {"id": str(g), "unavailable": True} for g in self.servers if (g >> 22) % shard_count == shard
        ]
        await self._send(
            shard, "READY", {"user": BOT_USER, "guilds": guilds, "application": application} | session
        )

    async def _resume(self, socket, shard, seen):
        for frame in list(self._recent[shard]):
            if frame["s"] > seen:
                await socket.send_json(frame)
        self.sockets[shard] = socket
        self.sessions.append("resume")
        await self._send(shard, "RESUMED", {})

    async def _send(self, shard, event, data):
        frame = {"op": DISPATCH, "t": event, "s": next(self._sequence), "d": data}
        self._recent[shard].append(frame)
        if shard in self.sockets:
            with suppress(ConnectionError):
                await self.sockets[shard].send_json(frame)
