"""A person's request, and the way back to them."""

import asyncio
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

from bot.model.encounter import Caller, Place


@dataclass
class Route:
    """An interaction to post through, once it is `ready`: its first follow-up is the private receipt."""

    interaction: discord.Interaction[Any]
    ready: asyncio.Event = field(default_factory=asyncio.Event)
    refused: bool = False


class Request(NamedTuple):
    """Who asks, where, and the interaction to answer through. The bot's own requests have the id 0."""

    id: int
    place: Place
    caller: Caller
    route: Route | None = None
