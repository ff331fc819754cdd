"""Campaigns with something in them, and the private messages that change them."""

from msgspec.structs import replace

from bot.characters.manager import saving_character
from bot.store.schema import metadata
from tests.support.table import controls_of


def shown(result):
    return result.response or result.followups[0]


async def file_of(result):
    """Return the name and the content of the file in a reply."""
    (attachment,) = shown(result).attachments
    return attachment.filename, await attachment.read()


async def choose(actor, message, action, *values):
    """Pick `values` from the drop-down list of an action."""
    (menu,) = [control for control in controls_of(message) if control.custom_id.startswith(f"{action}=")]
    return await actor.select(message, values, custom_id=menu.custom_id)


async def campaign_at(table, channel=None):
    return await table.bot.campaigns.at(table.guild.id, [(channel or table.channel).id])


async def give_character(table, owner, name, **changes):
    """Store a copy of the first ready-made character in the channel's campaign."""
    campaign = await campaign_at(table)
    sheet = replace(next(iter(campaign.tables.characters.values())).sheet, name=name, **changes)
    await table.bot.database.write(saving_character(campaign, owner.id, sheet))


async def names_in(table, channel=None):
    return [
        character.name for character in await table.bot.characters.all_in(await campaign_at(table, channel))
    ]


async def everything_stored(database):
    """Return every row of every table, as text to search in."""
    rows = [row for table in metadata.sorted_tables for row in await database.read(table.select())]
    return "\n".join(str(cell) for row in rows for cell in row)
