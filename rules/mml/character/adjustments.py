"""What takes no turn: checks, the GM's damage and healing, and time spent at rest."""

from rules import names
from rules.fight.intents import Adjustment, Advance, Check, Damage, Heal, Recover
from rules.mml.body import capacity, fatigue, healing, lasting_spells
from rules.mml.character import advances, checks
from rules.mml.combat import hazards
from rules.mml.events import Recovered
from rules.mml.spell_tables import ROUNDS_IN
from rules.mml.state import Fighter, Scene
from rules.refusal import Refusal


def adjust(scene: Scene, fighter: Fighter, intent: Adjustment) -> None:
    match intent:
        case Check():
            checks.make(scene, fighter, intent)
        case Damage():
            _check_amount(intent.amount)
            hazards.harm(scene, fighter, intent)
        case Heal():
            _heal(scene, fighter, intent)
        case Recover():
            _recover(scene, fighter, intent.hours)
        case Advance():
            if hours := advances.make(scene, fighter, intent):
                _recover(scene, fighter, hours, quietly=True)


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
