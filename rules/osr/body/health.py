"""Hit points, stun damage and saving throws."""

from rules.chance import Chance
from rules.dice.game_dice import Roll
from rules.fight import creatures, turns
from rules.fight.ending import aftermath
from rules.fight.state import DEAD
from rules.osr import stats
from rules.osr.conditions import ASLEEP
from rules.osr.events import Healed, Hurt, Saved
from rules.osr.state import Fighter, Scene
from rules.sheets.sheet import MOST

_SCORCHING = ("fire", "burning", "flame", "acid")


def hurt(
    scene: Scene, fighter: Fighter, amount: int, cause: str = "", *, stun: bool = False, soaked: int = 0
) -> None:
    sheet = fighter.sheet
    sheet.treated &= not amount
    if stun:
        sheet.stun, sheet.rested.stun = min(MOST, sheet.stun + amount), 0
    else:
        if 0 < sheet.hit_points_left <= amount:
            aftermath.note_grave_wound(scene, fighter)
        sheet.slain = sheet.slain or _kills(scene, fighter, amount)
        sheet.damage = min(sheet.hit_points, sheet.damage + amount)
    left, most = sheet.hit_points_left, sheet.hit_points
    scene.emit(
        Hurt(who=fighter.id, amount=amount, left=left, hit_points=most, cause=cause, stun=stun, soaked=soaked)
    )
    reassess(scene, fighter)
    if amount and not fighter.is_out:
        scene.lift(fighter, ASLEEP)
        if cause in _SCORCHING:
            creatures.scorch(scene, fighter)


def _kills(scene: Scene, fighter: Fighter, amount: int) -> bool:
    """Return whether a wound kills. Only a player's lasting character dies: others are just down."""
    at_stake = fighter.is_lasting and (scene.fight.terms.lasting or not scene.fight.round)
    return at_stake and 0 < scene.tables.value.death_margin <= amount - fighter.sheet.hit_points_left


def heal(scene: Scene, fighter: Fighter, wounds: int, stun: int, roll: Roll | None = None) -> None:
    """Take up to so much off the fighter's wounds, and off its stun damage. The slain get nothing."""
    sheet = fighter.sheet
    if sheet.slain:
        wounds = stun = 0
    damage = min(sheet.damage, sheet.hit_points)
    wounds, stun = min(wounds, damage), min(stun, sheet.stun)
    sheet.damage, sheet.stun = damage - wounds, sheet.stun - stun
    left, most = sheet.hit_points_left, sheet.hit_points
    scene.emit(Healed(who=fighter.id, amount=wounds, stun=stun, left=left, hit_points=most, roll=roll))
    reassess(scene, fighter)


def knock_out(scene: Scene, fighter: Fighter) -> None:
    """Raise the stun damage to the hit points left, so that it wears off as any other does."""
    fighter.sheet.stun = max(fighter.sheet.stun, fighter.sheet.hit_points_left)
    reassess(scene, fighter)


def reassess(scene: Scene, fighter: Fighter) -> None:
    sheet, left = fighter.sheet, fighter.sheet.hit_points_left
    if left:
        sheet.slain = False
        scene.set_down(fighter, "out-cold" if sheet.stun >= left else "")
    else:
        scene.set_down(fighter, DEAD if sheet.slain else "down")


def save_need(scene: Scene, fighter: Fighter, *, toughness: bool = False, against: int = 0) -> Chance:
    """Return the least d20 that saves, `against` a modifier that the caster called."""
    return stats.saving_throw(
        scene.tables,
        fighter.sheet,
        toughness=toughness,
        situation=turns.situation(fighter),
        modifier=-against,
    )


def saves(scene: Scene, fighter: Fighter, *, toughness: bool = False, against: int = 0) -> bool:
    need = save_need(scene, fighter, toughness=toughness, against=against)
    roll = scene.dice.die("save", 20)
    passed = roll.total >= need.total
    scene.emit(Saved(who=fighter.id, roll=roll, need=need, passed=passed, toughness=toughness))
    return passed
