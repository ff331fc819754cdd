"""Armour class, and all that a shield or a parry does for it."""

from rules.chance import Chance
from rules.fight.conditions import PRONE
from rules.ground import distance
from rules.osr import stats
from rules.osr.combat import angles, equipment
from rules.osr.conditions import DISARMED, RELOADING, ROUTED, SHIELD_WALL
from rules.osr.state import Fighter, Scene
from rules.osr.tables import Shield, Tables
from rules.refusal import Refusal


def armour_class(
    scene: Scene,
    fighter: Fighter,
    attacker: Fighter | None = None,
    *,
    missile: bool = False,
    outflanked: bool = False,
) -> Chance:
    """Return the AC against one attack. By default that is the round's first melee blow, from the front."""
    tables, sheet = scene.tables, fighter.sheet
    changes = {name: row.armour_class for name, row in stats.conditions(scene, fighter).items()}
    helpless = stats.is_helpless(scene, fighter)
    dexterity = stats.modifier(tables, sheet, "dexterity")
    changes["dexterity"] = -(min(0, dexterity) if helpless or RELOADING in fighter.conditions else dexterity)
    if fighter.guarding and not (helpless or outflanked):
        changes["on_guard"] = -tables.value.on_guard
    if not (helpless or outflanked):
        # A parry and a shield do not add: the better counts.
        covers = (
            _shield(scene, fighter, attacker, missile),
            {} if missile else _parry(scene, fighter, attacker),
        )
        changes |= min(covers, key=lambda cover: sum(cover.values()))
    return Chance.of(min(sheet.hide, tables.armour[sheet.armour].armour_class), **changes)


def block_chance(scene: Scene, fighter: Fighter, attacker: Fighter | None = None) -> int:
    """Return the chance in 6 to block a small missile from the front."""
    shield = equipment.shield_in_use(scene.tables, fighter)
    if shield is None or stats.is_helpless(scene, fighter):
        return 0
    if not (shield.melee_only or _covers(scene, fighter, shield, attacker, missile=True)):
        return 0
    return min(6, shield.block + scene.tables.value.wall_block * in_wall(scene, fighter))


def in_wall(scene: Scene, fighter: Fighter) -> bool:
    """Return whether the fighter's shield is locked with a neighbour's."""
    return _holds_wall(scene, fighter) and any(
        other is not fighter
        and other.side == fighter.side
        and distance(other.at, fighter.at) <= scene.tables.value.wall_gap
        and _holds_wall(scene, other)
        for other in scene.fight.standing()
    )


def break_walls(scene: Scene, moving: str | None = None) -> None:
    """End the shield wall of each who has lost its neighbours, but for the side that is still `moving`."""
    for fighter in scene.fight.standing():
        if SHIELD_WALL not in fighter.conditions:
            fighter.been_in_wall = False
        elif in_wall(scene, fighter):
            fighter.been_in_wall = True
        elif fighter.been_in_wall and fighter.side != moving:
            fighter.been_in_wall = False
            scene.lift(fighter, SHIELD_WALL)


def check_wall(tables: Tables, fighter: Fighter, weapon: str) -> None:
    """Refuse a place in a shield wall to one who has no shield fit for it."""
    shield = tables.shields.get(fighter.sheet.shield)
    if not (shield and shield.wall and tables.weapons[weapon].hands == 1):
        raise Refusal("A shield wall takes a medium or large shield, and a hand free to hold it.")


def face(fighter: Fighter, attacker: Fighter, *, missile: bool = False) -> None:
    """Count an attacker among those that the fighter's shield or parry is busy with this round."""
    if attacker.id not in fighter.turn.faced:
        fighter.turn.faced.append(attacker.id)
        if missile:
            fighter.turn.shooters.append(attacker.id)


def _holds_wall(scene: Scene, fighter: Fighter) -> bool:
    if SHIELD_WALL not in fighter.conditions or PRONE in fighter.conditions or ROUTED in fighter.conditions:
        return False
    shield = equipment.shield_in_use(scene.tables, fighter)
    return bool(shield and shield.wall) and not stats.is_helpless(scene, fighter)


def _shield(scene: Scene, fighter: Fighter, attacker: Fighter | None, missile: bool) -> dict[str, int]:
    shield = equipment.shield_in_use(scene.tables, fighter)
    if shield is None or (missile and shield.melee_only):
        return {}
    if not _covers(scene, fighter, shield, attacker, missile=missile):
        return {}
    return {"shield": -shield.bonus, "shield_wall": -scene.tables.value.wall_bonus * in_wall(scene, fighter)}


def _parry(scene: Scene, fighter: Fighter, attacker: Fighter | None) -> dict[str, int]:
    value = scene.tables.value
    armed = (
        "parries" in scene.tables.weapons[equipment.held(fighter)].traits
        and DISARMED not in fighter.conditions
    )
    if armed and (
        attacker is None or len(_in_melee(fighter, _up_to(scene, fighter, attacker))) <= value.parry_foes
    ):
        return {"parry": -value.parry}
    return {}


def _covers(
    scene: Scene, fighter: Fighter, shield: Shield, attacker: Fighter | None, *, missile: bool
) -> bool:
    """Return whether there is room for `attacker` after those who came first. Each takes its size's share.

    Missiles count only when the bearer is surrounded: from one side, a shield covers against any number.
    """
    if attacker is None or not shield.foes:
        return True
    attackers = _up_to(scene, fighter, attacker)
    if len(attackers) <= min(shield.foes, shield.small_foes):
        return True
    if shield.melee_only or not angles.is_surrounded(scene, fighter, attackers):
        if missile:
            return True
        attackers = _in_melee(fighter, attackers)
    foes, small_foes = shield.foes, shield.small_foes or shield.foes
    return (
        sum(foes if other.sheet.size == "small" else small_foes for other in attackers) <= foes * small_foes
    )


def _up_to(scene: Scene, fighter: Fighter, attacker: Fighter) -> list[Fighter]:
    """Return the round's attackers who came before `attacker`, and then that one."""
    faced = fighter.turn.faced
    earlier = faced[: faced.index(attacker.id)] if attacker.id in faced else faced
    return [*(scene.fight.fighters[key] for key in earlier), attacker]


def _in_melee(fighter: Fighter, attackers: list[Fighter]) -> list[Fighter]:
    return [other for other in attackers if other.id not in fighter.turn.shooters]
