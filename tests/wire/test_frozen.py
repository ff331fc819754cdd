"""A database that a released format left in mid-play opens whole, and its buttons still work."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

from bot.settings import Settings, sqlite_url
from tests.support.frozen import (
    IN_THE_CAMPAIGN,
    every_frozen_adventure,
    every_frozen_campaign,
    every_frozen_game,
)
from tests.wire.player import Player


def thawed(file, folder, *times):
    """Return the settings for a copy whose `times` are now. As years pass, it would count as abandoned."""
    path = shutil.copy(file, folder / "frozen.db")
    with closing(sqlite3.connect(path)) as database, database:
        for column in times:
            database.execute(f"UPDATE {column} = ?", [int(time.time())])
    return Settings(sqlite_url(path))


@every_frozen_game
async def test_a_paused_fight_is_played_on_with_the_buttons_posted_then(folder, running, server, tmp_path):
    settings = thawed(folder / "paused.sqlite", tmp_path, "log SET at")
    posted = json.loads((folder / "last-message.json").read_text("utf-8"))
    gm, ann = Player(server, user=6, gm=True), Player(server, user=7)

    async with running(settings) as bot:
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


@every_frozen_adventure
async def test_a_vote_is_finished_and_a_delves_fight_goes_on(folder, running, server, tmp_path):
    settings = thawed(folder / "adventures.sqlite", tmp_path, "log SET at", "adventures SET touched_at")
    posted = json.loads((folder / "last-messages.json").read_text("utf-8"))
    gm, bob = Player(server, channel=101, user=6, gm=True), Player(server, user=8)
    delver = Player(server, channel=101, user=9)

    async with running(settings) as bot:
        await bob.answered(bob.click(message=posted["vote"]))
        story = (await bot.adventures.store.live_in(bob.channel)).progress
        before = await bot.encounters.store.live_in(delver.channel)
        await delver.answered(delver.click(message=posted["fight"]))
        assert (await bot.encounters.store.by_id(before.id)).revision == before.revision + 1
        await gm.answered(gm.slash("encounter end"))
        delve = await bot.adventures.store.live_in(delver.channel)

    assert (story.step, story.votes, len(story.heroes)) == (2, {}, 2)
    assert (delve.system.id, delve.progress.battle, sum(delve.progress.fights.values())) == (
        folder.name,
        None,
        1,
    )


@every_frozen_campaign
async def test_a_campaign_has_all_that_it_kept(folder, running, server, tmp_path):
    gm = Player(server, gm=True, **json.loads((folder / "campaign-place.json").read_text("utf-8")))

    async with running(thawed(folder / "campaign.sqlite", tmp_path)):
        for command, options, shown in IN_THE_CAMPAIGN:
            assert shown in str((await gm.answered(gm.slash(command, **options))).answers), command
