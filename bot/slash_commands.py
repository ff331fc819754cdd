"""Where each slash command is offered, and keeping Discord's list of them the same as the bot's."""

import hashlib
import logging
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from discord import app_commands

from bot.messaging.discord_errors import SEND_FAILURES, is_passing
from bot.runtime import clock
from bot.runtime.timers import Timers
from bot.store import facts
from bot.store.connection.database import Database

log = logging.getLogger(__name__)

# These need a campaign. Discord takes the setting for a whole command, and not for a subcommand.
SERVER_ONLY = ("campaign", "character", "give", "journal", "npc", "party", "rest", "shop")

SECONDS_BETWEEN_TRIES = 60

Tree = app_commands.CommandTree[Any]


def keep_to_servers(tree: Tree) -> None:
    """Offer the `SERVER_ONLY` commands neither in direct messages nor on a user's own install."""
    for command in filter(None, map(tree.get_command, SERVER_ONLY)):
        command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
        command.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        )


class CommandSync:
    def __init__(self, tree: Tree, database: Database, timers: Timers) -> None:
        self._tree = tree
        self._database = database
        self._timers = timers
        self._tried_at = 0

    async def run(self) -> None:
        """Send Discord the commands unless it has them. While Discord is down, keep trying by a timer."""
        self._tried_at = clock.now()
        try:
            await self._send_if_changed()
        except SEND_FAILURES as fault:
            if not is_passing(fault):
                raise
            log.warning(
                "Could not sync the commands (%s); trying again in %d s", fault, SECONDS_BETWEEN_TRIES
            )
            self.run_soon()

    def run_soon(self) -> None:
        """Do `run` in the background, as soon as the pause after the last try is over."""
        self._timers.set("commands", self._tried_at + SECONDS_BETWEEN_TRIES, self.run)

    async def _send_if_changed(self) -> None:
        """Syncing is tightly rate limited, so a digest of what was last sent is kept."""
        payload = [command.to_dict(self._tree) for command in self._tree.get_commands()]
        digest = hashlib.sha256(msgspec.json.encode(payload, order="sorted")).hexdigest()
        fact = f"commands:{self._tree.client.application_id}"
        if await facts.recall(self._database, fact) != digest or await self._discord_differs(payload):
            await self._tree.sync()
            await facts.remember(self._database, fact, digest)
            log.info("Synced %d commands", len(payload))

    async def _discord_differs(self, payload: list[dict[str, Any]]) -> bool:
        """Return whether something else that has the token wiped or replaced the commands."""
        try:
            listed = await self._tree.fetch_commands()
        except SEND_FAILURES as fault:
            if is_passing(fault):
                raise
            log.warning("Could not check which commands Discord has: %s", fault)
            return False
        return _outline(command.to_dict() for command in listed) != _outline(payload)


def _outline(commands: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Return the names of commands and their options. Discord fills in the rest with defaults of its own."""
    return {command["name"]: _outline(command.get("options", ())) for command in commands}
