import asyncio

from bot.model.encounter import Caller
from rules import goods
from rules.fight.ending import spoils
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from tests.cogs.character.helpers import every_game
from tests.cogs.party.victories import gather, lines_for, party_of, surrender, win
from tests.support.campaigns import campaign_at, choose, shown
from tests.support.dice import ScriptedDice
from tests.support.table import labels_of, text_of, told

MML, OSR = SYSTEMS["mml"], SYSTEMS["osr"]


def script(monkeypatch, *fortunes):
    """Give each prisoner in turn these faces for its ransom and its questioning. Its coins are all ones."""

    def dice(fight, foe, purpose):
        ransom, questioning = fortunes[spoils.beaten(fight).index(foe)]
        return ScriptedDice({"loot": [1] * 9, "ransom": [ransom], "questioning": [questioning], "ally": [1]})

    monkeypatch.setattr(spoils, "_dice", dice)


@every_game
async def test_loot_goes_to_the_party_once_whoever_presses_and_whenever(table, system):
    await gather(table, system)
    closing = await win(table, count=2)

    assert "those who won" in told(await table.player("eve").click(closing, label="Loot"))
    await table.bob.click(closing, label="Loot")
    party = await party_of(table)
    assert f"**{party.coins} coins**" in text_of(table.last)
    assert party.stash == {
        name: 2 * count
        for name, count in goods.carried(system, system.tables, system.tables.foes["orc"].sheet).goods.items()
    }

    await table.restart()
    assert "no fight here" in told(await table.slash(table.gm, "encounter undo"))
    assert "has been taken" in told(await table.gm.click(closing, label="Loot"))
    assert await party_of(table) == party
    assert len(await lines_for(table, "loot")) == 1

    await table.ann.click(table.last, label="Split")
    assert (await party_of(table)).coins == party.coins % 2


async def test_of_two_who_loot_at_once_one_is_refused_and_a_later_fight_changes_nothing(table):
    await gather(table, MML)
    await table.muster(table.ann, table.bob)
    key = (await table.encounter()).id
    closing = await surrender(table)
    fight, campaign = await table.bot.encounters.store.by_id(key), await campaign_at(table)

    presses = (table.bot.victories.loot(campaign, Caller(who.id), fight) for who in (table.ann, table.bob))
    results = await asyncio.gather(*presses, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1
    party = await party_of(table)
    assert goods.Bundle(party.coins, party.stash) == spoils.loot(MML, fight.tables, fight.fight)

    await table.ann.click(await win(table), label="Loot")
    assert "has been taken" in told(await table.ann.click(closing, label="Loot"))


async def test_a_broken_weapon_is_no_loot(table):
    await gather(table, OSR)
    await table.muster(table.ann, table.bob, like="orc", stats="weapons=musket, short-bow, broken=musket")
    await table.slash(table.gm, "gm set", who="Orc", field="items.arrows", value="3")
    await table.ann.click(await surrender(table), label="Loot")
    stash = (await party_of(table)).stash
    assert (stash["Short bow"], stash["Arrows"], stash.get("Musket")) == (1, 3, None)


async def test_an_npc_loses_what_is_looted_so_beating_it_again_gives_nothing(table):
    await gather(table, MML)
    await table.slash(table.gm, "npc create", name="Grask", like="orc")
    await table.ann.click(await win(table, like="Grask"), label="Loot")
    assert "Hand axe" in text_of(table.last)

    closing = await win(table, like="Grask")
    await table.ann.click(closing, label="Loot")
    assert "nothing worth taking" in text_of(table.last)
    await table.ann.click(shown(await table.ann.click(closing, label="Prisoners")), label="Question")
    assert "The GM has the answers" in text_of(table.last)


async def test_practice_on_copies_earns_nothing(table):
    await gather(table, MML)
    await table.slash(table.ann, "encounter start")
    await table.slash(table.ann, "encounter add", like="orc")
    await table.slash(table.bob, "encounter join")
    await table.slash(table.ann, "encounter begin")
    await table.slash(table.ann, "act", what="yield", as_="Orc")
    assert labels_of(table.last) == ["Chronicle", "Record"]
    assert "Wren wins" in text_of(table.last)


@every_game
async def test_prisoners_are_questioned_ransomed_kept_and_freed(table, system, monkeypatch):
    script(monkeypatch, (3, 5), (2, 3), (6, 2))
    await gather(table, system)
    closing = await win(table, count=3)
    stale = shown(await table.bob.click(closing, label="Prisoners"))
    panel = shown(await table.ann.click(closing, label="Prisoners"))

    panel = shown(await table.ann.click(panel, label="Question all"))
    hoard, warning, silence = text_of(table.last).splitlines()
    assert "2 coins lay hidden" in hoard
    assert "warns of an ally" in warning
    assert "tells you nothing" in silence
    assert "just seen to that" in told(await table.bob.click(stale, label="Question all"))

    third = panel.message.components[0].children[0].options[3].value
    panel = shown(await choose(table.ann, panel, "prisoners", third))
    panel = shown(await table.ann.click(panel, label="Keep"))
    panel = shown(await table.ann.click(panel, label="Ransom all"))
    assert text_of(table.last).splitlines() == [
        "**Orc 1** goes home for a ransom of 11 coins.",
        "Nobody will pay for **Orc 2**.",
    ]
    assert labels_of(panel) == ["Free", "Keep"]
    assert "No prisoners are left" in text_of(shown(await table.ann.click(panel, label="Free")))

    await table.restart()
    card = shown(await table.slash(table.bob, "party"))
    assert "**Orc 3** · questioned" in text_of(card)
    await table.bob.click(shown(await table.bob.click(card, label="Prisoners")), label="Ransom")
    party = await party_of(table)
    assert (party.coins, party.prisoners) == (2 + 11 + 11, [])


async def test_a_party_keeps_only_so_many_prisoners(table):
    await gather(table, MML)
    await table.slash(table.gm, "encounter start")
    await table.slash(table.gm, "encounter add", like="goblin", count=25)
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter begin")
    await table.slash(table.gm, "act", what="yield", as_="goblins")
    panel = shown(await table.ann.click(table.last, label="Prisoners"))
    assert "at most 24" in told(await table.ann.click(panel, label="Keep all"))
    assert not (await party_of(table)).prisoners


async def test_a_bolt_that_was_shot_is_not_among_the_loot(table):
    await gather(table, MML)
    await table.slash(table.gm, "encounter start", distance=100)
    await table.slash(table.gm, "encounter add", like="crossbowman")
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter begin")
    full = sum(MML.tables.foes["crossbowman"].sheet.ammunition.values())
    for _ in range(10):
        if (left := sum((await table.fighter("crossbowman")).sheet.ammunition.values())) < full:
            break
        await table.slash(table.ann, "act", what="pass")

    await table.ann.click(await surrender(table), label="Loot")
    assert (await party_of(table)).stash["Bolts"] == left < full
