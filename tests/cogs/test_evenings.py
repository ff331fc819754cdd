"""A whole evening, or a fortnight by post, in each game."""

import msgspec

from bot.model.encounter import Caller
from tests.support.table import controls_of, file_in, labels_of, text_of

DAY = 24 * 60 * 60


async def sheet_of(table, player):
    campaign = await table.bot.campaigns.at(table.guild.id, [])
    return (await table.bot.characters.find(campaign, Caller(player.id), None)).sheet


async def is_on(table):
    return await table.bot.encounters.store.live_in(table.channel.id) is not None


async def test_a_game_by_post_in_a_thread_with_hirelings_firearms_and_a_hidden_foe(table):
    await table.adopt("osr", turn_seconds=2 * DAY)
    await table.slash(table.ann, "character create", name="Cass", template="ranger")
    await table.slash(table.ann, "roll", dice="d6")
    await table.last.create_thread(name="the mine")
    await table.env.settle()
    (table.channel,) = table.channel.threads
    await table.slash(table.gm, "encounter start", distance=400, outdoors=True)
    await table.slash(table.ann, "encounter join")
    await table.slash(table.gm, "encounter add", like="trooper", count=2, owner=table.ann)
    await table.slash(table.gm, "encounter add", like="outlaw", count=2)
    await table.slash(table.gm, "encounter add", like="ghoul", name="Lurker", hidden=True)
    await table.slash(table.gm, "gm set", who="lurker", field="position", value="3000, 0")
    table.script(attack=[3] * 200)
    await table.slash(table.gm, "encounter begin")

    for day in range(14):
        if day in (4, 9):
            await table.restart()
        if day not in (6, 7):
            round = (await table.encounter()).fight.round
            await table.ann.click(table.last, label=labels_of(table.last)[0])
            assert (await table.encounter()).fight.round >= round
        await table.env.advance_time(DAY)

    seen = "\n".join(map(text_of, table.channel.history(viewer=table.ann)))
    assert all(word in seen for word in ("not answered in time", "reloads", "Trooper 2"))
    assert "Lurker" not in seen
    await table.slash(table.gm, "gm set", who="lurker", field="hidden", value="no")
    assert "Lurker" in text_of(table.last)
    cass = (await table.fighter("cass")).sheet
    assert cass.items["bullets"] < 24
    asked = await table.slash(table.gm, "gm damage", who="foes", amount=99)
    await table.gm.click(asked.response, label="Confirm")
    assert "Victory for" in text_of(table.last)
    assert await sheet_of(table, table.ann) == msgspec.structs.replace(cass, xp=cass.xp + 2000)


async def test_a_fight_against_a_boss_with_luck_and_experience_spent_afterwards(table):
    await table.adopt("third")
    for player, name, template in ((table.ann, "Sable", "duelist"), (table.bob, "Osric", "knight")):
        await table.slash(player, "character create", name=name, template=template)
    await table.muster(table.ann, table.bob, like="orc champion")
    while await is_on(table):
        (fighter,) = (await table.encounter()).fight.awaited()
        player = table.ann if fighter.owner == table.ann.id else table.bob
        await table.slash(player, "attack", how="luck")
    closing = table.last
    assert "Luck" in "\n".join(map(text_of, table.public()))
    before = await sheet_of(table, table.ann)
    assert f"Sable **+{before.xp}**" in text_of(closing)
    sheet = (await table.slash(table.ann, "character show")).response
    panel = (await table.ann.click(sheet, label="Advance")).response
    steps = controls_of(panel)[0]
    mind = next(option.value for option in steps.options if "mind" in option.value)
    await table.ann.select(panel, [mind], custom_id=steps.custom_id)
    await table.ann.click(panel, label=labels_of(panel)[0])
    after = await sheet_of(table, table.ann)
    assert (after.attributes.mind, after.xp) == (
        before.attributes.mind + 1,
        before.xp - after.attributes.mind,
    )
    assert b"Orc Champion" in await file_in(await table.bob.click(closing, label="Chronicle"))


async def test_removing_the_last_in_the_order_on_its_own_turn_gives_the_first_the_next_round(table):
    await table.adopt("third")
    await table.slash(table.gm, "encounter start", distance=500)
    await table.slash(table.gm, "encounter add", like="orc", count=2)
    await table.slash(table.gm, "encounter add", like="knight", side="party", count=2)
    await table.slash(table.gm, "gm set", who="everyone", field="controller", value="me")
    await table.slash(table.gm, "encounter begin")
    order = []
    for _ in range(4):
        order += [fighter.id for fighter in (await table.encounter()).fight.awaited()]
        if len(order) < 4:
            await table.slash(table.gm, "act", what="pass")

    await table.slash(table.gm, "gm set", who=order[-1], field="removed", value="yes")

    fight = (await table.encounter()).fight
    assert (fight.round, [fighter.id for fighter in fight.awaited()]) == (2, order[:1])


async def test_four_players_are_ambushed_by_six_orcs(table):
    brunna, wren, ilse, tom = table.ann, table.bob, table.player("cat"), table.player("dan")
    party = {
        brunna: ("Brunna", "dwarf"),
        wren: ("Wren", "archer"),
        ilse: ("Ilse", "wizard"),
        tom: ("Tom", "mannish"),
    }
    for player, (name, template) in party.items():
        await table.slash(player, "character create", name=name, template=template)
    await table.slash(table.gm, "encounter start", distance=100, surprised="Party", outdoors=True)
    await table.slash(table.gm, "encounter add", like="orc", count=6)
    for player in (brunna, wren, ilse):
        await player.click(table.last, label="Join")
    # All roll 1 for initiative, so nobody acts twice, and only the players' own dice hit.
    table.script(initiative=[1] * 200, attack=[99] * 200, cast=[20] * 5, defence=[99] * 9)
    await table.slash(table.gm, "encounter begin")
    assert "caught by surprise" in text_of(table.last)

    async def round_costs_one_interaction_each(*turns):
        before = (await table.encounter()).fight.round
        for player, command, options in turns:
            assert (await table.encounter()).fight.round == before
            await table.slash(player, command, **options)
        assert (await table.encounter()).fight.round == before + 1
        return text_of(table.last)

    text = await round_costs_one_interaction_each(
        (brunna, "attack", {}), (wren, "aim", {"target": "orc 2"}), (ilse, "cast", {"spell": "obscure"})
    )
    assert "**Wren** aiming" in text
    assert "Obscure ▰▱▱" in text

    await table.slash(tom, "encounter join")
    text = await round_costs_one_interaction_each(
        (brunna, "attack", {}), (wren, "attack", {"dice": "41 15 5 5"}), (tom, "attack", {})
    )
    assert "41 🎲" in text_of((await wren.click(table.last, label="Details")).response)
    assert "▰▰▱" in text

    panel = (await table.slash(tom, "orders")).response
    await tom.select(panel, ["yes"], custom_id=controls_of(panel)[-1].custom_id)
    await table.slash(brunna, "act", what="roll a log down the bank")
    await table.slash(wren, "attack", target="orc 5")
    await table.slash(table.gm, "gm damage", who="orc 1", amount=6, part="left leg")
    await table.slash(table.gm, "encounter next")
    assert (await table.fighter("ilse")).sheet.ep_spent == 5

    arrows = (await table.fighter("wren")).sheet.ammunition["arrows"]
    await table.slash(brunna, "attack")
    await table.slash(ilse, "act", what="pass")
    await table.slash(wren, "attack", target="brunna")
    await table.slash(table.gm, "encounter undo")
    assert (await table.fighter("wren")).sheet.ammunition["arrows"] == arrows
    await round_costs_one_interaction_each((wren, "attack", {"target": "orc 3"}))

    await table.slash(table.gm, "gm damage", who="brunna", amount=9, part="chest")
    posted = len(table.public())
    await table.slash(table.gm, "gm heal", who="brunna", amount=4, quiet=True)
    assert len(table.public()) == posted

    asked = await table.slash(table.gm, "gm set", who="orcs", field="removed", value="yes")
    await table.gm.click(asked.response, label="Confirm")
    assert "Victory for Party" in text_of(table.last)
    await table.slash(table.gm, "gm award", who="everyone", coins=12, item="orc tooth")
    await table.slash(table.gm, "rest", duration="3 weeks")
    sheets = {player: await sheet_of(table, player) for player in party}
    assert [(sheet.coins, sheet.items) for sheet in sheets.values()] == [(12, {"orc tooth": 1})] * 4
    assert (sheets[brunna].wounds["chest"].damage, sheets[ilse].ep_spent) == (2, 0)
    assert sheets[wren].ammunition["arrows"] == arrows - 1
