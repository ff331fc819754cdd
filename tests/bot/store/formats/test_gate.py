"""Numbers at their bounds, and rows that are already spoiled."""

import asyncio
import json

import pytest
from msgspec.structs import replace
from sqlalchemy import select

from bot.encounters import retention
from bot.runtime import clock
from bot.store import schema
from bot.store.connection import revisions
from bot.store.connection.database import Database, Write, own_connection
from bot.store.formats import gate
from bot.store.formats.documents import pack
from rules.mml.sheet import Lasting, Sheet, Wound
from rules.namesakes import identity
from rules.refusal import Refusal
from rules.sheets.sheet import MOST
from tests.support.campaigns import campaign_at, everything_stored, give_character, names_in, shown
from tests.support.table import told


async def spoil(table, column, old, new, **where):
    """Change stored documents behind the bot's back, as the first release could."""
    database, changed = table.bot.database, 0
    for (document,) in await database.read(select(column).filter_by(**where)):
        if document and old in document:
            update = column.table.update().where(column == document)
            await database.write(Write(update.values({column: document.replace(old, new)})))
            changed += 1
    assert changed
    await table.restart()


async def doctor(lanista):
    return await asyncio.to_thread(lanista, "doctor")


def test_a_number_past_either_bound_is_stored_at_the_bound():
    sheet = Sheet(name="Wren", coins=-1, wounds={"chest": Wound(damage=MOST + 1, rested_hours=1e6 + 1)})
    stored = json.loads(gate.checked("sheet", sheet, Sheet))["body"]
    assert stored.get("coins", 0) == 0
    assert stored["wounds"] == {"chest": {"damage": MOST, "rested_hours": 1e6}}


def test_any_other_fault_is_refused_by_its_field():
    with pytest.raises(Refusal, match=r"nothing has changed.*notes"):
        gate.checked("sheet", Sheet(name="Wren", notes="x" * 2001), Sheet)


async def test_a_rest_at_the_bound_leaves_the_character_readable(table, lanista):
    await give_character(table, table.ann, "Brunna", wounds={"chest": Wound(damage=MOST, rested_hours=1e6)})
    await table.slash(table.ann, "rest", duration="1h")
    assert (await names_in(table), "held at" in await doctor(lanista)) == (["Brunna"], False)


async def test_damage_past_the_bound_is_held_and_can_be_undone(table, lanista):
    await give_character(table, table.ann, "Brunna")
    await table.muster(table.ann, count=2)
    await table.slash(table.gm, "gm set", who="Orc 1", field="wounds.chest.damage", value=str(MOST))
    await table.slash(table.gm, "gm damage", who="Orc 1", amount=1, part="chest")
    assert (await table.fighter("orc-1")).sheet.wounds["chest"].damage == MOST
    assert "held at" not in await doctor(lanista)
    await table.slash(table.gm, "encounter undo")
    assert (await table.encounter()).revision > 6


async def test_a_sheet_and_a_fight_stored_past_a_bound_are_mended_and_found(table, lanista):
    await give_character(table, table.ann, "Brunna", coins=777)
    await table.muster(table.ann)
    for column in (schema.characters.c.sheet, schema.log.c.state):
        await spoil(table, column, b'"coins":777', b'"coins":1000000001')
    assert "held at its bound in character" in await doctor(lanista)
    assert (await table.fighter("brunna")).sheet.coins == MOST
    await table.slash(table.gm, "encounter end")
    assert [c.sheet.coins for c in await table.bot.characters.all_in(await campaign_at(table))] == [MOST]


@pytest.mark.logs_errors
async def test_an_unreadable_character_is_set_aside_until_its_owner_deletes_it(table, lanista):
    await give_character(table, table.ann, "Brunna", notes="Her diary", coins=777)
    await give_character(table, table.bob, "Wren")
    await spoil(table, schema.characters.c.sheet, b"777", b"{{{")
    assert "Cannot read character" in await doctor(lanista)
    assert await names_in(table) == ["Wren"]
    assert "set_aside keeps character" in await doctor(lanista)
    assert "Her diary" in await everything_stored(table.bot.database)
    await table.ann.click(shown(await table.slash(table.ann, "privacy delete")), label="Confirm")
    assert "Her diary" not in await everything_stored(table.bot.database)


@pytest.mark.logs_errors
@pytest.mark.parametrize("abandoned", [False, True])
async def test_an_unreadable_fight_frees_its_channel_and_characters(table, lanista, monkeypatch, abandoned):
    await give_character(table, table.ann, "Brunna", coins=777)
    await table.muster(table.ann)
    await table.bot.database.write(Write(schema.log.update().values(unsent=True)))
    await spoil(table, schema.log.c.state, b'"coins":777', b'"coins":"many"')
    if abandoned:
        later = clock.now() + retention.ABANDONED_AFTER + 1
        monkeypatch.setattr(clock, "now", lambda: later)
        await table.restart()
    else:
        assert "set it aside" in told(await table.slash(table.ann, "attack"))
    assert "Cannot read step" in await doctor(lanista)
    await table.muster(table.ann)
    assert (await table.fighter("brunna")).sheet.coins == 777


@pytest.mark.logs_errors
async def test_unreadable_settings_are_kept_and_the_campaign_plays_on(table):
    await table.adopt("mml", turn_seconds=777)
    await give_character(table, table.ann, "Brunna")
    await spoil(table, schema.campaigns.c.document, b"777", b'"a while"')
    await table.adopt("mml")
    assert await names_in(table) == ["Brunna"]
    assert "a while" in await everything_stored(table.bot.database)


async def test_a_spell_that_lasts_past_the_bound_is_held_there(table):
    await give_character(table, table.ann, "Brunna", effects={"armor-of-entropy": Lasting(rounds=3 * MOST)})
    (brunna,) = await table.bot.characters.all_in(await campaign_at(table))
    assert brunna.sheet.effects["armor-of-entropy"].rounds == MOST


@pytest.mark.logs_errors
async def test_an_unreadable_homebrew_row_leaves_its_neighbours_in_play(table, lanista):
    await table.adopt("mml")
    campaign = await campaign_at(table)
    dirk = campaign.tables.weapons["dirk"]
    own = {key: replace(dirk, name=key.title(), homebrew=True) for key in ("shiv", "spike")}
    await table.bot.database.write(*table.bot.campaigns.store.brewing(campaign, {"weapons": own}))
    await spoil(table, schema.homebrew.c.document, b'"Spike"', b"[]")
    assert own.keys() & (await campaign_at(table)).tables.weapons.keys() == {"shiv"}
    assert "set_aside keeps the weapons" in await doctor(lanista)


async def test_the_migration_folds_names_again_past_collisions_and_spoiled_rows(settings):
    database = Database(settings.database_url)
    sheets = [*(pack("sheet", {"name": name}) for name in ("バン", "Wren", "WREN")), b"{"]
    same = {"guild_id": 1, "campaign_id": 1, "owner_id": 1, "system": "mml", "revision": 0, "chosen": 0}
    rows = [same | {"id": n, "folded_name": f"old {n}", "sheet": sheet} for n, sheet in enumerate(sheets)]
    async with own_connection(database.address) as connection:
        await connection.run_sync(revisions.take_turn)
        await connection.run_sync(revisions.migrate, "0001")
        await connection.execute(schema.characters.insert(), rows)
    await database.open()
    stored = await database.read(select(schema.characters).order_by(schema.characters.c.id))
    await database.close()
    assert [row.folded_name for row in stored] == [identity("バン"), identity("Wren"), "old 2", "old 3"]
