"""A database that a released format left in mid-round opens whole, and its buttons still work."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

from bot.settings import Settings, sqlite_url
from tests.support.frozen import every_frozen_game
from tests.wire.player import Player


@every_frozen_game
async def test_a_paused_fight_is_played_on_with_the_buttons_posted_then(folder, running, server, tmp_path):
    path = shutil.copy(folder / "paused.sqlite", tmp_path / "frozen.db")
    with closing(sqlite3.connect(path)) as database, database:
        # As the years pass it would count as abandoned.
        database.execute("UPDATE log SET at = ?", [int(time.time())])
    posted = json.loads((folder / "last-message.json").read_text("utf-8"))
    gm, ann = Player(server, user=6, gm=True), Player(server, user=7)

    async with running(Settings(sqlite_url(path))) as bot:
        before = await bot.encounters.store.live_in(ann.channel)
        player = Player(server, user=before.fight.awaited()[0].owner)
        details = await player.answered(player.click("Details", posted))
        assert details.answers[0]["embeds"][0]["title"] == "Details"
        await player.answered(player.click(message=posted))
        assert (await bot.encounters.store.by_id(before.id)).revision == before.revision + 1

        for _ in range(2):
            await gm.answered(gm.slash("encounter undo"))
        assert (await bot.encounters.store.by_id(before.id)).revision == before.revision + 3
        assert len(await bot.encounters.store.entries(before, 1, before.revision)) == before.revision
        await gm.answered(gm.slash("encounter end"))
        campaign = await bot.campaigns.at(ann.guild, [ann.channel])
        sheets = [character.sheet for character in await bot.characters.all_in(campaign)]
        roll = await ann.answered(ann.slash("roll", dice="lucky"))

    assert campaign.system.id == folder.name
    assert [(sheet.name, sheet.coins, sheet.items["Orc tooth"]) for sheet in sheets] == [
        ("Ilse", 12, 1),
        ("Wren", 12, 1),
    ]
    assert "# 7" in roll.answers[0]["content"]
