"""What holds for each of the written adventures."""

import pytest

from rules.adventure import simulation
from rules.adventure.files import shipped
from rules.registry import SYSTEMS
from tests.support.adventures import faults_of


@pytest.mark.parametrize("key", ["ludus", "frontier", "haunting"])
def test_the_checker_finds_no_fault(key):
    assert faults_of(shipped.adventure(key)) == []


@pytest.mark.parametrize(
    ("key", "players"), [("ludus", 1), ("frontier", 1), ("frontier", 4), ("haunting", 1), ("haunting", 4)]
)
@pytest.mark.parametrize("habit", [simulation.first_button, simulation.any_button])
def test_seeded_plays_end(key, players, habit):
    adventure = shipped.adventure(key)
    tally = simulation.simulate(SYSTEMS[adventure.game], lambda _: adventure, players, ["a", "b"], habit)
    assert tally.endings.total() == 2
