"""Hit locations, which are MML's whatever a channel plays."""

from random import SystemRandom
from typing import cast

from bot.model.campaign import Campaign
from bot.narration.message import Button, Message
from bot.narration.mml.locations import STANCES, hit_message
from rules.dice.game_dice import Dice
from rules.mml import SYSTEM
from rules.mml.combat import locations
from rules.mml.combat.locations import DAMAGE_TYPES
from rules.mml.tables import Column, DamageType, Tables

__all__ = ["DAMAGE_TYPES", "LONGEST", "STANCES", "armour_names", "roll"]

LONGEST = 40
"""The characters of damage, and of armour, that the Roll again button can carry."""


def armour_names(campaign: Campaign | None) -> dict[str, str]:
    return locations.armour_names(_tables(campaign))


def roll(campaign: Campaign | None, stance: str, damage: str, damage_type: str, armour: str) -> Message:
    """Roll a hit for one of `STANCES` and of `DAMAGE_TYPES`. The damage and the armour are as typed."""
    tables = _tables(campaign)
    column, kind = cast(Column, stance), cast(DamageType | None, damage_type or None)
    hit = locations.roll_hit(tables, Dice(SystemRandom()), column, damage, kind, armour)
    again = Button("Roll again", "hit", (stance, damage_type, hit.armour[:LONGEST], damage))
    return hit_message(tables, hit, again)


def _tables(campaign: Campaign | None) -> Tables:
    return campaign.tables if campaign and isinstance(campaign.tables, Tables) else SYSTEM.tables
