"""What a fighter's wounds, fatigue and conditions let it do, and at what cost."""

from collections.abc import Iterator

from rules.mml.grades import Level, level_of
from rules.mml.sheet import UNARMED
from rules.mml.state import Fighter, Scene
from rules.mml.tables import Column, Condition, Shield, Tables

WEAPON_ARM, SHIELD_ARM = "right-arm", "left-arm"
LEGS = ("right-leg", "left-leg")
TRUNK = ("chest", "abdomen")


def level_at(fighter: Fighter, part: str) -> Level:
    wound = fighter.sheet.wounds.get(part)
    return level_of(wound.damage, fighter.stats.hit_points[part]) if wound else Level.UNHURT


def disabled_parts(fighter: Fighter) -> list[str]:
    hit_points = fighter.stats.hit_points
    return [part for part, wound in fighter.sheet.wounds.items() if wound.damage > hit_points[part]]


def fatigue_levels(fighter: Fighter) -> int:
    """Return the levels of fatigue from every cause."""
    return fighter.sheet.fatigue + fighter.sheet.wound_fatigue


def conditions_of(scene: Scene, fighter: Fighter) -> Iterator[tuple[str, Condition]]:
    """Yield the conditions in force that the rules give an effect to."""
    for name, condition in fighter.conditions.items():
        if condition.since <= scene.fight.round and (row := scene.tables.conditions.get(name)):
            yield name, row


def why_idle(scene: Scene, fighter: Fighter) -> str:
    """Return what stops the fighter from acting, if anything does."""
    return next((name for name, row in conditions_of(scene, fighter) if row.idle), "")


def why_helpless(scene: Scene, fighter: Fighter) -> str:
    """Return what stops the fighter from defending, if anything does."""
    return next((name for name, row in conditions_of(scene, fighter) if row.helpless), fighter.down)


def skill_modifiers(scene: Scene, fighter: Fighter, use: str = "") -> dict[str, int]:
    """Return the situation modifiers on any skill check, and those on an "attack" or "defence" `use`."""
    value, sheet = scene.tables.value, fighter.sheet
    modifiers = {name: condition.amount for name, condition in fighter.conditions.items()}
    for name, row in conditions_of(scene, fighter):
        modifiers[name] += row.skill + (getattr(row, use) if use else 0)
    for part in sheet.wounds:
        level = level_at(fighter, part)
        if level >= Level.DISABLING:
            modifiers[f"disabled_{part}"] = value.disabling_skill
        elif level is Level.MAJOR and fighter.pain.get(part, -1) >= scene.fight.round:
            modifiers[f"pain_in_{part}"] = value.major_skill
    modifiers["fatigue"] = sheet.fatigue * value.fatigue_skill
    modifiers["wound_fatigue"] = sheet.wound_fatigue * value.fatigue_skill
    return modifiers


def initiative_modifiers(scene: Scene, fighter: Fighter) -> dict[str, int]:
    value, sheet = scene.tables.value, fighter.sheet
    modifiers = {name: row.initiative for name, row in conditions_of(scene, fighter)}
    for part, wound in sheet.wounds.items():
        level = level_at(fighter, part)
        if level >= Level.DISABLING:
            modifiers[f"disabled_{part}"] = value.disabling_initiative
        elif level is Level.MAJOR and wound.shaken:
            modifiers[f"wounded_{part}"] = value.major_initiative
    modifiers["fatigue"] = sheet.fatigue * value.fatigue_initiative
    modifiers["wound_fatigue"] = sheet.wound_fatigue * value.fatigue_initiative
    return modifiers


def initiative_total(fighter: Fighter, tables: Tables) -> int:
    """Return the sheet's initiative total for what is in hand."""
    shield = shield_in_use(fighter, tables)
    return fighter.stats.weapons[fighter.sheet.held].initiative + (shield.initiative if shield else 0)


def can_wield(fighter: Fighter, weapon: str, tables: Tables) -> bool:
    lame = disabled_parts(fighter)
    return tables.weapons[weapon].hands <= 2 - (WEAPON_ARM in lame) - (SHIELD_ARM in lame)


def shield_in_use(fighter: Fighter, tables: Tables, weapon: str | None = None) -> Shield | None:
    """Return the fighter's shield, if a sound arm is free for it beside `weapon` or what is in hand."""
    sheet = fighter.sheet
    if not sheet.shield:
        return None
    weapon, lame = weapon or sheet.held, disabled_parts(fighter)
    busy = tables.weapons[weapon].hands == 2 or (WEAPON_ARM in lame and weapon != UNARMED)
    return None if busy or SHIELD_ARM in lame else tables.shields[sheet.shield]


def column_of(fighter: Fighter, tables: Tables) -> Column:
    """Return the column of the hit position table that the fighter's stance calls for."""
    if shield_in_use(fighter, tables):
        return "c"
    return "b" if tables.weapons[fighter.sheet.held].hands == 2 else "a"


def reassess(scene: Scene, fighter: Fighter) -> None:
    """After any change to a fighter: move its actions still to come, and see whether it is out."""
    modifiers = sum(initiative_modifiers(scene, fighter).values())
    turn = fighter.turn
    turn.total = turn.rolled + modifiers + turn.changes * scene.tables.value.changed_action
    scene.set_down(fighter, _why_down(scene, fighter, modifiers))


def _why_down(scene: Scene, fighter: Fighter, initiative_modifier: int) -> str:
    tables, value = scene.tables, scene.tables.value
    lame = disabled_parts(fighter)
    if mortal := [part for part in lame if level_at(fighter, part) is Level.MORTAL]:
        return "dead" if any(tables.parts[part].vital for part in mortal) else "mortally-wounded"
    if "unconscious" in fighter.conditions:
        return "unconscious"
    for name, row in conditions_of(scene, fighter):
        until = fighter.conditions[name].until
        if until is not None and until - scene.fight.round < value.out_rounds:
            initiative_modifier -= row.initiative
        elif row.helpless:
            return name
    if len(lame) >= value.out_disabled_parts:
        return "crippled"
    total, levels = initiative_total(fighter, tables), fatigue_levels(fighter)
    if levels and total + levels * value.fatigue_initiative <= 0:
        return "collapsed"
    return "spent" if total + initiative_modifier + 10 < 1 else ""
