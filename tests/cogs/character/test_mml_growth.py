"""An MML character's growth and materials, through the commands."""

from tests.cogs.character.helpers import change, create, lists_of, script, sheet_of
from tests.support.campaigns import campaign_at, shown
from tests.support.table import text_of, told


async def choose_advance(table, what, actor=None):
    actor = actor or table.ann
    sheet = shown(await table.slash(actor, "character show"))
    panel = shown(await actor.click(sheet, label="Advance"))
    await actor.select(panel, [what], custom_id=lists_of(panel)[0].custom_id)
    return panel


async def hours(table):
    return await table.bot.campaigns.hours(await campaign_at(table))


async def test_a_new_wizard_casts_until_the_poppies_run_out_and_buys_more(table, monkeypatch):
    panel = shown(await table.slash(table.ann, "character create", name="Isaude"))
    for place, answer in enumerate(["gray-elf", "female", "enchanter"]):
        await table.ann.select(panel, [answer], custom_id=lists_of(panel)[place].custom_id)
    form = await table.ann.click(panel, label="Next")
    boxes = [row.get("component") or row["components"][0] for row in form.modal["components"]]
    await table.ann.submit_modal(form, {box["custom_id"]: box["value"] for box in boxes})
    script(monkeypatch, cast=[90] * 4)

    for _ in range(3):
        await table.slash(table.ann, "cast", spell="sleep")
    assert "Opium poppy used up (the last)" in text_of(table.last)
    assert "Isaude has none" in told(await table.slash(table.ann, "cast", spell="sleep"))

    await table.slash(table.ann, "shop buy", item="Opium poppy")
    await table.slash(table.ann, "cast", spell="sleep")
    sheet = await sheet_of(table, table.ann)
    assert (sheet.coins, sheet.practice, sheet.items.get("Opium poppy")) == (5, {"wizardry": 4}, None)


async def test_study_moves_the_campaigns_clock(table, monkeypatch):
    await create(table, table.ann, template="wizard")
    panel = await choose_advance(table, "blind")
    script(monkeypatch, learn=[20])
    await table.ann.click(panel, label="Confirm")
    assert "2 weeks later, it is day 15" in text_of(table.last)
    assert await hours(table) == 14 * 24


async def test_practice_from_a_fight_is_kept_and_nobody_trains_during_one(table):
    await create(table, table.ann)
    panel = await choose_advance(table, "hand-axe")
    await table.muster(table.ann, like="goblin")
    assert "is in a fight" in told(await table.ann.click(panel, label="Confirm"))
    await table.tap_to_the_end(table.ann)
    assert (await sheet_of(table, table.ann)).practice["two-handed-axe"]
    assert await hours(table) == 0


async def test_a_lasting_mark_is_on_the_sheets_diagram(table):
    await create(table, table.ann)
    plain = shown(await table.slash(table.ann, "character show")).attachments[0]
    await change(table, table.ann, "marks.left-arm", "a long white scar")
    marked = shown(await table.slash(table.ann, "character show")).attachments[0]
    assert await marked.read() != await plain.read()


async def test_characters_study_side_by_side_until_something_else_moves_the_clock(table, monkeypatch):
    async def study(actor, spell):
        panel = await choose_advance(table, spell, actor)
        await actor.click(panel, label="Confirm")
        return await hours(table) / 24

    await create(table, table.ann, template="wizard")
    await create(table, table.bob, "Wren", template="wizard")
    await table.slash(table.gm, "gm set", who="Wren", field="condition", value="deaf", lasts="3 days")
    script(monkeypatch, learn=[100] * 4)

    assert await study(table.ann, "blind") == 14
    assert "Wren" in text_of(table.last)
    assert not (await sheet_of(table, table.bob)).conditions
    assert await study(table.bob, "blind") == 14
    assert "2 weeks, side by side with the others. It is still day 15" in text_of(table.last)
    assert await study(table.bob, "blind") == 28
    await table.slash(table.gm, "rest", duration="1 day")
    assert await study(table.ann, "blind") == 43


async def test_a_check_is_practice_only_if_the_gm_calls_for_it(table):
    await table.slash(table.ann, "character create", name="Brunna", template="dwarf")
    await table.slash(table.ann, "check", what="stealth")
    await table.muster(table.ann)
    await table.slash(table.ann, "check", what="stealth")
    assert "Stealth" in text_of(table.last)
    assert not (await sheet_of(table, table.ann)).practice

    await table.slash(table.gm, "gm ask", what="stealth")
    await table.ann.click(table.last, label="Roll")
    assert list((await sheet_of(table, table.ann)).practice) == ["stealth"]
