"""A short adventure for tests of what is stored: a choice, a fight, a reward and an ending."""

from bot.model.own_adventure import OwnAdventure

_TEXT = """name = "The Toll"
game = "osr"
start = "bridge"

[scenes.bridge]
title = "The bridge"
text = "A goblin wants a toll."

[[scenes.bridge.choices]]
label = "Refuse"
then = { coins = 7, fight = { foes = "goblin", mercy = true }, won = "bank", lost = "bank" }

[[scenes.bridge.choices]]
label = "Turn back"
then = { go = "home" }

[scenes.bank]
title = "The far bank"
text = "The miller pays you for trying."
enter = { coins = 1000 }
choices = [{ label = "Go home", then = { go = "home" } }]

[scenes.home]
text = "Nobody believes a word of it."
ending = "good"
"""
TOLL = OwnAdventure("The Toll", _TEXT)
