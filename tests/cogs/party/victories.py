"""A party of two, and its won fights."""

from bot.model.encounter import Caller
from tests.cogs.character.helpers import create, play
from tests.support.campaigns import campaign_at


async def party_of(table):
    return (await table.bot.parties.look(await campaign_at(table))).party


async def lines_for(table, reason):
    lines = await table.bot.parties.ledger(await campaign_at(table), Caller(0, is_gm=True))
    return [line.body for line in lines if line.body.reason == reason]


async def gather(table, system):
    await play(table, system)
    template = next(iter(system.tables.characters))
    for player, name in ((table.ann, "Brunna"), (table.bob, "Wren")):
        await create(table, player, name, template)
        await table.slash(player, "party", add=name)


async def surrender(table):
    """Have the foes yield, and return the closing message."""
    for foe in (await table.encounter()).fight.standing():
        if foe.npc:
            await table.slash(table.gm, "act", what="yield", as_=foe.name)
    return table.last


async def win(table, like="orc", **foes):
    await table.muster(table.ann, table.bob, like=like, **foes)
    return await surrender(table)
