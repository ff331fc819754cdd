"""Two fights that differ only in the GM's secrets give a player the same bytes.

A new way to keep a secret adds a line to `SECRETS`, and a new command for players one to `LOOKS` or `DEEDS`.
"""

import re
import sys
from collections import Counter
from random import Random

import pytest

from bot.store.shelves import JOURNAL
from rules.dice.game_dice import Dice
from rules.fight import engine
from rules.fight.state import Fighter
from tests.support.campaigns import campaign_at
from tests.support.table import controls_of, labels_of


def command(name, /, **options):
    return name, options


def gm_set(who, field, value, **options):
    return command("gm set", who=who, field=field, value=value, **options)


# The GM's. The player is Wren, the foes in view are Thug 1 and Thug 2, and the Lurker is always hidden.
AMBUSH = [
    command("encounter add", like=..., name="Lurker", hidden=True),
    command("encounter add", like=..., name="Thug", count=2, hidden=True),
    command("encounter add", like="Morgause", hidden=True),
    gm_set("everyone", "position", "3000, 3000"),
]
SECRETS = [
    [gm_set("Thug 2", "tag", "doppelganger", duration=0, quiet=True)],
    [gm_set("Wren", "tag", "doomed")],
    [gm_set("Wren", "tag", "watched"), gm_set("Wren", "tag", "-watched")],
    [gm_set("Thug 1", "condition", "cursed", duration=1, quiet=True)],
    [gm_set("Thug 1", "modifier", "-30", quiet=True), ..., gm_set("Thug 1", "modifier", "0", quiet=True)],
    [gm_set("Wren", "modifier", "3", quiet=True), ..., gm_set("Wren", "modifier", "0", quiet=True)],
    [gm_set("Wren", "condition", "haunted", lasts="3 days", quiet=True)],
    [gm_set("Thug 1", "notes", "The duke's spy", quiet=True)],
    [gm_set("Thug 2", "name", "Duke", quiet=True)],
    [command("check", what=..., as_="Wren", secret=True)],
    [command("gm damage", who="Lurker", amount=1), command("encounter undo")],
    [command("act", what="pass", as_="Lurker"), command("encounter undo")],
]

# The player's.
LOOKS = [
    *(command("encounter status", view=view) for view in ("board", "map", "wounds", "log")),
    command("character show"),
    command("orders"),
    command("campaign edits"),
    command("party"),
    command("journal"),
    command("shop list"),
    command("shop buy", item="Rope"),
    command("give", to="Morgause", coins=1),
    command("attack", target="Lurker"),
    command("attack", target="Duke"),
    command("encounter list"),
    command("encounter start", from_="Treachery"),
    command("adventure list"),
    command("table list"),
    command("table show", name="Weather"),
    command("npc list"),
    command("npc show", name="Morgause"),
    command("say", text="Who is there?"),
    command("say", text="Boo", as_="Morgause"),
]
SUGGESTIONS = [("attack", "target"), ("attack", "as"), ("move", "where"), ("encounter join", "side")]
SUGGESTIONS += [("npc show", "name"), ("npc create", "like"), ("encounter add", "like"), ("say", "as")]
SUGGESTIONS += [("encounter start", "from"), ("encounter prepare", "name")]
MENUS = ["Target", "Move", "More", "Details"]
DEEDS = [command("attack", target="Thug 1"), command("act", what="pass")]
KEEPSAKES = ["Chronicle", "Record"]

# On a map. The first room is the party's, and all else is behind rock or a shut door.
ROOMS = """
#############
#.....#.....#
#.@.a.#.{}.#
#..!..#.....#
##+####.....#
#.....#.{}.#
#############
a: the well
{}
"""
PLAIN_MAP = ROOMS.format("...", "...", "")
SECRET_MAP = ROOMS.format("~b*", "_,,", "b: the altar")
OUT_OF_SIGHT = [
    command("encounter add", like=..., name="Lurker", hidden=True),
    command("encounter add", like=..., name="Spy", count=3, hidden=True),
    gm_set("everyone", "position", "K2"),
    gm_set("everyone", "hidden", "no"),
]
MAP_LOOKS = [
    *(command("move", where=where) for where in ("I3", "G2", "the altar", "toward Lurker")),
    command("act", what="guard", detail="J3"),
    command("act", what="drag", detail="Lurker"),
    command("treat", who="Lurker"),
    command("use", item="Healing potion", target="Lurker"),
    command("act", what="close"),
    command("attack", target="spy-1"),
    command("map list"),
]
MAP_DEEDS = [command("move", where="C4"), command("act", what="guard"), command("act", what="open")]


class DiceByFighter(Dice):
    """Each fighter has its own rolls for each purpose, so that one who rolls more shifts nobody else's."""

    def __init__(self):
        self.rolled, self.used = Counter(), False

    def face(self, purpose, sides):
        frame = sys._getframe(1)
        while frame and not (fighters := [v for v in frame.f_locals.values() if isinstance(v, Fighter)]):
            frame = frame.f_back
        key = (fighters[0].name if frame else frame, purpose)
        self.rolled[key] += 1
        return Random(f"{key}{self.rolled[key]}").randint(1, sides)


async def received(message):
    """Return all of a message but the ids of its controls, the seal and the time."""
    controls = [
        (getattr(c, "label", ""), [o.label for o in getattr(c, "options", [])]) for c in controls_of(message)
    ]
    files = [(file.filename, file.description, await file.read()) for file in message.attachments]
    embeds = [
        (e.title, e.description, e.footer.text, [(f.name, f.value) for f in e.fields]) for e in message.embeds
    ]
    return re.sub(r"[0-9a-f]{32}|<t:\d+", "…", repr((message.content, embeds, controls, files)))


async def play(table, monkeypatch, secrets, drawing=None):
    """Play a fight in a new channel, and return all that the player received."""
    table.channel = table.guild.create_text_channel("again")
    await table.env.settle()
    dice, seen = DiceByFighter(), []
    monkeypatch.setattr(engine, "Dice", lambda rng: dice)
    await table.slash(table.ann, "character create", name="Wren", template=await first(table, "characters"))
    await start(table, drawing)
    like = await first(table, "foes")

    async def gm(steps):
        for name, options in steps:
            if options.get("like") is ...:
                options = options | {"like": like}
            if name == "check":
                what = await table.ann.autocomplete(table.channel, "check", "what", "")
                options = options | {"what": what[0]["value"]}
            before = (await table.encounter()).revision
            await table.slash(table.gm, name, **options)
            assert (await table.encounter()).revision > before, (name, options)

    async def note(result):
        seen.append(await received(result.response or result.followups[0]))

    async def look():
        for name, options in LOOKS + MAP_LOOKS if drawing else LOOKS:
            await note(await table.slash(table.ann, name, **options))
        for name, option in SUGGESTIONS:
            seen.append(await table.ann.autocomplete(table.channel, name, option, ""))
        for label in sorted(set(MENUS) & set(labels_of(table.last))):
            await note(await table.ann.click(table.last, label=label))

    await gm(OUT_OF_SIGHT if drawing == SECRET_MAP else AMBUSH if secrets else [])
    await gm([command("encounter add", like=like, name="Thug", count=2)])
    await note(await table.slash(table.ann, "encounter join"))
    await gm([command("encounter begin")])
    # What follows `...` in a secret is done after the player has looked, and before it can alter a result.
    halves = [(s[: s.index(...)], s[s.index(...) + 1 :]) if ... in s else (s, []) for s in secrets]
    await gm(step for before, _ in halves for step in before)
    await look()
    await gm(step for _, after in halves for step in after)
    for name, options in MAP_DEEDS + DEEDS if drawing else DEEDS:
        await note(await table.slash(table.ann, name, **options))
    await look()
    await table.slash(table.gm, "encounter end")
    for label in KEEPSAKES:
        await note(await table.ann.click(table.last, label=label))
    await note(await table.slash(table.ann, "journal"))
    await table.bot.database.write(JOURNAL.trimming(await campaign_at(table), 0))
    seen += [await received(message) for message in table.public()]
    question = await table.slash(table.ann, "character delete", name="Wren")
    question = question.response or question.followups[0]
    await table.ann.click(question, label=labels_of(question)[0])
    return seen


async def start(table, drawing):
    if drawing:
        form = await table.slash(table.gm, "map draw", name="Cellar")
        await table.gm.submit_modal(form, {"0": "Cellar", "1": drawing})
    await table.slash(table.gm, "encounter start", **{"ground": "Cellar"} if drawing else {"distance": 5})


async def first(table, kind):
    return next(iter(getattr((await table.bot.campaigns.at(table.guild.id, [])).tables, kind)))


@pytest.mark.parametrize("system", ["mml", "osr", "third"])
async def test_a_player_receives_the_same_from_a_fight_with_secrets(table, monkeypatch, system):
    await table.adopt(system)
    plain = await play(table, monkeypatch, [])
    await table.slash(table.gm, "npc create", name="Morgause", like=await first(table, "foes"))
    await table.slash(table.gm, "journal", note="Wren is the heir", secret=True)
    await table.slash(table.gm, "encounter prepare", name="Treachery", ground="crypt")
    await table.slash(table.gm, "encounter add", like="Morgause")
    await table.slash(table.gm, "encounter save")
    secret = await play(table, monkeypatch, Random(system).sample(SECRETS, len(SECRETS)))
    for with_secrets, without in zip(secret, plain, strict=True):
        assert with_secrets == without


@pytest.mark.parametrize("system", ["mml", "osr", "third"])
async def test_a_player_receives_the_same_whatever_is_out_of_sight(table, monkeypatch, system):
    await table.adopt(system)
    plain = await play(table, monkeypatch, [], PLAIN_MAP)
    secret = await play(table, monkeypatch, [], SECRET_MAP)
    for with_secrets, without in zip(secret, plain, strict=True):
        assert with_secrets == without
