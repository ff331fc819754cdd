"""Loading and emptying crossbows, firearms and siege engines, and breaking a gun over someone's head."""

from functools import partial

from rules import names
from rules.fight.intents import Reload
from rules.osr.combat import equipment, movement
from rules.osr.conditions import ENCLOSED, RELOADING
from rules.osr.events import GunStrained, Reloaded
from rules.osr.sheet import Sheet
from rules.osr.state import CheckedAction, Fighter, Scene
from rules.osr.tables import Tables
from rules.refusal import Refusal
from rules.sheets.sheet import MOST

ON_THE_RUN = "on the run"


def check_ready(scene: Scene, fighter: Fighter, key: str) -> None:
    """Refuse a weapon that has nothing to shoot."""
    sheet, weapon = fighter.sheet, scene.tables.weapons[key]
    name, club = weapon.name.lower(), (", or attack with “how” as “club”" if weapon.club else "")
    if equipment.is_broken(sheet, key):
        raise Refusal(f"The {name} is broken until it is repaired. Choose another weapon{club}.")
    if weapon.capacity and equipment.loaded(scene.tables, sheet, key):
        return
    if equipment.spare(sheet, weapon) == 0:
        raise Refusal(f"{fighter.name} has no {weapon.ammunition} left. Choose another weapon{club}.")
    if weapon.capacity:
        raise Refusal(f"The {name} is empty. Reload with /act reload{club}.")


def discharge(tables: Tables, fighter: Fighter, key: str) -> None:
    """Spend one shot: from the weapon, from the quiver, or the weapon itself."""
    sheet, weapon = fighter.sheet, tables.weapons[key]
    if weapon.capacity:
        sheet.loaded[key] = equipment.loaded(tables, sheet, key) - 1
    elif weapon.shoots:
        equipment.draw_ammunition(sheet, weapon, 1)
    else:
        fighter.thrown.append(key)


def read_detail(scene: Scene, fighter: Fighter, detail: str | None) -> tuple[str, bool]:
    """Return the weapon that a reload is for, and whether it is said to be on the run."""
    tables, words = scene.tables, names.fold(detail or "")
    running = words == "run" or ON_THE_RUN in words
    if typed := "" if words == "run" else words.replace(ON_THE_RUN, "").strip():
        return equipment.pick(tables, fighter, typed), running
    weapons = [equipment.held(fighter), *equipment.at_hand(fighter)]
    wanting = (
        key
        for key in weapons
        if equipment.loaded(tables, fighter.sheet, key) < equipment.capacity(tables, fighter.sheet, key)
    )
    return next(wanting, weapons[0]), running


def plan(scene: Scene, fighter: Fighter, reload: Reload) -> CheckedAction:
    key, running = read_detail(scene, fighter, reload.detail)
    sheet, weapon = fighter.sheet, scene.tables.weapons[key]
    name, running = weapon.name.lower(), running or movement.has_outrun(scene, fighter, "jog")
    equipment.check_use(scene.tables, fighter, key)
    if equipment.loaded(scene.tables, sheet, key) == equipment.capacity(scene.tables, sheet, key):
        raise Refusal(f"The {name} needs no reloading. Use /attack.")
    if equipment.is_broken(sheet, key):
        raise Refusal(f"The {name} is broken, and is only a club until it is repaired.")
    if equipment.spare(sheet, weapon) == 0:
        raise Refusal(f"{fighter.name} has no {weapon.ammunition} left. Choose another weapon.")
    if movement.in_melee_with(scene, fighter) or ENCLOSED in fighter.conditions:
        raise Refusal("Nobody can reload in melee. Fight on with something else, or /move away first.")
    if weapon.use != "firearm" and fighter.turn.feet:
        raise Refusal(f"Reloading the {name} takes a whole round of standing still. Use /act pass.")
    if running and not weapon.run_load:
        raise Refusal(f"The {name} cannot be loaded on the run. That takes a six-shooter or a rifle.")
    return CheckedAction(reload, partial(_reload, scene, fighter, key, running), notes=("exposed",))


def load(tables: Tables, sheet: Sheet, key: str, most: int | None = None) -> int:
    """Fill a weapon from the spare ammunition, with at `most` so many, and return how many went in."""
    weapon, loaded = tables.weapons[key], equipment.loaded(tables, sheet, key)
    room = equipment.capacity(tables, sheet, key) - loaded
    added = equipment.draw_ammunition(sheet, weapon, room if most is None else min(room, most))
    sheet.loaded[key] = loaded + added
    if added == room:
        del sheet.loaded[key]
    return added


def strain(scene: Scene, fighter: Fighter, key: str) -> None:
    """Roll for a flintlock that was used as a club. Each use makes a break likelier."""
    sheet, sides = fighter.sheet, scene.tables.weapons[key].breaks
    if not sides or key in sheet.broken:
        return
    sheet.clubbed[key] = uses = min(MOST, sheet.clubbed.get(key, 0) + 1)
    roll = scene.dice.die("breakage", sides)
    if broken := roll.total <= uses:
        sheet.broken.append(key)
    scene.emit(GunStrained(who=fighter.id, weapon=key, roll=roll, uses=uses, broken=broken))


def _reload(scene: Scene, fighter: Fighter, key: str, running: bool) -> None:
    tables, sheet, weapon = scene.tables, fighter.sheet, scene.tables.weapons[key]
    sheet.held = key
    rounds = fighter.winding.pop(key, 0) + 1
    roll = scene.dice.roll("reload", weapon.run_load) if running else None
    if rounds < weapon.reload:
        fighter.winding[key] = rounds
    else:
        # A round loads one gun, however many are carried.
        load(tables, sheet, key, min(weapon.capacity, max(0, roll.total)) if roll else weapon.capacity)
    loaded, left = equipment.loaded(tables, sheet, key), max(0, weapon.reload - rounds)
    scene.emit(Reloaded(who=fighter.id, weapon=key, loaded=loaded, rounds_left=left, roll=roll))
    scene.afflict(fighter, RELOADING)
