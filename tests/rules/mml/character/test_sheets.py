import pytest

from rules.mml.body.checks import shifted
from rules.mml.grades import Grade, grade_of, thresholds
from rules.mml.stats import derive, fitness_modifier
from tests.rules.mml.helpers import MML, variant

TABLES = MML.tables


def stats_of(like):
    return derive(TABLES.characters[like].sheet, TABLES)


@pytest.mark.parametrize(
    ("like", "hit_points", "wounds", "checks", "ep", "paces", "knockdown", "damage", "load", "ratio"),
    [
        ("dwarf", (11, 26, 20), 25, (12, 16, 16), 57, (4, 13, 29, 71), 26, 2, 90, 2.1),
        ("gray-elf", (10, 23, 18), 24, (12, 14, 11), 63, (3, 13, 32, 58), 29, 1, 72, 1.6),
        ("mannish", (11, 26, 19), 24, (11, 12, 14), 53, (2, 7, 19, 34), 29, 1, 70, 1.2),
        ("archer", (9, 20, 16), 21, (10, 10, 10), 53, (4, 13, 35, 62), 23, 0, 42, 2.2),
        ("warrior-wizard", (10, 23, 18), 24, (12, 14, 11), 63, (6, 16, 40, 58), 28, 1, 72, 2.0),
        ("wizard", (9, 23, 16), 23, (10, 10, 10), 56, (7, 24, 64, 112), 22, 0, 53, 4.0),
    ],
)
def test_ready_made_characters_keep_every_printed_number(
    like, hit_points, wounds, checks, ep, paces, knockdown, damage, load, ratio
):
    stats = stats_of(like)
    assert tuple(stats.hit_points[part] for part in ("head", "chest", "abdomen")) == hit_points
    assert (stats.willpower, stats.system_strength, stats.fitness) == checks
    assert tuple(stats.paces.values()) == paces
    assert (stats.multiple_wounds, stats.ep, stats.knockdown, stats.melee_damage) == (
        wounds,
        ep,
        knockdown,
        damage,
    )
    assert (stats.load, stats.overhead_lift, stats.dead_lift, stats.move_ratio) == (
        load,
        2 * load,
        4 * load,
        ratio,
    )


@pytest.mark.parametrize(
    ("like", "weapon", "attack", "defence"),
    [
        ("dwarf", "two-handed-axe", 58, 36),
        ("dwarf", "hand-axe", 58, 31),
        ("gray-elf", "bastard-sword", 63, 41),
        ("gray-elf", "bastard-sword-one-hand", 43, 25),
        ("gray-elf", "short-sword", 53, 46),
        ("mannish", "mace-and-chain", 53, 16),
        ("mannish", "long-sword", 63, 36),
        ("archer", "dirk", 43, 26),
        ("warrior-wizard", "short-sword", 53, 46),
        ("wizard", "quarterstaff", 55, 40),
        ("wizard", "brawling", 16, 10),
        ("dwarf", "brawling", 16, 10),
    ],
)
def test_the_formulas_give_the_printed_weapon_lines(like, weapon, attack, defence):
    assert stats_of(like).weapons[weapon][:2] == (attack, defence)


def test_the_dwarfs_axe_has_initiative_14():
    assert stats_of("dwarf").weapons["two-handed-axe"].initiative == 14


def test_race_adds_to_derived_values():
    stats = derive(variant("dwarf", overrides={}), TABLES)
    assert (stats.willpower, stats.system_strength) == (12 + 2, 14 + 3)


def test_an_override_feeds_the_values_that_depend_on_it():
    stats = derive(variant("mannish", overrides={"willpower": 20, "long-sword-attack": 99}), TABLES)
    assert (stats.ep, stats.multiple_wounds, stats.weapons["long-sword"].attack) == (62, 28, 99)


@pytest.mark.parametrize(("fitness", "modifier"), [(10, 2.5), (11, 2.6), (14, 2.9), (16, 3.2)])
def test_fitness_modifier(fitness, modifier):
    assert fitness_modifier(fitness) == pytest.approx(modifier, abs=0.001)


def test_attribute_modifier_bands():
    edges = [TABLES.attribute_modifier(score) for score in (4, 5, 7, 8, 11, 12, 17, 18)]
    assert edges == [-6, -3, -3, 0, 0, 3, 3, 6]


@pytest.mark.parametrize(("chance", "critical"), [(43, 4), (78, 8), (83, 8), (45, 5), (0, 1), (-20, 1)])
def test_a_critical_is_a_tenth_of_the_chance_rounded_half_up(chance, critical):
    assert thresholds(chance)[0] == critical


def test_01_always_succeeds_and_00_always_fails():
    assert (grade_of(1, -30), grade_of(100, 150)) == (Grade.CRITICAL, Grade.FUMBLE)


def test_the_difficulty_ladder_stops_at_either_end():
    assert [shifted(TABLES, "easy", steps) for steps in (-3, 2, 9)] == ["simple", "challenging", "arduous"]


@pytest.mark.parametrize("column", "abc")
def test_each_column_gives_every_roll_one_position(column):
    rolls = [roll for position in TABLES.humanoid.positions.values() for roll in position.rolls(column)]
    assert sorted(rolls) == list(range(1, 101))


def test_there_are_46_positions_and_adjacency_is_mutual():
    body = {key: position for key, position in TABLES.humanoid.positions.items() if position.part}
    assert list(body) == [str(number) for number in range(1, 47)]
    assert all(key in body[other].adjacent for key in body for other in body[key].adjacent)
