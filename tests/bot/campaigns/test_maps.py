import pytest
from msgspec.structs import replace

from bot.campaigns import campaign_changes, map_files, maps
from bot.store import personal, schema
from bot.store.connection.database import Write
from bot.store.rule_tables import RuleTables
from bot.store.upkeep import spoiled
from rules.refusal import Refusal
from tests.support.campaigns import campaign_at

CELLAR = map_files.drawn("@..!")._replace(picture=b"a picture")


async def stored(table):
    """Return how many maps and pictures there are."""
    return [len(await table.bot.database.read(rows.select())) for rows in (schema.maps, schema.map_pictures)]


async def test_a_map_under_two_names_is_stored_once_until_both_are_deleted(table):
    campaign, own = await campaign_at(table), table.bot.maps
    for name in ("Cellar", "Old Cellar"):
        await own.save(campaign, name, CELLAR)
    await own.delete(campaign, "cellar")

    key, map = await own.find(campaign, "old")
    assert (key, map.name, await own.picture(map.picture)) == ("old-cellar", "Old Cellar", b"a picture")
    assert await stored(table) == [1, 1]
    await own.delete(campaign, key)
    assert await stored(table) == [0, 0]


async def test_a_picture_stays_while_a_fight_shows_it(table):
    campaign, own, database = await campaign_at(table), table.bot.maps, table.bot.database
    _, map = await own.find(campaign, await own.save(campaign, "Cellar", CELLAR))
    await table.slash(table.gm, "encounter start")
    storing = table.bot.encounters.store.tables.storing("on a map", replace(campaign.tables, map=map))
    await database.write(storing, Write(schema.encounters.update().values(tables_hash="on a map")))

    await own.delete(campaign, "cellar")
    assert await own.picture(map.picture) == b"a picture"

    await database.write(Write(schema.encounters.delete()))
    await RuleTables(database).drop_unused()
    assert await stored(table) == [0, 0]


async def test_maps_go_with_their_campaign_or_their_server(table):
    campaign = await campaign_at(table)
    await table.bot.maps.save(campaign, "Cellar", CELLAR)
    await campaign_changes.delete(table.bot.campaigns, campaign)
    assert await stored(table) == [0, 0]

    await table.bot.maps.save(campaign, "Cellar", CELLAR)
    await table.bot.database.write(*personal.deleting_server(table.guild.id))
    assert await stored(table) == [0, 0]


async def test_a_full_campaign_can_change_a_map_but_not_add_one(table, monkeypatch):
    monkeypatch.setattr(maps, "MOST_MAPS", 1)
    campaign, own = await campaign_at(table), table.bot.maps
    await own.save(campaign, "Cellar", CELLAR)
    await own.save(campaign, "Cellar", map_files.drawn("@...!"), replacing=True)
    assert await stored(table) == [1, 0]
    with pytest.raises(Refusal, match="Make room"):
        await own.save(campaign, "Attic", CELLAR, replacing=True)


async def test_a_damaged_map_is_found_and_refused_and_can_be_deleted(table):
    campaign, own, database = await campaign_at(table), table.bot.maps, table.bot.database
    await own.save(campaign, "Cellar", CELLAR)
    await database.write(
        Write(schema.maps.update().values(document=b"{")),
        Write(schema.map_pictures.update().values(content=b"")),
    )

    async with database.async_engine.connect() as connection:
        assert len(await connection.run_sync(lambda sync: list(spoiled.find(sync)))) == 2
    with pytest.raises(Refusal, match="damaged"):
        await own.find(campaign, "cellar")
    await own.delete(campaign, "cellar")
    assert await stored(table) == [0, 0]
