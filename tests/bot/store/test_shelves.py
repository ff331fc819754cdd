from types import SimpleNamespace

import pytest
from sqlalchemy import select

from bot.model.party import LedgerLine, Party
from bot.store import schema
from bot.store.connection.database import Write
from bot.store.shelves import LEDGER, PARTY, Kept
from rules.refusal import Refusal

OURS, THEIRS = SimpleNamespace(id=1, guild_id=1), SimpleNamespace(id=2, guild_id=1)


async def test_of_two_changes_to_one_reading_the_second_is_refused(database):
    for revision in (0, 1):
        await database.write(PARTY.saving(database, OURS, Kept("", Party(coins=5), revision)))
        with pytest.raises(Refusal, match="just changed the party"):
            await database.write(PARTY.saving(database, OURS, Kept("", Party(coins=9), revision)))
    assert await PARTY.get(database, OURS) == Kept("", Party(coins=5), 2)
    assert await PARTY.get(database, THEIRS) is None


async def test_each_campaign_numbers_its_own_lines(database):
    lines = [(OURS, "gift"), (THEIRS, "sale"), (OURS, "loot")]
    await database.write(*(LEDGER.adding(campaign, 7, LedgerLine(why, ())) for campaign, why in lines))
    ours = await LEDGER.newest(database, OURS)
    assert [(line.number, line.body.reason) for line in ours] == [(2, "loot"), (1, "gift")]


@pytest.mark.logs_errors
async def test_what_cannot_be_read_is_set_aside(database):
    await database.write(
        PARTY.saving(database, OURS, Kept("", Party())), LEDGER.adding(OURS, 7, LedgerLine("gift", ()))
    )
    tables = (schema.campaign_documents, schema.campaign_lines)
    await database.write(*(Write(table.update().values(document=b"{")) for table in tables))
    assert await PARTY.all(database, OURS) == await LEDGER.newest(database, OURS) == []
    assert len(await database.read(select(schema.set_aside))) == 2
