import asyncio

import msgspec
import pytest

from bot.characters import manager as characters
from bot.characters import sheet_changes
from bot.model.encounter import Caller, Place
from bot.model.request import Request
from rules.refusal import Refusal
from rules.sheets import items
from tests.cogs.character.helpers import (
    change,
    create,
    every_game,
    export,
    lists_of,
    offered,
    play,
    sheet_of,
)
from tests.support.campaigns import campaign_at, shown
from tests.support.table import labels_of, text_of, told


async def test_a_template_makes_the_active_character_in_one_step(table):
    assert "dwarf" in await offered(table, table.ann, "character create", "template")
    made = await create(table, table.ann)
    assert "Strength\xa0**17**" in told(made)
    assert shown(made).attachments[0].description.startswith("Wounds")

    await create(table, table.ann, "D'Arc", "Gray elf")
    assert "**D'Arc** · active" in told(await table.slash(table.ann, "character list"))
    await table.slash(table.ann, "character use", name="brunna")
    assert (await sheet_of(table, table.ann)).name == "Brunna"
    assert "D'Arc" in told(await table.slash(table.ann, "character show", name="D’arc"))


async def test_names_are_unique_only_per_owner(table):
    await create(table, table.ann)
    assert "already have a character" in told(await create(table, table.ann, "BRUNNA"))
    assert "is ready" in told(await create(table, table.bob))

    assert "fits Brunna #1 and Brunna #2" in told(await change(table, table.gm, "coins", "5", name="Brunna"))
    await change(table, table.gm, "coins", "5", name="Brunna #2")
    assert [(await sheet_of(table, actor)).coins for actor in (table.ann, table.bob)] == [0, 5]
    await create(table, table.ann, "Wren")
    assert "already has a character of that name" in told(await change(table, table.ann, "name", "brunna"))


@every_game
async def test_the_guided_flow_survives_restarts(table, system):
    await play(table, system)
    panel = shown(await table.slash(table.ann, "character create", name="Ilse"))
    for menu in lists_of(panel):
        await table.ann.select(panel, [menu.options[0].value], custom_id=menu.custom_id)

    await table.restart()
    step = await table.ann.click(panel, label=labels_of(panel)[0])
    if step.modal:
        await table.restart()
        examples = [question.example for question in system.questions(system.tables) if not question.choices]
        await table.ann.submit_modal(step, {str(place): text for place, text in enumerate(examples)})

    assert "**Ilse** is ready" in text_of(panel)
    assert isinstance(await sheet_of(table, table.ann), system.sheet_type)


async def test_refused_answers_are_kept_for_another_try(table):
    panel = shown(await table.slash(table.ann, "character create", name="Ilse"))
    assert "First choose from “Race” and “Sex”" in told(await table.ann.click(panel, label="Next"))
    for menu in lists_of(panel):
        await table.ann.select(panel, [menu.options[0].value], custom_id=menu.custom_id)

    form = await table.ann.click(panel, label="Next")
    refused = await table.ann.submit_modal(form, {"0": "strength 12", "1": "dirk 20", "2": ""})

    assert "Your answers are kept" in told(refused)
    assert "dirk 20" in str((await table.ann.click(panel, label="Next")).modal)


async def test_set_completes_fields_and_values_and_checks_them(table):
    await create(table, table.ann)
    fields = await offered(table, table.ann, "character set", "field", "stren")
    assert fields["attributes.strength"] == "attributes.strength: 17"
    assert "leather" in await offered(table, table.ann, "character set", "value", field="armour")

    assert "attributes.strength: 17 → **19**" in told(await change(table, table.ann, "STR", "+2"))
    assert "whole number from 1 up to 99" in told(await change(table, table.ann, "strength", "lots"))
    assert "armour: " in told(await change(table, table.ann, "armour", "adamant"))
    sheet = await sheet_of(table, table.ann)
    assert (sheet.attributes.strength, sheet.armour) == (19, "mail")


async def test_a_sheet_shows_notes_and_portrait_as_typed(table):
    await create(table, table.ann, "[a](b) `x`")
    await change(table, table.ann, "notes", "@everyone ||secret||")
    await change(table, table.ann, "portrait", "https://example.org/b.png")

    (embed,) = shown(await table.slash(table.ann, "character show")).embeds

    assert embed.title == r"\[a\](b) \`x\`"
    assert embed.fields[-1].value == r"@everyone \|\|secret\|\|"
    assert embed.thumbnail.url == "https://example.org/b.png"


async def test_only_the_owner_or_a_gm_reaches_a_sheet_and_only_in_its_campaign(table):
    await create(table, table.ann)
    await create(table, table.bob, "Wren")
    (key,) = await offered(table, table.ann, "character show", "name")

    assert "Brunna is not yours" in told(await change(table, table.bob, "coins", "9", name="Brunna"))
    for command in ("show", "export", "delete", "use"):
        assert "no character called" in told(await table.slash(table.bob, f"character {command}", name=key))
    assert "0 → **9**" in told(await change(table, table.gm, "coins", "9", name=key))

    abroad = table.env.create_guild()
    there, ann = abroad.create_text_channel("far"), abroad.add_member(table.ann.user)
    assert "no character in this campaign" in told(await ann.slash(there, "character show", name=key))


async def test_items_are_counted_used_up_and_given(table):
    await create(table, table.ann)
    await create(table, table.bob, "Wren")
    await table.slash(table.ann, "character item", name="St. Ida’s torch", count=5)
    await table.slash(table.ann, "character item", name="st. idas torch", count=-1)

    await table.slash(table.ann, "character item", name="torch", count=3, to="wren")

    assert table.last.content == "**Brunna** gives **Wren** St. Ida’s torch × 3."
    assert "has only 1" in told(
        await table.slash(table.ann, "character item", name="torch", count=2, to="wren")
    )
    assert "above zero" in told(
        await table.slash(table.ann, "character item", name="torch", count=-2, to="wren")
    )
    assert [(await sheet_of(table, a)).items for a in (table.ann, table.bob)] == [
        {"St. Ida’s torch": 1},
        {"St. Ida’s torch": 3},
    ]


async def test_edits_at_the_same_moment_all_count(table):
    await create(table, table.ann)
    service, campaign = table.bot.characters, await campaign_at(table)
    request = Request(1, Place(table.guild.id, table.channel.id), Caller(table.ann.id))
    stale = await service.all_in(campaign)
    one_more = sheet_changes.rewriting(lambda character: items.with_more(character.sheet, "Arrow", 1))

    await asyncio.gather(*(service.apply(request, campaign, stale, one_more) for _ in range(10)))

    assert (await sheet_of(table, table.ann)).items == {"Arrow": 10}
    with pytest.raises(Refusal, match="has just been changed"):
        await service.delete(stale[0])


async def test_deleting_asks_first(table):
    await create(table, table.ann)
    question = shown(await table.slash(table.ann, "character delete", name="Brunna"))
    await table.ann.click(question, label="Cancel")
    question = shown(await table.slash(table.ann, "character delete", name="Brunna"))
    assert (await sheet_of(table, table.ann)).name == "Brunna"

    await table.ann.click(question, label="Confirm")

    assert "no character" in told(await table.slash(table.ann, "character list"))


async def test_an_import_that_replaces_shows_the_differences_and_waits(table):
    await create(table, table.ann)
    name, content = await export(table, table.ann, format="csv")
    assert "already just as" in told(await table.slash(table.ann, "character import", file=(name, content)))
    richer = (name, content.replace(b"coins,0", b"coins,70"))

    outdated = shown(await table.slash(table.ann, "character import", file=richer))
    assert "coins: 0 → **70**" in text_of(outdated)
    await change(table, table.ann, "xp", "3")
    assert "has changed since" in told(await table.ann.click(outdated, label="Confirm"))

    question = shown(await table.slash(table.ann, "character import", file=richer))
    assert (await sheet_of(table, table.ann)).coins == 0
    await table.restart()
    await table.ann.click(question, label="Confirm")
    assert await export(table, table.ann, format="csv") == richer


async def test_a_bad_file_changes_nothing(table):
    file = ("a.csv", b"field,value\nname,Ilse\nattributes.strength,strong\n")
    assert "Row 3, attributes.strength: “strong”" in told(
        await table.slash(table.ann, "character import", file=file)
    )
    assert not await table.bot.characters.all_in(await campaign_at(table))


async def test_an_owner_has_room_for_fifty_and_a_gm_can_reach_them_all(table):
    campaign = await campaign_at(table)
    model = campaign.tables.characters["dwarf"].sheet
    crowd = [
        msgspec.structs.replace(model, name=f"{'Dwarf ' * 6}{n:02}") for n in range(characters.MOST_PER_OWNER)
    ]
    await table.bot.database.write(
        *(characters.saving_character(campaign, table.ann.id, sheet) for sheet in crowd)
    )

    assert "which is the most" in told(await create(table, table.ann))
    roll = shown(await table.slash(table.gm, "character list"))
    while "Next" in labels_of(roll):
        await table.gm.click(roll, label="Next")
    assert "Dwarf 49" in text_of(roll)


@pytest.mark.parametrize("fighting", [False, True])
async def test_character_item_gives_away_the_weapon_in_hand(table, fighting):
    await table.slash(table.ann, "character create", name="Brunna", template="dwarf")
    await table.slash(table.bob, "character create", name="Wren", template="gray-elf")
    if fighting:
        await table.muster(table.ann, table.bob)
    held = (await sheet_of(table, table.ann)).held

    left = told(await table.slash(table.ann, "character item", name=held, to="Wren"))

    assert "has no Two-handed axe left" in left
    giver, taker = await sheet_of(table, table.ann), await sheet_of(table, table.bob)
    assert held not in (giver.held, *giver.weapons)
    assert held in taker.weapons
