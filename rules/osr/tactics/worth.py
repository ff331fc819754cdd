"""What a blow is worth to the bot, in damage."""

import math
from functools import lru_cache

from rules import dice
from rules.fight.creatures.afflictions import CONDITIONS
from rules.osr.combat import attacks, damage, equipment, hitting, movement, oil, routine
from rules.osr.combat.blow import Blow
from rules.osr.sheet import UNARMED
from rules.osr.state import Scene

_RELUCTANCE = 0.4
"""What an attack is worth, of its damage, if it means giving up a better way to fight."""
_SNARE = 15
"""The damage that a harmless hit is reckoned at, if it may web or hold a foe who is still free."""


def worth(scene: Scene, blow: Blow) -> float:
    """Return the damage to expect from a round that begins with this blow, less what it gives up."""
    if not blow.attacker.sheet.nature.attacks:
        return _alone(scene, blow)
    weapons = scene.tables.weapons
    rest = (blow._replace(carried=key, key=key, weapon=weapons[key]) for key in routine.rest_of(scene, blow))
    return math.fsum(_alone(scene, each) for each in (blow, *rest))


def _alone(scene: Scene, blow: Blow) -> float:
    tables, fighter, thrown = scene.tables, blow.attacker, damage.notation(scene, blow)
    if thrown == damage.HARMLESS:
        effect = fighter.sheet.nature.on_hit.get(blow.key)
        snares = (
            effect
            and effect.kind in ("web", "hold")
            and CONDITIONS[effect.kind] not in blow.target.conditions
        )
        return _SNARE * hitting.odds(scene, blow) if snares else 0
    if blow.weapon.use == "oil" and any(f.side == fighter.side for f in oil.in_pool(scene, blow.target.at)):
        return 0
    each = max(1, _mean(thrown) + sum(damage.bonus(tables, blow).values()))
    if "fan" in blow.ways:  # The next round goes on reloading.
        expected = each * sum(hitting.odds(scene, shot) for shot in attacks.volley(scene, [blow])) / 2
    else:
        expected = each * hitting.odds(scene, blow)
    throws_in_melee = blow.band and blow.weapon.use != "firearm" and movement.in_melee_with(scene, fighter)
    drawbacks = (
        throws_in_melee,
        blow.key == UNARMED,
        not equipment.is_familiar(tables, fighter.sheet, blow.key),
    )
    return expected * _RELUCTANCE ** sum(map(bool, drawbacks))


@lru_cache(maxsize=256)
def _mean(notation: str) -> float:
    return float(dice.odds(notation).mean)
