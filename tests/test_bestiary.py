"""What must hold of every shipped foe. `python -m tests.benchmarks bestiary` fights 200 fights with each."""

import pytest

from rules.fight.staging.threat import law
from rules.registry import SYSTEMS
from tests.support import bestiary

systems = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


@pytest.mark.parametrize(
    ("system", "key"),
    [pytest.param(s, key, id=f"{s.id}-{key}") for s in SYSTEMS.values() for key in s.tables.foes],
)
def test_a_foe_fights_on_open_ground_and_on_a_map_in_words_that_can_be(system, key):
    assert list(bestiary.faults(system, key, range(2))) == []


@pytest.mark.parametrize(
    ("line", "is_impossible"),
    [
        ("**Wolf 2** drops the long sword", True),
        ("**Wolf** raises bare fists", True),
        ("Wren cuts Wolf's left hand", True),
        ("Wren hits. **Wolf** yields", True),
        ("**Wolf** misses Wren, yields", True),
        ("**Wren** hits Wolf (grazed, left hand)", True),
        ("**Round 9** *yielded*: Wolf 2, Wren", True),
        ("Wren readies the None", True),
        ("**Round 9** *stunned*: Wolf 2 · *yielded*: Wren", False),
        ("**Wren** is hit by Wolf (left leg: disabling wound), goes down, yields", False),
        ("Wolf bites Wren's left hand, and Wren yields", False),
        ("Wren hits Wolf with the hand axe", False),
    ],
)
def test_impossible_wording_is_told_from_possible(line, is_impossible):
    assert bestiary.impossible(line, {"Wolf", "Wolf 2"}, {"Wren"}) == is_impossible


@systems
def test_a_game_has_25_foes_each_with_its_place_loot_temperament_and_threat(system):
    foes = system.tables.foes
    assert len(foes) >= 25
    assert all(foes[key].sheet.nature.beast for key in ("wolf", "giant-spider", "dragon"))
    wanting = [k for k, f in foes.items() if not (f.habitat and f.loot and f.sheet.temperament and f.about)]
    assert wanting == []
    unfitted = foes.keys() - law.shipped(system.id).foes.keys()
    assert not unfitted, f"Run: lanista threats {system.id} --write"
