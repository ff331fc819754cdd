"""A blow that has landed: where it strikes, what the armour stops, and who goes down."""

from typing import NamedTuple

from rules.dice.game_dice import Dice
from rules.fight import creatures
from rules.fight.conditions import PRONE
from rules.mml.body import capacity, focus, injury, lasting_spells
from rules.mml.body.checks import check
from rules.mml.body_plan import BodyPlan
from rules.mml.events import PositionRolled, Struck
from rules.mml.state import Fighter, Scene
from rules.mml.tables import DamageType, Tables

BLUNT = ("chop", "impact", "flanged")


class Blow(NamedTuple):
    """What a weapon or a spell does at each position that it strikes."""

    damage: str
    damage_type: DamageType
    bonus: int = 0
    critical: bool = False
    fire: bool = False
    ignores_metal: bool = False
    style: str = ""


def gets_through(tables: Tables, damage: int, apv: int, damage_type: DamageType) -> int:
    """Return the damage left after armour. Some of a blunt blow is felt through anything."""
    return after_armour(damage, apv, trauma_divisor(tables, damage_type))


def trauma_divisor(tables: Tables, damage_type: DamageType) -> int:
    return tables.value.blunt_trauma_divisor if damage_type in BLUNT else 0


def after_armour(damage: int, apv: int, trauma_divisor: int) -> int:
    return max(0, damage - apv, damage // trauma_divisor if trauma_divisor else 0)


def protection(scene: Scene, defender: Fighter, position: str, blow: Blow) -> tuple[str, int]:
    """Return the material over a position, and its APV against `blow`."""
    tables = scene.tables
    material = tables.material_at(tables.armour_of(defender.sheet), position)
    if tables.materials[material].textile and capacity.is_affected(defender):
        stronger = (row.textiles for _, row in capacity.conditions_of(scene, defender) if row.textiles)
        material = next(stronger, material)
    row = tables.materials[material]
    apv = 0 if blow.ignores_metal and row.metal else row.apv(blow.damage_type)
    return material, apv // 2 if blow.critical else apv


def roll_position(
    scene: Scene, defender: Fighter, dice: Dice, *, from_above: bool = False, style: str = ""
) -> str:
    plan, column = scene.tables.plan_of(defender.sheet), capacity.column_of(defender, scene.tables)
    roll = dice.die("position", 100)
    if aimed := plan.aimed.get((column, style)):
        scene.emit(PositionRolled(who=defender.id, roll=roll, column=style, position=aimed[roll.total - 1]))
        return aimed[roll.total - 1]
    position = plan.position_at(roll.total, column, from_above=from_above)
    read_in = "above" if from_above and roll.total in plan.overhead else column
    scene.emit(PositionRolled(who=defender.id, roll=roll, column=read_in, position=position))
    return position


def roll_position_on_body(scene: Scene, defender: Fighter, dice: Dice) -> str:
    """Roll a position for harm that no shield stops."""
    while not scene.tables.positions[position := roll_position(scene, defender, dice)].part:
        pass
    return position


def spread(scene: Scene, first: str, count: int, plan: BodyPlan | None = None) -> list[str]:
    """Return up to `count` positions: `first`, and then at random each next to one before it."""
    adjacent, struck = (plan or scene.tables.humanoid).adjacent, [first]
    while len(struck) < count:
        edge = [*dict.fromkeys(near for key in struck for near in adjacent[key] if near not in struck)]
        if not edge:
            break
        struck.append(edge[scene.dice.face("adjacent", len(edge)) - 1])
    return struck


def land(scene: Scene, defender: Fighter, dice: Dice, blow: Blow) -> None:
    """Resolve one blow that got past the defence, with the attacker's `dice`."""
    position = roll_position(scene, defender, dice, style=blow.style)
    knock_down(scene, defender, strike_at(scene, defender, dice, blow, position))


def strike_at(scene: Scene, defender: Fighter, dice: Dice, blow: Blow, position: str) -> int:
    """Roll damage at a position, apply what gets through, and return the force of it."""
    if not scene.tables.positions[position].part:
        return 0
    roll = dice.roll("damage", blow.damage)
    total = max(0, roll.total + blow.bonus)
    absorbed = lasting_spells.absorb(scene, defender, position, total, fire=blow.fire)
    material, apv = protection(scene, defender, position, blow)
    through = gets_through(scene.tables, total - absorbed, apv, blow.damage_type)
    scene.emit(
        Struck(
            who=defender.id,
            position=position,
            roll=roll,
            damage=total,
            damage_type=blow.damage_type,
            material=material,
            apv=apv,
            through=through,
            halved=blow.critical,
            absorbed=absorbed,
        )
    )
    if through:
        trauma = through > total - absorbed - apv
        wound_at(scene, defender, position, through, "impact" if trauma else blow.damage_type)
        if blow.fire:
            creatures.scorch(scene, defender)
    focus.lose_aim(scene, defender)
    if absorbed:
        lasting_spells.end_used_up(scene, defender)
    return total


def wound_at(scene: Scene, defender: Fighter, position: str, amount: int, manner: str = "") -> None:
    place = scene.tables.positions[position]
    if position not in defender.struck_at:
        defender.struck_at.append(position)
    injury.wound(scene, defender, place.part, amount, sensitive=place.sensitive, manner=manner)


def knock_down(scene: Scene, defender: Fighter, force: int) -> None:
    """Check for a fall, if `force` is over the defender's Knockdown number. It takes legs to fall."""
    if force <= defender.stats.knockdown or PRONE in defender.conditions or defender.is_out:
        return
    if defender.stats.legs and not check(scene, defender, "coordination", "knockdown"):
        injury.fall(scene, defender)
