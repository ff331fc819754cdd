"""Delete a server's data some time after it removes the bot.

A server can install the commands without the bot user. Discord then never says that it came or went, so
its data is kept for as long as it is in use.
"""

import logging
from contextlib import AsyncExitStack

from bot.campaigns.services import Services
from bot.model.campaign import DAY
from bot.runtime import clock
from bot.store import personal

log = logging.getLogger(__name__)

KEPT_FOR = 30 * DAY
KEPT_UNUSED_FOR = 365 * DAY


async def left(client: Services, guild_id: int) -> None:
    now = clock.now()
    await client.database.write(personal.marking_departed(client.database, guild_id, now))
    _set_timer(client, guild_id, now + KEPT_FOR)


async def joined(client: Services, guild_id: int) -> None:
    _set_timer(client, guild_id, None)
    await client.database.write(personal.clearing_departed(guild_id), personal.clearing_used(guild_id))


async def used_without_bot_user(client: Services, guild_id: int) -> None:
    """Put off the deletion of a server that has the commands but not the bot user."""
    now = clock.now()
    await client.database.write(
        personal.clearing_departed(guild_id), personal.marking_used(client.database, guild_id, now)
    )
    _set_timer(client, guild_id, now + KEPT_UNUSED_FOR)


async def resume(client: Services) -> None:
    """Set the stored deadlines, and catch up with the servers that came or went while the bot was offline."""
    deadlines = await _deadlines(client)
    for guild_id in filter(client.serves, deadlines.keys() | await personal.servers(client.database)):
        # A server in an outage is known too, as unavailable.
        is_here = client.get_guild(guild_id) is not None
        if guild_id not in deadlines:
            if not is_here:
                await left(client, guild_id)
        elif is_here:
            await joined(client, guild_id)
        else:
            _set_timer(client, guild_id, deadlines[guild_id])


async def _deadlines(client: Services) -> dict[int, int]:
    """Return when each server's data is due to be deleted. Use outweighs what looked like a removal."""
    removed = {key: at + KEPT_FOR for key, at in (await personal.departed(client.database)).items()}
    used = {key: at + KEPT_UNUSED_FOR for key, at in (await personal.last_used(client.database)).items()}
    return removed | used


def _set_timer(client: Services, guild_id: int, deadline: int | None) -> None:
    client.encounters.timers.set(f"departure-{guild_id}", deadline, lambda: _erase(client, guild_id))


async def _erase(client: Services, guild_id: int) -> None:
    async with client.campaigns.changing(guild_id), AsyncExitStack() as locks:
        for channel_id in await personal.live_channels(client.database, guild_id):
            await locks.enter_async_context(client.encounters.holding(channel_id))
        deadline = (await _deadlines(client)).get(guild_id)
        if deadline is None or deadline > clock.now():  # It came back, or was used, after the timer was set.
            _set_timer(client, guild_id, deadline)
        elif client.get_guild(guild_id) is None:
            await client.database.write(*personal.deleting_server(guild_id))
            await client.encounters.store.tables.drop_unused()
            log.info("Deleted the data of server %d, which had removed the bot or stopped using it", guild_id)
