import asyncio
import json

import discord

from tests.support.campaigns import campaign_at, everything_stored, file_of, give_character, names_in, shown
from tests.support.table import labels_of, text_of, told

SHARPER = ("weapons.csv", b"id,damage\nhand-axe,2d12")
FLAIL = (
    "weapons.csv",
    b"id,name,hands,attack,defence,initiative,damage,damage_type,weight\nflail,Flail,1,30,10,4,2d8,impact,4",
)


async def bring(table, file, actor=None):
    """Import a file, confirming if asked."""
    message = shown(await table.slash(actor or table.gm, "campaign import", file=file))
    if "Confirm" in labels_of(message):
        await (actor or table.gm).click(message, label="Confirm")
    return text_of(message)


async def test_a_table_goes_out_filled_in_and_its_changes_wait_for_confirm_through_a_restart(table):
    name, content = await file_of(await table.slash(table.gm, "campaign export", table="Weapons"))
    edited = content.replace(b"Hand axe,1,40", b"Hand axe,1,45")

    question = shown(await table.slash(table.gm, "campaign import", file=(name, edited)))
    assert "hand-axe in weapons (attack 40 → 45)" in text_of(question)
    assert (await campaign_at(table)).tables.weapons["hand-axe"].attack == 40

    await table.restart()
    await table.gm.click(question, label="Confirm")
    weapons = (await campaign_at(table)).tables.weapons
    assert weapons["hand-axe"].attack == 45
    assert [key for key, row in weapons.items() if row.homebrew] == ["hand-axe"]
    assert "Nothing was changed" in await bring(table, (name, edited))


async def test_only_additions_need_no_confirm_and_a_cancelled_or_bad_file_changes_nothing(table):
    assert "Imported: 1 added" in await bring(table, FLAIL)
    before = (await campaign_at(table)).tables

    await table.gm.click(shown(await table.slash(table.gm, "campaign import", file=SHARPER)), label="Cancel")
    refusal = await bring(table, ("weapons.csv", b"id,attack\nflail,35\nhand-axe,sharp"))

    assert "Row 3 (“hand-axe” in weapons), attack: “sharp”" in refusal
    assert "empty" in await bring(table, ("weapons.csv", b""))
    assert "over 8 MB" in await bring(table, ("big.json", b" " * (8 * 2**20 + 1)))
    assert (await campaign_at(table)).tables == before


async def test_confirm_asks_again_if_the_file_would_now_do_something_else(table):
    question = shown(await table.slash(table.gm, "campaign import", file=SHARPER))
    await bring(table, ("weapons.csv", b"id,damage\nhand-axe,3d6"))

    await table.gm.click(question, label="Confirm")

    assert "3d6 → 2d12" in text_of(question)
    assert (await campaign_at(table)).tables.weapons["hand-axe"].damage == "3d6"
    await table.gm.click(question, label="Confirm")
    assert (await campaign_at(table)).tables.weapons["hand-axe"].damage == "2d12"


async def test_a_row_that_a_character_uses_cannot_be_removed(table):
    await bring(table, FLAIL)
    await give_character(table, table.ann, "Brunna", weapons=["flail"], held="flail")

    assert "would break the sheet of Brunna" in await bring(table, ("weapons.csv", b"id,remove\nflail,yes"))


async def test_a_running_fight_keeps_its_tables_and_its_campaign(table):
    await table.slash(table.gm, "encounter start")
    await bring(table, SHARPER)
    await table.restart()
    whole = await file_of(await table.slash(table.gm, "campaign export"))

    assert (await table.encounter()).tables.weapons["hand-axe"].damage == "1d20"
    assert "A fight is on" in await bring(table, whole)
    assert "A fight is on" in told(await table.slash(table.gm, "campaign delete"))

    await table.slash(table.gm, "encounter end")
    await table.slash(table.gm, "encounter start")
    assert (await table.encounter()).tables.weapons["hand-axe"].damage == "2d12"


async def test_a_whole_campaign_moves_to_another_server_byte_for_byte(table):
    await bring(table, FLAIL)
    await give_character(table, table.ann, "Zoë", held="flail", notes="=1+1\n“Quoted”")
    await give_character(table, table.ann, "Brunna")
    await give_character(table, table.bob, "Brunna")
    campaigns, home = table.bot.campaigns, await campaign_at(table)
    await asyncio.gather(*(campaigns.commit(campaigns.passing_time(home, hours)) for hours in (8, 0.5)))
    file = await file_of(await table.slash(table.gm, "campaign export"))

    away = table.env.create_guild("Elsewhere")
    hall = away.create_text_channel("hall")
    admin = away.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    host = away.add_member(table.env.create_user("host"), roles=[admin])
    await table.env.settle()
    assert b"flail" not in (await file_of(await host.slash(hall, "campaign export")))[1]
    assert "Imported" in told(await host.slash(hall, "campaign import", file=file))

    assert await file_of(await host.slash(hall, "campaign export")) == file
    assert json.loads(file[1])["body"]["settings"]["clock_minutes"] == 510


async def test_restoring_a_campaign_shows_who_would_be_lost_and_then_gives_the_same_bytes(table):
    await give_character(table, table.ann, "Brunna")
    file = await file_of(await table.slash(table.gm, "campaign export"))
    await give_character(table, table.bob, "Wren")
    await bring(table, FLAIL)

    question = shown(await table.slash(table.gm, "campaign import", file=file))
    assert "Removed: character Wren" in text_of(question)
    assert "Removed: flail in weapons" in text_of(question)
    assert await names_in(table) == ["Brunna", "Wren"]

    await table.gm.click(question, label="Confirm")
    assert await file_of(await table.slash(table.gm, "campaign export")) == file


async def test_deleting_asks_first_and_spares_the_other_campaigns(table):
    await give_character(table, table.ann, "Brunna")
    panel = shown(await table.slash(table.gm, "campaign setup"))
    await table.gm.click(panel, label="New campaign here")
    await table.gm.click(panel, label=labels_of(panel)[0])
    await give_character(table, table.bob, "Wren")
    await bring(table, FLAIL)
    await table.slash(table.gm, "encounter start")
    await table.slash(table.gm, "encounter end")

    question = shown(await table.slash(table.gm, "campaign delete"))
    assert "1 character, 1 homebrew row" in text_of(question)
    assert await names_in(table) == ["Wren"]

    await table.gm.click(question, label="Confirm")
    stored = await everything_stored(table.bot.database)
    assert await names_in(table) == ["Brunna"]
    assert "Wren" not in stored
    assert "Flail" not in stored


async def test_players_cannot_see_or_change_a_campaign_and_an_old_confirm_does_nothing(table):
    await give_character(table, table.ann, "Brunna")
    for command, options in {
        "setup": {},
        "export": {"table": "foes"},
        "import": {"file": FLAIL},
        "delete": {},
    }.items():
        assert "Only a GM" in told(await table.slash(table.ann, f"campaign {command}", **options))

    question = shown(await table.slash(table.gm, "campaign delete"))
    await table.env.advance_time(16 * 60)
    result = await table.gm.click(question, label="Confirm")

    assert "waited too long" in told(result)
    assert await names_in(table) == ["Brunna"]


async def test_rules_marks_homebrew_as_the_campaigns_own_and_no_other_campaign_has_it(table):
    await bring(table, FLAIL)
    assert "campaign's own" in text_of(shown(await table.slash(table.ann, "rules", topic="Flail")))

    panel = shown(await table.slash(table.gm, "campaign setup"))
    await table.gm.click(panel, label="New campaign here")
    await table.gm.click(panel, label=labels_of(panel)[0])

    assert "flail" not in (await campaign_at(table)).tables.weapons
