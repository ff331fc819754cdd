"""A campaign: one group's game on a server."""

from typing import Any, NamedTuple

from msgspec import Struct

from rules.system import AnySystem
from rules.tables import Tables


class Customs(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How a group likes its fights run. An encounter keeps those that it started with."""

    turn_seconds: int | None = None
    secret: bool = True
    physical_dice: bool = True
    gm_resolves: bool = False


class Campaign(NamedTuple):
    """A server's default campaign has the server's id, and needs no row until it is changed.

    `tables` are the system's own, with the campaign's homebrew. `hours` is its clock.
    """

    id: int
    guild_id: int
    name: str
    system: AnySystem
    tables: Tables[Any]
    customs: Customs = Customs()
    gm_role: int | None = None
    hours: int = 0
