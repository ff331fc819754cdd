"""Just enough of Discord's REST API, on loopback, to run the real process against."""

import asyncio
import json
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

from tests.wire.gateway import APPLICATION, BOT_USER, Gateway

TOKEN = "loopback.token.only"
EPHEMERAL = 64
MESSAGE, THINKING, UPDATE, CHOICES = 4, 5, 7, 8
DEFERRED_UPDATE = 6


def reply(payload, status=200, headers=None):
    # discord.py reads a body as JSON only when the type has no charset.
    return web.Response(
        body=json.dumps(payload).encode(),
        status=status,
        headers={"Content-Type": "application/json", **(headers or {})},
    )


def refusal(status, code=0, headers=None):
    return reply({"message": f"Refused with {code}", "code": code, "retry_after": 0.05}, status, headers)


@dataclass
class Exchange:
    """One interaction, and the messages that answered it. A `placeholder` holds a deferral's flags.

    The `original` is the message that the response made or changed.
    """

    payload: dict
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_in: float | None = None
    placeholder: int | None = None
    follow_ups: int = 0
    original: dict | None = None
    answers: list = field(default_factory=list)

    @property
    def id(self):
        return self.payload["id"]

    @property
    def channel(self):
        return int(self.payload["channel"]["id"])

    @property
    def told(self):
        """All that the user was told privately."""
        return "\n".join(message["content"] for message in self.answers if message["flags"] & EPHEMERAL)


class DiscordServer:
    """`public` holds each channel's messages, and `calls` the method and path of each request.

    Set `intercept` to a coroutine that takes a request, and returns a response to give in its place or None.
    Each call takes `delay` seconds before it has its effect. A `follow_up_limit` of (30, 60) allows 30
    follow-ups in a channel in 60 seconds. The bot cannot post by itself in `private_threads`, and AutoMod
    blocks a public message that has one of the `blocked_words`.
    """

    def __init__(self):
        self.public, self.exchanges, self.calls = defaultdict(list), {}, []
        self.gateway = Gateway(self._notify)
        self.intercept = None
        self.commands = []
        self.delay, self.follow_up_limit, self.rate_limited = 0, None, 0
        self.private_threads, self.blocked_words = set(), set()
        self._follow_ups = defaultdict(deque)
        self._ids, self._nonces = count(), {}
        self._changes = defaultdict(asyncio.Event)

    async def __aenter__(self):
        app = web.Application(middlewares=[self._watch], client_max_size=2**25)
        app.add_routes(
            [
                web.get("/gateway", self.gateway.serve),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._gateway_address),
                web.put("/api/applications/{id}/commands", self._sync),
                web.get("/api/applications/{id}/commands", self._list_commands),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post("/api/webhooks/{id}/{token}", self._follow_up),
                web.patch("/api/webhooks/{id}/{token}/messages/@original", self._edit),
                web.delete("/api/webhooks/{id}/{token}/messages/@original", self._delete),
                web.patch("/api/webhooks/{id}/{token}/messages/{message}", self._edit_by_id),
                web.post("/api/channels/{channel}/messages", self._channel_message),
                web.patch("/api/channels/{channel}/messages/{message}", self._edit_by_id),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    async def until(self, condition, channel=None, seconds=30):
        """Return what `condition` returns once that is true. Name the `channel` if no other matters."""
        async with asyncio.timeout(seconds):
            while not (result := condition()):
                await self._changes[channel].wait()
        return result

    def count(self, fragment):
        return sum(fragment in call for call in self.calls)

    def fail(self, faults):
        """Answer each call that has a key of `faults` in it with that key's next refusal, while they last."""
        remaining = {fragment: iter(refusals) for fragment, refusals in faults.items()}

        async def intercept(request):
            call = f"{request.method} {request.path}"
            fault = next((next(rest, None) for fragment, rest in remaining.items() if fragment in call), None)
            return fault and refusal(*fault)

        self.intercept = intercept

    async def interact(self, payload):
        """Send an interaction, or send one again, and return its exchange."""
        exchange = self.exchanges.setdefault(payload["token"], Exchange(payload))
        await self.gateway.dispatch(int(payload.get("guild_id", 0)), "INTERACTION_CREATE", payload)
        return exchange

    def snowflake(self, age=0):
        return str((int((time.time() - age) * 1000) - 1_420_070_400_000) << 22 | next(self._ids) % 2**22)

    def _notify(self, channel=None):
        if change := self._changes.pop(channel, None):
            change.set()

    @web.middleware
    async def _watch(self, request, handler):
        self.calls.append(f"{request.method} {request.path}")
        self._notify()
        try:
            if self.delay:
                await asyncio.sleep(self.delay)
            response = await self.intercept(request) if self.intercept else None
            return await handler(request) if response is None else response
        finally:
            self._notify()

    async def _me(self, request):
        return reply(BOT_USER) if request.headers["Authorization"] == f"Bot {TOKEN}" else refusal(401)

    async def _application(self, request):
        names = {"id": APPLICATION, "name": "Lanista", "description": "", "icon": None, "verify_key": ""}
        return reply(names | {"bot_public": True, "bot_require_code_grant": False, "owner": BOT_USER})

    async def _gateway_address(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return reply({"url": f"ws://{request.host}/gateway", "shards": 1, "session_start_limit": limit})

    async def _sync(self, request):
        made = {"application_id": APPLICATION, "version": "1"}
        self.commands = [command | made | {"id": self.snowflake()} for command in await request.json()]
        return reply(self.commands)

    async def _list_commands(self, request):
        return reply(self.commands)

    async def _callback(self, request):
        exchange, body = self.exchanges[request.match_info["token"]], await _body(request)
        if exchange.acknowledged_in is not None:
            return refusal(400, 40060)
        if body["type"] == MESSAGE and self._is_blocked(body["data"]):
            return refusal(400, 200000)
        exchange.acknowledged_in = time.perf_counter() - exchange.sent_at
        if body["type"] == THINKING:
            exchange.placeholder = body.get("data", {}).get("flags", 0)
        elif body["type"] == MESSAGE:
            exchange.original = self._post(exchange.channel, body["data"], exchange)
        elif body["type"] in (UPDATE, DEFERRED_UPDATE):
            pressed = exchange.payload.get("message")
            shown = (m for m in self.public[exchange.channel] if pressed and m["id"] == pressed["id"])
            exchange.original = next(shown, pressed and pressed.copy())
            if body["type"] == UPDATE:
                self._change(exchange, body["data"])
        made = {"response_message_id": exchange.original["id"]} if body["type"] == MESSAGE else {}
        return reply({"interaction": {"id": exchange.id, "type": exchange.payload["type"], **made}})

    async def _follow_up(self, request):
        exchange, body = self.exchanges[request.match_info["token"]], await _body(request)
        if exchange.acknowledged_in is None:
            return refusal(404, 10015)
        if exchange.follow_ups >= 5 and "0" not in exchange.payload["authorizing_integration_owners"]:
            return refusal(400, 40094)
        if wait := self._wait_for_a_follow_up(exchange.channel):
            self.rate_limited += 1
            limited = {"message": "You are being rate limited.", "retry_after": wait, "global": False}
            return reply(limited, 429, {"Via": "1.1 google", "X-RateLimit-Scope": "shared"})
        if self._is_blocked(body):
            return refusal(400, 200000)
        exchange.follow_ups += 1
        return reply(self._post(exchange.channel, body, exchange))

    def _wait_for_a_follow_up(self, channel):
        """Count a follow-up and return 0, or return the seconds until the channel may have another."""
        if self.follow_up_limit is None:
            return 0
        (most, seconds), sent, now = self.follow_up_limit, self._follow_ups[channel], time.monotonic()
        while sent and sent[0] <= now - seconds:
            sent.popleft()
        if len(sent) >= most:
            return sent[0] + seconds - now
        sent.append(now)
        return 0

    def _is_blocked(self, body):
        return not body.get("flags", 0) & EPHEMERAL and any(
            word in json.dumps([body.get("content"), body.get("embeds")]) for word in self.blocked_words
        )

    async def _edit(self, request):
        exchange, body = self.exchanges[request.match_info["token"]], await _body(request)
        if exchange.placeholder is not None:
            return reply(self._post(exchange.channel, body, exchange))
        return reply(self._change(exchange, body)) if exchange.original else refusal(404, 10008)

    async def _edit_by_id(self, request):
        path, body = request.match_info, await _body(request)
        channel = self.exchanges[path["token"]].channel if "token" in path else int(path["channel"])
        if "token" not in path and channel in self.private_threads:
            return refusal(403, 50001)
        message = next((m for m in self.public[channel] if m["id"] == path["message"]), None)
        if message is None:
            return refusal(404, 10008)
        message |= {"content": body["content"] or "", "embeds": body["embeds"]}
        self._notify(channel)
        return reply(message)

    def _change(self, exchange, body):
        message = exchange.original
        message |= {key: body[key] or [] for key in ("embeds", "components") if key in body}
        message["content"] = body.get("content", message["content"]) or ""
        if message not in exchange.answers:
            exchange.answers.append(message)
        self._notify(exchange.channel)
        return message

    async def _delete(self, request):
        exchange = self.exchanges[request.match_info["token"]]
        if exchange.original is None and exchange.placeholder is None:
            return refusal(404, 10008)
        for messages in (exchange.answers, self.public[exchange.channel]):
            if exchange.original in messages:
                messages.remove(exchange.original)
        exchange.original = exchange.placeholder = None
        self._notify(exchange.channel)
        return web.Response(status=204)

    async def _channel_message(self, request):
        body = await _body(request)
        if int(request.match_info["channel"]) in self.private_threads:
            return refusal(403, 50001)
        if self._is_blocked(body):
            return refusal(400, 200000)
        if body["nonce"] not in self._nonces:
            self._nonces[body["nonce"]] = self._post(int(request.match_info["channel"]), body)
        return reply(self._nonces[body["nonce"]])

    def _post(self, channel, body, exchange=None):
        message = {
            "id": self.snowflake(),
            "channel_id": str(channel),
            "author": BOT_USER,
            "type": 0,
            "content": body.get("content") or "",
            "embeds": body.get("embeds", []),
            "components": body.get("components", []),
            "flags": body.get("flags", 0),
            "attachments": [],
        }
        if exchange:
            # An edit or the first follow-up fills the placeholder, and is as private as that was.
            if exchange.placeholder is not None:
                message["flags"], exchange.placeholder = exchange.placeholder, None
                exchange.original = message
            exchange.answers.append(message)
        if not message["flags"] & EPHEMERAL:
            self.public[channel].append(message)
        self._notify(channel)
        return message


async def _body(request):
    if request.content_type == "application/json":
        return await request.json()
    return json.loads((await request.post())["payload_json"])
