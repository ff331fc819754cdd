from tests.rules.third.helpers import TABLES


def test_every_foe_has_a_place_company_and_something_to_take():
    assert len(TABLES.foes) >= 25
    for key, foe in TABLES.foes.items():
        assert all((foe.about, foe.habitat, foe.band, foe.loot, foe.sheet.temperament)), key
