"""A campaign: one group's game on a server."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from rules.fight.system import AnySystem
from rules.refusal import Refusal
from rules.tables import Tables

DEFAULT_NAME = "Main campaign"
LONGEST_NAME = 60
# Each of these fills a drop-down list.
MOST_CAMPAIGNS = MOST_CHANNELS = 25
MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60

SheetEdits = Literal["free", "logged", "approved"]


def short_name(system: AnySystem) -> str:
    return min(system.name, system.id.upper(), key=len)


class CampaignSettings(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a group likes its game run. An encounter keeps those for fights that it started with."""

    turn_seconds: Annotated[int, Meta(ge=MINUTE, le=7 * DAY)] | None = None
    secret: bool = True
    physical_dice: bool = True
    gm_resolves: bool = False
    house_tactics: bool = True
    sheet_edits: SheetEdits = "logged"


class Campaign(NamedTuple):
    """A server's default campaign has the server's id, and needs no row until it is changed.

    `tables` are the system's own, with the campaign's homebrew.
    """

    id: int
    guild_id: int
    name: str
    system: AnySystem
    tables: Tables[Any]
    customs: CampaignSettings = CampaignSettings()
    gm_role: int | None = None

    @property
    def is_default(self) -> bool:
        return self.id == self.guild_id


class Server(NamedTuple):
    """A server's campaigns by id, and the campaign of each channel or category that has left the default."""

    id: int
    campaigns: dict[int, Campaign]
    channels: dict[int, int]

    @property
    def default(self) -> Campaign:
        return self.campaigns[self.id]

    def at(self, channel_ids: Sequence[int]) -> Campaign:
        """Return the campaign of the first of `channel_ids` that has one, or else the default."""
        for channel_id in channel_ids:
            if channel_id in self.channels:
                return self.campaigns[self.channels[channel_id]]
        return self.default

    def campaign(self, campaign_id: int) -> Campaign:
        if campaign_id not in self.campaigns:
            raise Refusal("That campaign has been deleted. See this channel's with /campaign setup.")
        return self.campaigns[campaign_id]

    def channels_of(self, campaign: Campaign) -> list[int]:
        return [channel_id for channel_id, key in self.channels.items() if key == campaign.id]
