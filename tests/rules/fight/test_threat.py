from random import Random

import pytest
from msgspec.structs import replace

from rules.fight.staging.threat import fitting, law, lineups
from rules.fight.staging.threat.law import LEVELS, Law, Side
from rules.fight.staging.threat.scales import Scales, shipped_scales
from rules.refusal import Refusal
from rules.registry import SYSTEMS

OSR = SYSTEMS["osr"]
systems = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def party_of(system, size=4):
    return [row.sheet for row in system.tables.characters.values()][:size]


def with_foes(**changes):
    """Return OSR's scales, for a bestiary of only these foes with these changes."""
    foes = {key: replace(OSR.tables.foes[key], **changed) for key, changed in changes.items()}
    return Scales(OSR, replace(OSR.tables, foes=foes))


def test_equal_threats_are_even_and_numbers_make_an_edge_surer():
    assert Law().chance(Side(2, 1), Side(2, 5)) == 0.5
    assert 0.5 < Law().chance(Side(1.2, 1), Side(1, 1)) < Law().chance(Side(6, 5), Side(5, 5))
    assert Law().chance(Side(0.001, 1), Side(1e9, 30)) == 0


@systems
@pytest.mark.parametrize("level", LEVELS)
def test_a_mix_is_of_its_level_and_belongs_together(system, level):
    for seed in range(20):
        lineup = lineups.pick(shipped_scales(system), party_of(system, 2 + seed % 4), level, Random(seed))
        leader, *rest = (system.tables.foes[key] for key in dict.fromkeys(lineup.foes))
        assert lineup.level == level
        assert all(set(leader.band) & set(follower.band) for follower in rest)


def test_the_generator_alone_decides_among_mixes():
    first, again = (
        [lineups.pick(shipped_scales(OSR), party_of(OSR), "fair", Random(seed)) for seed in range(10)]
        for _ in range(2)
    )
    assert first == again
    assert len(set(first)) > 5


@systems
def test_wounds_make_the_same_foes_a_harder_fight(system):
    scales, whole = shipped_scales(system), party_of(system)
    hurt = [fitting.wounded(system, sheet, 0.5, Random(1)) for sheet in whole]
    assert scales.side(hurt, as_foe=False).threat < 0.95 * scales.side(whole, as_foe=False).threat


def test_a_band_or_a_habitat_narrows_the_choice():
    scales = with_foes(
        orc={"band": ("horde",), "habitat": ("hills",)},
        goblin={"band": ("horde",), "habitat": ("caves",)},
        skeleton={"band": ("dead",), "habitat": ("caves",)},
    )

    def met(**where):
        picks = (lineups.pick(scales, party_of(OSR), "hard", Random(n), **where) for n in range(20))
        return {key for lineup in picks for key in lineup.foes}

    assert met(band="horde") == {"orc", "goblin"}
    assert met(habitat="caves", band="dead") == {"skeleton"}
    assert met(present=[OSR.tables.foes["goblin"].sheet]) == {"orc", "goblin"}
    with pytest.raises(Refusal, match="No foe belongs to “marsh”"):
        met(habitat="marsh")


def test_nobody_meets_a_herd_of_horses_unless_they_ask():
    scales = with_foes(horse={}, warhorse={}, orc={})
    assert {lineups.pick(scales, party_of(OSR), "easy", Random(n)).foes[0] for n in range(10)} == {"orc"}
    assert "warhorse" in lineups.pick(scales, party_of(OSR), "fair", Random(0), band="mounts").foes


def test_lesser_kin_make_up_a_step_that_is_too_coarse():
    scales = with_foes(ogre={"band": ("horde",)}, goblin={"band": ("horde",)})
    picks = [
        lineups.pick(scales, party_of(OSR, size), level, Random(0), like=["ogre"])
        for size in (3, 4, 5)
        for level in LEVELS
    ]
    assert all(lineup.foes[0] == "ogre" for lineup in picks)
    assert any("goblin" in lineup.foes for lineup in picks)


def test_a_sheet_is_measured_by_how_it_fights_and_not_by_its_purse():
    scales, fighter = shipped_scales(OSR), party_of(OSR)[0]
    assert (
        scales.id_of(replace(fighter, name="Wren", coins=9, items=fighter.items | {"rope": 1})) == "fighter"
    )
    veteran = replace(fighter, level=8, hit_points=60)
    assert scales.threat(veteran, as_foe=False) > 1.3 * scales.threat(fighter, as_foe=False)


def test_a_foe_measured_on_the_spot_comes_near_its_listed_threat():
    ogre, scales = OSR.tables.foes["ogre"].sheet, shipped_scales(OSR)
    measured = scales.threat(replace(ogre, hit_points=ogre.hit_points + 1), as_foe=True)
    assert measured == pytest.approx(scales.foe("ogre"), rel=0.4)


def test_a_fit_tells_the_strong_from_the_weak():
    system = type(OSR)()
    system.tables = with_foes(goblin={}, ogre={}).tables
    *_, found = fitting.fit(system, 15, seed=0)
    assert found.foes["ogre"] > 2 * found.foes["goblin"]
    assert found.as_csv().splitlines()[-1].startswith("foe,ogre,")


@systems
def test_the_table_names_only_creatures_of_its_game(system):
    threats = law.shipped(system.id)
    assert threats.characters.keys() | threats.foes.keys() <= system.tables.templates.keys()
