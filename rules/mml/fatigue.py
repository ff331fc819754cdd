"""The checks that fall due before each round: wound fatigue, combat fatigue and recovery."""

from rules.chance import half_up
from rules.mml.checks import check
from rules.mml.events import FatigueChanged
from rules.mml.state import Fighter, Scene, Stamina
from rules.mml.tables import ROUNDS_AN_HOUR


def minor_damage(fighter: Fighter) -> int:
    """Return the damage that counts toward Multiple Wounds: up to half of each part's hit points."""
    hit_points = fighter.stats.hit_points
    return sum(min(wound.damage, hit_points[part] // 2) for part, wound in fighter.sheet.wounds.items())


def take_toll(scene: Scene, fighter: Fighter, *, rested: bool) -> None:
    """Count the round just ended as one of rest or of fighting, and roll what is then due."""
    if rested:
        _recover(scene, fighter)
    else:
        _tire_from_wounds(scene, fighter)
        _tire_from_fighting(scene, fighter)


def sleep_off(scene: Scene, fighter: Fighter, hours: float) -> None:
    """Rest outside the round. That is so many Health checks that one is sure to pass, so none is rolled."""
    sheet, value = fighter.sheet, scene.tables.value
    if hours * ROUNDS_AN_HOUR > value.rest_rounds:
        sheet.fatigue, fighter.stamina = 0, Stamina()
    sheet.rested_hours += hours
    if not sheet.wound_fatigue or round(sheet.rested_hours, 6) >= value.nights_rest:
        sheet.wound_fatigue, sheet.rested_hours = False, 0


def _tire_from_wounds(scene: Scene, fighter: Fighter) -> None:
    at_risk = not fighter.sheet.wound_fatigue and minor_damage(fighter) > fighter.stats.multiple_wounds
    if at_risk and not check(scene, fighter, "willpower", "multiple-wounds"):
        fighter.sheet.wound_fatigue = True
        scene.emit(FatigueChanged(who=fighter.id, cause="wounds", levels=1))


def _tire_from_fighting(scene: Scene, fighter: Fighter) -> None:
    sheet, stamina, fitness = fighter.sheet, fighter.stamina, fighter.stats.fitness
    stamina.fought += 1
    stamina.rested = 0
    if stamina.fought < max(fitness, stamina.next_check):
        return
    penalty = scene.tables.value.fatigued_fitness if sheet.fatigue else 0
    if not check(scene, fighter, "fitness", "fatigue", fatigued=penalty):
        sheet.fatigue += 1
        scene.emit(FatigueChanged(who=fighter.id, cause="fighting", levels=sheet.fatigue))
    if sheet.fatigue:
        stamina.next_check = stamina.fought + half_up(fitness / 2)


def _recover(scene: Scene, fighter: Fighter) -> None:
    sheet, stamina = fighter.sheet, fighter.stamina
    stamina.rested += 1
    if stamina.rested < scene.tables.value.rest_rounds:
        return
    if sheet.fatigue and check(scene, fighter, "health", "recovery"):
        sheet.fatigue -= 1
        scene.emit(FatigueChanged(who=fighter.id, cause="rest", levels=sheet.fatigue))
    if not sheet.fatigue:
        fighter.stamina = Stamina(rested=stamina.rested)
