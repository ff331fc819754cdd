"""A fight with `mercy` kills no hero, even in a game whose dead cannot be healed."""

import pytest

from rules.adventure.files import reading
from tests.support.adventures import Walk

BRAWL = """name = "The Brawl"
game = "{game}"
start = "inn"

[scenes.inn]
text = "Someone spills your drink."
[[scenes.inn.choices]]
label = "Hit him"
then = {{ fight = {{ foes = "goblin", mercy = true }}, won = "street", lost = "street" }}

[scenes.street]
text = "You wake in the street."
ending = "mixed"
"""


@pytest.mark.parametrize("game", ["mml", "osr", "third"])
def test_a_slain_hero_comes_round_badly_hurt(game):
    walk = Walk(reading.read(BRAWL.format(game=game))).follow("Hit him", "slain")
    stage = walk.stage()
    (hero,) = stage.party()
    assert walk.scene == "street"
    assert not hero.down
    assert stage.hurt(hero) > 0.5
