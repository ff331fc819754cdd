"""Write the fixtures of a new format or migration, once: pytest tests/manual/freeze.py"""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.store.connection import revisions
from bot.store.formats.documents import FORMAT
from tests.cogs.campaign.test_moving import full
from tests.support.table import file_in, labels_of
from tests.wire.conftest import running, server
from tests.wire.player import Player
from tests.wire.test_adventures import offering, press
from tests.wire.test_discord_faults import settled

__all__ = ["full", "running", "server"]

FIXTURES = Path(__file__).parents[1] / "fixtures"
OF_FORMAT, OF_MIGRATION = FIXTURES / f"format-{FORMAT}", FIXTURES / f"migration-{revisions.KNOWN[-1]}"
PARTIES = {"mml": ("archer", "wizard"), "osr": ("ranger", "cleric"), "third": ("duelist", "witch")}
games = pytest.mark.parametrize("game", PARTIES)


def save(path, content):
    """Write a fixture. One that exists has been released, and stays as it is."""
    if path.exists():
        pytest.skip(f"{path.name} is frozen already")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def save_json(path, data):
    save(path, json.dumps(data, indent=1, ensure_ascii=False).encode())


def save_database(path, settings):
    file = Path(make_url(settings.database_url).database)
    copy = file.with_name("copy.db")
    with closing(sqlite3.connect(file)) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    save(path, copy.read_bytes())


@games
async def test_freeze_a_database_in_mid_round(game, running, server, settings):
    gm, ann, bob = Player(server, user=6, gm=True), Player(server, user=7), Player(server, user=8)
    steps = [
        (gm, "campaign setup", {"system": game}),
        (ann, "macro save", {"name": "lucky", "dice": "3d1+4"}),
        (ann, "character create", {"name": "Wren", "template": PARTIES[game][0]}),
        (bob, "character create", {"name": "Ilse", "template": PARTIES[game][1]}),
        (gm, "encounter start", {"distance": 100}),
        (gm, "encounter add", {"like": "orc", "count": 2}),
        (ann, "encounter join", {}),
        (bob, "encounter join", {}),
        (gm, "gm damage", {"who": "wren", "amount": 2}),
        (gm, "gm award", {"who": "party", "coins": 12, "item": "Orc tooth"}),
        (gm, "encounter begin", {}),
    ]
    if game == "mml":
        steps.append((ann, "character set", {"field": "orders.second-action", "value": "ask"}))
        steps.append((bob, "cast", {"spell": "obscure"}))
    async with running() as bot:
        for player, command, options in steps:
            await player.answered(player.slash(command, **options))
        while True:
            fight = (await bot.encounters.store.live_in(ann.channel)).fight
            player = ann if fight.awaited()[0].owner == ann.user else bob
            await player.answered(player.slash("attack"))
            fight = (await bot.encounters.store.live_in(ann.channel)).fight
            if game != "mml" or any(prompt.kind != "turn" for prompt in fight.prompts.values()):
                break
    save_database(OF_FORMAT / game / "paused.sqlite", settings)
    save_json(OF_FORMAT / game / "last-message.json", ann.prompt)


@games
async def test_freeze_each_kind_of_export(game, table):
    async def keep(name, result):
        save(OF_FORMAT / game / name, await file_in(result))

    await table.adopt(game)
    weapons = await file_in(await table.slash(table.gm, "campaign export", table="weapons"))
    *_, last = weapons.decode("utf-8-sig").strip().splitlines()
    own = weapons.rstrip() + b"\r\nheirloom,Heirloom," + last.split(",", 2)[2].encode()
    question = (await table.slash(table.gm, "campaign import", file=("weapons.csv", own))).response
    if "Confirm" in labels_of(question):
        await table.gm.click(question, label="Confirm")
    await table.slash(table.ann, "character create", name="Éowyn", template=PARTIES[game][1])
    await table.slash(table.ann, "character set", field="notes", value="=Owes Wren 3; a “long” story")
    await table.slash(table.gm, "gm damage", who="Éowyn", amount=2)
    for kind in ("json", "csv"):
        await keep(f"character.{kind}", await table.slash(table.ann, "character export", format=kind))
    await keep("weapons.csv", await table.slash(table.gm, "campaign export", table="weapons"))
    await keep("campaign.json", await table.slash(table.gm, "campaign export"))
    await keep("privacy.json", await table.slash(table.ann, "privacy export"))
    await table.muster(table.ann)
    await table.slash(table.gm, "encounter next")
    await table.slash(table.gm, "encounter undo", reroll=True)
    closing = await table.tap_to_the_end(table.ann)
    await keep("record.json", await table.gm.click(closing, label="Record"))
    await keep("chronicle.md", await table.gm.click(closing, label="Chronicle"))


async def test_freeze_a_campaign_with_something_of_every_kind(full, settings):
    save_database(OF_MIGRATION / "campaign.sqlite", settings)
    save_json(OF_MIGRATION / "campaign-place.json", {"guild": full.guild.id, "channel": full.channel.id})
    save(OF_MIGRATION / "campaign.json", await file_in(await full.slash(full.gm, "campaign export")))


@games
async def test_freeze_a_story_in_mid_vote_and_a_delve_in_mid_fight(game, running, server, settings):
    gm, ann, bob = Player(server, user=6, gm=True), Player(server, user=7), Player(server, user=8)
    delver = Player(server, channel=101, user=9)
    async with running() as bot:
        for host in (gm, replace(gm, channel=delver.channel)):
            await host.answered(host.slash("campaign setup", system=game))
        await ann.answered(ann.slash("adventure start"))
        for player, label in ((ann, "Join"), (bob, "Join"), (ann, "Begin")):
            await player.answered(press(player, label))
        await settled(bot)
        scene = ann.seen[-1]
        await ann.answered(ann.click(message=scene))

        await delver.answered(delver.slash("adventure start", name="delve", seed="moss"))
        while not offering(delver, "Details"):
            await delver.answered(delver.click(message=delver.seen[-1]))
            await settled(bot)
        assert await bot.encounters.store.live_in(delver.channel)
    save_database(OF_MIGRATION / game / "adventures.sqlite", settings)
    save_json(OF_MIGRATION / game / "last-messages.json", {"vote": scene, "fight": delver.prompt})
