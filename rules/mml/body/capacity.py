"""What a fighter's wounds, fatigue and conditions let it do, and at what cost."""

from collections.abc import Iterator

from rules.fight.conditions import GROUNDED, ConditionName
from rules.fight.state import DEAD
from rules.mml.body import focus
from rules.mml.conditions import STUNNED
from rules.mml.grades import Grade, Level, level_of
from rules.mml.state import Fighter, Scene
from rules.mml.tables import Column, Condition, Shield, Tables


def level_at(fighter: Fighter, part: str) -> Level:
    wound = fighter.sheet.wounds.get(part)
    return level_of(wound.damage, fighter.stats.hit_points[part]) if wound else Level.UNHURT


def disabled_parts(fighter: Fighter) -> list[str]:
    wounds, hit_points = fighter.sheet.wounds, fighter.stats.hit_points
    return [part for part, wound in wounds.items() if wound.damage > hit_points[part]] if wounds else []


def can_stand(fighter: Fighter) -> bool:
    return lame_legs(fighter) <= fighter.stats.spare_legs


def lame_legs(fighter: Fighter) -> int:
    return sum(part in fighter.stats.legs for part in disabled_parts(fighter))


def crippling_parts(fighter: Fighter) -> list[str]:
    """Return the disabled parts, other than those that its body can do without."""
    lame = disabled_parts(fighter)
    return lame and [part for part in lame if part not in fighter.stats.expendable]


def sound_arms(fighter: Fighter, tables: Tables) -> int:
    lame = disabled_parts(fighter)
    return sum(arm not in lame for arm in tables.plan_of(fighter.sheet).row.arms)


def pace_left(fighter: Fighter, tables: Tables) -> float:
    """Return the share of each pace that lamed legs leave."""
    lamed = fighter.sheet.wounds and lame_legs(fighter) * tables.plan_of(fighter.sheet).row.lamed
    return max(0, 1 - lamed) if lamed else 1


def is_held_to_a_walk(fighter: Fighter, tables: Tables) -> bool:
    return any(part in tables.plan_of(fighter.sheet).row.trunk for part in disabled_parts(fighter))


def fatigue_levels(fighter: Fighter) -> int:
    """Return the levels of fatigue that rest can lift."""
    return fighter.sheet.fatigue + fighter.sheet.wound_fatigue + fighter.sheet.ep_fatigue


def is_affected(fighter: Fighter) -> bool:
    """Return whether `conditions_of` could yield anything. For most fighters, most of the time, it cannot."""
    return bool(fighter.conditions or fighter.sheet.effects or fighter.sheet.stunned_rounds)


def conditions_of(scene: Scene, fighter: Fighter) -> Iterator[tuple[ConditionName, Condition]]:
    """Yield the conditions in force that the rules give an effect to, those of lasting spells among them."""
    for name, condition in fighter.conditions.items():
        if condition.since <= scene.fight.round and (row := scene.tables.conditions.get(name)):
            yield name, row
    if fighter.sheet.stunned_rounds and STUNNED not in fighter.conditions:
        yield STUNNED, scene.tables.conditions[STUNNED]
    for spell, lasting in fighter.sheet.effects.items():
        name = ConditionName(scene.tables.spells[spell].condition)
        if name and name not in fighter.conditions and lasting.weapon in ("", in_hand(fighter, scene.tables)):
            yield name, scene.tables.conditions[name]


def effect(scene: Scene, fighter: Fighter, column: str) -> int:
    """Return one column of the conditions table, added up over the conditions in force."""
    if not is_affected(fighter):
        return 0
    return sum(getattr(row, column) for _, row in conditions_of(scene, fighter))


def spared(scene: Scene, fighter: Fighter, grade: Grade) -> Grade:
    """Return a roll's grade, with no critical failure while an enchantment lasts, in hand or not (p.58)."""
    if grade is not Grade.FUMBLE:
        return grade
    tables = scene.tables
    names = (*fighter.conditions, *(tables.spells[key].condition for key in fighter.sheet.effects))
    return Grade.FAILURE if any(row.keen for row in map(tables.conditions.get, names) if row) else grade


def in_hand(fighter: Fighter, tables: Tables) -> str:
    """Return the weapon in hand, however it is gripped."""
    held = fighter.sheet.held
    return (held in tables.weapons and tables.weapons[held].grip_of) or held


def why_idle(scene: Scene, fighter: Fighter) -> str:
    """Return what stops the fighter from acting, if anything does."""
    if is_affected(fighter):
        for name, row in conditions_of(scene, fighter):
            if row.idle:
                return name
    return ""


def why_helpless(scene: Scene, fighter: Fighter) -> str:
    """Return what stops the fighter from defending, if anything does."""
    if is_affected(fighter):
        for name, row in conditions_of(scene, fighter):
            if row.helpless:
                return name
    return fighter.down


def skill_modifiers(
    scene: Scene, fighter: Fighter, use: str = "", *, levelled: bool = False
) -> dict[str, int]:
    """Return the situation modifiers on any skill check, and on a `use`: attack, defence or casting.

    A `levelled` roll has a difficulty, which its caller shifts for conditions that make tasks harder.
    """
    value, sheet = scene.tables.value, fighter.sheet
    modifiers: dict[str, int] = {}
    if is_affected(fighter):
        modifiers = {name: condition.amount for name, condition in fighter.conditions.items()}
        for name, row in conditions_of(scene, fighter):
            amount = row.skill + row.fatigue * value.fatigue_skill + (getattr(row, use) if use else 0)
            harder = 0 if levelled else row.harder * value.level_harder
            modifiers[name] = modifiers.get(name, 0) + amount + harder
    for part in sheet.wounds:
        level = _felt(fighter, part)
        if level >= Level.DISABLING:
            modifiers[f"disabled_{part}"] = value.disabling_skill
        elif level is Level.MAJOR and fighter.pain.get(part, -1) >= scene.fight.round:
            modifiers[f"pain_in_{part}"] = value.major_skill
    modifiers["fatigue"] = (sheet.fatigue + sheet.ep_fatigue) * value.fatigue_skill
    modifiers["wound_fatigue"] = sheet.wound_fatigue * value.fatigue_skill
    return modifiers


def initiative_modifiers(scene: Scene, fighter: Fighter) -> dict[str, int]:
    value, sheet = scene.tables.value, fighter.sheet
    modifiers: dict[str, int] = {}
    if is_affected(fighter):
        for name, row in conditions_of(scene, fighter):
            modifiers[name] = row.initiative + row.fatigue * value.fatigue_initiative
    for part, wound in sheet.wounds.items():
        level = _felt(fighter, part)
        if level >= Level.DISABLING:
            modifiers[f"disabled_{part}"] = value.disabling_initiative
        elif level is Level.MAJOR and wound.shaken:
            modifiers[f"wounded_{part}"] = value.major_initiative
    modifiers["fatigue"] = (sheet.fatigue + sheet.ep_fatigue) * value.fatigue_initiative
    modifiers["wound_fatigue"] = sheet.wound_fatigue * value.fatigue_initiative
    return modifiers


def initiative_total(fighter: Fighter, tables: Tables) -> int:
    """Return the sheet's initiative total for what is in hand."""
    shield = shield_in_use(fighter, tables)
    return fighter.stats.weapons[fighter.sheet.held].initiative + (shield.initiative if shield else 0)


def can_wield(fighter: Fighter, weapon: str, tables: Tables) -> bool:
    if tables.is_too_big(weapon, fighter.sheet.race):
        return False
    return tables.arms[weapon].hands <= sound_arms(fighter, tables)


def shield_in_use(fighter: Fighter, tables: Tables, weapon: str | None = None) -> Shield | None:
    """Return the fighter's shield, if a sound arm is free for it beside `weapon` or what is in hand."""
    sheet = fighter.sheet
    if not sheet.shield:
        return None
    hands, lame, plan = (
        tables.arms[weapon or sheet.held].hands,
        disabled_parts(fighter),
        tables.plan_of(sheet),
    )
    busy = hands == 2 or (hands and plan.weapon_arm in lame)
    return None if busy or not plan.shield_arm or plan.shield_arm in lame else tables.shields[sheet.shield]


def column_of(fighter: Fighter, tables: Tables) -> Column:
    """Return the column of the hit position table that the fighter's stance calls for."""
    if shield_in_use(fighter, tables):
        return "c"
    weapon = tables.weapons.get(fighter.sheet.held)
    paired = fighter.turn.stance and tables.styles[fighter.turn.stance].off_hand
    return "b" if paired or (weapon and weapon.hands == 2) else "a"


def reassess(scene: Scene, fighter: Fighter) -> None:
    """After any change to a fighter: move its actions still to come, and see whether it is out."""
    modifiers = sum(initiative_modifiers(scene, fighter).values())
    turn = fighter.turn
    turn.total = turn.rolled + modifiers + turn.changes * scene.tables.value.changed_action
    if fighter.sheet.nature.flight or fighter.wing_broken:
        _check_wings(scene, fighter)
    scene.set_down(fighter, _why_down(scene, fighter, modifiers))
    if (fighter.aim or fighter.casting) and why_helpless(scene, fighter):
        focus.lose_all(scene, fighter)
    elif fighter.aim and effect(scene, fighter, "sightless"):
        focus.lose_aim(scene, fighter)


def _felt(fighter: Fighter, part: str) -> Level:
    """Return a wound's level as it bears on the whole body, which one to an expendable part does not."""
    stats = fighter.stats
    if part in stats.expendable:
        return Level.MINOR
    return level_of(fighter.sheet.wounds[part].damage, stats.hit_points[part])


def _check_wings(scene: Scene, fighter: Fighter) -> None:
    """Ground a flyer for as long as a wing is disabled. One that the GM grounded stays so."""
    broken = any(part in scene.tables.plan_of(fighter.sheet).row.wings for part in disabled_parts(fighter))
    if broken and GROUNDED not in fighter.conditions:
        fighter.wing_broken = True
        scene.afflict(fighter, GROUNDED)
    elif fighter.wing_broken and not broken:
        fighter.wing_broken = False
        scene.lift(fighter, GROUNDED)


def _rounds_left(scene: Scene, fighter: Fighter, name: ConditionName) -> int | None:
    if condition := fighter.conditions.get(name):
        return None if condition.until is None else condition.until - scene.fight.round
    if name == STUNNED and fighter.sheet.stunned_rounds:
        return fighter.sheet.stunned_rounds - 1
    spells = scene.tables.spells
    return next(on.rounds for key, on in fighter.sheet.effects.items() if spells[key].condition == name)


def _why_down(scene: Scene, fighter: Fighter, initiative_modifier: int) -> str:
    tables, value = scene.tables, scene.tables.value
    lame = crippling_parts(fighter)
    if lame and (mortal := [part for part in lame if level_at(fighter, part) is Level.MORTAL]):
        return DEAD if any(tables.parts[part].vital for part in mortal) else "mortally-wounded"
    for name, row in conditions_of(scene, fighter):
        left = _rounds_left(scene, fighter, name)
        # One who is out stays out until it is over, and not just until it is nearly over.
        if left is not None and left < value.out_rounds and fighter.down != name:
            initiative_modifier -= row.initiative
        elif row.helpless:
            return name
    if len(lame) >= value.out_disabled_parts or (fighter.stats.spare_legs and not can_stand(fighter)):
        return "crippled"
    total, levels = (
        initiative_total(fighter, tables),
        fatigue_levels(fighter) + effect(scene, fighter, "fatigue"),
    )
    if levels and total + levels * value.fatigue_initiative <= 0:
        return "collapsed"
    return "spent" if total + initiative_modifier + 10 < 1 else ""
