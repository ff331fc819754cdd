import pytest

from rules.fight.events import Declared
from rules.fight.intents import Cast, Dodge, Recover
from rules.osr import events
from tests.rules.osr.helpers import (
    EAST_FIRST,
    OSR,
    TABLES,
    WEST_FIRST,
    alone,
    attack,
    awaited,
    battle,
    do,
    duel,
    next_round,
    pass_turn,
    refused,
    sheet,
    tag,
)


def caster(spell, *foes, allies=(), **terms):
    return battle([sheet("A", spells={spell: 1}), *allies], [sheet(name) for name in foes or "B"], **terms)


def test_a_spell_spends_one_of_its_uses_a_day():
    fight = caster("force-dart")
    do(fight, Cast(spell="force"), damage=[3])
    next_round(fight)
    with refused(match="no use of Force dart left"):
        do(fight, Cast(spell="force"))
    assert fight["b"].sheet.damage == 4


def test_each_victim_saves_for_half_of_one_roll():
    fight = caster("frost-fan", *"BCDE")
    receipt = do(fight, Cast(spell="frost"), damage=[3, 4], save=[15, 16, 1]).one(Declared)
    assert ([fight[who].sheet.damage for who in "bcde"], receipt.odds) == ([7, 3, 7, 0], 0.75)


def test_a_condition_lasts_its_rounds_unless_the_save_negates_it():
    fight = caster("bind")
    do(fight, Cast(spell="bind"), save=[15], initiative=WEST_FIRST)
    next_round(fight)
    pass_turn(fight, initiative=EAST_FIRST)
    assert (fight.fight.round, awaited(fight)) == (4, ["b"])
    fight = caster("bind")
    do(fight, Cast(spell="bind"), save=[16])
    assert awaited(fight) == ["b"]


def test_a_sleeper_is_easy_to_hit_and_wakes_when_hurt():
    fight = tag(duel(foe={"shield": "kite", "dexterity": 18}), "b", "asleep")
    assert attack(fight, attack=[6], damage=[1]).one(events.AttackRolled).armour_class.total == 13
    assert awaited(fight) == ["b"]


def test_healing_goes_to_the_worst_hurt_ally_and_raises_the_fallen_in_time_to_act():
    fight = caster("mend-wounds", allies=[sheet("Friend", damage=100)])
    do(fight, Cast(spell="mend"), healing=[4])
    assert (fight["friend"].sheet.hit_points_left, awaited(fight)) == (5, ["friend"])


def test_a_blessing_falls_on_every_ally_in_range():
    fight = caster("bless", allies=[sheet("Friend")])
    do(fight, Cast(spell="bless"))
    assert [who for who in ("a", "friend", "b") if "blessed" in fight[who].conditions] == ["a", "friend"]


@pytest.mark.parametrize(("spell", "rule"), [("force-dart", "carries 150 ft"), ("ward", "caster alone")])
def test_a_spell_out_of_range_is_refused_and_not_spent(spell, rule):
    fight = caster(spell, distance=191)
    with refused(match=rule):
        do(fight, Cast(spell=spell, target="b"))
    assert fight["a"].sheet.spells_cast == {}


def test_a_sheet_can_list_a_spell_of_its_own():
    fight = duel(damage=10, own_spells={"leech": {"damage": "d8", "healing": "2", "condition": "dazzled"}})
    assert do(fight, Cast(spell="leech"), damage=[8]).one(events.SpellCast).spell == "Leech"
    assert (fight["a"].sheet.damage, fight["b"].sheet.damage, list(fight["b"].conditions)) == (
        8,
        8,
        ["dazzled"],
    )


def test_outside_a_fight_a_spell_is_spent_and_heals_its_caster():
    after, _ = alone(sheet(damage=9, spells={"mend-wounds": 2}), Cast(spell="mend"), healing=[3])
    assert (after.damage, after.spells_cast) == (5, {"mend-wounds": 1})


def test_a_spell_cast_before_a_fight_lasts_its_rounds_in_it_unless_the_caster_rests():
    warded, told = alone(sheet(spells={"ward": 1}), Cast(spell="ward"), Dodge())
    assert (warded.effects, told.one(events.GuardShown).armour_class.total) == ({"warded": 6}, 5)
    assert alone(warded, Recover(hours=1))[0].effects == {}
    fighter = battle([warded], [sheet("B")])["a"]
    assert (fighter.conditions["warded"].until, fighter.sheet.effects) == (6, {})


def test_a_harmful_spell_outside_a_fight_leaves_nothing_on_its_caster():
    assert alone(sheet(spells={"slumber": 1}), Cast(spell="slumber"))[0].effects == {}


@pytest.mark.parametrize(
    ("dice", "faces", "dealt"), [("d6+d8", [5, 5], 9), ("3d6kh2", [1, 4, 5], 7), ("d6!+1", [6, 2], 7)]
)
def test_field_plate_finds_the_d6s_that_count_in_any_dice(dice, faces, dealt):
    fight = duel(foe={"armour": "field-plate"}, own_spells={"hail": {"damage": dice, "cold": True}})
    OSR.check_sheet(TABLES, fight["a"].sheet)
    do(fight, Cast(spell="hail"), damage=faces)
    assert fight["b"].sheet.damage == dealt
