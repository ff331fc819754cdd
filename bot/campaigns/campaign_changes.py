"""Setting campaigns up: which one plays where, by which game and settings, and deleting them."""

from collections.abc import Callable, Sequence

from bot.campaigns.manager import Campaigns
from bot.model.campaign import (
    DEFAULT_NAME,
    LONGEST_NAME,
    MOST_CAMPAIGNS,
    MOST_CHANNELS,
    Campaign,
    Server,
    short_name,
)
from bot.store.connection.database import Write
from rules import namesakes
from rules.fight.system import AnySystem
from rules.refusal import Refusal


async def amend(campaigns: Campaigns, campaign: Campaign, change: Callable[[Campaign], Campaign]) -> None:
    """Change a campaign's settings. It is read again under the lock, so no other change is lost."""
    async with campaigns.changing(campaign.guild_id) as server:
        await campaigns.commit(campaigns.store.saving(change(server.campaign(campaign.id))))


async def rename(campaigns: Campaigns, campaign: Campaign, typed: str) -> None:
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"Give the campaign a name of 1 to {LONGEST_NAME} characters.")
    await amend(campaigns, campaign, lambda current: current._replace(name=name))


async def change_game(campaigns: Campaigns, campaign: Campaign, system: AnySystem) -> None:
    """Change a campaign's system, unless it has characters or homebrew, which would be stranded."""
    async with campaigns.changing(campaign.guild_id) as server:
        campaign = server.campaign(campaign.id)
        if campaign.system is not system and await campaigns.store.is_used(campaign):
            raise Refusal(
                f"{campaign.name} has {campaign.system.name} characters or homebrew, so it keeps its game. "
                f"Choose New campaign here to play {system.name} beside it."
            )
        # With no characters left, its adventures have nobody in them.
        stranded = [] if campaign.system is system else [campaigns.store.deleting_runs(campaign)]
        await campaigns.commit(*stranded, campaigns.store.saving(campaign._replace(system=system)))


async def play(
    campaigns: Campaigns, guild_id: int, here: Sequence[int], system: AnySystem, new_id: int
) -> None:
    """Have a channel play `system`. The campaign that it leaves keeps its characters.

    `here` is the channel and then those around it. It goes back to a campaign of that system that it could
    have left before: the one around it, or one that has no channel. Failing those, it gets a new one.
    """
    async with campaigns.changing(guild_id) as server:
        current = server.at(here)
        if current.system is system:
            return
        idle = [c for c in server.campaigns.values() if not (c.is_default or server.channels_of(c))]
        waiting = [campaign for campaign in (*idle, server.at(here[1:])) if campaign.system is system]
        chosen = waiting[0] if waiting else _new(server, current, system, new_id)
        await campaigns.commit(*_moving(campaigns, server, here, chosen))


async def create(
    campaigns: Campaigns, guild_id: int, here: Sequence[int], system: AnySystem, new_id: int
) -> None:
    """Give a channel a new campaign."""
    async with campaigns.changing(guild_id) as server:
        campaign = _new(server, server.at(here), system, new_id)
        await campaigns.commit(*_moving(campaigns, server, here, campaign))


async def move(campaigns: Campaigns, campaign: Campaign, here: Sequence[int]) -> None:
    """Have a channel play in one of its server's campaigns."""
    async with campaigns.changing(campaign.guild_id) as server:
        await campaigns.commit(*_moving(campaigns, server, here, server.campaign(campaign.id)))


async def take_channels(campaigns: Campaigns, campaign: Campaign, channel_ids: Sequence[int]) -> None:
    """Make these the only channels and categories of a campaign, whichever they played in before."""
    async with campaigns.changing(campaign.guild_id) as server:
        await campaigns.commit(
            campaigns.store.releasing(server.id, server.channels_of(campaign)),
            *campaigns.store.taking(server.campaign(campaign.id), channel_ids),
        )


async def forget_channel(campaigns: Campaigns, guild_id: int, channel_id: int) -> None:
    if channel_id in (await campaigns.server(guild_id)).channels:
        async with campaigns.changing(guild_id):
            await campaigns.commit(campaigns.store.releasing(guild_id, [channel_id]))


async def require_no_fight(campaigns: Campaigns, campaign: Campaign) -> None:
    if await campaigns.store.is_fighting(campaign):
        raise Refusal(f"A fight is on in {campaign.name}. Finish it or use /encounter end, then try again.")


async def delete(campaigns: Campaigns, campaign: Campaign, *along: Write) -> None:
    """Delete a campaign. The server's default starts afresh, with the same GM role and game."""
    async with campaigns.changing(campaign.guild_id) as server:
        campaign = server.campaign(campaign.id)
        await require_no_fight(campaigns, campaign)
        writes = campaigns.store.deleting(campaign)
        if campaign.is_default:
            system = campaign.system
            fresh = Campaign(
                server.id, server.id, DEFAULT_NAME, system, system.tables, gm_role=campaign.gm_role
            )
            writes.append(campaigns.store.saving(fresh))
        await campaigns.commit(*along, *writes)


def _new(server: Server, like: Campaign, system: AnySystem, new_id: int) -> Campaign:
    """Return a new campaign with the GM role and settings of another, so that its GMs stay GMs."""
    if len(server.campaigns) >= MOST_CAMPAIGNS:
        raise Refusal(f"A server can have {MOST_CAMPAIGNS} campaigns. Make room with /campaign delete.")
    taken = {campaign.name for campaign in server.campaigns.values()}
    name = next(namesakes.free(f"{short_name(system)} campaign", taken))
    return like._replace(id=new_id, name=name, system=system, tables=system.tables)


def _moving(campaigns: Campaigns, server: Server, here: Sequence[int], to: Campaign) -> list[Write]:
    store, channel_id = campaigns.store, here[0]
    if server.at(here[1:]).id == to.id:
        return [store.releasing(server.id, [channel_id])]
    if len({*server.channels_of(to), channel_id}) > MOST_CHANNELS:
        raise Refusal(f"A campaign can list {MOST_CHANNELS} channels. Give it their category instead.")
    return [store.saving(to), *store.taking(to, [channel_id])]
