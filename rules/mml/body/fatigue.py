"""The checks that fall due before each round: wound fatigue, combat fatigue and recovery."""

from rules.chance import half_up
from rules.mml.body.checks import check
from rules.mml.events import FatigueChanged
from rules.mml.sheet import MOST_FATIGUE, MOST_HOURS
from rules.mml.spell_tables import ROUNDS_IN
from rules.mml.state import Fighter, Scene, Stamina
from rules.sheets.sheet import MOST


def minor_damage(fighter: Fighter) -> int:
    """Return the damage that counts toward Multiple Wounds: up to half of each part's hit points."""
    hit_points = fighter.stats.hit_points
    return sum(min(wound.damage, hit_points[part] // 2) for part, wound in fighter.sheet.wounds.items())


def check_before_round(scene: Scene, fighter: Fighter, *, rested: bool, exerted: bool = True) -> None:
    """Count the round just ended as one of rest, of exertion or of neither, and roll what is then due."""
    if rested:
        _recover(scene, fighter)
        return
    fighter.stamina.rested = 0
    _tire_from_wounds(scene, fighter)
    if exerted:
        _tire_from_fighting(scene, fighter)


def sleep_off(scene: Scene, fighter: Fighter, hours: float) -> None:
    """Rest outside the round. That is so many Health checks that one is sure to pass, so none is rolled."""
    sheet, value = fighter.sheet, scene.tables.value
    if hours * ROUNDS_IN["hours"] > value.rest_rounds:
        sheet.fatigue, sheet.ep_fatigue, fighter.stamina = 0, 0, Stamina()
    sheet.rested_hours = min(MOST_HOURS, sheet.rested_hours + hours)
    if not sheet.wound_fatigue or round(sheet.rested_hours, 6) >= value.nights_rest:
        sheet.wound_fatigue, sheet.rested_hours = False, 0


def spend_ep(scene: Scene, fighter: Fighter, cost: int) -> None:
    """Pay for a spell. Ruling: fatigue that was rested off comes back with the next cast under the mark."""
    sheet = fighter.sheet
    sheet.ep_spent = min(MOST, sheet.ep_spent + cost)
    levels = (fighter.ep <= fighter.stats.ep * scene.tables.value.low_ep) + (fighter.ep <= 0)
    if levels > sheet.ep_fatigue:
        sheet.ep_fatigue = levels
        scene.emit(FatigueChanged(who=fighter.id, cause="casting", levels=levels))


def regain_ep(scene: Scene, fighter: Fighter, hours: float) -> int:
    """Return the EP that `hours` give back. What falls short of a whole point counts toward the next."""
    sheet = fighter.sheet
    hourly = max(1, half_up(fighter.stats.system_strength / scene.tables.value.ep_recovery_divisor))
    regained = min(sheet.ep_spent, int(round((sheet.ep_hours + hours) * hourly, 6)))
    sheet.ep_spent -= regained
    sheet.ep_hours = max(0, sheet.ep_hours + hours - regained / hourly) if sheet.ep_spent else 0
    return regained


def _tire_from_wounds(scene: Scene, fighter: Fighter) -> None:
    at_risk = not fighter.sheet.wound_fatigue and minor_damage(fighter) > fighter.stats.multiple_wounds
    if at_risk and not check(scene, fighter, "willpower", "multiple-wounds"):
        fighter.sheet.wound_fatigue = True
        scene.emit(FatigueChanged(who=fighter.id, cause="wounds", levels=1))


def _tire_from_fighting(scene: Scene, fighter: Fighter) -> None:
    sheet, stamina, fitness = fighter.sheet, fighter.stamina, fighter.stats.fitness
    stamina.fought += 1
    if stamina.fought < max(fitness, stamina.next_check):
        return
    penalty = scene.tables.value.fatigued_fitness if sheet.fatigue else 0
    if not check(scene, fighter, "fitness", "fatigue", fatigued=penalty):
        sheet.fatigue = min(MOST_FATIGUE, sheet.fatigue + 1)
        scene.emit(FatigueChanged(who=fighter.id, cause="fighting", levels=sheet.fatigue))
    if sheet.fatigue:
        stamina.next_check = stamina.fought + half_up(fitness / 2)


def _recover(scene: Scene, fighter: Fighter) -> None:
    sheet, stamina = fighter.sheet, fighter.stamina
    stamina.rested += 1
    if stamina.rested < scene.tables.value.rest_rounds:
        return
    if (sheet.fatigue or sheet.ep_fatigue) and check(scene, fighter, "health", "recovery"):
        if sheet.fatigue:
            sheet.fatigue -= 1
        else:
            sheet.ep_fatigue -= 1
        scene.emit(FatigueChanged(who=fighter.id, cause="rest", levels=sheet.fatigue + sheet.ep_fatigue))
    if not sheet.fatigue:
        fighter.stamina = Stamina(rested=stamina.rested)
