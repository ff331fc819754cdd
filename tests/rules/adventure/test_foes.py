"""Fights that scale to the party, however strong it is."""

from itertools import combinations

import pytest

from rules.adventure import battles, delve, simulation
from rules.adventure.foes import are_veterans
from rules.adventure.script import Effect, Fight
from rules.fight.staging.threat.law import LEVELS, Side
from rules.fight.staging.threat.scales import shipped_scales
from rules.registry import SYSTEMS
from tests.support.adventures import Walk, story

OSR = SYSTEMS["osr"]


def mustered(walk, threat, kinds, ground=""):
    """Return a fair fight for heroes who were each found to have that threat."""
    for hero in walk.progress.heroes:
        hero.threat = threat
    fight = Fight(foes=kinds, ground=ground)
    return battles.muster(walk.stage(), Effect(fight=fight, won="start", lost="start"))


def foes_of_four(threat, *kinds):
    return mustered(Walk(story('{ label = "On", then = { go = "a" } }'), 4), threat, kinds).foes


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_no_party_of_ready_made_heroes_counts_as_veterans(system):
    threats = [
        battles.threat_of(system, system.tables, row.sheet) for row in system.tables.characters.values()
    ]

    for size in range(1, 7):
        assert not any(are_veterans(system.id, party) for party in combinations(threats, size))
    assert are_veterans(system.id, [max(threats) + 0.1])


def test_foes_outnumber_an_ordinary_party_by_two_at_most():
    assert foes_of_four(1.5, "goblin") == ("goblin",) * 6


def test_veterans_meet_the_usual_foes_if_those_are_enough():
    assert foes_of_four(2, "troll", "goblin").count("troll") == 2


@pytest.mark.parametrize(("threat", "has_kin"), [(1.8, False), (3, True), (6, True)])
def test_veterans_meet_more_foes_and_then_stronger_kin(threat, has_kin):
    scales, fair = shipped_scales(OSR), LEVELS["fair"]

    foes = foes_of_four(threat, "giant-spider", "giant-rat")

    chance = scales.law.chance(Side(4 * threat, 4), Side(sum(map(scales.foe, foes)), len(foes)))
    assert chance <= fair.aim + fair.leeway or len(foes) == 10
    assert foes[0] == "giant-spider"
    assert bool(set(foes) - {"giant-spider", "giant-rat"}) == has_kin


def test_the_largest_band_fits_the_smallest_room_of_a_delve():
    adventure = delve.generate(OSR, OSR.tables, "moss")
    rooms = {key: text.count(".") for key, text in adventure.maps.items() if key != "dungeon"}
    walk = Walk(adventure, 6)
    walk.progress.battle = mustered(walk, 50, ("ogre",), min(rooms, key=rooms.get))
    assert len(walk.progress.battle.foes) == 10

    simulation.Play.fight(walk)

    assert walk.progress.fights == {"lost": 1}
