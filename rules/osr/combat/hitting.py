"""The chance that a blow lands: for the roll, the receipt and the tactics alike."""

from rules.chance import Chance
from rules.fight import turns
from rules.osr import stats
from rules.osr.combat import angles, equipment, guard
from rules.osr.combat.blow import Blow
from rules.osr.sheet import NORMAL_MAN
from rules.osr.state import Scene

CRITICAL = 20


def thac0(scene: Scene, blow: Blow) -> Chance:
    """Return the attacker's THAC0 for this blow. What helps it to hit lowers the figure."""
    tables, value, fighter, weapon = scene.tables, scene.tables.value, blow.attacker, blow.weapon
    sheet, familiar = fighter.sheet, equipment.is_familiar(tables, fighter.sheet, blow.key)
    bonuses = {name: row.attack for name, row in stats.conditions(scene, fighter).items()}
    if weapon.use != "siege":
        ability = "dexterity" if blow.band or "finesse" in weapon.traits else "strength"
        bonuses[ability] = stats.modifier(tables, sheet, ability)
    if blow.band:
        moving = weapon.use == "firearm" and (fighter.turn.feet > 0 or "moving" in blow.ways)
        aimed = bool(fighter.aiming_at) and fighter.aiming_at == blow.target.id and "fan" not in blow.ways
        bonuses |= {
            "short_range": value.short_range * (blow.band == "short"),
            "long_range": value.long_range * (blow.band == "long"),
            "cover": value.cover * angles.has_cover(scene, fighter, blow.target),
            "aim": value.aim * aimed,
            "moving": value.moving_shot * moving,
            "fanning": value.fan_step * max(0, blow.shot - 1),
        }
    bonuses |= {
        "heavy_armour": weapon.hit_heavy * stats.in_heavy_armour(tables, blow.target.sheet),
        "strange_weapon": value.strange_weapon * (not familiar and sheet.character_class == NORMAL_MAN),
        "situation": turns.situation(fighter),
        "modifier": blow.modifier,
    }
    base = stats.thac0(tables, sheet, familiar=familiar)
    return Chance.of(base, **{name: -bonus for name, bonus in bonuses.items()})


def armour_class(scene: Scene, blow: Blow) -> Chance:
    return guard.armour_class(
        scene, blow.target, blow.attacker, missile=bool(blow.band), outflanked=blow.outflanks
    )


def least_hit(thac0: Chance, armour_class: Chance) -> int:
    """Return the least d20 that hits: a natural 20 always does, and a natural 1 never."""
    return min(CRITICAL, max(2, thac0.total - armour_class.total))


def block_chance(scene: Scene, blow: Blow) -> int:
    """Return the chance in 6 that a shield stops the blow. None stops oil, a bullet or a siege engine."""
    small_missile = blow.band and blow.weapon.use in ("melee", "bow", "spit")
    return (
        guard.block_chance(scene, blow.target, blow.attacker) if small_missile and not blow.outflanks else 0
    )


def odds(scene: Scene, blow: Blow) -> float:
    """Return the exact chance that the blow hits and is not blocked."""
    hits = stats.share_at_or_over(least_hit(thac0(scene, blow), armour_class(scene, blow)))
    return hits * (1 - block_chance(scene, blow) / 6)
