import pytest

from bot.characters.drafts import Advancement
from bot.model.campaign import CampaignSettings
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from tests.cogs.character.helpers import change, create, lists_of, offered, play, script, sheet_of
from tests.support.campaigns import campaign_at, shown
from tests.support.table import controls_of, text_of, told


async def test_an_attack_rolls_from_the_sheet_and_changes_nothing(table, monkeypatch):
    assert "/character create" in told(await table.slash(table.ann, "attack"))
    await create(table, table.ann)
    before = await sheet_of(table, table.ann)
    assert "hand-axe" in await offered(table, table.ann, "attack", "weapon")
    script(monkeypatch, attack=[41])

    await table.slash(table.ann, "attack", target="the door")

    assert "(41 against 58)" in text_of(table.last)
    assert "the door" in text_of(table.last)
    assert table.channel.history(viewer=table.ann)[-2].content.startswith("**Brunna** is ready")
    assert await sheet_of(table, table.ann) == before


async def test_aiming_offers_a_fight(table):
    await table.ann.click(shown(await table.slash(table.ann, "aim")), label="Fight now")
    assert (await table.encounter()).fight.round == 1


async def test_a_check_is_public_unless_secret_and_honours_the_campaigns_dice(table):
    await create(table, table.ann)
    assert "strength" in await offered(table, table.ann, "check", "what", "str")
    assert "7 🎲 against 17" in told(
        await table.slash(table.ann, "check", what="strength", dice="7", secret=True)
    )
    assert not table.public()
    await table.slash(table.ann, "check", what="strength", dice="18")
    assert "18 🎲 against 17" in text_of(table.last)

    campaigns = table.bot.campaigns
    async with campaigns.changing(table.guild.id) as server:
        await table.bot.database.write(
            campaigns.store.saving(server.default._replace(customs=CampaignSettings(physical_dice=False)))
        )
    assert "Leave “dice” out" in told(await table.slash(table.ann, "check", what="strength", dice="1"))


async def test_a_check_in_a_fight_is_the_fighters_and_an_onlooker_uses_their_sheet(table):
    await create(table, table.bob, "Wren")
    await table.slash(table.ann, "fight")
    posted = len(table.public())

    assert "7 🎲" in told(await table.slash(table.ann, "check", what="strength", dice="7", secret=True))
    assert len(table.public()) == posted
    await table.slash(table.ann, "check", what="strength")
    assert "**Dwarf** tries Strength" in text_of(table.last)
    await table.slash(table.bob, "check", what="strength")
    assert "**Wren** tries Strength" in text_of(table.last)


async def test_a_check_is_for_ones_own_character_and_not_the_hireling_that_is_awaited(table):
    await create(table, table.ann)
    await table.muster(table.ann)
    await table.slash(table.gm, "encounter add", like="archer", name="Hob", owner=table.ann)
    await table.slash(table.ann, "act", what="pass", as_="Brunna")
    assert [fighter.name for fighter in (await table.encounter()).fight.awaited()] == ["Hob"]

    await table.slash(table.ann, "check", what="strength")
    assert "**Brunna** tries" in text_of(table.last)
    await table.slash(table.ann, "check", what="strength", as_="Hob")
    assert "**Hob** tries" in text_of(table.last)
    assert "not yours" in told(await table.slash(table.ann, "check", what="strength", as_="orc"))


async def test_a_spell_on_a_stranger_outside_a_fight_says_that_the_gm_applies_it(table):
    await play(table, SYSTEMS["osr"])
    for actor, name, target in ((table.ann, "Ilse", "me"), (table.bob, "Odo", "the miller")):
        await create(table, actor, name, "cleric")
        await change(table, actor, "damage", "5")
        await table.slash(actor, "cast", spell="mend wounds", target=target)
        assert ("for the GM to apply" in text_of(table.last)) == (name == "Odo")
        assert ((await sheet_of(table, actor)).damage < 5) == (name == "Ilse")


async def test_rest_heals_and_only_a_gms_moves_the_clock(table):
    for actor, name in ((table.ann, "Brunna"), (table.bob, "Wren")):
        await create(table, actor, name)
        await change(table, actor, "wounds.chest.damage", "3")
    campaign = await campaign_at(table)

    assert "Wren is not yours" in told(
        await table.slash(table.ann, "rest", duration="3 weeks", who="Brunna, Wren")
    )
    assert "with its unit" in told(await table.slash(table.ann, "rest", duration="8"))
    await table.slash(table.ann, "rest", duration="3 weeks")
    assert [bool((await sheet_of(table, a)).wounds) for a in (table.ann, table.bob)] == [False, True]
    assert await table.bot.campaigns.hours(campaign) == 0

    await table.slash(table.gm, "rest", duration="3 weeks 8h")
    assert not (await sheet_of(table, table.bob)).wounds
    assert "3 weeks and 8 hours later, it is day 22, 08:00" in text_of(table.last)


async def test_a_spell_cast_outside_a_fight_is_spent_until_a_rest(table):
    await play(table, SYSTEMS["osr"])
    await create(table, table.ann, template="wizard")
    assert "slumber" in await offered(table, table.ann, "cast", "spell")

    await table.slash(table.ann, "cast", spell="slumber")
    assert (await sheet_of(table, table.ann)).spells_cast == {"slumber": 1}

    await table.slash(table.ann, "rest", duration="1 day")
    assert not (await sheet_of(table, table.ann)).spells_cast


async def test_a_spell_is_studied_in_the_ways_chosen_and_the_choice_is_used_up(table, monkeypatch):
    await create(table, table.ann, template="wizard")
    known = (await sheet_of(table, table.ann)).spells
    sheet = shown(await table.slash(table.ann, "character show"))
    panel = shown(await table.ann.click(sheet, label="Advance"))
    (spells,) = lists_of(panel)
    assert "page 1 of" in spells.placeholder
    await table.ann.select(panel, ["blind"], custom_id=spells.custom_id)
    await table.ann.select(panel, ["tome", "double-time"], custom_id=lists_of(panel)[1].custom_id)
    confirm = next(control.custom_id for control in controls_of(panel) if "confirm" in control.custom_id)
    script(monkeypatch, learn=[20])

    await table.ann.click(panel, label="Confirm")

    assert "tome" in text_of(table.last)
    assert (await sheet_of(table, table.ann)).spells == [*known, "blind"]
    with pytest.raises(Refusal, match="done already"):
        await Advancement.load(
            table.bot.database,
            confirm.partition(":")[2].split("|")[0],
            await campaign_at(table),
            table.ann.id,
        )
