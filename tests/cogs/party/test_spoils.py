from bot.model.encounter import Caller
from tests.cogs.character.helpers import create, every_game, play
from tests.support.campaigns import campaign_at
from tests.support.table import text_of, told


async def party_of(table):
    return (await table.bot.parties.look(await campaign_at(table))).party


async def ledger_of(table):
    lines = await table.bot.parties.ledger(await campaign_at(table), Caller(0, is_gm=True))
    return [line.body for line in lines]


async def gather(table, system):
    await play(table, system)
    template = next(iter(system.tables.characters))
    for player, name in ((table.ann, "Brunna"), (table.bob, "Wren")):
        await create(table, player, name, template)
        await table.slash(player, "party", add=name)


async def win(table, like="orc", **foes):
    """Have the foes yield to Ann and Bob, and return the closing message."""
    await table.muster(table.ann, table.bob, like=like, **foes)
    for foe in (await table.encounter()).fight.standing():
        if foe.npc:
            await table.slash(table.gm, "act", what="yield", as_=foe.name)
    return table.last


@every_game
async def test_loot_goes_to_the_party_once_whoever_presses_and_whenever(table, system):
    await gather(table, system)
    closing = await win(table, count=2)

    assert "those who won" in told(await table.player("eve").click(closing, label="Loot"))
    await table.bob.click(closing, label="Loot")
    print(text_of(closing), text_of(table.last))
    party = await party_of(table)
    assert f"{party.coins} coins" in text_of(table.last)

    await table.restart()
    assert "no fight here" in told(await table.slash(table.gm, "encounter undo"))
    assert "has been taken" in told(await table.gm.click(closing, label="Loot"))
    assert await party_of(table) == party
    assert [line.reason for line in await ledger_of(table)].count("loot") == 1

    await table.ann.click(table.last, label="Split")
    assert (await party_of(table)).coins == party.coins % 2
