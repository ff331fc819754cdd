"""`/npc`, NPCs in fights, and `/say`."""

import json

import pytest

from bot.campaigns import npcs as manager
from bot.store import schema
from bot.store.connection.database import Write
from bot.store.upkeep import health
from tests.support.campaigns import campaign_at, choose, everything_stored, file_of, names_in, shown
from tests.support.table import labels_of, text_of, told

FACE = "https://example.org/grik.png"
NOTES = "Sells them to the duke"


async def gm(table, command, /, **options):
    return told(await table.slash(table.gm, command, **options))


async def make_grik(table, like="orc"):
    await gm(table, "npc create", name="Grik", like=like)
    for field, value in {"about": "A toll-keeper", "portrait": FACE, "notes": NOTES}.items():
        await gm(table, "npc set", name="Grik", field=field, value=value)


async def stored(table):
    return {npc.name: npc for npc in await table.bot.npcs.all_in(await campaign_at(table))}


async def offered(table, actor, command, option, typed=""):
    return [choice["name"] for choice in await actor.autocomplete(table.channel, command, option, typed)]


async def ruling(table, command, **options):
    answer = shown(await table.slash(table.gm, command, **options))
    if "Confirm" in labels_of(answer):
        await table.gm.click(answer, label="Confirm")


@pytest.mark.parametrize("system", ["mml", "osr", "third"])
async def test_wounds_goods_and_death_outlast_fights_undo_and_restarts(table, system):
    await table.adopt(system)
    await make_grik(table, next(iter((await campaign_at(table)).tables.foes)))
    fresh = (await stored(table))["Grik"].character.sheet
    part = {"part": "chest"} if system == "mml" else {}

    await gm(table, "encounter start")
    await gm(table, "encounter add", like="Grik")
    await gm(table, "encounter undo")
    assert not (await stored(table))["Grik"].character.claimed_by
    await gm(table, "encounter add", like="Grik")
    await ruling(table, "gm damage", who="Grik", amount=1, **part)
    await ruling(table, "gm award", who="Grik", item="toll box")
    await ruling(table, "gm damage", who="Grik", amount=500, **part)
    await gm(table, "encounter undo")
    await table.restart()
    hurt = (await table.fighter("grik")).sheet
    await gm(table, "encounter end")
    assert (await stored(table))["Grik"].character.sheet == hurt != fresh
    assert hurt.items["toll box"] == 1

    await gm(table, "encounter start")
    await gm(table, "encounter add", like="grik")
    assert (await table.fighter("grik")).sheet == hurt
    await ruling(table, "gm damage", who="Grik", amount=500, **part)
    fate = "down" if system == "osr" else "dead"
    assert (await table.fighter("grik")).down == fate
    await gm(table, "encounter end")
    await gm(table, "encounter start")
    assert f"Grik is {fate}" in await gm(table, "encounter add", like="Grik")

    healing = await table.gm.click(shown(await table.slash(table.gm, "npc show", name="Grik")), label="Heal")
    if system == "third":
        assert "does not raise the dead" in told(healing)
        await gm(table, "npc set", name="Grik", field="hits", value="0")
    await gm(table, "encounter add", like="Grik")
    assert not (await table.fighter("grik")).is_out


async def test_an_npc_is_in_one_fight_at_a_time_and_as_itself(table):
    await make_grik(table)
    await table.slash(table.ann, "encounter start")
    assert "Nothing lasts" in await gm(table, "encounter add", like="Grik")
    assert "Grik" not in told(await table.slash(table.ann, "encounter add", like="Grik")).replace(
        "“Grik”", ""
    )
    assert "Grik (NPC)" not in await offered(table, table.ann, "encounter add", "like", "Grik (")
    await gm(table, "encounter end")

    await gm(table, "encounter start")
    assert (await offered(table, table.gm, "encounter add", "like"))[0] == "Grik (NPC)"
    assert "only one Grik" in await gm(table, "encounter add", like="Grik", count=2)
    await gm(table, "encounter add", like="Grik", hidden=True)
    assert "→ **7**" in await gm(table, "npc set", name="Grik", field="coins", value="7")
    assert (await table.fighter("grik")).sheet.coins == 7
    assert "when it is over" in await gm(table, "npc set", name="Grik", field="name", value="Grak")
    table.channel = table.guild.create_text_channel("elsewhere")
    await table.env.settle()
    await gm(table, "encounter start")
    assert "already in a fight" in await gm(table, "encounter add", like="Grik")
    assert "already in a fight" in await gm(table, "npc delete", name="Grik")


async def test_players_know_only_the_face_of_those_they_have_met(table):
    await make_grik(table)
    await gm(table, "npc create", name="Grizel")
    await table.slash(table.ann, "character create", name="Wren", template="dwarf")
    await gm(table, "encounter start")
    await gm(table, "encounter add", like="Grik", hidden=True)
    assert "met nobody" in told(await table.slash(table.ann, "npc list"))
    await gm(table, "gm set", who="Grik", field="hidden", value="no")

    listing = shown(await table.slash(table.ann, "npc list"))
    assert "**Grik** · A toll-keeper" in text_of(listing)
    assert "Grizel" not in text_of(listing)
    card = shown(await choose(table.ann, listing, "npc", str((await stored(table))["Grik"].id)))
    assert text_of(card) == "Grik\nA toll-keeper"
    assert card.embeds[0].thumbnail.url == FACE
    assert "Grizel" not in told(await table.slash(table.ann, "npc show", name="Grize"))
    assert await offered(table, table.ann, "npc show", "name") == ["Grik"]
    assert await offered(table, table.ann, "character item", "to") == ["Wren"] == await names_in(table)
    for command, options in {"create": {}, "delete": {}, "set": {"field": "met", "value": "no"}}.items():
        assert "Only a GM" in told(await table.slash(table.ann, f"npc {command}", name="Grik", **options))

    await table.slash(table.ann, "encounter join")
    await ruling(table, "gm award", who="everyone", item="medal")
    assert "medal" not in (await table.fighter("grik")).sheet.items
    await gm(table, "encounter end")
    _, record = await file_of(await table.gm.click(table.last, label="Record"))
    assert NOTES.encode() not in record
    await gm(table, "npc set", name="Grik", field="met", value="no")
    assert "met nobody" in told(await table.slash(table.ann, "npc show", name="Grik"))


async def test_an_npc_behind_a_door_is_met_when_it_comes_into_sight(table):
    await make_grik(table)
    form = await table.slash(table.gm, "map draw", name="Cell")
    rooms = "#########\n#...#...#\n#.@.+.!.#\n#...#...#\n#########"
    await table.gm.submit_modal(form, {"0": "Cell", "1": rooms})
    await gm(table, "encounter start", ground="Cell")
    await table.slash(table.ann, "encounter join")
    await gm(table, "encounter add", like="Grik", hidden=True)
    await gm(table, "gm set", who="Grik", field="position", value="H2")
    await gm(table, "gm set", who="Grik", field="hidden", value="no")
    assert not (await table.fighter("grik")).hidden
    assert not (await stored(table))["Grik"].met
    await gm(table, "gm set", who="Grik", field="position", value="B2")
    assert (await stored(table))["Grik"].met


async def test_an_npc_lent_to_a_player_is_no_part_of_their_data(table):
    await make_grik(table)
    await gm(table, "encounter start")
    await gm(table, "encounter add", like="Grik", owner=table.ann)
    await table.slash(table.ann, "say", text="Aye", as_="Grik")
    assert table.last.embeds[0].thumbnail.url == FACE
    assert b"Grik" not in (await file_of(await table.slash(table.ann, "privacy export")))[1]
    question = shown(await table.slash(table.ann, "privacy delete"))
    await table.ann.click(question, label=labels_of(question)[0])
    await gm(table, "encounter end")
    assert not (await stored(table))["Grik"].character.claimed_by


async def test_a_gm_keeps_npcs(table, monkeypatch):
    monkeypatch.setattr(manager, "MOST_NPCS", 2)
    await make_grik(table)
    assert "already has an NPC" in await gm(table, "npc create", name="GRIK")
    assert "sheet of Grik" in await gm(table, "npc create", name="Grak", like="Grik")
    assert "can have 2 NPCs" in await gm(table, "npc create", name="Third")
    assert "already has an NPC" in await gm(table, "npc set", name="Grak", field="name", value="grik")
    assert "whole link" in await gm(table, "npc set", name="Grik", field="portrait", value="grik.png")
    assert "200" in await gm(table, "npc set", name="Grik", field="about", value="a" * 201)

    card = shown(await table.slash(table.gm, "npc show", name="Grik"))
    assert NOTES in text_of(card)
    sheet = shown(await table.gm.click(card, label="Sheet"))
    assert labels_of(sheet) == ["Back"]
    assert NOTES in text_of(shown(await table.gm.click(sheet, label="Back")))
    await table.gm.click(shown(await table.slash(table.gm, "npc delete", name="Grik")), label="Confirm")
    assert list(await stored(table)) == ["Grak"]
    assert NOTES not in await everything_stored(table.bot.database)
    assert not table.public()


async def test_say_speaks_with_a_name_and_a_portrait_and_pings_nobody(table):
    await make_grik(table)
    assert "nobody to speak as" in told(await table.slash(table.ann, "say", text="Hello"))
    await table.slash(table.ann, "character create", name="Wren", template="dwarf")
    await table.slash(table.ann, "say", text=f"@everyone <@{table.bob.id}> **run**")
    (embed,) = table.last.embeds
    assert (embed.author.name, table.last.content) == ("Wren", "")
    assert embed.description == rf"@everyone \<@{table.bob.id}> \*\*run\*\*"
    assert "Choose Wren." in told(await table.slash(table.ann, "say", text="Boo", as_="Grik"))
    assert "Say who speaks" in await gm(table, "say", text="Halt")
    assert "no speaker" in await gm(table, "say", text="Halt", as_="Wren")

    await gm(table, "say", text="Halt", as_="Grik")
    assert (table.last.embeds[0].author.name, table.last.embeds[0].thumbnail.url) == ("Grik", FACE)
    assert "Grik" in told(await table.slash(table.bob, "npc list"))


async def test_a_foe_who_speaks_keeps_its_secrets(table):
    await gm(table, "encounter start")
    await gm(table, "encounter add", like="orc", name="Voice", hidden=True, stats=f"portrait={FACE}")
    await gm(table, "encounter add", like="orc", name="Thug")
    await gm(table, "gm set", who="Thug", field="name", value="Duke", quiet=True)
    await gm(table, "gm set", who="Thug", field="portrait", value=FACE, quiet=True)
    assert await offered(table, table.gm, "say", "as") == ["Voice", "Thug"]
    assert await offered(table, table.ann, "say", "as") == []
    for name in ("Voice", "Thug"):
        await gm(table, "say", text="Leave", as_=name)
        assert (text_of(table.last), table.last.embeds[0].thumbnail.url) == (f"Leave\n{name}", None)
    assert (await table.fighter("voice")).hidden


async def test_a_campaigns_file_and_its_deletion_cover_npcs(table):
    await make_grik(table)
    await gm(table, "say", text="Halt", as_="Grik")
    name, content = await file_of(await table.slash(table.gm, "campaign export"))
    question = shown(await table.slash(table.gm, "campaign delete"))
    assert "0 characters (and 1 NPC)" in text_of(question)
    await table.gm.click(question, label="Confirm")
    assert "Grik" not in (everything := await everything_stored(table.bot.database))
    assert NOTES not in everything

    twice = json.loads(content)
    twice["body"]["npcs"] *= 2
    assert "Rename all but one" in await gm(table, "campaign import", file=(name, json.dumps(twice).encode()))
    assert "Added: NPC Grik" in await gm(table, "campaign import", file=(name, content))
    assert (await file_of(await table.slash(table.gm, "campaign export")))[1] == content
    twice["body"]["npcs"] = []
    assert "Removed: NPC Grik" in await gm(table, "campaign import", file=(name, json.dumps(twice).encode()))
    assert (await stored(table))["Grik"].met


@pytest.mark.logs_errors
async def test_a_damaged_profile_is_found_and_set_aside(table):
    await make_grik(table)
    await table.bot.database.write(Write(schema.npcs.update().values(profile=b"{")))
    found = await health.examine(table.bot.database.address)
    assert (found.characters, found.npcs) == (0, 1)
    assert "the profile of NPC" in found.faults[0].what
    assert "No notes" in await gm(table, "npc show", name="Grik")
    assert not (await health.examine(table.bot.database.address)).faults
