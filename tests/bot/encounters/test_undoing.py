from bot.encounters import records
from tests.support.campaigns import everything_stored, give_character, shown


async def awarded_fight(table):
    await give_character(table, table.ann, "Brunna", coins=0)
    await give_character(table, table.bob, "Wren")
    await table.muster(table.ann, table.bob, count=3)
    for coins in (5, 70):
        await table.slash(table.gm, "gm award", who="Brunna", coins=coins)


async def replayed(table):
    fought, store = await table.encounter(), table.bot.encounters.store
    await table.slash(table.gm, "encounter end")
    ended = await store.by_id(fought.id)
    return records.replay(records.read(records.write(ended, await store.entries(ended, 1, ended.revision))))


async def test_a_players_edit_outlasts_each_undo_and_the_record_replays(table):
    await awarded_fight(table)
    await table.slash(table.ann, "character set", field="notes", value="Her diary")
    for coins in (5, 0):
        await table.slash(table.gm, "encounter undo")
        sheet = (await table.fighter("brunna")).sheet
        assert (sheet.coins, sheet.notes) == (coins, "Her diary")
    assert (await replayed(table)).fighters["brunna"].sheet.notes == "Her diary"


async def test_the_gms_own_change_to_a_sheet_is_taken_back(table):
    await awarded_fight(table)
    await table.slash(table.gm, "gm set", who="Brunna", field="notes", value="Cursed")
    await table.slash(table.gm, "encounter undo")
    sheet = (await table.fighter("brunna")).sheet
    assert (sheet.coins, sheet.notes) == (75, "")


async def test_a_deletion_holds_through_undo_and_covers_notes_that_the_gm_set(table):
    await awarded_fight(table)
    await table.slash(table.gm, "gm set", who="Brunna", field="Notes", value="Her secret")
    await table.ann.click(shown(await table.slash(table.ann, "privacy delete")), label="Confirm")
    assert "Her secret" not in await everything_stored(table.bot.database)
    for _ in range(2):
        await table.slash(table.gm, "encounter undo")
        assert [fighter.name for fighter in (await table.encounter()).fight.awaited()] == ["Wren"]
    assert (await replayed(table)).fighters["brunna"].sheet.coins == 5
