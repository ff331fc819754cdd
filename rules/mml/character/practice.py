"""Actions outside a fight, with nobody on the other side."""

from rules import names
from rules.dice.game_dice import check_faces
from rules.fight.intents import Attack, Cast, Dodge
from rules.mml.body import capacity
from rules.mml.combat import dodging, melee, missiles, styles
from rules.mml.events import Checked, Practised
from rules.mml.grades import grade_of
from rules.mml.magic import casting, spell_checks
from rules.mml.round import incoming, legality
from rules.mml.state import DODGE, Fighter, Scene
from rules.refusal import Refusal


def practise(scene: Scene, fighter: Fighter, action: Attack | Cast | Dodge) -> None:
    if reason := capacity.why_helpless(scene, fighter):
        raise Refusal(f"{fighter.name} is {names.spoken(reason)}. Use /rest, or ask the GM for healing.")
    match action:
        case Attack():
            _attack(scene, fighter, action)
        case Cast():
            casting.release(scene, fighter, spell_checks.checked(scene, fighter, action, fighter.at))
        case Dodge():
            _dodge(scene, fighter, action)


def _attack(scene: Scene, fighter: Fighter, attack: Attack) -> None:
    """Roll an attack. With no distance to measure, `how` names a missile's range band."""
    tables, dice = scene.tables, scene.dice.led_by(attack.dice)
    weapon = legality.weapon_named(scene, fighter, attack.weapon or fighter.sheet.held)
    if missile := tables.missiles.get(weapon):
        missiles.check_usable(scene, fighter, weapon)
        how = names.pick_word(attack.how or "effective", (*missiles.BANDS, missiles.POP_UP), "range band")
        band = missiles.BANDS.index(how if how in missiles.BANDS else "effective")
        shot = Attack(weapon=weapon, how=how, modifier=attack.modifier)
        chance, damage, bonus = (
            missiles.shot_chance(scene, fighter, None, shot, band),
            missile.damage[band],
            0,
        )
    else:
        how = _style(scene, attack.how) if attack.how else ""
        chance = melee.attack_chance(scene, fighter, weapon, "", attack.modifier, how)
        damage = tables.weapons[weapon].damage
        bonus = fighter.stats.melee_damage + styles.style_of(tables, how).damage
    check_faces(attack.dice, ["d100", "d100", damage])
    roll = dice.die("attack", 100)
    grade = capacity.spared(
        scene, fighter, grade_of(roll.total, chance.total, capacity.effect(scene, fighter, "keen"))
    )
    event = Practised(who=fighter.id, weapon=weapon, roll=roll, chance=chance, grade=grade)
    if grade.passed:
        face, aimed = dice.face("position", 100), tables.humanoid.aimed.get(("a", how))
        event.position = aimed[face - 1] if aimed else tables.columns["a"][face]
        event.damage, event.damage_type = dice.roll("damage", damage), tables.arms[weapon].damage_type
        event.bonus = bonus
    scene.emit(event)


def _style(scene: Scene, typed: str) -> str:
    how = names.pick(typed, styles.choices(scene.tables), "way to strike")
    style = styles.style_of(scene.tables, how)
    if style.inflicts or style.off_hand or how == styles.BREAK_FREE:
        raise Refusal("That takes a foe. Use it in a fight, or leave “how” out.")
    return how


def _dodge(scene: Scene, fighter: Fighter, dodge: Dodge) -> None:
    """Roll to avoid an arrow from close by, or set the standing order."""
    mode = names.pick_word(dodge.mode or DODGE, (DODGE, dodging.DUCK, *dodging.ORDERS), "way to dodge")
    if mode in dodging.ORDERS:
        incoming.set_order(scene, fighter, mode)
        return
    if mode not in dodging.answers(scene, fighter):
        raise Refusal(f"{fighter.name} cannot {mode}. Dodging takes sight, and ducking a shield as well.")
    chance = dodging.dodge_chance(scene, fighter, "drawn", 0, duck=mode == dodging.DUCK)
    roll = scene.dice.die("dodge", 100)
    grade = capacity.spared(scene, fighter, grade_of(roll.total, chance.total))
    scene.emit(Checked(who=fighter.id, what=mode, roll=roll, chance=chance, grade=grade))
