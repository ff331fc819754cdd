"""A campaign with something of every kind in it: moved to another server, and forgotten."""

import base64
import io
import json
import re
import zlib
from functools import partial

import discord
import pytest
from msgspec.structs import replace
from PIL import Image

from bot.campaigns import files
from bot.campaigns.moving.cargo import BookCargo, ShelfCargo
from bot.campaigns.moving.manifest import CARRIED, LEFT_BEHIND
from bot.files import parts
from bot.model.own_adventure import OwnAdventure
from bot.model.party import Spoils
from bot.store import personal, schema
from bot.store.shelves import PARTY, SHAPES, SHOP, SPOILS, Kept
from rules.fight.ending.spoils import Prisoner
from rules.refusal import Refusal
from tests.bot.campaigns.test_map_files import DUNGEON, vtt
from tests.support.adventures import SMALLEST
from tests.support.campaigns import campaign_at, everything_stored, file_of, give_character, shown
from tests.support.table import text_of, told

LOCAL = ("revision", "chosen", "map_hash")


@pytest.fixture
async def full(table):
    """A table whose campaign has something on every shelf and in every book."""
    gm, slash = table.gm, table.slash
    await give_character(table, table.bob, "Wren")
    await slash(gm, "party", add="Wren")
    for name in ("Lost", "Brunna"):
        await give_character(table, table.ann, name, coins=100)
        await slash(gm, "party", add=name)
        await slash(table.ann, "give", to="party", coins=40)
        if name == "Lost":
            await table.ann.click(
                shown(await slash(table.ann, "character delete", name=name)), label="Confirm"
            )
    await slash(table.ann, "character set", field="notes", value="Owes Wren")
    await slash(gm, "shop stock", item="Relic", price=9, count=1)
    await slash(gm, "npc create", name="Grik", like="orc")
    await slash(gm, "map import", file=("tower.dd2vtt", vtt()))
    await slash(gm, "map import", file=("pit.json", json.dumps(DUNGEON).encode()))
    await slash(gm, "map import", file=("cellar.txt", b"@......!"))
    await slash(gm, "table add", name="Omens", file=("omens.txt", b"1-3 Crows\n4-6 A comet"))
    await slash(gm, "encounter prepare", name="Toll", ground="cellar")
    await slash(gm, "encounter add", like="Grik")
    await slash(gm, "encounter add", like="orc", hidden=True)
    await slash(table.ann, "journal", note="The miller lied")
    await slash(gm, "journal", note="He is the mayor", secret=True)
    bot, campaign = table.bot, await campaign_at(table)
    await bot.library.save(campaign, OwnAdventure("The Well", SMALLEST))
    async with bot.parties.dealing(campaign, gm.id, "prisoners") as deal:
        deal.party.prisoners.append(Prisoner(id="a-0", name="Snaga", ransom=12))
    await bot.database.write(
        *await bot.campaigns.training(campaign, deal.party.members[0], 8),
        SPOILS.saving(bot.database, campaign, Kept("1", Spoils(looted=True))),
    )
    customs = replace(campaign.customs, sheet_edits="approved")
    async with bot.campaigns.changing(campaign.guild_id):
        await bot.campaigns.commit(bot.campaigns.store.saving(campaign._replace(customs=customs)))
    await slash(table.ann, "character set", field="coins", value="999")
    return table


async def elsewhere(table):
    """Return another server, and a way for its GM to give a command there."""
    guild = table.env.create_guild("Elsewhere")
    hall = guild.create_text_channel("hall")
    admin = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    host = guild.add_member(table.env.create_user("host"), roles=[admin])
    await table.env.settle()
    return guild, partial(host.slash, hall)


async def kinds_stored(table):
    tables = schema.campaign_documents, schema.campaign_lines
    return {row.kind for kept in tables for row in await table.bot.database.read(kept.select())}


async def rows_of(table, guild):
    """Return what the database has of a server's campaign, with characters' names in place of their ids."""

    async def read(kept):
        return await table.bot.database.read(kept.select().filter_by(guild_id=guild.id))

    left = {shelf.kind for shelf in LEFT_BEHIND}
    rows = [row for kept in schema.metadata.sorted_tables if "guild_id" in kept.c for row in await read(kept)]
    text = "\n".join(
        str([cell for name, cell in row._asdict().items() if name not in LOCAL])
        for row in rows
        if getattr(row, "kind", "") not in left
    )
    for row in await read(schema.characters):
        text = text.replace(str(row.id), f"<{row.folded_name}>")
    deleted = re.compile(r'"character":\d+')
    lines = deleted.sub("<deleted>", text).replace(str(guild.id), "<server>").splitlines()
    campaign, maps = await table.bot.campaigns.at(guild.id, []), table.bot.maps
    return sorted(lines), [await maps.get(campaign, key) for key in await maps.own_names(campaign)]


async def exported(table):
    return await file_of(await table.slash(table.gm, "campaign export"))


async def test_every_kind_is_carried_or_left_behind_for_a_reason_and_is_in_this_files_campaign(full):
    shelved = [cargo.shelf for cargo in CARRIED.values() if isinstance(cargo, ShelfCargo)]
    books = [cargo.book for cargo in CARRIED.values() if isinstance(cargo, BookCargo)]

    assert {kept.kind for kept in (*shelved, *books, PARTY, SHOP, *LEFT_BEHIND)} == set(SHAPES)
    assert await kinds_stored(full) == set(SHAPES)


async def test_another_server_gets_the_same_campaign(full):
    file, (guild, slash) = await exported(full), await elsewhere(full)

    assert "Imported" in told(await slash("campaign import", file=file))

    assert await rows_of(full, guild) == await rows_of(full, full.guild)
    assert await file_of(await slash("campaign export")) == file
    assert "Nothing was changed" in told(await slash("campaign import", file=file))
    assert "Grik" in told(await slash("encounter start", **{"from": "Toll"}))


async def test_a_large_campaign_comes_in_parts_that_import_in_any_order(full, monkeypatch):
    _, whole = await exported(full)
    size = len(zlib.compress(whole)) // 2 + 256
    monkeypatch.setattr(files, "MOST_BYTES", size)
    result = await full.slash(full.gm, "campaign export")
    attached = [message.attachments[0] for message in filter(None, [result.response, *result.followups])]
    one, two, three = [(file.filename, await file.read()) for file in attached]
    stray = ("old.json", parts.split(whole + b" ", size)[1])
    guild, slash = await elsewhere(full)

    assert "maps, drafts, random tables, adventures, downtime, ledger, journal" in told(result)
    assert "comes in 3 parts" in told(result)
    assert three[0] == "main-campaign-part-3-of-3.json"
    assert "missing: parts 1 and 3" in told(await slash("campaign import", file=stray))
    assert "parts 1 and 2.** Some that came earlier" in told(await slash("campaign import", file=three))
    assert "missing: part 2" in told(await slash("campaign import", file=one))
    assert b'"data"' not in (await file_of(await slash("privacy export")))[1]
    damaged = (two[0], re.sub(rb'"data": "....', b'"data": "', two[1]))
    assert "do not fit together" in told(await slash("campaign import", file=damaged))
    assert await rows_of(full, guild) != await rows_of(full, full.guild)
    assert "Imported" in told(await slash("campaign import", file=two))
    assert await rows_of(full, guild) == await rows_of(full, full.guild)

    await full.slash(full.ann, "journal", note="Later")
    for part in (two, one, three):
        question = shown(await full.slash(full.gm, "campaign import", file=part))
    assert "Removed: 1 line of the journal" in text_of(question)
    await full.restart()
    await full.gm.click(question, label="Confirm")
    assert await rows_of(full, guild) == await rows_of(full, full.guild)


async def test_a_file_of_the_first_release_leaves_what_it_could_not_hold(full):
    name, content = await exported(full)
    document = json.loads(content)
    old = {key: document["body"][key] for key in ("settings", "homebrew", "characters")}
    for character in old["characters"]:
        del character["in_party"]
    old["characters"][0]["sheet"]["coins"] += 7

    file = (name, json.dumps(document | {"body": old}).encode())
    question = shown(await full.slash(full.gm, "campaign import", file=file))
    assert "1 changed." in question.embeds[0].footer.text
    await full.gm.click(question, label="Confirm")

    was, now = json.loads(content)["body"], json.loads((await exported(full))[1])["body"]
    assert now["kept"]["ledger"].popitem()[1]["line"]["reason"] == "campaign import"
    was["characters"][0]["sheet"]["coins"] += 7
    assert now == was


def picture(size, kind):
    file = io.BytesIO()
    Image.new("RGB", size).save(file, kind)
    return base64.b64encode(file.getvalue()).decode()


NOTE = {"by": "5", "at": 0, "line": {"text": "Again"}}
FAULTS = [
    ("kept/spells", {}, "keeps “spells”"),
    ("kept/maps/tower/picture", picture((4, 3), "PNG"), "maps: “tower”: .* no WebP"),
    ("kept/maps/tower/picture", picture((2049, 1), "WEBP"), "over 2,048 pixels"),
    ("kept/maps/tower/plan/columns", 121, "121 by 3 squares"),
    ("kept/maps/tower/plan/starts", [[1, -1], [900, -1]], "900, -1 is off the map"),
    ("kept/maps/tower/name", "Keep", "listed as “keep”"),
    ("kept/maps/cellar/drawing", "@.%!", "Line 1, column 3"),
    ("kept/maps", {f"m{n}": {"name": f"m{n}", "drawing": ".."} for n in range(51)}, "51 maps"),
    ("kept/drafts/toll/fighters/1/join/owner", 5, "fighter 2: A draft names no players"),
    ("kept/drafts/toll/fighters/1/join/sheet/coins", -1, "fighter 2: its sheet: .* at coins"),
    ("kept/random_tables/Omens/rows/0/2", "[Omens]", "loop"),
    ("kept/random_tables/Omens/dice", "many", "cannot roll"),
    ("kept/random_tables/Omens/rows", [[1, 1, "x"]] * 2001, "2,000 rows"),
    ("kept/downtime//spent", {"Wren": 5}, "by number"),
    ("kept/journal/1/line/text", "x" * 1001, "journal: line 1: .* over 1,000"),
    ("kept/journal/1/at", 10**14, "journal: line 1: .* at at"),
    ("kept/journal/1/by", "9" * 19, "journal: line 1: .* at by"),
    ("kept/journal", {str(n + 1): NOTE for n in range(501)}, "501 lines by 5"),
    ("kept/ledger/1/line/transfers/0/bundle/coins", -4, "-4 will not do"),
    ("kept/waiting_edits/1/line/id", "a=b", "Its id"),
    ("party/prisoners/0/name", " ", "Prisoner 1"),
]


async def test_a_file_is_held_to_the_limits_of_the_commands(full):
    _, content = await exported(full)
    for path, value, refusal in FAULTS:
        document = json.loads(content)
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("/"))
        branch = document["body"]
        for step in steps:
            branch = branch[step if isinstance(branch, list) else str(step)]
        branch[last] = value

        with pytest.raises(Refusal, match=refusal):
            files.read(json.dumps(document).encode())


async def test_a_person_sees_and_erases_their_part_of_every_kind(full):
    for person, words in ((full.ann, [b"The miller lied", b"Owes Wren", b"999"]), (full.gm, [b"the mayor"])):
        _, own = await file_of(await full.slash(person, "privacy export"))
        assert all(word in own for word in words)
        assert (b"the mayor" in own) == bool(json.loads(own)["body"]["open_drafts"]) == (person is full.gm)

        await person.click(shown(await full.slash(person, "privacy delete")), label="Confirm")

        stored = await everything_stored(full.bot.database)
        assert str(person.id) not in stored
        assert words[0].decode() not in stored
    assert files.read((await exported(full))[1]).cargo["ledger"]


@pytest.mark.parametrize("what", ["campaign", "server"])
async def test_nothing_of_any_kind_outlasts_its_campaign_or_server(full, what):
    part = parts.split((await exported(full))[1], 2000)[0]
    await full.slash(full.gm, "campaign import", file=("part.json", part))
    if what == "campaign":
        await full.gm.click(shown(await full.slash(full.gm, "campaign delete")), label="Confirm")
    else:
        await full.bot.database.write(*personal.deleting_server(full.guild.id))

    tables = schema.metadata.sorted_tables
    assert {kept.name for kept in tables if await full.bot.database.read(kept.select())} <= {
        "campaigns",
        "facts",
    }
