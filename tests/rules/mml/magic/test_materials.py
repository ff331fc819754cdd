import pytest

from rules.fight.intents import Cast
from rules.mml.spell_events import SpellRolled
from rules.refusal import Refusal
from tests.rules.mml.helpers import MML, alone, mage, melee, variant

SLEEP = Cast(spell="sleep", target="a guard")


def test_a_spell_uses_up_its_material_even_when_it_fails_and_before_the_pouch():
    wizard, events = alone(mage(items={"opium poppy": 1, "Rope": 1}), SLEEP, cast=[99])
    assert (wizard.sheet.items, wizard.sheet.pouch) == ({"Rope": 1}, 20)
    assert events.one(SpellRolled).material == "Opium poppy"


def test_the_pouch_stands_in_until_it_is_empty():
    wizard, _ = alone(mage(pouch=1), SLEEP, cast=[99])
    with pytest.raises(Refusal, match=r"Sleep uses up one Opium poppy, and Wizard has none\. Buy some"):
        alone(wizard.sheet, SLEEP)


def test_a_spell_cast_without_its_material_spends_none():
    wizard, _ = alone(mage(items={"Opium poppy": 1}), Cast(spell="sleep", how="no-substantive"), cast=[99])
    assert wizard.sheet.items == {"Opium poppy": 1}


def test_every_shipped_substantive_component_can_be_bought():
    spells = [spell for spell in MML.tables.spells.values() if "substantive" in spell.components]
    assert all(MML.tables.gear[spell.material].price for spell in spells)


def test_the_menu_offers_a_spell_without_the_material_that_is_lacking():
    fight = melee([variant("wizard", spells=["obscure"], pouch=0)], ["dwarf"])
    offers = MML.offers(fight.scene(), fight["wizard"])
    assert [offer.intent.how for offer in offers if offer.menu == "cast"] == ["no-substantive"]
