"""A party at the table, and what each of its members owns."""

from bot.model.encounter import Caller
from rules import goods
from tests.support.campaigns import campaign_at, give_character, shown
from tests.support.table import controls_of, text_of


async def gather(table, coins=100):
    """Make a party of Ann's Brunna, who has three conkers, and Bob's Wren."""
    await give_character(table, table.ann, "Brunna", coins=coins, items={"Conker": 3})
    await give_character(table, table.bob, "Wren", coins=coins, items={})
    await table.slash(table.gm, "party", add="everyone")


async def holdings(table):
    """Return what the party and each character own, by name."""
    deal = await table.bot.parties.look(await campaign_at(table))
    owned = {c.name: goods.carried(c.system, c.tables, c.sheet) for c in deal.characters.values()}
    return owned | {"party": goods.Bundle(deal.party.coins, deal.party.stash)}


async def purses(table):
    return {name: bundle.coins for name, bundle in (await holdings(table)).items()}


async def card(table, actor):
    return shown(await table.slash(actor, "party"))


async def press(table, actor, *labels):
    """Open `/party`, press each button in turn, and return the last result."""
    message = await card(table, actor)
    for label in labels:
        result = await actor.click(message, label=label)
        message = result.response
    return result


async def ledger_for(table, actor):
    return text_of(shown(await press(table, actor, "Ledger")))


async def lines(table):
    return await table.bot.parties.ledger(await campaign_at(table), Caller(table.gm.id, is_gm=True))


async def pick(actor, message, action, label):
    """Choose the option whose label begins so, from the list of an action."""
    (menu,) = [control for control in controls_of(message) if control.custom_id.startswith(f"{action}=")]
    option = next(option for option in menu.options if option.label.startswith(label))
    return await actor.select(message, [option.value], custom_id=menu.custom_id)
