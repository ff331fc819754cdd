"""A blow that has landed: where it strikes, what the armour stops, and who goes down."""

from rules.mml import body, injury
from rules.mml.checks import check
from rules.mml.events import PositionRolled, Struck
from rules.mml.state import Fighter, Scene
from rules.mml.tables import DamageType, Tables
from rules.rolls import Dice

BLUNT = ("chop", "impact", "flanged")


def gets_through(tables: Tables, damage: int, apv: int, damage_type: DamageType) -> int:
    """Return the damage left after armour. Some of a blunt blow is felt through anything."""
    trauma = damage // tables.value.blunt_trauma_divisor if damage_type in BLUNT else 0
    return max(0, damage - apv, trauma)


def roll_position_on_body(scene: Scene, defender: Fighter, dice: Dice) -> str:
    """Roll a position for harm that no shield stops."""
    while not scene.tables.positions[position := roll_position(scene, defender, dice)].part:
        pass
    return position


def roll_position(scene: Scene, defender: Fighter, dice: Dice) -> str:
    column = body.column_of(defender, scene.tables)
    roll = dice.die("position", 100)
    position = scene.tables.columns[column][roll.total]
    scene.emit(PositionRolled(who=defender.id, roll=roll, column=column, position=position))
    return position


def land(
    scene: Scene,
    defender: Fighter,
    dice: Dice,
    damage: str,
    damage_type: DamageType,
    *,
    bonus: int = 0,
    critical: bool = False,
) -> None:
    """Resolve one blow that got past the defence, with the attacker's `dice`."""
    tables = scene.tables
    position = roll_position(scene, defender, dice)
    place = tables.positions[position]
    if not place.part:
        return
    roll = dice.roll("damage", damage)
    total = max(0, roll.total + bonus)
    material = tables.material_at(defender.sheet.armour, position)
    apv = tables.materials[material].apv(damage_type) // (2 if critical else 1)
    through = gets_through(tables, total, apv, damage_type)
    scene.emit(
        Struck(
            who=defender.id,
            position=position,
            roll=roll,
            damage=total,
            damage_type=damage_type,
            material=material,
            apv=apv,
            through=through,
            halved=critical,
        )
    )
    if through:
        wound_at(scene, defender, position, through)
    knock_down(scene, defender, total)


def wound_at(scene: Scene, defender: Fighter, position: str, amount: int) -> None:
    place = scene.tables.positions[position]
    if position not in defender.struck_at:
        defender.struck_at.append(position)
    injury.wound(scene, defender, place.part, amount, sensitive=place.sensitive)


def knock_down(scene: Scene, defender: Fighter, force: int) -> None:
    """Check for a fall, if `force` is over the defender's Knockdown number."""
    on_feet = "prone" not in defender.conditions and not defender.is_out
    if (
        force > defender.stats.knockdown
        and on_feet
        and not check(scene, defender, "coordination", "knockdown")
    ):
        scene.afflict(defender, "prone")
