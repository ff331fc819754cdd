"""What takes no turn: checks, the GM's damage and healing, and time spent at rest."""

from rules import names
from rules.chance import half_up
from rules.dice.game_dice import check_faces
from rules.fight.intents import Adjustment, Advance, Check, Damage, Heal, Recover
from rules.goods import pack
from rules.mml.body import capacity, fatigue, healing, injury, lasting_spells, skill_use
from rules.mml.body.checks import attribute_chance
from rules.mml.character import advances
from rules.mml.character.skills import skill_chance
from rules.mml.combat import blow
from rules.mml.events import Checked, Harmed, Recovered
from rules.mml.grades import Grade, grade_of
from rules.mml.sheet import CHECKED
from rules.mml.spell_tables import ROUNDS_IN
from rules.mml.state import Fighter, Scene
from rules.mml.tables import USUAL_DIFFICULTY
from rules.refusal import Refusal

_PERCENT_A_PIP = 5


def adjust(scene: Scene, fighter: Fighter, intent: Adjustment) -> None:
    match intent:
        case Check():
            _check(scene, fighter, intent)
        case Damage():
            _damage(scene, fighter, intent)
        case Heal():
            _heal(scene, fighter, intent)
        case Recover():
            _recover(scene, fighter, intent.hours)
        case Advance():
            if hours := advances.make(scene, fighter, intent):
                _recover(scene, fighter, hours, quietly=True)


def _check(scene: Scene, fighter: Fighter, check: Check) -> None:
    tables = scene.tables
    own = {key: names.spoken(key) for key in (*CHECKED, *fighter.sheet.skills)}
    what = names.pick(check.what, own | tables.skill_names, "skill or attribute")
    difficulty = names.pick_word(check.difficulty or USUAL_DIFFICULTY, tables.difficulties, "difficulty")
    if check.how:
        raise Refusal("A check has no variants. Leave “how” out, and give a difficulty or a modifier.")
    sides = 20 if what in CHECKED else 100
    check_faces(check.dice, [f"d{sides}"])
    roll = scene.dice.led_by(check.dice).die("check", sides)
    if what in CHECKED:
        # House: the ladder is in percent, so on a d20 it counts a fifth, from the usual difficulty.
        shift = tables.difficulties[difficulty].modifier - tables.difficulties[USUAL_DIFFICULTY].modifier
        modifiers = {difficulty: half_up(shift / _PERCENT_A_PIP), "called": check.modifier}
        gear = pack.help_with(tables, fighter.sheet, what)
        modifiers |= {name: half_up(bonus / _PERCENT_A_PIP) for name, bonus in gear.items()}
        chance = attribute_chance(scene, fighter, what, **modifiers)
        grade = Grade.SUCCESS if roll.total <= chance.total else Grade.FAILURE
    else:
        chance = skill_chance(scene, fighter, what, difficulty, check.modifier)
        grade = capacity.spared(scene, fighter, grade_of(roll.total, chance.total))
        if what not in tables.arms:
            skill_use.note(scene, fighter, what, grade)
    scene.emit(Checked(who=fighter.id, what=what, roll=roll, chance=chance, grade=grade))


def _damage(scene: Scene, fighter: Fighter, damage: Damage) -> None:
    tables = scene.tables
    _check_amount(damage.amount)
    if damage.part:
        position, part = "", names.pick_word(damage.part, fighter.stats.hit_points, "body part")
    else:
        position = blow.roll_position_on_body(scene, fighter, scene.dice)
        part = tables.positions[position].part
    scene.emit(Harmed(who=fighter.id, amount=damage.amount, part=part, position=position))
    if position:
        blow.wound_at(scene, fighter, position, damage.amount)
    else:
        injury.wound(scene, fighter, part, damage.amount)


def _heal(scene: Scene, fighter: Fighter, heal: Heal) -> None:
    _check_amount(heal.amount)
    wounds, hit_points = fighter.sheet.wounds, fighter.stats.hit_points
    parts = [names.pick_word(heal.part, hit_points, "body part")] if heal.part else list(wounds)
    if not any(capacity.level_at(fighter, part) for part in parts):
        where = f" to the {names.spoken(parts[0])}" if heal.part else ""
        raise Refusal(f"{fighter.name} has no wound{where}. Nothing was changed.")
    healing.heal(scene, fighter, heal.amount, parts)


def _recover(scene: Scene, fighter: Fighter, hours: float, *, quietly: bool = False) -> None:
    """Let time pass. Done `quietly`, it is reported only if it did some good."""
    sheet = fighter.sheet
    before = {part: wound.damage for part, wound in sheet.wounds.items()}
    tired, ep, rounds = capacity.fatigue_levels(fighter), 0, round(hours * ROUNDS_IN["hours"])
    if not fighter.is_dead:
        healing.heal_with_time(sheet, fighter.stats, scene.tables, hours)
        fatigue.sleep_off(scene, fighter, hours)
        ep = fatigue.regain_ep(scene, fighter, hours)
    left = {part: wound.damage for part, wound in sheet.wounds.items()}
    mended = {
        part: damage - left.get(part, 0) for part, damage in before.items() if damage != left.get(part, 0)
    }
    shed = tired - capacity.fatigue_levels(fighter)
    if mended or shed or ep or not quietly:
        scene.emit(Recovered(who=fighter.id, mended=mended, fatigue=shed, ep=ep))
    lasting_spells.rest(scene, fighter, rounds)
    for name, condition in list(fighter.conditions.items()):
        if condition.until is not None and condition.until < scene.fight.round + rounds:
            scene.lift(fighter, name)


def _check_amount(amount: int) -> None:
    if amount < 1:
        raise Refusal("Give an amount of 1 or more.")
