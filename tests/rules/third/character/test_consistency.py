import pytest

from rules.fight.intents import Advance
from rules.refusal import Refusal
from rules.sheets import fields, items
from rules.sheets.paths import flatten
from tests.rules.third.helpers import TABLES, THIRD, alone, creature

ARMED = {"weapons": ["sword", "dagger"], "held": "sword"}


def edited(sheet, field, value):
    return fields.assign(THIRD, TABLES, sheet, field, value)


@pytest.mark.parametrize(
    ("kit", "field", "value", "held"),
    [
        (ARMED, "weapons", "-sword", "dagger"),
        (ARMED, "weapons", "-dagger", "sword"),
        (ARMED, "weapons", "+axe", "sword"),
        (ARMED, "weapons", "dagger, axe", "axe"),
        (ARMED, "weapons", "-", "unarmed"),
        (ARMED, "held", "unarmed", "unarmed"),
        ({"weapons": [], "held": "unarmed"}, "weapons", "+axe", "axe"),
        ({"natural": {"bite": 2}, "held": "bite"}, "natural.bite", "-", "club"),
    ],
)
def test_the_weapon_in_hand_follows_what_is_carried(kit, field, value, held):
    before = creature(**kit)
    sheet = edited(before, field, value)
    once = flatten(sheet)
    THIRD.reconcile(TABLES, sheet, before)
    assert (sheet.held, flatten(sheet)) == (held, once)


def test_holding_a_weapon_that_is_not_carried_is_refused():
    with pytest.raises(Refusal, match="held: Ada carries no axe"):
        edited(creature(), "held", "axe")


def test_a_file_that_names_a_weapon_only_as_held_carries_it():
    assert fields.unflatten(THIRD, TABLES, {"name": "Ada", "held": "axe"}).weapons == ["axe"]


def test_a_stat_blocks_figures_move_with_its_attributes():
    block = creature(xp=13, overrides={"creature": 45, "proficiency": 4, "mana": 2})
    assert edited(block, "spirit", "+3").overrides == {"creature": 48, "proficiency": 5, "mana": 5}
    assert edited(block, "spirit", "-6").overrides == {"creature": 39, "proficiency": 2, "mana": 0}
    assert alone(block, Advance(what="body"))[0].overrides["creature"] == 46


def test_a_stat_blocks_figure_is_held_at_its_bound():
    assert edited(creature(overrides={"creature": 10_000}), "body", "+1").overrides == {"creature": 10_000}


def test_a_sheet_whose_weapon_has_left_the_tables_can_be_mended():
    sheet = creature(weapons=["glaive", "club"], held="glaive")
    assert list(THIRD.suggest(TABLES, sheet, "attack", "weapon")) == ["club", "unarmed"]
    with pytest.raises(Refusal, match="glaive"):
        THIRD.check_sheet(TABLES, sheet)
    with pytest.raises(Refusal, match="Ada carries “glaive”"):
        edited(sheet, "hits", "1")
    assert edited(sheet, "weapons", "-glaive").held == "club"


def test_arrows_are_a_plain_item_since_ammunition_is_not_counted():
    assert items.added(THIRD, TABLES, creature(), "arrows", 20).items == {"arrows": 20}
