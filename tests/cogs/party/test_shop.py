import pytest

from rules.goods import Bundle
from tests.cogs.character.helpers import every_game, offered, play
from tests.cogs.party.helpers import gather, holdings, ledger_for, lines, pick, purses
from tests.support.campaigns import shown
from tests.support.table import labels_of, text_of, told


@every_game
async def test_one_of_each_kind_is_bought_and_sold_back_for_half(table, system):
    await play(table, system)
    await gather(table, coins=5000)
    wares = {ware.kind: ware for ware in system.tables.wares.values() if ware.kind != "treasure"}.values()
    before = (await holdings(table))["Wren"]

    for ware in wares:
        assert "Bought" in told(await table.slash(table.bob, "shop buy", item=ware.name, count=2))
    cost = sum(2 * ware.price for ware in wares)
    assert (await holdings(table))["Wren"] == before + Bundle(-cost, {ware.name: 2 for ware in wares})
    for ware in wares:
        assert "Sold" in told(await table.slash(table.bob, "shop sell", item=ware.name, count=2))

    assert (await holdings(table))["Wren"] == before + Bundle(-cost // 2)


async def test_buying_and_selling_by_the_lists(table):
    await gather(table)
    listed = shown(await table.slash(table.bob, "shop list"))

    listed = (await pick(table.bob, listed, "shop-buy", "Antidote")).response
    assert "Bought Antidote for 25 coins. **Wren** has 75 coins." in text_of(listed)
    listed = (await pick(table.bob, listed, "shop-kind", "Ammunition")).response
    form = await pick(table.bob, listed, "shop-buy", "Bolts")
    listed = (await table.bob.submit_modal(form, {"0": "12"})).response
    selling = (await table.bob.click(listed, label="Sell")).response
    selling = (await pick(table.bob, selling, "shop-sell", "Antidote")).response
    sold = await table.bob.submit_modal(await pick(table.bob, selling, "shop-sell", "Bolts"), {"0": "all"})

    assert "Sold Bolts × 12 for 6 coins. **Wren** has 81 coins." in text_of(sold.response)
    assert "**Purchase** · Wren buys Antidote for 25 coins" in await ledger_for(table, table.ann)
    assert "**Sale** · Wren sells Bolts × 12 for 6 coins" in await ledger_for(table, table.ann)


async def test_a_gm_stocks_the_last_one_and_an_old_list_buys_at_no_new_price(table):
    await gather(table)
    await table.slash(table.gm, "shop stock", item="*Marsh* map", price=10, count=1)
    old = shown(await table.slash(table.ann, "shop list"))
    assert r"**\*Marsh\* map** · 10 coins, 1 left" in text_of(old)
    receipt = shown(await table.slash(table.gm, "shop stock", item="marsh", count=1))
    await table.slash(table.gm, "shop stock", item="*marsh* map", price=30)

    assert "has changed to 30" in told(await pick(table.ann, old, "shop-buy", "*Marsh"))
    await table.slash(table.bob, "shop buy", item="marsh map")
    assert "no more of" in told(await table.slash(table.ann, "shop buy", item="marsh map"))

    assert await purses(table) == {"Brunna": 100, "Wren": 70, "party": 0}
    assert "no longer for sale" in text_of((await table.gm.click(receipt, label="Reset")).response)


async def test_a_closed_shop_shows_players_nothing_and_outlasts_a_restart(table):
    await gather(table)
    old = shown(await table.slash(table.ann, "shop list"))
    await table.slash(table.gm, "shop close")
    await table.slash(table.gm, "shop stock", item="Surprise", price=1)
    await table.restart()

    assert "is closed" in told(await table.slash(table.ann, "shop list"))
    assert "is closed" in told(await pick(table.ann, old, "shop-buy", "Antidote"))
    assert not await offered(table, table.ann, "shop buy", "item")
    assert not await offered(table, table.ann, "shop stock", "item")
    assert "Surprise" in told(await table.slash(table.gm, "shop list"))
    await table.slash(table.gm, "shop open")
    assert "Surprise" in told(await table.ann.click(table.last, label="Browse"))
    assert await offered(table, table.ann, "shop buy", "item", "surp") == {"Surprise": "Surprise · 1 coin"}


async def test_bad_trades_are_refused_and_change_nothing(table):
    await gather(table)
    await table.muster(table.bob)
    before = await holdings(table)

    for actor, command, options, why in [
        (table.ann, "buy", {"item": "Plate"}, "has only 100 coins, and that takes 600"),
        (table.ann, "buy", {"item": "Gem"}, "does not sell Gem"),
        (table.ann, "buy", {"item": "Healing"}, "Healing draught"),
        (table.ann, "sell", {"item": "Conker"}, "no price for Conker"),
        (table.ann, "sell", {"item": "Spyglass"}, "Spyglass"),
        (table.ann, "stock", {"item": "Plate", "price": 1}, "Only a GM"),
        (table.ann, "close", {}, "Only a GM"),
        (table.bob, "buy", {"item": "Rope"}, "is in a fight"),
        (table.gm, "buy", {"item": "Rope"}, "no character"),
        (table.gm, "stock", {"item": "Zither"}, "give it a price"),
        (table.gm, "stock", {"item": "z" * 61, "price": 1}, "at most 60"),
    ]:
        assert why in told(await table.slash(actor, f"shop {command}", **options))

    assert await holdings(table) == before
    assert not await lines(table)


async def test_a_member_sells_the_stashs_treasure_for_the_purse(table):
    await gather(table)
    for item in ("Gem", "Rope"):
        await table.slash(table.gm, "gm award", who="Brunna", item=item)
        await table.slash(table.ann, "give", to="party", item=item)
    selling = (await table.bob.click(shown(await table.slash(table.bob, "shop list")), label="Sell")).response

    await table.bob.click(selling, label=labels_of(selling)[0])

    assert table.last.content == "**Wren** sells Gem from the stash. The purse gains 100 coins."
    assert (await holdings(table))["party"] == Bundle(100, {"Rope": 1})
    assert (await offered(table, table.bob, "shop sell", "item"))["Rope"] == "Rope · 1 coin · from the stash"
    await table.slash(table.bob, "shop sell", item="rope")
    assert (await holdings(table))["party"] == Bundle(101)


async def test_the_player_of_a_dead_character_is_told_how_to_get_another(table):
    await gather(table)
    await table.slash(table.gm, "gm damage", who="Wren", amount=900, part="head")
    assert "/character create" in told(await table.slash(table.bob, "shop buy", item="Rope"))


@pytest.mark.parametrize(
    ("game", "kind", "use"),
    [
        ("osr", "armour", "**Chain mail** · 40 coins, 35 lb\n↳ AC 5"),
        ("osr", "weapon", "**Battle axe** · 8 coins, 5 lb\n↳ d6 damage"),
        ("osr", "shield", "↳ AC 2 better, blocks 3 in 6"),
        ("mml", "weapon", "↳ 1d20 Chop, attack 40, defence 20"),
        ("mml", "armour", "↳ hard leather on the body, leather on the legs"),
        ("mml", "shield", "↳ defence +35, attack −10"),
        ("mml", "gear", "↳ +10 to first aid, once"),
        ("mml", "potion", "↳ heals 2d6+3"),
        ("third", "weapon", "↳ rating 2, piercing"),
        ("third", "armour", "**Leather** · 20 coins, 12 lb\n↳ rating 3"),
    ],
)
async def test_the_list_says_what_things_do(table, game, kind, use):
    await table.adopt(game)
    assert use in told(await table.slash(table.ann, "shop list", kind=kind))


async def test_loot_in_the_stash_is_sold_from_the_list_for_the_purse(table):
    await gather(table)
    await table.slash(table.ann, "shop buy", item="Lantern")
    await table.slash(table.ann, "give", to="party", item="Lantern")
    selling = await table.bob.click(shown(await table.slash(table.bob, "shop list")), label="Sell")

    await pick(table.bob, selling.response, "shop-sell", "Lantern")

    assert "**Wren** sells Lantern from the stash" in text_of(table.last)
    assert await purses(table) == {"Brunna": 90, "Wren": 100, "party": 5}
