"""Hit locations, which are MML's whatever a channel plays."""

from random import SystemRandom
from typing import cast

from bot.model.campaign import Campaign
from bot.narration.message import Button, Message
from bot.narration.mml.locations import STANCES, hit_message
from rules import names
from rules.dice.game_dice import Dice
from rules.mml import SYSTEM
from rules.mml.body_tables import HUMANOID, NO_ARMOUR
from rules.mml.combat import locations
from rules.mml.combat.locations import DAMAGE_TYPES, Hit
from rules.mml.tables import Column, DamageType, Tables

__all__ = ["DAMAGE_TYPES", "HUMANOID", "LONGEST", "STANCES", "armour_names", "body_names", "roll"]

LONGEST = 40
"""The characters of damage, and of armour, that the Roll again button can carry."""
_ROOM = 70


def armour_names(campaign: Campaign | None) -> dict[str, str]:
    return locations.armour_names(_tables(campaign))


def body_names(campaign: Campaign | None) -> dict[str, str]:
    return locations.body_names(_tables(campaign))


def roll(
    campaign: Campaign | None,
    stance: str,
    damage: str,
    damage_type: str,
    armour: str,
    body: str = HUMANOID,
    *,
    left_handed: bool = False,
) -> Message:
    """Roll a hit for one of `STANCES` and of `DAMAGE_TYPES`. The damage, armour and body are as typed."""
    tables, dice = _tables(campaign), Dice(SystemRandom())
    column, kind = cast(Column, stance), cast(DamageType | None, damage_type or None)
    body = names.pick(body, body_names(campaign), "body")
    if not armour and (hide := tables.bodies[body].hide) != NO_ARMOUR:
        armour = hide
    hit = locations.roll_hit(tables, dice, column, damage, kind, armour, body, left_handed=left_handed)
    return hit_message(tables, hit, _again(hit, damage))


def _again(hit: Hit, damage: str) -> Button | None:
    """Return the button that repeats a roll, unless a campaign's long names leave it no room."""
    blow = (hit.column, hit.damage_type or "", hit.armour[:LONGEST], damage)
    if hit.body == HUMANOID and not hit.left_handed:
        return Button("Roll again", "hit", blow)
    fits = len(hit.body + hit.armour + damage) <= _ROOM
    return Button("Roll again", "hit-body", (hit.body, int(hit.left_handed), *blow)) if fits else None


def _tables(campaign: Campaign | None) -> Tables:
    return campaign.tables if campaign and isinstance(campaign.tables, Tables) else SYSTEM.tables
