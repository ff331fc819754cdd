"""A GM prepares an encounter in private, and opens it later."""

import pytest

from bot.campaigns.drafts import manager
from bot.encounters import forecast
from rules.fight import field
from rules.ground.squares import square_at
from tests.support.table import private_reply, text_of, told


async def gm(table, command, /, **options):
    return told(await table.slash(table.gm, command, **options))


async def put(table, who, field, value, **options):
    return await gm(table, "gm set", who=who, field=field, value=value, **options)


async def suggested(table, actor, command, option):
    return [choice["name"] for choice in await actor.autocomplete(table.channel, command, option, "")]


async def move_on(table):
    table.channel = table.guild.create_text_channel("elsewhere")
    await table.env.settle()


@pytest.mark.parametrize("system", ["mml", "osr", "third"])
async def test_a_draft_outlasts_a_restart_and_opens_as_often_as_wanted(table, system):
    await table.adopt(system)
    like = next(iter((await table.bot.campaigns.at(table.guild.id, [])).tables.foes))
    await gm(table, "encounter prepare", name="Toll", ground="corridor")
    assert "your draft **Toll**" in await gm(table, "encounter add", like=like, name="Thug", count=3)
    await put(table, "Thug 1", "position", "H6")
    await table.restart()
    await put(table, "Thug 2", "hidden", "yes")
    await put(table, "Thug 1", "tag", "fearless")
    await put(table, "Thug 1", "controller", "me")
    assert "Thug 3" not in await put(table, "Thug 3", "removed", "yes")
    assert "is saved" in await gm(table, "encounter save")
    assert not table.public()

    for _ in range(2):
        await move_on(table)
        await gm(table, "encounter start", from_="toll")
        encounter = await table.encounter()
        placed, lurker = encounter.fight.fighters.values()
        assert field.grid(encounter.scene()).name(square_at(placed.at)) == "H6"
        assert (placed.owner, placed.conditions["fearless"].tag, lurker.hidden) == (table.gm.id, True, True)
        assert not any(word in text_of(m) for m in table.public() for word in ("Thug", "Toll", "fearless"))
        await table.slash(table.ann, "encounter join")
        await gm(table, "encounter begin")
        assert (await table.encounter()).fight.round


async def test_only_the_result_of_the_changes_is_played(table):
    await gm(table, "encounter prepare", name="Toll")
    await gm(table, "encounter add", like="orc", count=2)
    await put(table, "Orc 2", "name", "Chief")
    await put(table, "Chief", "coins", "18")
    await put(table, "orcs", "condition", "prone")
    await put(table, "Chief", "condition", "-prone")
    await put(table, "Orc 1", "hidden", "yes")
    assert "clock will have moved" in await put(table, "Chief", "condition", "prone", lasts="1h")
    opened = await table.slash(table.gm, "encounter start", from_="Toll")
    assert "your commands now go to this fight" in text_of(opened.followups[-1])
    orc, chief = (await table.encounter()).fight.fighters.values()
    assert (list(orc.conditions), list(chief.conditions)) == (["prone"], [])
    assert (chief.name, chief.sheet.coins, orc.is_unknown) == ("Chief", 18, True)
    assert "Orc 1" not in "".join(map(text_of, table.public()))
    assert "draft" not in await gm(table, "encounter add", like="orc")


async def test_a_draft_leaves_the_fight_in_the_channel_alone(table):
    await table.muster(table.ann)
    revision = (await table.encounter()).revision
    await gm(table, "encounter prepare", name="Later")
    await gm(table, "encounter add", like="orc", name="Sentry")
    assert "That went to your draft “Later”" in await put(table, "Nobody", "condition", "prone")
    assert "Sentry" in await suggested(table, table.gm, "gm set", "who")
    assert "Sentry" not in await suggested(table, table.gm, "gm damage", "who")
    assert "Sentry" not in told(await table.slash(table.ann, "encounter status"))
    for view in ("board", "map", "wounds", "log"):
        assert "your draft **Later**" in await gm(table, "encounter status", view=view)
    assert "already on" in await gm(table, "encounter start", from_="Later")
    assert (await table.encounter()).revision == revision
    await table.gm.click(private_reply(await table.slash(table.gm, "encounter status")), label="Save")
    assert "Sentry" not in await gm(table, "encounter status")


@pytest.mark.real_workers
async def test_odds_and_threats_are_against_the_party(table, monkeypatch):
    monkeypatch.setattr(forecast, "MOST_FIGHTS", 3)
    await table.adopt("osr")
    await gm(table, "encounter prepare", name="Toll")
    assert "nobody has made a character" in await gm(table, "encounter add", threat="fair")
    await table.slash(table.ann, "character create", name="Wren", template="fighter")
    await table.slash(table.bob, "character create", name="Loner", template="fighter")
    await table.ann.click(private_reply(await table.slash(table.ann, "party")), label="Join")
    assert "The fight is **deadly**" in await gm(table, "encounter add", like="orc", threat="deadly")
    odds = await gm(table, "encounter odds")
    assert [name in odds for name in ("Wren", "Loner", "your draft")] == [True, False, True]


async def test_an_npc_joins_as_it_then_is_or_is_left_out(table):
    await gm(table, "npc create", name="Grik", like="orc")
    await gm(table, "encounter prepare", name="Toll")
    await gm(table, "encounter add", like="Grik")
    assert "in it already" in await gm(table, "encounter add", like="Grik")
    assert "/npc set" in await put(table, "Grik", "strength", "18")
    await gm(table, "encounter save")
    assert "met nobody" in told(await table.slash(table.ann, "npc list"))
    await gm(table, "npc set", name="Grik", field="name", value="Old Grik")
    await gm(table, "encounter start", from_="Toll")
    assert (await table.fighter("old-grik")).character

    first = table.channel
    await move_on(table)
    result = await table.slash(table.gm, "encounter start", from_="Toll")
    assert "is left out. Old Grik is already in a fight" in text_of(result.followups[-1])
    table.channel = first
    await gm(table, "encounter end")
    await table.gm.click(
        private_reply(await table.slash(table.gm, "npc delete", name="Old Grik")), label="Confirm"
    )
    assert "no longer has that NPC" in await gm(table, "encounter prepare", name="Toll")
    assert "Nobody is in it yet" in await put(table, "Grik", "removed", "yes")


async def test_drafts_are_for_gms(table):
    await gm(table, "encounter prepare", name="Toll")
    for command, options in [
        ("prepare", {"name": "Toll"}),
        ("save", {}),
        ("list", {}),
        ("delete", {"name": "Toll"}),
        ("start", {"from_": "Toll"}),
    ]:
        assert "Only a GM" in told(await table.slash(table.ann, f"encounter {command}", **options))
    assert await suggested(table, table.ann, "encounter start", "from") == []
    assert await suggested(table, table.gm, "encounter start", "from") == ["Toll"]


async def test_drafts_are_listed_limited_and_deleted(table, monkeypatch):
    monkeypatch.setattr(manager, "MOST_DRAFTS", 1)
    await gm(table, "encounter prepare", name="**Toll**", ground="ford")
    await gm(table, "encounter add", like="orc", count=60)
    assert "at most 100" in await gm(table, "encounter add", like="orc", count=41)
    assert "names no players" in await gm(table, "encounter add", like="orc", owner=table.ann)
    assert "Make room" in await gm(table, "encounter prepare", name="Another")
    assert "1 to 60" in await gm(table, "encounter prepare", name="x" * 61)
    assert "its own ground" in await gm(table, "encounter start", from_="Toll", ground="cave")
    listed = await gm(table, "encounter list")
    assert "(open)" in listed
    assert "orc × 60" in listed
    question = private_reply(await table.slash(table.gm, "encounter delete", name="toll"))
    await table.gm.click(question, label="Confirm")
    assert "no prepared encounters" in await gm(table, "encounter list")
    assert "no draft open" in await gm(table, "encounter save")


async def test_a_draft_says_what_has_changed_under_it(table):
    form = await table.slash(table.gm, "map draw", name="Cellar")
    await table.gm.submit_modal(form, {"0": "Cellar", "1": "#####\n#@.!#\n#####"})
    await gm(table, "encounter prepare", name="Toll", ground="Cellar")
    await gm(table, "encounter add", like="orc")
    await table.gm.click(
        private_reply(await table.slash(table.gm, "map delete", name="Cellar")), label="Confirm"
    )
    assert "has been deleted" in await gm(table, "encounter start", from_="Toll")
    assert "Orc" in await gm(table, "encounter prepare", name="Toll", ground="cave")
    await table.adopt("osr")
    assert "another game" in await gm(table, "encounter start", from_="Toll")


async def test_a_mount_comes_and_goes_with_its_rider(table):
    await table.adopt("osr")
    foes = (await table.bot.campaigns.at(table.guild.id, [])).tables.foes
    like = next(key for key, foe in foes.items() if foe.sheet.steed)
    await gm(table, "encounter prepare", name="Patrol")
    await gm(table, "encounter add", like=like, name="Rider", count=2)
    assert "with its rider" in await put(
        table, foes[foes[like].sheet.steed].sheet.name + " 2", "hidden", "yes"
    )
    await put(table, "Rider 1", "removed", "yes")
    await put(table, "everyone", "position", "50, 50")
    await gm(table, "encounter start", from_="Patrol")
    rider, mount = (await table.encounter()).fight.fighters.values()
    assert (rider.name, rider.riding, rider.at, mount.at) == ("Rider 2", mount.id, (50, 50), (50, 50))


async def test_an_empty_draft_shows_its_map(table):
    draft = private_reply(await table.slash(table.gm, "encounter prepare", name="Toll", ground="crypt"))
    assert draft.attachments[0].description.startswith("Crypt from above")
