"""A small OSR adventure with one of everything, and a party that plays it through the real commands."""

from random import Random

from bot.model.encounter import Place
from rules.adventure import stage
from rules.dice.game_dice import Dice
from tests.support.campaigns import campaign_at, give_character, shown
from tests.support.dice import ScriptedDice
from tests.support.table import labels_of, told

ERRAND = """
name = "The Errand"
game = "osr"
start = "gate"
fallen = "graves"

[scenes.gate]
title = "The gate"
text = "A goblin sits on the gate."
choices = [
  { label = "Walk on", then = { deed = "You walked on.", coins = 30, xp = 7, go = "market" } },
  { label = "Turn back", then = { go = "home" } },
  { label = "Fight", then = { fight = { foes = "goblin" }, won = "prize", fled = "road", lost = "cell" } },
  { label = "Spar", then = { fight = { foes = "goblin", mercy = true }, won = "prize", lost = "cell" } },
  { label = "Climb", check = { what = "dexterity" }, then = { go = "market" }, else = { damage = "2" } },
  { label = "Jump", then = { who = "one", damage = "200" } },
  { label = "Camp", then = { rest = 48 } },
  { label = "Bribe", when = "coins >= 500", then = { coins = -500, go = "home" } },
]

[scenes.market]
title = "The market"
text = "A woman sells rope."
shop = ["Rope"]
choices = [{ label = "Go home", then = { go = "home" } }, { label = "Go back", then = { go = "gate" } }]

[scenes.prize]
title = "The prize"
text = "It dropped a purse."
enter = { coins = 100, xp = 50, give = "Brass key" }
choices = [{ label = "Go home", then = { go = "home" } }]

[scenes.road]
title = "The road"
text = "Nobody follows."
choices = [{ label = "Go home", then = { go = "home" } }]

[scenes.cell]
title = "The cell"
text = "They go through your pockets."
enter = { coins = -10 }
choices = [{ label = "Go home", then = { go = "home" } }]

[scenes.home]
title = "Home"
text = "The soup is still warm."
ending = "good"

[scenes.graves]
title = "Graves"
text = "Grass grows."
ending = "bad"
"""


async def shelve(table, text=ERRAND, **customs):
    await table.adopt("osr", **customs)
    imported = await table.slash(table.gm, "adventure import", file=("errand.toml", text.encode()))
    assert "has no faults" in told(imported)


async def hero(table, player, **changes):
    """Give a player a character of their own name, whom no goblin can kill at a blow."""
    await give_character(
        table, player, player.name.title(), **{"hit_points": 60, "coins": 20, "xp": 0} | changes
    )


async def set_out(table, *players, text=ERRAND, **customs):
    """Begin the adventure, with a new hero for each player."""
    await shelve(table, text, **customs)
    for player in players:
        await hero(table, player)
    await table.slash(players[0], "adventure start", name="The Errand")
    for player in players[1:]:
        await press(table, player, "Join")
    await press(table, players[0], "Begin")


async def press(table, player, label):
    """Press a button on the newest message that has it."""
    message = next(message for message in reversed(table.public()) if label in labels_of(message))
    return await player.click(message, label=label)


async def agree(table, label, *players):
    for player in players:
        await press(table, player, label)


async def run_at(table):
    return await table.bot.adventures.current(Place(table.guild.id, table.channel.id))


async def character_of(table, player):
    return await table.bot.characters.active(await campaign_at(table), player.id)


async def slay(table, who):
    question = shown(await table.slash(table.gm, "gm damage", who=who, amount=200))
    if "Confirm" in labels_of(question):
        await table.gm.click(question, label="Confirm")


def script(monkeypatch, **faces):
    """Make the adventure's own coming rolls of these purposes show `faces`."""
    dice = ScriptedDice(faces, others=Dice(Random(0)))
    monkeypatch.setattr(stage, "Dice", lambda rng: dice)
    return dice
