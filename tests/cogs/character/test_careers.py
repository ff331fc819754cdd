"""Characters from fight to fight."""

import asyncio

import discord
import pytest

from bot.encounters import joining, plans
from bot.model.encounter import Caller, Place
from bot.model.request import Request
from rules.fight.intents import Award, End
from rules.registry import SYSTEMS
from rules.sheets import fields
from tests.cogs.character.helpers import change, create, export, lists_of, play, script, sheet_of
from tests.support.campaigns import campaign_at, shown
from tests.support.table import text_of, told


@pytest.mark.parametrize(
    ("game", "template", "wounds", "step"),
    [
        ("mml", "warrior-wizard", "wounds", None),
        ("osr", "fighter", "damage", "level"),
        ("third", "knight", "hits", "body"),
    ],
)
async def test_a_whole_career(table, monkeypatch, game, template, wounds, step):
    await play(table, SYSTEMS[game])
    await create(table, table.ann, template=template)
    await table.muster(table.ann, like="goblin")
    await table.slash(table.gm, "gm damage", who="Brunna", amount=1)
    await table.tap_to_the_end(table.ann)
    wounded = await sheet_of(table, table.ann)
    assert getattr(wounded, wounds)

    await table.restart()
    assert await sheet_of(table, table.ann) == wounded
    await table.slash(table.gm, "rest", duration="6 months")
    assert not getattr(await sheet_of(table, table.ann), wounds)

    await table.slash(table.gm, "gm award", who="Brunna", xp=3000)
    before = await sheet_of(table, table.ann)
    sheet = shown(await table.slash(table.ann, "character show"))
    panel = shown(await table.ann.click(sheet, label="Advance"))
    menu = lists_of(panel)[0]
    await table.ann.select(panel, [step or menu.options[0].value], custom_id=menu.custom_id)
    script(monkeypatch, learn=[20])
    await table.ann.click(panel, label="Confirm")
    veteran = await sheet_of(table, table.ann)
    assert fields.differences(before, veteran).keys() - {"xp"}

    files = [await export(table, table.ann, format=format) for format in ("json", "csv")]
    table.guild = table.env.create_guild()
    table.channel = table.guild.create_text_channel("abroad")
    role = table.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    table.gm, ann = (
        table.guild.add_member(table.gm.user, roles=[role]),
        table.guild.add_member(table.ann.user),
    )
    await play(table, SYSTEMS[game])
    await table.slash(ann, "character import", file=files[1])
    assert [await export(table, ann, format=format) for format in ("json", "csv")] == files

    await table.muster(ann, like="goblin")
    assert (await table.fighter("brunna")).character
    assert "Brunna" in text_of(await table.tap_to_the_end(ann))


async def test_an_edit_made_during_a_fight_is_not_lost_at_its_end(table):
    tavern = table.guild.create_text_channel("tavern")
    await create(table, table.ann)
    name, content = await export(table, table.ann, format="csv")
    await table.muster(table.ann)
    question = await table.slash(
        table.ann, "character import", file=(name, content.replace(b"xp,0", b"xp,40"))
    )
    await table.ann.click(shown(question), label="Confirm")
    await table.slash(table.gm, "gm damage", who="Brunna", amount=3, part="chest")

    await table.ann.slash(tavern, "character set", field="notes", value="Owes Wren a drink")
    await table.slash(table.ann, "character item", name="Orc tooth")
    await table.gm.slash(tavern, "gm award", who="everyone", coins=12)

    assert "gains 12 coins" in text_of(table.last)
    assert "Chest\xa0**23/26" in told(await table.ann.slash(tavern, "character show"))
    await table.slash(table.gm, "encounter end")
    await table.restart()
    sheet = await sheet_of(table, table.ann)
    assert (sheet.notes, sheet.items, sheet.coins, sheet.xp) == (
        "Owes Wren a drink",
        {"Orc tooth": 1},
        12,
        40,
    )
    assert sheet.wounds["chest"].damage == 3


async def test_what_cannot_be_done_during_a_fight_is_refused_whole(table):
    tavern = table.guild.create_text_channel("tavern")
    await create(table, table.ann)
    await create(table, table.bob, "Wren")
    await table.slash(table.ann, "character item", name="Rope")
    await change(table, table.bob, "wounds.chest.damage", "1")
    await table.muster(table.ann)

    for actor, command, options in (
        (table.gm, "rest", {"duration": "3 weeks"}),
        (table.ann, "character delete", {"name": "Brunna"}),
        (table.ann, "character set", {"field": "name", "value": "Bruna"}),
        (table.ann, "character item", {"name": "Rope", "to": "Wren"}),
    ):
        assert "Brunna is in a fight" in told(await actor.slash(tavern, command, **options))

    assert (await sheet_of(table, table.bob)).wounds
    assert await table.bot.campaigns.hours(await campaign_at(table)) == 0


async def test_one_award_reaches_characters_in_two_fights_and_in_none(table):
    pit, tavern = (table.guild.create_text_channel(name) for name in ("pit", "tavern"))
    players = {"Brunna": table.ann, "Wren": table.bob, "Ilse": table.player("cat")}
    for name, player in players.items():
        await create(table, player, name)
    await table.muster(table.ann)
    await table.gm.slash(pit, "encounter start")
    await table.bob.slash(pit, "encounter join")

    await table.gm.slash(tavern, "gm award", who="everyone", coins=7)

    assert [(await sheet_of(table, player)).coins for player in players.values()] == [7, 7, 7]


async def test_of_two_joins_at_once_only_one_gets_the_character(table):
    channels = [table.channel, table.guild.create_text_channel("pit")]
    await create(table, table.ann)
    for channel in channels:
        await table.gm.slash(channel, "encounter start")
    (brunna,) = await table.bot.characters.all_in(await campaign_at(table))

    results = await asyncio.gather(
        *(join(table, brunna, channel) for channel in channels), return_exceptions=True
    )

    (refusal,) = [result for result in results if isinstance(result, Exception)]
    assert "is in another fight" in str(refusal)
    fights = [await table.bot.encounters.store.live_in(channel.id) for channel in channels]
    assert sorted(len(encounter.fight.fighters) for encounter in fights) == [0, 1]


async def test_an_edit_that_races_a_join_or_an_end_is_kept(table):
    await create(table, table.ann)
    await table.slash(table.gm, "encounter start")
    campaign, service = await campaign_at(table), table.bot.characters
    place = Place(table.guild.id, table.channel.id)
    (brunna,) = await service.all_in(campaign)

    def pay(key):
        return service.apply(
            Request(key, place, Caller(table.ann.id)), campaign, [brunna], lambda _: Award(coins=1)
        )

    await asyncio.gather(pay(1), join(table, brunna, table.channel), return_exceptions=True)
    await table.slash(table.ann, "encounter join")
    ending = table.bot.encounters.submit(Request(2, place, Caller(table.gm.id, True)), plans.as_gm(End()))
    await asyncio.gather(pay(3), ending, pay(4))

    assert (await sheet_of(table, table.ann)).coins == 3


def join(table, character, channel):
    request = Request(channel.id, Place(table.guild.id, channel.id), Caller(character.owner_id))
    return table.bot.encounters.submit(request, joining.join_as(character))
