from random import Random

import msgspec
import pytest

from rules.dice.game_dice import Dice
from rules.fight.intents import Advance, Attack, Check, Dodge, Recover
from rules.osr import events, stats
from rules.osr.combat import equipment
from rules.tables import TableFault
from tests.rules.osr.helpers import OSR, TABLES, alone, refused, sheet
from tests.support.dice import scripted


def test_ability_modifiers_run_from_minus_3_to_plus_3():
    found = [stats.modifier(TABLES, sheet(strength=score), "strength") for score in range(3, 19)]
    assert found == [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]


@pytest.mark.parametrize(
    ("kinds", "by_level"),
    [
        ("normal-man", [20, 20]),
        ("fighter barbarian", [19] * 4 + [17] * 3 + [14] * 3 + [12] * 3 + [10] * 2),
        ("cleric druid thief", [19] * 5 + [17] * 4 + [14] * 4 + [12] * 2),
        ("wizard illusionist", [19] * 6 + [17] * 5 + [14] * 4),
        (
            "monster",
            [19, 19, 18, 17, 16, 15, 14, 13, 12, 12, 11, 11, 10, 10, 9, 9, 8, 8, 7, 7, 6, 6, 5, 5, 5],
        ),
    ],
)
def test_thac0_improves_with_level(kinds, by_level):
    for kind in kinds.split():
        assert [
            stats.thac0(TABLES, sheet(character_class=kind, level=n)) for n in range(len(by_level))
        ] == by_level


def test_the_saving_throw_is_17_less_the_level_and_at_best_5():
    assert [stats.saving_throw(TABLES, sheet(level=level)).total for level in (0, 1, 12, 14)] == [
        17,
        16,
        5,
        5,
    ]


def test_a_character_is_3d6_in_order_with_a_class():
    dice = scripted(ability=[face for face in (1, 2, 3, 4, 5, 6) for _ in range(3)], hit_points=[8])
    made = OSR.create(TABLES, "New", {"class": "fighter"}, dice)
    assert msgspec.structs.astuple(made.abilities) == (3, 6, 9, 12, 15, 18)
    assert (made.level, made.hit_points, made.items["arrows"]) == (1, 9, 20)


@pytest.mark.parametrize("kind", ["normal-man", "level-0-fighter"])
def test_a_normal_man_and_a_level_0_fighter_have_d6_hit_points_and_save_on_17(kind):
    made = [OSR.create(TABLES, "New", {"class": kind}, Dice(Random(seed))) for seed in range(60)]
    assert {s.hit_points for s in made} == set(range(1, 7))
    assert stats.saving_throw(TABLES, made[0]).total == 17


def test_every_class_starts_with_a_sound_sheet_and_weapons_that_it_knows():
    for kind in OSR.questions(TABLES)[0].choices:
        made = OSR.create(TABLES, "New", {"class": kind}, Dice(Random(kind)))
        OSR.check_sheet(TABLES, made)
        assert all(equipment.is_familiar(TABLES, made, weapon) for weapon in made.weapons)


@pytest.mark.parametrize(
    ("check", "passing", "failing"),
    [
        (Check(what="save"), [16], [15]),
        (Check(what="toughness"), [14], [13]),
        (Check(what="save", difficulty="easy", modifier=1), [11], [10]),
        (Check(what="con"), [16], [17]),
        (Check(what="strength", difficulty="hard"), [6], [7]),
        (Check(what="morale"), [4, 4], [4, 5]),
    ],
)
def test_a_check_passes_up_to_its_figure(check, passing, failing):
    told = [alone(sheet(constitution=16, morale=8), check, check=faces)[1] for faces in (passing, failing)]
    assert [each.one(events.Checked).passed for each in told] == [True, False]


def test_a_days_rest_heals_d3_and_short_rests_add_up():
    assert alone(sheet(damage=10), Recover(hours=23))[0].damage == 10
    assert alone(sheet(damage=10), *[Recover(hours=8)] * 7, healing=[3, 1])[0].damage == 6


def test_a_long_rest_rolls_only_until_the_wounds_are_healed():
    assert alone(sheet(damage=4), Recover(hours=9000), healing=[3, 3])[0] == sheet()


def test_stun_damage_is_gone_after_an_hour():
    assert [alone(sheet(stun=9), *[Recover(hours=1 / 6)] * rests)[0].stun for rests in (5, 6)] == [9, 0]


def test_a_nights_rest_brings_back_spells_and_any_rest_loads_guns():
    tired = sheet(
        "A", "rifle", spells={"ward": 1}, spells_cast={"ward": 1}, loaded={"rifle": 2}, items={"bullets": 9}
    )
    after, _ = alone(tired, Recover(hours=7))
    assert (after.spells_cast, after.loaded, after.items) == ({"ward": 1}, {}, {"bullets": 4})
    assert alone(after, Recover(hours=1))[0].spells_cast == {}


@pytest.mark.parametrize(("constitution", "gained"), [(16, 4), (3, 1)])
def test_a_level_adds_a_hit_die_with_constitution(constitution, gained):
    after, _ = alone(sheet(constitution=constitution), Advance(what="level"), hit_points=[2])
    assert (after.level, after.hit_points) == (2, 100 + gained)


def test_levels_end_and_only_casters_learn_spells():
    for what, advice in (("level", "no higher than level 14"), ("slumber", "no advance")):
        with refused(match=advice):
            alone(sheet(level=14), Advance(what=what))
    assert alone(sheet(character_class="wizard"), *[Advance(what="slumber")] * 2)[0].spells == {"slumber": 2}


def test_outside_a_fight_attacks_and_dodges_change_nothing():
    gunman = sheet("A", "revolver", dexterity=13)
    after, told = alone(gunman, Attack(), Dodge(), attack=[20], damage=[1, 2])
    assert after == gunman
    assert (told.one(events.DamageRolled).amount, told.one(events.GuardShown).armour_class.total) == (8, 6)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"character_class": "bard"}, "character_class"),
        ({"armour": "tin"}, "armour"),
        ({"shield": "lid"}, "shield"),
        ({"weapons": ["rifle-butt"]}, "weapons"),
        ({"loaded": {"revolver": 7}}, "loaded.revolver"),
        ({"spells": {"wish": 1}}, "spells"),
        ({"effects": {"glum": 1}}, "effects"),
        ({"own_spells": {"zap": {"damage": "lots"}}}, "own_spells.zap.damage"),
        ({"own_spells": {"zap": {"condition": "glum"}}}, "own_spells.zap.condition"),
    ],
)
def test_a_bad_sheet_is_refused_by_its_field(fields, field):
    with refused(match=f"^{field}: "):
        OSR.check_sheet(TABLES, sheet(**fields))


@pytest.mark.parametrize(
    ("table", "row", "column", "value"),
    [
        ("weapons", "sword", "damage", "d6+"),
        ("weapons", "sword", "damage", "101d6"),
        ("spells", "force-dart", "damage", "d6/(d2-1)"),
        ("weapons", "long-bow", "range", ""),
        ("weapons", "musket", "club", "long-bow"),
        ("weapons", "sword", "traits", ["vorpal"]),
        ("weapons", "sword", "fan", "d6"),
        ("shields", "kite", "bash", "lid"),
        ("ranges", "sling", "short", 999),
        ("classes", "thief", "attacks_as", "ninja"),
        ("spells", "bind", "condition", "glum"),
        ("numbers", "moves-per-turn", "value", 0),
    ],
)
def test_bad_homebrew_is_refused_by_its_cell(table, row, column, value):
    OSR.check_tables(TABLES)
    data = msgspec.to_builtins(TABLES)
    data[table][row][column] = value
    with pytest.raises(TableFault) as fault:
        OSR.check_tables(msgspec.convert(data, OSR.tables_type))
    assert (fault.value.table, fault.value.row, fault.value.column) == (table, row, column)
