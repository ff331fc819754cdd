"""Experience from fights, the Advance panel, lasting marks, and new characters who are ready to play."""

import asyncio
from functools import partial

import pytest

from bot.characters import advancing
from bot.characters.drafts import Advancement, common_fields
from bot.model.encounter import Caller, Place
from bot.model.request import Request
from tests.cogs.character.helpers import change, create, lists_of, script, sheet_of
from tests.support.campaigns import campaign_at, shown
from tests.support.table import labels_of, text_of, told


async def open_panel(table, actor, what=None, **whose):
    sheet = shown(await table.slash(actor, "character show", **whose))
    panel = shown(await actor.click(sheet, label="Advance"))
    if what:
        await actor.select(panel, [what], custom_id=lists_of(panel)[0].custom_id)
    return panel


async def strike_down(table, who, amount=999, **options):
    asked = shown(await table.slash(table.gm, "gm damage", who=who, amount=amount, **options))
    if "Confirm" in labels_of(asked):
        await table.gm.click(asked, label="Confirm")


async def test_osr_victors_share_experience_with_no_tap_and_it_brings_a_level(table, monkeypatch):
    await table.adopt("osr")
    await create(table, table.ann, "Wren", "archer")
    await create(table, table.bob, "Pike", "archer")
    early = await open_panel(table, table.ann)
    assert "Wren needs 1,000 more experience" in text_of(early)
    assert not labels_of(early)

    await table.muster(table.ann, table.bob, like="orc chief", count=2)
    await strike_down(table, "foes")
    assert "Wren **+1,000** · Pike **+1,000**" in text_of(table.last)
    assert "Experience" not in labels_of(table.last)

    panel = shown(await table.ann.click(table.last, label="Advance"))
    assert "1 to 8 more hit points, save 16 → 15" in text_of(panel)
    script(monkeypatch, hit_points=[5])
    await table.ann.click(panel, label="Confirm")
    wren = await sheet_of(table, table.ann)
    assert (wren.level, wren.hit_points, wren.xp) == (2, 12, 1000)


async def test_practice_earns_nothing(table):
    await table.adopt("osr")
    await create(table, table.ann, "Wren", "fighter")
    before = await sheet_of(table, table.ann)
    await table.slash(table.ann, "fight", character="Wren", foe="goblin")
    closing = await table.tap_to_the_end(table.ann)
    assert "Experience" not in text_of(closing)
    assert await sheet_of(table, table.ann) == before


async def test_a_gm_who_turns_it_off_awards_experience_by_hand(table):
    await table.adopt("osr")
    numbers = ("osr-numbers.csv", b"id,value\nfight-experience-percent,0\n")
    asked = await table.slash(table.gm, "campaign import", file=numbers)
    await table.gm.click(shown(asked), label="Confirm")
    await create(table, table.ann, "Wren", "archer")
    await table.muster(table.ann)
    await strike_down(table, "foes")
    closing = table.last
    assert (await sheet_of(table, table.ann)).xp == 0
    assert "Only a GM" in told(await table.ann.click(closing, label="Experience"))
    assert "/gm award who:Wren xp:250" in told(await table.gm.click(closing, label="Experience"))


async def test_a_gm_can_grant_a_level_that_is_not_earned(table):
    await table.adopt("osr")
    await create(table, table.ann, "Wren", "archer")
    await table.gm.click(await open_panel(table, table.gm, name="Wren"), label="Grant it as GM")
    assert (await sheet_of(table, table.ann)).level == 2


async def test_an_osr_caster_chooses_one_spell_for_each_level(table):
    await table.adopt("osr")
    await create(table, table.ann, "Odo", "cleric")
    first, second = [await open_panel(table, table.ann, spell) for spell in ("bless", "ward")]
    await table.ann.click(first, label="Confirm")
    assert "every spell that level 2 gives" in told(await table.ann.click(second, label="Confirm"))
    assert (await sheet_of(table, table.ann)).spells == {"mend-wounds": 1, "bless": 1}


async def test_a_stale_confirm_changes_nothing(table):
    await table.adopt("third")
    await create(table, table.ann, "Osric", "knight")
    await table.slash(table.gm, "gm award", who="Osric", xp=200)
    before = await sheet_of(table, table.ann)
    body = before.attributes.body
    panel, stale = [await open_panel(table, table.ann, "body") for _ in range(2)]
    assert f"Cost\n{body + 1} experience\nResult\nBody {body} → {body + 1}, Creature" in text_of(panel)

    await table.ann.click(panel, label="Confirm")
    assert "has changed since" in told(await table.ann.click(stale, label="Confirm"))

    after = await sheet_of(table, table.ann)
    assert (after.attributes.body, after.xp) == (body + 1, before.xp - body - 1)


async def test_of_two_confirms_at_once_only_one_is_made(table):
    await table.adopt("third")
    await create(table, table.ann, "Osric", "knight")
    await change(table, table.ann, "xp", "100")
    campaign, caller = await campaign_at(table), Caller(table.ann.id)
    (osric,) = await table.bot.characters.all_in(campaign)
    request = Request(1, Place(table.guild.id, table.channel.id), caller)
    draft = Advancement(**common_fields(request, campaign), character_id=osric.id, what="body")
    await draft.save(table.bot.database, campaign)
    deed = partial(advancing.confirmed, draft=draft, caller=caller, shown="")

    taps = [
        table.bot.characters.apply(request, campaign, [osric], deed, also=[draft.spending()])
        for _ in range(2)
    ]
    _, second = await asyncio.gather(*taps, return_exceptions=True)

    assert "done already" in str(second)
    assert (await sheet_of(table, table.ann)).attributes.body == osric.sheet.attributes.body + 1


async def test_study_moves_the_clock_by_the_time_that_was_shown(table):
    await create(table, table.ann, "Ilse", "wizard")
    await change(table, table.ann, "coins", "5000")
    campaign, panel = await campaign_at(table), await open_panel(table, table.ann)
    what = lists_of(panel)[0].options[0].value
    listed = campaign.system.prospects(campaign.tables, await sheet_of(table, table.ann))
    await table.ann.select(panel, [what], custom_id=lists_of(panel)[0].custom_id)
    await table.ann.click(panel, label="Confirm")
    assert await table.bot.campaigns.hours(campaign) == next(p.hours for p in listed if p.key == what) > 0
    assert "later, it is" in text_of(table.last)


@pytest.mark.parametrize(("face", "marked"), [(50, True), (51, False)])
@pytest.mark.parametrize(
    ("game", "template", "wound", "place"),
    [
        ("mml", "dwarf", {"amount": 22, "part": "left arm"}, "Left arm"),
        ("osr", "archer", {"amount": 7}, "Head"),
        ("third", "duelist", {"amount": 36}, "Head"),
    ],
)
async def test_a_grave_wound_can_leave_a_mark(table, game, template, wound, place, face, marked):
    await table.adopt(game)
    await create(table, table.ann, "Wren", template)
    await create(table, table.bob, "Pike", template)
    await table.slash(table.gm, "encounter start")
    await table.slash(table.gm, "encounter add", like="goblin")
    for player in (table.ann, table.bob):
        await table.slash(player, "encounter join")
    await strike_down(table, "Wren", **wound)
    await strike_down(table, "Pike", 1)
    table.script(**{"lasting-mark": [face, 1], "which-mark": [1]})
    await table.slash(table.gm, "encounter end")

    scar = f"{place}: a long white scar"
    assert (scar in text_of(table.last)) == marked
    assert (scar in told(await table.slash(table.ann, "character show"))) == marked
    assert not (await sheet_of(table, table.bob)).marks


async def test_a_new_osr_wizard_has_the_spell_and_the_pack_that_were_chosen(table):
    await table.adopt("osr")
    panel = shown(await table.slash(table.ann, "character create", name="Ilse"))
    assert all(option.description for option in lists_of(panel)[0].options)
    for place, answer in enumerate(("wizard", "slumber", "delver")):
        await table.ann.select(panel, [answer], custom_id=lists_of(panel)[place].custom_id)
    await table.ann.click(panel, label="Create")
    ilse = await sheet_of(table, table.ann)
    assert (ilse.spells, ilse.coins, ilse.items["Torch"]) == ({"slumber": 1}, 20, 3)
