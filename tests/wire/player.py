"""A person in a channel of the loopback Discord."""

from dataclasses import dataclass, field

import discord

from bot.messaging.permissions import PERMISSIONS
from tests.wire.discord_server import DiscordServer
from tests.wire.gateway import APPLICATION

GUILD = 1 << 32
TEXT_CHANNEL, THREAD, PRIVATE_THREAD = 0, 11, 12
COMMAND, COMPONENT = 2, 3
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


def buttons_of(message):
    return {
        item.get("label"): item["custom_id"] for row in message["components"] for item in row["components"]
    }


def title_of(message):
    return message["embeds"][0]["title"]


@dataclass
class Player:
    """A `guest` has the app installed on their account, in a server that does not have it.

    `granted` is what the bot may do in the channel, `thread` makes that a thread with such metadata, and
    `age` is how many seconds old the player's interactions are when they arrive.
    """

    server: DiscordServer
    channel: int = 100
    user: int = 7
    guild: int = GUILD
    gm: bool = False
    guest: bool = False
    granted: discord.Permissions = field(default_factory=lambda: PERMISSIONS)
    thread: dict | None = None
    age: int = 0

    @property
    def seen(self):
        return self.server.public[self.channel]

    @property
    def prompt(self):
        """The newest public message with a button that plays on."""
        return next((m for m in reversed(self.seen) if plays_on(m)), None)

    @property
    def is_over(self):
        return "Rematch" in buttons_of(self.prompt)

    async def slash(self, command, /, **values):
        name, *subcommand = command.split()
        options = [{"name": key, "type": _OPTION_TYPES[type(v)], "value": v} for key, v in values.items()]
        options = [{"name": subcommand[0], "type": 1, "options": options}] if subcommand else options
        return await self._interact(COMMAND, {"id": "1", "name": name, "type": 1, "options": options})

    async def click(self, label=None, message=None):
        """Press a button: the first of the prompt, unless told another."""
        buttons = buttons_of(message := message or self.prompt)
        data = {"custom_id": buttons[label or next(iter(buttons))], "component_type": 2}
        return await self._interact(COMPONENT, data, message=message)

    async def answered(self, action):
        """Do something, and return its exchange once that has an answer."""
        exchange = await action
        await self.until(lambda: exchange.answers)
        return exchange

    async def advance(self, action=None):
        """Do something, or else press the first button, and wait for the prompt that follows."""
        before = self.prompt and buttons_of(self.prompt)
        result = await (action or self.click())
        await self.until(lambda: self.prompt and buttons_of(self.prompt) != before)
        return result

    async def start(self, **options):
        return await self.advance(self.slash("fight", **options))

    async def finish(self):
        while not self.is_over:
            await self.advance()

    async def until(self, condition):
        return await self.server.until(condition, self.channel)

    def place(self):
        place = {"id": str(self.channel), "guild_id": str(self.guild), "name": "arena", "position": 0}
        if self.thread is None:
            return place | {"type": TEXT_CHANNEL}
        metadata = {
            "archived": False,
            "auto_archive_duration": 60,
            "archive_timestamp": "2026-01-01T00:00:00",
        }
        counts = {"parent_id": "1", "owner_id": "1", "message_count": 0, "member_count": 0}
        kind = PRIVATE_THREAD if self.channel in self.server.private_threads else THREAD
        return place | counts | {"type": kind, "thread_metadata": metadata | self.thread}

    async def _interact(self, kind, data, **extra):
        snowflake = self.server.snowflake(self.age)
        person = {"id": str(self.user), "username": f"user{self.user}", "discriminator": "0", "avatar": None}
        rights = str(discord.Permissions(manage_guild=self.gm).value)
        payload = {
            "id": snowflake,
            "token": f"secret{snowflake}",
            "application_id": APPLICATION,
            "version": 1,
            "type": kind,
            "data": data,
            "context": 0,
            "guild_id": str(self.guild),
            "channel": self.place(),
            "member": {"user": person, "roles": [], "flags": 0, "joined_at": None, "permissions": rights},
            "app_permissions": str(self.granted.value),
            "authorizing_integration_owners": {"1": str(self.user)} if self.guest else {"0": str(self.guild)},
            "attachment_size_limit": 10 * 2**20,
        }
        return await self.server.interact(payload | extra)


def plays_on(message):
    return any(custom_id.startswith(("answer:", "rematch:")) for custom_id in buttons_of(message).values())
