import pytest

from rules.mml import SYSTEM
from rules.mml.combat.locations import DAMAGE_TYPES, Layer, roll_hit
from rules.refusal import Refusal
from tests.support.dice import scripted

TABLES = SYSTEM.tables


@pytest.mark.parametrize(("column", "position"), [("a", "35"), ("b", "35"), ("c", "shield")])
def test_the_stance_chooses_the_column(column, position):
    assert roll_hit(TABLES, scripted(position=[77]), column).position == position


def test_the_armour_at_the_position_comes_off_the_damage():
    hit = roll_hit(TABLES, scripted(position=[15], damage=[5, 5, 5, 4]), "a", "4d10+2", "chop", "Mail")

    assert (hit.material, hit.layers) == ("mail", (Layer("chop", 13, 8),))


def test_a_package_goes_by_zone_and_a_material_covers_anything():
    package, material = (roll_hit(TABLES, scripted(position=[3]), "a", armour=a) for a in ("none", "padding"))

    assert (package.material, material.material) == ("bare", "padding")


def test_with_no_type_every_type_is_worked_out_blunt_trauma_included():
    hit = roll_hit(TABLES, scripted(position=[15]), "a", "10", armour="plate")

    through = {layer.damage_type: layer.through for layer in hit.layers}
    assert through == dict.fromkeys(DAMAGE_TYPES, 0) | {"chop": 2, "impact": 2, "flanged": 2}


def test_a_blow_on_the_shield_meets_no_armour():
    assert roll_hit(TABLES, scripted(position=[77]), "c", "30", "cut", "mail").layers == ()


def test_unknown_armour_is_refused_before_any_roll():
    with pytest.raises(Refusal, match="no armour called “kevlar”"):
        roll_hit(TABLES, scripted(), "a", armour="kevlar")
