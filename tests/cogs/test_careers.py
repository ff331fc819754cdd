"""A career in each game, from the first roll to the heir, through the real commands."""

from rules import goods
from rules.sheets import fields
from tests.cogs.character.helpers import every_game, lists_of, play, script, sheet_of
from tests.cogs.party.helpers import holdings, ledger_for, press, purses
from tests.support.campaigns import shown
from tests.support.table import labels_of, text_of, told

BEST_FACE = {"mml": 20, "osr": 1, "third": 6}
"""What the dice show for a check that is to pass."""


async def follow_creation(table, player, panel):
    """Take the first choice of each open list, and whatever the form suggests."""
    for menu in lists_of(panel):
        if not any(option.default for option in menu.options):
            await player.select(panel, [menu.options[0].value], custom_id=menu.custom_id)
    step = await player.click(panel, label=labels_of(panel)[0])
    if step.modal:
        boxes = [row.get("component") or row["components"][0] for row in step.modal["components"]]
        await player.submit_modal(step, {box["custom_id"]: box.get("value", "") for box in boxes})
    assert "is ready" in text_of(panel)
    await press(table, player, "Join")


async def fight_to_the_end(table):
    """Have whoever is awaited press the first button, until the fight is over."""
    players = {player.id: player for player in (table.ann, table.bob)}
    for _ in range(100):
        if not (encounter := await table.bot.encounters.store.live_in(table.channel.id)):
            return table.last
        await players[encounter.fight.awaited()[0].owner].click(table.last, label=labels_of(table.last)[0])
    raise AssertionError("the fight never ended")


async def harm(table, system, amount):
    where = {"part": "chest"} if system.id == "mml" else {}
    answer = shown(await table.slash(table.gm, "gm damage", who="Brunna", amount=amount, **where))
    if "Confirm" in labels_of(answer):
        await table.gm.click(answer, label="Confirm")


@every_game
async def test_a_career(table, system, monkeypatch):
    ann, bob, tables = table.ann, table.bob, system.tables

    async def hurt():
        return system.unwounded(tables, await sheet_of(table, ann))[1]

    # Create.
    await play(table, system)
    script(monkeypatch, ability=[5] * 36, attributes=[4] * 18, hit_points=[8, 8])
    for player, name in ((ann, "Brunna"), (bob, "Wren")):
        await follow_creation(table, player, shown(await table.slash(player, "character create", name=name)))
    new = (await holdings(table))["Brunna"]

    # Buy.
    await table.slash(ann, "shop buy", item="Lantern")
    lantern = goods.Bundle(-tables.wares["Lantern"].price, {"Lantern": 1})
    assert (await holdings(table))["Brunna"] == new + lantern

    # Fight.
    table.script()
    await table.muster(ann, bob, like="bandit")
    closing = await fight_to_the_end(table)
    assert "Victory for Brunna and Wren" in text_of(closing)

    # Loot and split.
    await bob.click(closing, label="Loot")
    before = await purses(table)
    share, odd = divmod(before["party"], 2)
    await ann.click(table.last, label="Split")
    assert share
    assert await purses(table) == {
        "Brunna": before["Brunna"] + share,
        "Wren": before["Wren"] + share,
        "party": odd,
    }

    # Treat, and rest.
    await table.restart()
    await harm(table, system, 5)
    wounded = await hurt()
    script(monkeypatch, check=[BEST_FACE[system.id]] * 20)
    await table.slash(bob, "treat", who="Brunna")
    assert 0 < await hurt() < wounded
    await table.slash(ann, "rest", duration="8 weeks", who="party")
    assert not await hurt()

    # Advance.
    novice = await sheet_of(table, ann)
    assert novice.xp or system.id == "mml"
    await table.slash(table.gm, "gm award", who="Brunna", xp=1000)
    panel = shown(await ann.click(shown(await table.slash(ann, "character show")), label="Advance"))
    (steps, *_) = lists_of(panel)
    await ann.select(panel, [steps.options[0].value], custom_id=steps.custom_id)
    assert all(heading in text_of(panel) for heading in ("Cost", "Result"))
    await ann.click(panel, label="Confirm")
    grown = {field.split(".")[0] for field in fields.differences(novice, await sheet_of(table, ann))}
    assert {"mml": "skills", "osr": "level", "third": "attributes"}[system.id] in grown

    # Die.
    before = await holdings(table)
    await harm(table, system, 500)
    notice, after = table.last, await holdings(table)
    assert "**Brunna** is dead" in text_of(notice)
    assert (after["party"], after["Brunna"]) == (before["party"] + before["Brunna"], goods.Bundle())
    assert "dead" in told(await table.slash(bob, "give", to="Brunna", coins=1))
    assert "Lantern" in await ledger_for(table, bob)

    # Begin again.
    form = await ann.click(notice, label="New character")
    await follow_creation(table, ann, shown(await ann.submit_modal(form, {"0": "Hilde"})))
    await table.muster(ann, bob, like="bandit")
    assert (await table.fighter("hilde")).character
