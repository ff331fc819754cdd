"""The evening of docs/running-a-game.md: prepared on one day, and played after a restart."""

import re
from pathlib import Path

import pytest

from bot.encounters import forecast, starting
from tests.cogs.character.helpers import script, sheet_of
from tests.cogs.party.helpers import lines, purses
from tests.support.campaigns import shown
from tests.support.table import labels_of, text_of, told

GUIDE = Path(__file__).parents[2] / "docs" / "running-a-game.md"
SECRETS = ("Toll", "Lurker", "sexton", "Tomb finds")
FINDS = "1-3 2d6 coins\n4-5 A rope\n6 A dagger"


class Guide:
    """Gives the commands that the manual prints, in its order, so that the two cannot part."""

    def __init__(self, table):
        self.table = table
        self.lines = re.findall(r"(?m)^/(.+)$", GUIDE.read_text(encoding="utf-8"))

    async def next(self, expected, actor=None):
        command, *rest = re.split(r" (\w+):", self.lines.pop(0))
        assert command == expected
        typed = zip(rest[::2], rest[1::2], strict=True)
        options = {name: int(text) if name == "count" else text == "True" or text for name, text in typed}
        return await self.table.slash(actor or self.table.gm, command, **options)


async def gather(table, guide):
    await table.adopt("osr")
    await guide.next("character create", table.ann)
    await table.slash(table.bob, "character create", name="Wren", template="fighter")
    await guide.next("party")


async def prepare(table, guide):
    await guide.next("encounter prepare")
    await guide.next("encounter add")
    await guide.next("encounter add")
    assert "**Lurker** at" in told(await guide.next("gm set"))
    odds = told(await guide.next("encounter odds"))
    assert all(word in odds for word in ("Victory for **Party**", "Brunna", "Wren", "Lurker"))
    assert "is saved" in told(await guide.next("encounter save"))
    await table.gm.submit_modal(await guide.next("table add"), {"0": "Tomb finds", "1": FINDS})
    await guide.next("journal")


async def players_know(table):
    """Return all that a player can find of the campaign."""
    texts = [text_of(message) for message in table.public()]
    looks = ("journal", "table list", "encounter list", "encounter status")
    texts += [text_of(shown(await table.slash(table.ann, command))) for command in looks]
    for command, option in (("encounter start", "from"), ("table roll", "name")):
        texts.append(str(await table.ann.autocomplete(table.channel, command, option, "")))
    return "\n".join(texts)


async def spring_the_trap(table, guide, monkeypatch):
    with monkeypatch.context() as patch:
        script(patch, save=[20, 1], check=[20, 1], damage=[2])
        await guide.next("gm ask")
        for player in (table.ann, table.bob):
            await player.click(table.last, label="Roll")
        assert "❌ **Wren**" in text_of(table.last)
        await guide.next("gm damage")
    assert (await sheet_of(table, table.bob)).damage == 2


async def fight(table, guide):
    """Play the prepared fight with first buttons alone, and return its closing message."""
    await guide.next("encounter start")
    players = {player.id: player for player in (table.ann, table.bob)}
    for player in players.values():
        await player.click(table.last, label="Join")
    assert "Lurker" not in await players_know(table)
    assert (await table.fighter("wren")).sheet.damage == 2
    await table.gm.click(table.last, label="Begin")
    for _ in range(100):
        if not (encounter := await table.bot.encounters.store.live_in(table.channel.id)):
            return table.last
        await players[encounter.fight.awaited()[0].owner].click(table.last, label=labels_of(table.last)[0])
    raise AssertionError("the fight never ended")


@pytest.mark.real_workers
async def test_an_evening_is_prepared_and_then_played_after_a_restart(table, monkeypatch):
    monkeypatch.setattr(forecast, "MOST_FIGHTS", 1)
    monkeypatch.setattr(starting, "new_seed", lambda: "friday")
    guide = Guide(table)
    await gather(table, guide)
    posted = len(table.public())
    await prepare(table, guide)
    assert len(table.public()) == posted

    await table.restart()
    known = await players_know(table)
    assert [secret for secret in SECRETS if secret in known] == []

    await spring_the_trap(table, guide, monkeypatch)
    closing = await fight(table, guide)
    await table.ann.click(closing, label="Loot")
    before = await purses(table)
    assert before["party"]
    await table.ann.click(table.last, label="Split")
    assert (await purses(table))["Wren"] == before["Wren"] + before["party"] // 2
    await guide.next("table roll")
    await table.gm.click(table.last, label=labels_of(table.last)[-1])
    assert (await lines(table))[0].body.reason == "find"

    await guide.next("journal", table.ann)
    hers, gms = [text_of(shown(await table.slash(who, "journal"))) for who in (table.ann, table.gm)]
    assert all(word in hers for word in ("beat Lurker and 2 orcs", "The party took", "Who paid"))
    assert ("sexton" in hers, "sexton" in gms) == (False, True)
    assert "Toll" in told(await table.slash(table.gm, "encounter list"))
    assert guide.lines == []
