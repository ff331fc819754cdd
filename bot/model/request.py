"""A person's request, and the way back to them."""

import asyncio
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

from bot.model.encounter import Caller, Place


@dataclass
class Route:
    """An interaction to post through.

    While `may_respond` holds, the first public message may be the interaction's own response. `offered` is
    set once it has had that chance, and `responded` says whether it took it. Follow-ups wait for `ready`.
    """

    interaction: discord.Interaction[Any]
    ready: asyncio.Event = field(default_factory=asyncio.Event)
    refused: bool = False
    may_respond: bool = False
    offered: asyncio.Event = field(default_factory=asyncio.Event)
    responded: bool = False


class Request(NamedTuple):
    """Who asks, where, and the interaction to answer through. The bot's own requests have the id 0."""

    id: int
    place: Place
    caller: Caller
    route: Route | None = None
