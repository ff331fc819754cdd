"""The GM's damage: where a trap or a fall lands, and what armour keeps off."""

from typing import get_args

from rules import names
from rules.fight import creatures
from rules.fight.intents import Damage
from rules.mml.body import injury, lasting_spells
from rules.mml.cells import DamageType
from rules.mml.combat import blow
from rules.mml.events import Harmed
from rules.mml.state import Fighter, Scene
from rules.sheets.nature import Element

# House: an element is Surface damage, as a creature's breath is, and damage of no type is Impact.
TYPES: dict[str, DamageType] = {kind: kind for kind in get_args(DamageType)} | dict.fromkeys(
    get_args(Element), "surface"
)


def harm(scene: Scene, fighter: Fighter, damage: Damage) -> None:
    kind = damage.type or "impact"
    armoured = damage.meets_armour and kind != "poison"
    part, position = _place(scene, fighter, damage, needs_position=armoured)
    through = (
        _past_armour(scene, fighter, position, damage.amount, kind)
        if armoured and position
        else damage.amount
    )
    scene.emit(
        Harmed(who=fighter.id, amount=through, part=part, position=position, stopped=damage.amount - through)
    )
    if through and position:
        blow.wound_at(scene, fighter, position, through)
    elif through:
        injury.wound(scene, fighter, part, through)
    if through and kind in ("fire", "acid") and scene.fight.round:
        creatures.scorch(scene, fighter)
    if armoured:
        lasting_spells.end_used_up(scene, fighter)


def _place(scene: Scene, fighter: Fighter, damage: Damage, *, needs_position: bool) -> tuple[str, str]:
    """Return the body part that is hurt, and the position on it if there is one. Poison goes to the trunk."""
    plan = scene.tables.plan_of(fighter.sheet)
    if damage.part:
        part = names.pick_word(damage.part, fighter.stats.hit_points, "body part")
        spots = [key for key, place in plan.positions.items() if place.part == part]
        return part, spots[scene.dice.face("position", len(spots)) - 1] if needs_position and spots else ""
    if damage.type == "poison":
        return next(iter(plan.row.trunk or plan.parts)), ""
    position = blow.roll_position_on_body(scene, fighter, scene.dice)
    return scene.tables.positions[position].part, position


def _past_armour(scene: Scene, fighter: Fighter, position: str, amount: int, kind: str) -> int:
    hit = blow.Blow("", TYPES[kind], fire=kind == "fire", ignores_metal=kind == "lightning")
    absorbed = lasting_spells.absorb(scene, fighter, position, amount, fire=hit.fire)
    _, apv = blow.protection(scene, fighter, position, hit)
    return blow.gets_through(scene.tables, amount - absorbed, apv, hit.damage_type)
