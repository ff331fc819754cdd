"""Shooting and throwing: range bands, ammunition, aiming and reloading."""

from bisect import bisect_left

from msgspec.structs import replace

from rules.chance import Chance
from rules.fight import field
from rules.fight.intents import Attack
from rules.ground import Spot, distance
from rules.mml.body import capacity
from rules.mml.body.checks import check, task
from rules.mml.combat import melee
from rules.mml.combat.movement import UNSTEADY, in_sight
from rules.mml.events import Aimed, Reloaded
from rules.mml.grades import Grade
from rules.mml.sheet import Sheet
from rules.mml.state import Aiming, Fighter, Incoming, Scene
from rules.mml.tables import Maker, Missile, Tables
from rules.refusal import Refusal

BANDS = ("point-blank", "effective", "long", "extreme")
POP_UP = "pop-up"
FEET_A_YARD = 3


def band_at(missile: Missile, feet: float) -> int:
    """Return the place in `BANDS` of a distance in range. A listed range is its band's upper end."""
    return min(bisect_left(missile.ranges, feet / FEET_A_YARD), len(BANDS) - 1)


def makers_of(sheet: Sheet, tables: Tables, weapon: str) -> list[Maker]:
    """Return what is special about the make of a weapon and of its ammunition."""
    made = [
        (item, sheet.makers[item])
        for item in (weapon, tables.missiles[weapon].ammunition)
        if item in sheet.makers
    ]
    return [
        row for item, race in made for row in tables.makers.values() if row.race == race and item in row.makes
    ]


def rate_of(sheet: Sheet, tables: Tables, weapon: str) -> int:
    """Return the actions from one shot to the next."""
    return next(
        (row.rate for row in makers_of(sheet, tables, weapon) if row.rate), tables.missiles[weapon].rate
    )


def shots_left(fighter: Fighter, missile: Missile) -> int:
    return fighter.sheet.ammunition.get(missile.ammunition, 0)


def aimed_at(shooter: Fighter, target: Fighter, weapon: str | None = None) -> int:
    """Return the actions spent aiming at `target`, with `weapon` or what is in hand."""
    aim = shooter.aim
    return aim.actions if aim and aim.target == target.id and weapon in (None, shooter.sheet.held) else 0


def aim_bonus(tables: Tables, actions: int) -> int:
    return sum((tables.value.first_aim, tables.value.second_aim)[:actions])


def shot_chance(
    scene: Scene,
    shooter: Fighter,
    target: Fighter | None,
    attack: Attack,
    band: int,
    pace: str = "",
    aimed: int = 0,
    start: Spot | None = None,
) -> Chance:
    """Return the chance to hit in a range band after `aimed` actions of aiming, with each modifier named.

    Cover is judged from `start`, or else from where the shooter stands.
    """
    tables, value, weapon = scene.tables, scene.tables.value, attack.weapon or shooter.sheet.held
    modifiers = task(scene, shooter, tables.missiles[weapon].difficulties[band])
    modifiers |= capacity.skill_modifiers(scene, shooter, "attack", levelled=True)
    modifiers |= {
        "make": sum(row.attack for row in makers_of(shooter.sheet, tables, weapon)),
        "aim": aim_bonus(tables, aimed),
        "observed": value.observed_shot * shooter.observed,
        POP_UP: value.pop_up_attack * (attack.how == POP_UP),
        "moving": value.moving * (pace in UNSTEADY),
        "called": attack.modifier,
    }
    if target:
        # What a foe has declared is its secret until the round runs.
        if target.turn.popping_up and scene.fight.phase == "running":
            modifiers["cover"] = value.pop_up_target
        elif field.has_cover(scene, replace(shooter, at=start) if start else shooter, target):
            modifiers["cover"] = value.cover
        if not capacity.effect(scene, shooter, "sees"):
            modifiers["hard_to_see"] = capacity.effect(scene, target, "shot_at")
    return Chance.of(shooter.stats.weapons[weapon].attack, **modifiers)


def check_usable(scene: Scene, shooter: Fighter, weapon: str) -> None:
    """Refuse a missile weapon that the fighter cannot use on anyone."""
    tables, missile = scene.tables, scene.tables.missiles[weapon]
    instead = "Name another weapon in /attack, or change with /act equip."
    if not shots_left(shooter, missile):
        raise Refusal(
            f"{shooter.name} has no {tables.ammunition[missile.ammunition].name.lower()} left. {instead}"
        )
    if capacity.effect(scene, shooter, "sightless"):
        raise Refusal(f"{shooter.name} is blind, and cannot aim, shoot or throw. {instead}")
    if tables.races[shooter.sheet.race].small and not missile.small:
        raise Refusal(f"The {missile.name.lower()} is too big for one of size S. {instead}")


def check_shot(scene: Scene, shooter: Fighter, target: Fighter, weapon: str, start: Spot) -> None:
    """Refuse a shot from `start` that cannot be made, with the figure that matters."""
    check_usable(scene, shooter, weapon)
    check_in_sight(scene, target)
    check_line(scene, start, target)
    missile, feet = scene.tables.missiles[weapon], distance(start, target.at)
    name, away = missile.name.lower(), f"{target.name} is {feet:g} ft away"
    if feet > (longest := missile.ranges[-1] * FEET_A_YARD):
        raise Refusal(f"The {name} reaches {longest} ft; {away}. Get closer with /move.")
    shortest = missile.too_close_for_small * FEET_A_YARD
    if shortest and feet <= shortest and scene.tables.races[shooter.sheet.race].small:
        raise Refusal(f"One of size S needs over {shortest} ft for the {name}; {away}. Use /move away.")


def check_in_sight(scene: Scene, target: Fighter) -> None:
    if capacity.effect(scene, target, "unseen"):
        raise Refusal(f"There is no line of sight to {target.name}. Choose another target, or /act observe.")


def check_line(scene: Scene, start: Spot, target: Fighter) -> None:
    if not in_sight(scene, start, target):
        raise Refusal(f"A wall or a door hides {target.name}. Use /move first, or choose another target.")


def shoot(scene: Scene, shooter: Fighter, target: Fighter, attack: Attack) -> None:
    """Loose one missile from the weapon in hand. A hit is left in the air, for the target to answer."""
    sheet, tables = shooter.sheet, scene.tables
    missile, feet = tables.missiles[sheet.held], distance(shooter.at, target.at)
    band = band_at(missile, feet)
    chance = shot_chance(scene, shooter, target, attack, band, shooter.turn.pace, aimed_at(shooter, target))
    sheet.ammunition[missile.ammunition] -= 1
    shooter.aim, shooter.observed = None, False
    if reloads := rate_of(sheet, tables, sheet.held) - 1:
        shooter.reloading[sheet.held] = reloads
    grade = melee.roll_attack(scene, shooter, target, chance, scene.dice.led_by(attack.dice))
    if grade.passed:
        scene.fight.incoming.append(
            Incoming(
                attacker=shooter.id,
                target=target.id,
                weapon=sheet.held,
                damage=missile.damage[band],
                feet=feet,
                critical=grade is Grade.CRITICAL,
                dice=attack.dice[1:],
            )
        )


def aim(scene: Scene, shooter: Fighter, target: Fighter) -> None:
    """Spend an action aiming. Holding a bow at full draw takes Strength, or the arrow flies."""
    drawn = scene.tables.missiles[shooter.sheet.held].kind == "drawn"
    if aimed_at(shooter, target) and drawn and not check(scene, shooter, "strength", "hold-aim"):
        shoot(scene, shooter, target, Attack())
        return
    shooter.aim = aiming = shooter.aim or Aiming(target.id)
    aiming.actions += 1
    bonus = aim_bonus(scene.tables, aiming.actions)
    scene.emit(Aimed(who=shooter.id, target=target.id, actions=aiming.actions, bonus=bonus))


def reload(scene: Scene, shooter: Fighter) -> None:
    weapon = shooter.sheet.held
    if left := shooter.reloading.pop(weapon) - 1:
        shooter.reloading[weapon] = left
    needed = max(left + 1, rate_of(shooter.sheet, scene.tables, weapon) - 1)
    scene.emit(Reloaded(who=shooter.id, weapon=weapon, done=needed - left, needed=needed))
