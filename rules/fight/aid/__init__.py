"""Potions and first aid, which work alike in every game. All is house."""

from rules.fight.aid.bodies import first_aid, first_aid_skill, heal, healing_spells, hurt, is_helpful, mend
from rules.fight.aid.packs import dressing, potion_for
from rules.fight.aid.patients import BADLY_HURT, allies, needs_first_aid, needy, patient, worst_hurt
from rules.fight.aid.remedies import checked, give

__all__ = [
    "BADLY_HURT",
    "allies",
    "checked",
    "dressing",
    "first_aid",
    "first_aid_skill",
    "give",
    "heal",
    "healing_spells",
    "hurt",
    "is_helpful",
    "mend",
    "needs_first_aid",
    "needy",
    "patient",
    "potion_for",
    "worst_hurt",
]
