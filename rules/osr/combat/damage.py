"""What a blow that has landed comes to."""

from itertools import islice

from rules.chance import Chance
from rules.dice import parse
from rules.dice.game_dice import Dice, Roll
from rules.dice.limits import MOST_DICE
from rules.dice.throwing import Thrower
from rules.fight import field
from rules.osr import stats
from rules.osr.combat import equipment
from rules.osr.combat.blow import Blow
from rules.osr.conditions import MOUNTED
from rules.osr.events import DamageRolled
from rules.osr.sheet import Sheet
from rules.osr.state import Scene
from rules.osr.tables import Tables

HARMLESS = "0"

_D6 = range(1, 7)


def notation(scene: Scene, blow: Blow) -> str:
    """Return the dice that this weapon does, used this way, to this target."""
    tables, weapon, victim = scene.tables, blow.weapon, blow.target.sheet
    hard_hide = "blunted" in weapon.traits and victim.hide <= tables.value.hard_hide
    cases = (
        (weapon.vs_heavy, hard_hide or stats.in_heavy_armour(tables, victim)),
        (weapon.fan, "fan" in blow.ways),
        (weapon.set, "set" in blow.ways),
        (weapon.charge, weapon.charge and _rides_home(scene, blow)),
        (weapon.vs_large, victim.bulk == "large"),
    )
    return next((dice for dice, applies in cases if dice and applies), weapon.damage)


def is_charge(scene: Scene, blow: Blow) -> bool:
    """Return whether the blow comes at the end of a charge, whether or not it was called one."""
    return not blow.short and blow.run >= scene.tables.value.charge_distance


def _rides_home(scene: Scene, blow: Blow) -> bool:
    """Return whether the blow ends a charge on a mount, or on one that the GM's tag stands for."""
    if MOUNTED in blow.attacker.conditions:
        return is_charge(scene, blow)
    return not blow.short and field.has_charged(
        scene, blow.attacker, blow.run, scene.tables.value.charge_distance
    )


def bonus(tables: Tables, blow: Blow) -> dict[str, int]:
    """Return the ability modifier to damage, by its name. Bows and thrown weapons have none."""
    if "finesse" in blow.weapon.traits:
        return {"dexterity": stats.modifier(tables, blow.attacker.sheet, "dexterity")}
    return {} if blow.band else {"strength": stats.modifier(tables, blow.attacker.sheet, "strength")}


def soaked(tables: Tables, victim: Sheet, roll: Roll) -> int:
    """Return what field plate takes off a roll: a point from each d6, and nothing from other dice."""
    soak = tables.armour[victim.armour].soak
    if not soak:
        return 0
    # A roll's record has only its faces. Throwing those again shows which die each was on.
    shown, thrown = iter(roll.faces), parse(roll.notation)
    cup = Thrower(
        lambda count, faces: [faces[n - 1] for n in islice(shown, count)], MOST_DICE - thrown.dice, []
    )
    thrown.term.total(cup)
    return sum(
        min(soak, face)
        for handful in cup.handfuls
        for place, face in enumerate(handful.faces)
        if handful.pool.faces == _D6 and place not in (*handful.dropped, *handful.rerolled)
    )


def final(total: int, soak: int, *, doubled: bool = False, halved: bool = False) -> int:
    """Return the damage that a `total` comes to: at least 1, unless field plate's `soak` took it all."""
    if soak and total <= 0:
        return 0
    return max(1, total * (1 + doubled) // (1 + halved))


def roll(scene: Scene, blow: Blow, dice: Dice, *, critical: bool = False) -> int:
    """Roll a blow's damage. The dice and their modifiers are doubled, and then halved."""
    tables, thrown = scene.tables, notation(scene, blow)
    if thrown == HARMLESS:
        return 0
    rolled = dice.roll("damage", thrown)
    soak = soaked(tables, blow.target.sheet, rolled)
    total = Chance.of(rolled.total, field_plate=-soak, **bonus(tables, blow))
    doubled = critical and "doubles" in blow.weapon.traits
    halved = not equipment.is_familiar(tables, blow.attacker.sheet, blow.key)
    amount = final(total.total, soak, doubled=doubled, halved=halved)
    scene.emit(
        DamageRolled(
            who=blow.attacker.id,
            target=blow.target.id,
            roll=rolled,
            sum=total,
            amount=amount,
            doubled=doubled,
            halved=halved,
        )
    )
    return amount
