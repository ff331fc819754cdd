from bot.messaging.delivery import Delivery
from rules import goods
from rules.registry import SYSTEMS
from tests.cogs.character.helpers import create, every_game, sheet_of
from tests.cogs.party.victories import gather, lines_for, party_of, surrender
from tests.support.campaigns import shown
from tests.support.table import labels_of, text_of, told

MML, OSR = SYSTEMS["mml"], SYSTEMS["osr"]


async def kill(table, system, who, **options):
    where = {"part": "chest"} if system is MML else {}
    answer = shown(await table.slash(table.gm, "gm damage", who=who, amount=500, **where, **options))
    if "Confirm" in labels_of(answer):
        await table.gm.click(answer, label="Confirm")


async def owned(table, system, player):
    return goods.carried(system, system.tables, await sheet_of(table, player))


async def inherited(table):
    party = await party_of(table)
    return goods.Bundle(party.coins, party.stash)


@every_game
async def test_a_death_is_marked_the_party_inherits_and_the_player_begins_again(table, system):
    await gather(table, system)
    await table.slash(table.gm, "gm award", who="Brunna", coins=7, item="Lucky tooth")
    estate = await owned(table, system, table.ann)

    await kill(table, system, "Brunna")
    notice = table.last
    assert "**Brunna** is dead. The party inherits" in text_of(notice)
    assert await inherited(table) == estate
    assert not await owned(table, system, table.ann)
    assert len(await lines_for(table, "death")) == 1
    assert "· dead" in told(await table.slash(table.bob, "party"))
    sheet = shown(await table.slash(table.ann, "character show"))
    assert "**dead**" in text_of(sheet)
    assert labels_of(sheet) == labels_of(notice) == ["New character"]

    form = await table.ann.click(notice, label="New character")
    assert "Hilde" in told(await table.ann.submit_modal(form, {"0": "Hilde"}))


@every_game
async def test_goods_pass_when_the_fight_ends_and_not_for_a_death_that_is_undone(table, system):
    await gather(table, system)
    await table.muster(table.ann, table.bob)
    await kill(table, system, "Wren")
    await table.slash(table.gm, "encounter undo")
    await kill(table, system, "Brunna")
    estate = await owned(table, system, table.ann)
    assert not await inherited(table)

    assert "Loot" in labels_of(await surrender(table))
    assert "**Brunna** is dead" in text_of(table.public()[-2])
    assert await inherited(table) == estate
    assert await owned(table, system, table.bob)


async def test_a_stop_just_after_the_fight_does_not_lose_the_death(table, monkeypatch):
    await gather(table, MML)
    estate = await owned(table, MML, table.ann)
    await table.muster(table.ann, table.bob)
    await kill(table, MML, "Brunna")
    with monkeypatch.context() as stopped:
        stopped.setattr(Delivery, "post", lambda self, encounter, entry, route: route.offered.set())
        await surrender(table)
    assert not await inherited(table)

    await table.restart()
    await table.slash(table.bob, "party")
    assert await inherited(table) == estate


async def test_one_who_never_joined_keeps_their_goods_until_their_player_says(table):
    eve = table.player("eve")
    await create(table, eve, "Pike")
    estate = await owned(table, MML, eve)
    await kill(table, MML, "Pike")
    notice, label = table.last, "Pike’s goods to the party"

    assert "not yours" in told(await table.bob.click(notice, label=label))
    assert not await inherited(table)
    await eve.click(notice, label=label)
    assert "nothing left" in told(await eve.click(notice, label=label))
    assert await inherited(table) == estate


async def test_a_quiet_death_is_not_told(table):
    await gather(table, MML)
    before = len(table.public())
    await kill(table, MML, "Brunna", quiet=True)
    assert len(table.public()) == before
    assert "Brunna’s goods to the party" in told(await table.slash(table.ann, "character show"))


async def test_an_osr_character_dies_only_of_ten_more_than_is_left_and_a_gm_can_raise_it(table):
    await gather(table, OSR)
    hit_points = (await sheet_of(table, table.ann)).hit_points
    await table.slash(table.gm, "gm damage", who="Brunna", amount=hit_points + 9)
    assert "goes down" in text_of(table.last)
    await table.slash(table.gm, "gm damage", who="Brunna", amount=10)
    assert "is dead" in text_of(table.last)
    assert "is dead" in told(await table.slash(table.ann, "rest", duration="1 week"))

    await table.slash(table.gm, "gm heal", who="Brunna", amount=1)
    assert "Advance" in told(await table.slash(table.ann, "character show"))
