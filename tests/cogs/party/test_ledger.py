import json

from bot.store.books import ledger
from bot.store.shelves import PARTY
from tests.cogs.character.helpers import change, create
from tests.cogs.party.helpers import gather, holdings, ledger_for, lines, press
from tests.support.campaigns import campaign_at, everything_stored, file_of, shown
from tests.support.table import labels_of, text_of, told


async def test_an_award_to_the_party_is_one_line_and_a_quiet_one_is_for_the_gm(table):
    await gather(table)

    await table.slash(table.gm, "gm award", who="party", coins=30)
    await table.slash(table.gm, "gm award", who="Wren", coins=-7, quiet=True)
    await table.slash(table.gm, "gm award", who="Wren", xp=5)

    assert len(await lines(table)) == 2
    assert "Wren parts with 7 coins" in await ledger_for(table, table.gm)
    read = await ledger_for(table, table.bob)
    assert "**Award** · 30 coins each to Brunna and Wren" in read
    assert "7 coins" not in read


async def test_what_a_player_makes_edits_and_deletes_is_for_them_and_the_gm(table):
    await create(table, table.ann)
    await change(table, table.ann, "coins", "5000")
    asked = shown(await table.slash(table.ann, "character delete", name="Brunna"))
    await table.ann.click(asked, label=labels_of(asked)[0])

    reasons = [line.body.reason for line in await lines(table)]
    assert reasons[:2] == ["character deleted", "edit"]
    for reader in (table.ann, table.gm):
        assert "Brunna parts with 5,000 coins" in await ledger_for(table, reader)
    assert "Nothing has changed hands" in await ledger_for(table, table.bob)


async def test_what_changes_in_a_fight_is_recorded_as_it_ends_less_what_was_undone(table):
    await gather(table)
    await table.muster(table.ann)
    await table.slash(table.gm, "gm award", who="Brunna", coins=11)
    await table.slash(table.gm, "gm award", who="Brunna", coins=500)
    await table.slash(table.gm, "encounter undo")
    assert not await lines(table)

    await table.slash(table.ann, "encounter leave")

    assert "**In a fight** · 11 coins to Brunna" in await ledger_for(table, table.ann)


async def test_only_the_newest_lines_are_kept(table, monkeypatch):
    monkeypatch.setattr(ledger, "LINES_KEPT", 2)
    await gather(table)

    for coins in (1, 2, 3):
        await table.slash(table.ann, "give", to="party", coins=coins)

    assert [line.body.transfers[0].bundle.coins for line in await lines(table)] == [3, 2]


async def test_a_persons_export_has_their_part_and_erasure_leaves_the_others_theirs(table):
    await gather(table)
    await table.slash(table.ann, "give", to="party", coins=40)
    await table.slash(table.bob, "give", to="Brunna", coins=2)
    await table.slash(table.bob, "give", to="party", coins=3)
    await table.slash(table.gm, "gm award", who="Brunna", coins=9, quiet=True)

    _, content = await file_of(await table.slash(table.ann, "privacy export"))
    await table.ann.click(
        asked := shown(await table.slash(table.ann, "privacy delete")), label=labels_of(asked)[0]
    )

    data = json.loads(content)["body"]
    assert data["characters"][0]["in_party"]
    assert str(table.bob.id).encode() not in content
    assert [line["transfers"] for line in data["ledger"]] == [
        [{"from": "Brunna", "to": "the party", "what": {"coins": 40}}],
        [{"from": "Wren", "to": "Brunna", "what": {"coins": 2}}],
    ]
    stored = await everything_stored(table.bot.database)
    assert str(table.ann.id) not in stored
    assert "Brunna" not in stored
    party = (await PARTY.get(table.bot.database, await campaign_at(table))).body
    assert (len(party.members), party.coins) == (1, 43)
    assert "40 coins from someone to the party" in await ledger_for(table, table.bob)


async def test_a_campaigns_file_brings_back_the_party_and_the_shop_and_the_ledger(table):
    await gather(table)
    await table.slash(table.ann, "give", to="party", coins=40, item="Conker")
    await table.slash(table.gm, "shop stock", item="St. Olm’s toe", price=9, count=1)
    before, (name, content) = (
        await holdings(table),
        await file_of(await table.slash(table.gm, "campaign export")),
    )
    await table.slash(table.bob, "shop buy", item="St. Olm’s toe")
    await press(table, table.bob, "Split")
    await press(table, table.bob, "Leave")

    asked = shown(await table.slash(table.gm, "campaign import", file=(name, content)))
    await table.gm.click(asked, label=labels_of(asked)[0])

    assert await holdings(table) == before
    assert await file_of(await table.slash(table.gm, "campaign export")) == (name, content)
    assert "Removed: 2 lines of the ledger" in text_of(asked)
    overdrawn = content.replace(b'"Conker": 1', b'"Conker": -1')
    assert "stash" in told(await table.slash(table.gm, "campaign import", file=(name, overdrawn)))
