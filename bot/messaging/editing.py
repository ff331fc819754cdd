"""Change a message that the bot has posted: by the token that sent it, and later through its channel."""

import logging
from collections import OrderedDict
from datetime import datetime
from typing import Any, NamedTuple

import discord

from bot.messaging import building
from bot.messaging.channels import Posted
from bot.messaging.discord_errors import Code, has_code, is_blocked, is_passing
from bot.model.encounter import Place
from bot.narration.message import Message

log = logging.getLogger(__name__)


class _Token(NamedTuple):
    webhook: discord.Webhook
    expires_at: datetime

    @property
    def is_expired(self) -> bool:
        return discord.utils.utcnow() >= self.expires_at


class Editor:
    """A token needs no permissions, and is the only way where the app is installed only on a user.

    Tokens are credentials, so they are kept only in memory.
    """

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._tokens: OrderedDict[int, _Token] = OrderedDict()

    def remember(self, posted: Posted) -> None:
        """Keep the token that sent a message, for as long as it lasts."""
        while self._tokens and next(iter(self._tokens.values())).is_expired:
            self._tokens.popitem(last=False)
        if interaction := posted.interaction:
            self._tokens[posted.id] = _Token(interaction.followup, interaction.expires_at)

    async def edit(self, place: Place, message_id: int, message: Message, *, as_guest: bool = False) -> bool:
        """Give a message new words, and leave its buttons and picture.

        Returns False if it is deleted or out of reach. A fault that may pass is raised.
        """
        words = building.words_of(message)
        try:
            if await self._edit_by_token(message_id, words):
                return True
            if as_guest:
                return False
            channel = self._client.get_partial_messageable(place.channel_id)
            await channel.get_partial_message(message_id).edit(**words)
        except discord.HTTPException as refusal:
            if is_passing(refusal) or has_code(refusal, Code.THREAD_ARCHIVED):
                raise
            log.info("Message %d in %d cannot be edited: %s", message_id, place.channel_id, refusal)
            return False
        return True

    async def _edit_by_token(self, message_id: int, words: dict[str, Any]) -> bool:
        token = self._tokens.get(message_id)
        if token is None or token.is_expired:
            return False
        try:
            await token.webhook.edit_message(message_id, **words)
        except discord.HTTPException as refusal:
            if is_passing(refusal) or is_blocked(refusal) or has_code(refusal, Code.UNKNOWN_MESSAGE):
                raise
            self._tokens.pop(message_id, None)  # Discord bans those who keep calling a dead webhook.
            return False
        return True
