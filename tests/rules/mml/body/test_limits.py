import msgspec
import pytest

from rules.fight.intents import Attack, Cast, Check, Damage, Recover
from rules.mml.events import AttributeChecked, Checked, Struck
from rules.mml.grades import Grade
from rules.mml.sheet import MOST_HOURS
from rules.mml.spell_events import SpellRolled
from rules.refusal import Refusal
from rules.sheets.sheet import MOST
from tests.rules.mml.helpers import MML, alone, cast, duel, mage, once, variant, with_row


def read_back(fighter):
    return msgspec.convert(msgspec.to_builtins(fighter.sheet), MML.sheet_type)


def test_damage_is_held_at_its_bound():
    orc, _ = alone(variant("orc", wounds={"chest": {"damage": MOST}}), Damage(amount=1, part="chest"))
    assert read_back(orc).wounds["chest"].damage == MOST


def test_rested_hours_are_held_at_their_bound():
    orc, _ = alone(variant("orc", wounds={"chest": {"rested_hours": MOST_HOURS}}), Recover(hours=1))
    assert read_back(orc).wounds["chest"].rested_hours == MOST_HOURS


def test_a_spells_duration_is_held_at_its_bound():
    tables = with_row("spells", "armor-of-entropy", duration="9999999", unit="hours")
    wizard, _ = alone("wizard", Cast(spell="armor-of-entropy"), tables=tables, cast=[30])
    assert read_back(wizard).effects["armor-of-entropy"].rounds == MOST


@pytest.mark.parametrize(("health", "left"), [(4, 4), (10, 2), (18, 1)])
def test_health_sets_the_pace_of_healing(health, left):
    sheet = variant("orc", attributes={"health": health}, wounds={"chest": {"damage": 7}})
    assert alone(sheet, Recover(hours=35 * 24))[0].sheet.wounds["chest"].damage == left


def test_a_hilfolk_cannot_swing_a_two_handed_axe():
    fight = duel(variant("dwarf", race="hilfolk"))
    assert fight["dwarf"].sheet.held == "hand-axe"
    with pytest.raises(Refusal, match="too big for one of size S"):
        fight.declare("dwarf", Attack(weapon="two-handed-axe"))


def test_nothing_fails_critically_under_enchanted_weapon():
    sheet = mage(effects={"enchanted-weapon": {"rounds": 9, "weapon": "dirk"}})
    _, events = alone(sheet, Cast(spell="long-fist"), Check(what="stealth"), cast=[100], check=[100])
    assert events.one(SpellRolled).grade == events.one(Checked).grade == Grade.FAILURE


def test_long_fist_strikes_from_above():
    positions = MML.tables.positions
    assert {positions[MML.tables.humanoid.overhead[roll]].part for roll in range(1, 101)} == {
        "head",
        "chest",
        "right-arm",
        "left-arm",
    }
    events = cast(duel(mage(), once("knight")), "long-fist", position=[100], damage=[1, 1])
    assert events.one(Struck).position == "31"


def test_a_shield_spares_one_position_of_a_spell_and_no_check():
    fight = duel(mage(), once("mannish"))
    events = cast(fight, "flame-bolt", positions=[2], position=[75], adjacent=[1], damage=[1, 1])
    assert events.one(Struck).position == "19"
    events = cast(fight, "discharge", position=[75], system_strength=[1])
    assert events.one(AttributeChecked).purpose == "resist"


def test_no_helmet_lets_long_fist_disable_a_head_one_time_in_ten():
    tables = MML.tables
    heads = [key for key, row in tables.humanoid.positions.items() if row.part == "head"]
    made = [key for key, row in tables.armour.items() if not row.natural]
    worn = {tables.material_at(armour, key) for armour in made if armour != "none" for key in heads}
    assert min(tables.materials[material].impact for material in worn) >= 5
