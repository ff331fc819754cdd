import pytest

from rules.fight.intents import Advance, Attack, Cast, Check
from rules.mml.events import Improved, Recovered
from rules.mml.sheet import Wound
from rules.mml.spell_events import Studied
from rules.refusal import Refusal
from tests.rules.mml.helpers import MML, alone, duel, dwarf_attacks, variant

AXE = "two-handed-axe"


def prospects(sheet, how=""):
    return {prospect.key: prospect for prospect in MML.prospects(MML.tables, sheet, how)}


def test_a_blow_and_a_parry_are_practice_for_lasting_characters_only():
    fight = duel()
    dwarf_attacks(fight, attack=[50], defence=[20])
    assert (fight["dwarf"].sheet.practice, fight["gray-elf"].sheet.practice) == ({}, {})
    fight["dwarf"].character, fight["gray-elf"].character = 1, 2
    dwarf_attacks(fight, attack=[50], defence=[1])
    assert (fight["dwarf"].sheet.practice, fight["gray-elf"].sheet.practice) == (
        {AXE: 1},
        {"bastard-sword": 3},
    )


def test_checks_and_spells_are_practice_but_swinging_at_nothing_is_not():
    deeds = Check(what="stealth"), Check(what="dirk"), Cast(spell="long-fist"), Attack()
    wizard, _ = alone("wizard", *deeds, check=[99, 99], cast=[99], attack=[99])
    assert wizard.sheet.practice == {"stealth": 1, "wizardry": 1}


def test_only_so_much_practice_can_be_saved_up():
    dwarf, _ = alone(variant("dwarf", practice={"stealth": 29}), Check(what="stealth"), check=[1])
    assert dwarf.sheet.practice == {"stealth": 30}


@pytest.mark.parametrize(
    ("practice", "xp", "cost", "days", "left"),
    [
        (12, 50, "10 practice", 0, ({AXE: 2}, 50)),
        (4, 25, "4 practice, 20 experience and 8 days of training", 8, ({}, 5)),
        (0, 0, "20 days of training", 20, ({}, 0)),
    ],
)
def test_an_advance_costs_what_its_prospect_says(practice, xp, cost, days, left):
    sheet = variant("dwarf", practice={AXE: practice}, xp=xp)
    prospect = prospects(sheet)[AXE]
    assert (prospect.cost, prospect.result, prospect.hours) == (cost, "Two-handed axe 25 → 27", 24 * days)
    dwarf, events = alone(sheet, Advance(what=AXE))
    assert (dwarf.sheet.practice, dwarf.sheet.xp) == left
    assert (dwarf.sheet.skills[AXE], events.one(Improved).days) == (27, days)


@pytest.mark.parametrize(
    ("skills", "what", "cause"),
    [
        ({AXE: 40}, AXE, "Training stops at 40"),
        ({AXE: 100}, AXE, "no higher"),
        ({}, "wizardry", "needs Magic"),
    ],
)
def test_what_cannot_be_raised_is_refused_as_its_prospect_warns(skills, what, cause):
    sheet = variant("dwarf", skills=skills)
    assert cause in prospects(sheet)[what].obstacle
    with pytest.raises(Refusal, match=cause):
        alone(sheet, Advance(what=what))


def test_use_takes_a_skill_past_where_training_stops():
    dwarf, _ = alone(variant("dwarf", skills={AXE: 40}, practice={AXE: 14}), Advance(what=AXE))
    assert dwarf.sheet.skills[AXE] == 42


@pytest.mark.parametrize(("how", "days"), [("", 14), ("double-time", 28), ("short-time, tome", 7)])
def test_study_takes_its_days_even_if_it_fails(how, days):
    assert prospects(variant("wizard"), how)["sleep"].hours == 24 * days
    wizard, events = alone("wizard", Advance(what="sleep", how=how), learn=[99])
    assert (events.one(Studied).days, "sleep" in wizard.sheet.spells) == (days, False)


def test_wounds_heal_during_study():
    _, events = alone(variant("wizard", wounds={"chest": Wound(damage=3)}), Advance(what="sleep"), learn=[9])
    assert events.one(Recovered).mended == {"chest": 2}


def test_spells_are_listed_only_for_those_schooled_in_them():
    assert "sleep" not in prospects(variant("dwarf"))
    assert prospects(variant("wizard"))["sleep"].result.startswith("53% to learn it.")
