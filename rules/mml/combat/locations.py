"""A hit on nobody in particular: where it lands, and what some armour would let through."""

from typing import NamedTuple, get_args

from rules import names
from rules.dice.game_dice import Dice, Roll
from rules.mml.body_tables import HUMANOID, NO_ARMOUR
from rules.mml.combat.blow import gets_through
from rules.mml.tables import Column, DamageType, Tables

DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)


class Layer(NamedTuple):
    """What the armour does against one type of damage."""

    damage_type: DamageType
    apv: int
    through: int


class Hit(NamedTuple):
    """`layers` has every type of damage that the blow could be. It is empty where no armour is in the way."""

    column: Column
    roll: Roll
    position: str
    damage: Roll | None = None
    damage_type: DamageType | None = None
    armour: str = ""
    material: str = ""
    layers: tuple[Layer, ...] = ()
    body: str = HUMANOID
    left_handed: bool = False


def armour_names(tables: Tables) -> dict[str, str]:
    """Return the armour packages, and then the materials that are not the name of one."""
    packages = {key: row.name for key, row in tables.armour.items()}
    return packages | {key: row.name for key, row in tables.materials.items() if key not in packages}


def body_names(tables: Tables) -> dict[str, str]:
    """Return the bodies that have positions to strike."""
    return {key: row.name for key, row in tables.bodies.items() if tables.plans[key, False].positions}


def roll_hit(
    tables: Tables,
    dice: Dice,
    column: Column,
    damage: str = "",
    damage_type: DamageType | None = None,
    armour: str = "",
    body: str = HUMANOID,
    *,
    left_handed: bool = False,
) -> Hit:
    """Roll a position, and any `damage` against `armour`. That and `body` are names as typed."""
    armour = armour and names.pick(armour, armour_names(tables), "armour")
    plan = tables.plans[names.pick(body, body_names(tables), "body"), left_handed]
    armour = plan.row.hide if armour == NO_ARMOUR else armour
    roll = dice.die("position", 100)
    position = plan.columns[column][roll.total]
    rolled = dice.roll("damage", damage) if damage else None
    hit = Hit(column, roll, position, rolled, damage_type, armour, body=plan.key, left_handed=left_handed)
    if not armour or not tables.positions[position].part:
        return hit
    material = tables.material_at(armour, position) if armour in tables.armour else armour
    apvs = {
        kind: tables.materials[material].apv(kind) for kind in DAMAGE_TYPES if damage_type in (None, kind)
    }
    total = rolled.total if rolled else 0
    layers = (Layer(kind, apv, gets_through(tables, total, apv, kind)) for kind, apv in apvs.items())
    return hit._replace(material=material, layers=tuple(layers))
