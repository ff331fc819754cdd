import json

from bot.encounters import records
from bot.store.schema import macros
from tests.support.campaigns import everything_stored, file_of, give_character, names_in, shown
from tests.support.table import text_of


async def shared_fight(table):
    """Have Ann and Bob bring characters into a fight with secret foes, and Ann act in it."""
    database = table.bot.database
    await database.write(database.upsert(macros, user_id=table.ann.id, name="stealth", dice="1d20+7"))
    await give_character(table, table.ann, "Brunna", notes="Her diary")
    await give_character(table, table.bob, "Wren", notes="His diary")
    await table.muster(table.ann, table.bob, like="gray-elf", name="Lurker", count=3)
    await table.slash(table.gm, "gm award", who="Brunna", coins=77)
    await table.slash(table.ann, "attack")


async def test_export_in_a_direct_message_has_all_of_ones_own_data_and_nobody_elses(table):
    await shared_fight(table)

    _, content = await file_of(await table.ann.user.slash("privacy export"))

    data = json.loads(content)["body"]
    assert data["macros"] == {"stealth": "1d20+7"}
    assert [(c["sheet"]["name"], c["sheet"]["coins"]) for c in data["characters"]] == [("Brunna", 77)]
    assert data["fights"][0]["steps"][-1]["commands"][0]["intent"]["kind"] == "attack"
    assert not [
        text for text in (str(table.bob.id), "His diary", "gray-elf", "seed") if text.encode() in content
    ]


async def test_delete_asks_first_leaves_no_trace_and_lets_the_others_fight_on(table):
    await shared_fight(table)
    await table.ann.user.slash("fight")
    question = shown(await table.slash(table.ann, "privacy delete"))
    assert await names_in(table) == ["Brunna", "Wren"]

    await table.ann.click(question, label="Confirm")

    assert "Your data is deleted" in text_of(question)
    assert await names_in(table) == ["Wren"]
    assert (await table.fighter("brunna")).is_bot_run
    began = (await table.encounter()).fight.round
    await table.slash(table.bob, "attack")
    assert (await table.encounter()).fight.round > began
    await table.slash(table.gm, "encounter undo")
    fought = await table.encounter()
    await table.slash(table.gm, "encounter end")
    store = table.bot.encounters.store
    record = records.write(await store.by_id(fought.id), await store.entries(fought, 1, fought.revision + 1))
    assert records.replay(records.read(record)).outcome
    stored = await everything_stored(table.bot.database)
    traces = (str(table.ann.id), str(table.ann.user.dm_channel.id), "Her diary", "1d20+7")
    assert not [trace for trace in traces if trace in stored]
    assert str(table.bob.id) in stored


async def test_a_fight_that_was_ones_own_goes_and_its_channel_is_free(table):
    await table.slash(table.ann, "fight")

    await table.ann.click(shown(await table.slash(table.ann, "privacy delete")), label="Confirm")
    await table.slash(table.bob, "fight")

    assert (await table.encounter()).setup.host == table.bob.id
    assert str(table.ann.id) not in await everything_stored(table.bot.database)
