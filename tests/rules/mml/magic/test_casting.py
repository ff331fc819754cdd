import pytest

from rules.fight.events import Declared, Revealed
from rules.fight.intents import Advance, Cast, Check, Move, Pass, Recover, Rest
from rules.mml.body import capacity, injury
from rules.mml.events import ActionCameUp, ActionLost, Checked, FocusLost, Struck
from rules.mml.grades import Grade
from rules.mml.magic import spells
from rules.mml.spell_events import CastingAdvanced, SpellEnded, SpellRolled, Studied, Unleashed
from rules.refusal import Refusal
from tests.rules.mml.helpers import (
    MML,
    alone,
    cast,
    duel,
    hurt,
    mage,
    once,
    play_round,
    variant,
    with_row,
)

TABLES = MML.tables


def facing(wizard=None, distance=10, **options):
    return duel(wizard or mage(), once("dwarf"), distance=distance, **options)


def chance_of(fight, spell, how=None):
    return fight.declare("wizard", Cast(spell=spell, how=how)).one(Declared).chance.total


@pytest.mark.parametrize(
    ("like", "costs"), [("warrior-wizard", [14, 5, 14, 6, 7]), ("wizard", [14, 11, 5, 14, 6, 5, 7, 12, 14])]
)
def test_the_spell_sheets_keep_their_printed_costs(like, costs):
    sheet = variant(like)
    assert [spells.cost_of(sheet, TABLES, Cast(spell=key)) for key in sheet.spells] == costs


def test_the_wizard_casts_at_initiative_23():
    events = play_round(duel("wizard", "dwarf"), {"wizard": Cast(spell="obscure")})
    assert events.of(ActionCameUp)[0].count == 23 + 1


@pytest.mark.parametrize(("female", "chance", "cost"), [(False, 70, 7), (True, 80, 6)])
def test_edinall_predicts_the_weather_at_70_for_7_ep_and_a_woman_does_better(female, chance, cost):
    tables = with_row(
        "spells", "predict-weather", "dowsing", family="prognostication", difficulty="challenging", ep=16
    )
    sheet = mage(spells=["predict-weather"], female=female)
    _, events = alone(sheet, Cast(spell="predict-weather"), tables=tables, cast=[68], duration=[1])
    assert (events.one(SpellRolled).chance.total, events.one(SpellRolled).cost) == (chance, cost)


def test_lily_casts_skunk_spray_without_its_herbs_at_50_and_51_fails():
    fight = facing(mage(skills={"wizardry": 25}, attributes={}))
    rolled = cast(fight, "skunk-spray", how="no substantive", cast=[51]).one(SpellRolled)
    assert (rolled.chance.total, rolled.grade) == (50, Grade.FAILURE)


@pytest.mark.parametrize(
    ("how", "chance"), [(None, 90), ("no-physical", 80), ("no-spoken", 70), ("no spoken, no physical", 60)]
)
def test_each_component_left_out_makes_an_easy_spell_harder(how, chance):
    assert chance_of(facing(), "obscure", how) == chance


def test_a_component_that_the_spell_lacks_cannot_be_left_out():
    with pytest.raises(Refusal, match="no way to cast Slow"):
        chance_of(facing(), "slow", "no-substantive")


def test_a_failed_spell_of_7_ep_spends_4():
    fight = facing()
    cast(fight, "slow", cast=[95])
    assert (fight["wizard"].ep, fight["dwarf"].sheet.effects) == (52, {})


@pytest.mark.parametrize(("left", "skill", "initiative"), [(15, 0, 0), (14, -10, -5), (0, -20, -10)])
def test_low_ep_brings_fatigue(left, skill, initiative):
    fight = facing(mage(ep_spent=56 - left - 7))
    cast(fight, "slow", duration=[1, 1])
    modifiers = (
        rule(fight.scene(), fight["wizard"])
        for rule in (capacity.skill_modifiers, capacity.initiative_modifiers)
    )
    assert [sum(each.values()) for each in modifiers] == [skill, initiative]


def test_fatigue_from_casting_is_rested_off_and_comes_back_with_the_next_cast():
    fight = facing(mage(ep_spent=44, ep_fatigue=1))
    for round in range(6):
        play_round(fight, {"wizard": Rest()}, health=[1] * (round == 5))
    rested = fight["wizard"].sheet.ep_fatigue
    cast(fight, "slow", cast=[99])
    assert (rested, fight["wizard"].sheet.ep_fatigue) == (0, 1)


def test_a_caster_can_go_to_minus_5_ep_and_no_lower():
    assert chance_of(facing(mage(ep_spent=54)), "slow") == 90
    with pytest.raises(Refusal, match="Slow costs 7 EP; Wizard has 1, and can go no lower than −5"):
        chance_of(facing(mage(ep_spent=55)), "slow")


def test_a_target_out_of_range_is_refused_unless_a_declared_move_mends_that():
    with pytest.raises(Refusal, match="Blind reaches 50 ft; Dwarf is 140 ft away"):
        chance_of(facing(distance=140), "blind")
    fight = facing(distance=70)
    fight.declare("wizard", Move(where="toward dwarf"))
    assert chance_of(fight, "blind") == 70


def test_a_long_spell_goes_on_by_itself_across_a_restart_and_is_paid_for_at_the_end():
    fight = facing()
    first = play_round(fight, {"wizard": Cast(spell="obscure")})
    fight.restart()
    assert [fighter.id for fighter in fight.fight.awaited()] == ["dwarf"]
    second = play_round(fight)
    assert [events.one(CastingAdvanced).done for events in (first, second)] == [1, 2]
    assert fight["wizard"].ep == 56
    assert play_round(fight, cast=[50], duration=[1, 1, 1]).one(SpellRolled).ep == 51


def test_a_second_action_carries_a_spell_on():
    events = play_round(
        duel("wizard", "dwarf"), {"wizard": Cast(spell="paralyze")}, initiative=[3, 1], cast=[99]
    )
    assert events.one(SpellRolled).spell == "paralyze"


def test_a_second_action_repeats_a_quick_spell_only_while_it_has_work_to_do():
    fight = duel("wizard", "dwarf")
    events = play_round(
        fight, {"wizard": Cast(spell="fatigue")}, initiative=[3, 1], cast=[99, 50], duration=[9] * 3
    )
    assert len(events.of(SpellRolled)) == 2
    play_round(fight, {"wizard": Cast(spell="fatigue")}, initiative=[3, 1], cast=[50], duration=[9] * 3)
    assert fight.fight.prompts["wizard"].kind == "second-action"


@pytest.mark.parametrize(("damage", "script", "lost"), [(11, {}, False), (12, {"willpower": [1]}, True)])
def test_a_major_wound_interrupts_a_spell_at_no_cost(damage, script, lost):
    fight = facing()
    play_round(fight, {"wizard": Cast(spell="obscure")})
    assert bool(hurt(fight, "wizard", "chest", damage, **script).of(FocusLost)) is lost
    assert fight["wizard"].ep == 56


def test_another_action_gives_up_the_spell():
    fight = facing()
    play_round(fight, {"wizard": Cast(spell="obscure")})
    assert fight.declare("wizard", Pass()).one(Declared).notes == ("drops-spell",)
    assert play_round(fight).one(FocusLost).spell == "obscure"


def test_a_target_that_has_left_the_range_by_the_last_action_costs_nothing():
    fight = facing(distance=50)
    play_round(fight, {"wizard": Cast(spell="paralyze"), "dwarf": Move(where="away", only=True)})
    assert (play_round(fight).one(ActionLost).reason, fight["wizard"].ep) == ("no-spell", 56)


def test_a_hidden_caster_is_seen_when_it_casts_at_someone():
    fight = facing()
    fight["wizard"].hidden = True
    assert cast(fight, "slow", cast=[99]).one(Revealed).who == "wizard"


@pytest.mark.parametrize(("twist", "cost", "rounds"), [(2, 4, 24), (3, 7, 48), (5, 7, 24)])
def test_a_critical_success_halves_the_cost_or_doubles_the_duration_and_is_counted(twist, cost, rounds):
    fight = facing()
    events = cast(fight, "slow", cast=[9], twist=[twist], duration=[1, 1])
    assert (events.one(SpellRolled).cost, fight["dwarf"].sheet.effects["slow"].rounds + 1) == (cost, rounds)
    assert fight["wizard"].sheet.criticals == 1


def test_an_unusually_strong_spell_does_its_greatest_damage():
    assert cast(facing(), "long-fist", cast=[1], twist=[6], position=[15]).one(Struck).damage == 16


def test_a_critical_failure_can_stun_the_caster_for_minutes():
    fight = facing()
    cast(fight, "slow", cast=[100], twist=[3], stunned=[1])
    assert (fight["wizard"].down, fight["wizard"].conditions["stunned"].until, fight["wizard"].ep) == (
        "stunned",
        13,
        52,
    )


@pytest.mark.parametrize(("spent", "left"), [(0, 42), (53, -5)])
def test_a_critical_failure_can_cost_double_but_stops_at_minus_5(spent, left):
    fight = facing(mage(ep_spent=spent))
    cast(fight, "slow", cast=[100], twist=[5])
    assert fight["wizard"].ep == left


@pytest.mark.parametrize(("spell", "victim", "dice"), [("slow", "wizard", 2), ("quick-action", "dwarf", 1)])
def test_a_reversed_spell_lands_on_the_wrong_side(spell, victim, dice):
    fight = facing()
    cast(fight, spell, cast=[100], twist=[6], duration=[1] * dice)
    assert list(fight[victim].sheet.effects) == [spell]


def test_a_spell_of_three_rounds_lasts_the_rest_of_this_one_and_three_more():
    fight = facing()
    cast(fight, "mute", duration=[1, 1, 1])
    assert [bool(play_round(fight).of(SpellEnded)) for _ in range(3)] == [False, False, True]


def test_a_spell_cast_outside_a_fight_is_carried_into_one_and_runs_out_with_rest():
    wizard, _ = alone(mage(), Cast(spell="quick action"), Recover(hours=2 / 60), cast=[50], duration=[3])
    assert play_round(facing(wizard.sheet)).of(ActionCameUp)[0].count == 21
    assert alone(wizard.sheet, Recover(hours=1 / 60))[1].one(SpellEnded).spell == "quick-action"


def test_a_harmful_spell_outside_a_fight_is_rolled_and_paid_for_but_spares_the_caster():
    wizard, events = alone("wizard", Cast(spell="long fist", dice=(41, 3, 8, 7)))
    assert {position: roll.total for position, roll in events.one(Unleashed).rolls.items()} == {"1": 15}
    assert (wizard.ep, wizard.sheet.wounds) == (50, {})


def test_ep_come_back_by_the_hour_and_short_rests_add_up():
    wizard, _ = alone(mage(ep_spent=50, ep_fatigue=1), *[Recover(hours=1 / 6)] * 12)
    assert (wizard.ep, wizard.sheet.ep_fatigue) == (6 + 2 * 3, 0)


def test_a_house_spell_needs_no_code_and_can_use_any_skill():
    tables = with_row(
        "spells", "frost", "long-fist", skill="elementalism", family="water", condition="slowed", duration="2"
    )
    MML.check_tables(tables)
    fight = facing(mage(spells=["frost"], skills={"elementalism": 50}), tables=tables)
    rolled = cast(fight, "frost", position=[40], damage=[4, 4]).one(SpellRolled)
    assert (rolled.chance.total, rolled.cost) == (98, 5)
    assert (fight["dwarf"].sheet.wounds["chest"].damage, list(fight["dwarf"].sheet.effects)) == (1, ["frost"])


@pytest.mark.parametrize(
    ("how", "chance"), [(None, 53), ("double-time", 58), ("short-time", 48), ("tome", 58)]
)
def test_learning_takes_skill_intellect_and_half_the_difficulty(how, chance):
    wizard, events = alone("wizard", Advance(what="sleep", how=how), learn=[50])
    assert (events.one(Studied).chance.total, "sleep" in wizard.sheet.spells) == (chance, chance >= 50)


@pytest.mark.parametrize(
    ("like", "advance", "cause"),
    [
        ("wizard", Advance(what="paralyze"), "already knows"),
        ("wizard", Advance(what="sleep", how="under-half"), "under half"),
        ("dwarf", Advance(what="sleep"), "needs Magic Lore 20, Mathematics 10 and"),
    ],
)
def test_what_cannot_be_learned(like, advance, cause):
    with pytest.raises(Refusal, match=cause):
        alone(like, advance)


def test_a_woman_with_elemental_lore_needs_nothing_else_to_learn_life_magic():
    tables = with_row("spells", "mend", "dry", name="Mend", family="life")
    _, events = alone(
        variant("dwarf", skills={"elemental-lore": 20}), Advance(what="mend"), tables=tables, learn=[9]
    )
    assert events.one(Studied).chance.total == 35 + 10


def test_magic_lore_over_40_follows_the_wizards_language_as_an_arduous_task():
    _, events = alone(variant("dwarf", skills={"magic-lore": 41}), Check(what="wizards-language"), check=[50])
    assert events.one(Checked).chance.total == 41


def test_outside_a_fight_a_spell_on_someone_else_stays_off_the_casters_sheet():
    wizard, _ = alone(mage(), Cast(spell="quick-action", target="Wren"), cast=[50], duration=[1])
    assert (wizard.ep, wizard.sheet.effects) == (47, {})
    with pytest.raises(Refusal, match="only on its caster"):
        alone(mage(), Cast(spell="obscure", target="Wren"))


def test_a_spell_at_a_jog_takes_a_coordination_check_and_is_at_minus_10():
    fight = facing()
    fight.declare("wizard", Move(where="away", pace="jog"))
    assert cast(fight, "slow", coordination=[10], cast=[99]).one(SpellRolled).chance.total == 80


def test_of_two_castings_of_one_spell_the_later_end_holds():
    fight = facing()
    cast(fight, "fatigue", duration=[10, 10, 10])
    cast(fight, "fatigue", duration=[1, 1, 1])
    assert fight["dwarf"].sheet.effects["fatigue"].rounds == 28


def test_a_fall_interrupts_a_spell():
    fight = facing()
    play_round(fight, {"wizard": Cast(spell="obscure")})
    assert fight.call(injury.fall, fight["wizard"]).one(FocusLost).spell == "obscure"


def test_short_study_is_one_level_harder():
    _, events = alone("wizard", Advance(what="slow", how="short-time"), learn=[99])
    assert events.one(Studied).chance.total == 32 + 3 + 23
