import msgspec
from sqlalchemy import select

from bot.store.connection.database import Write
from bot.store.formats.documents import pack
from bot.store.rule_tables import RuleTables
from bot.store.schema import encounters, rule_tables
from rules.registry import SYSTEMS


async def test_tables_are_dropped_once_no_fight_uses_them_and_stored_again_by_the_next(database):
    here, elsewhere = RuleTables(database), RuleTables(database)
    used, unused = SYSTEMS["mml"], SYSTEMS["third"]
    key, other = here.hash_of(used.tables), here.hash_of(unused.tables)
    fight = encounters.insert().values(id=1, channel_id=1, system=used.id, tables_hash=key, setup=b"")
    await database.write(here.storing(key, used.tables), Write(fight), here.storing(other, unused.tables))

    await elsewhere.drop_unused()
    assert await database.read(select(rule_tables.c.hash)) == [(key,)]

    await database.write(here.storing(key, used.tables), here.storing(other, unused.tables))
    assert await elsewhere.get(unused, other) == unused.tables


async def test_a_fight_with_older_tables_gets_what_was_added_since_and_keeps_its_own(database):
    system = SYSTEMS["mml"]
    older = msgspec.to_builtins(system.tables)
    del older["dodges"], older["numbers"]["reach"]
    older["numbers"]["moving"]["value"] = -33
    await database.write(Write(rule_tables.insert().values(hash="old", document=pack("tables", older))))

    tables = await RuleTables(database).get(system, "old")

    assert tables.dodges == system.tables.dodges
    assert (tables.value.reach, tables.value.moving) == (5, -33)
