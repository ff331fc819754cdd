"""What a player's fighter does with a second action, when its order is to press on."""

from msgspec.structs import replace

from rules.fight.intents import (
    Action,
    Aim,
    Attack,
    Breathe,
    Cast,
    Equip,
    Flee,
    Guard,
    Mount,
    Move,
    Pass,
    Reload,
    Stand,
    Treat,
    Use,
)
from rules.mml.body import capacity
from rules.mml.combat import dodging, styles, wrestling
from rules.mml.magic import spell_checks, spells
from rules.mml.round import legality
from rules.mml.state import Fighter, Scene
from rules.mml.tactics import appraisal, choice
from rules.refusal import Refusal


def press_on(scene: Scene, fighter: Fighter) -> Action | None:
    """Return the action that naturally follows the first, or None where the player might want a say."""
    first, foe = fighter.turn.last_action, scene.fight.usual_foe(fighter)
    if isinstance(first, Move) and _has_come_into_range(scene, fighter):
        return None
    if isinstance(first, Move | Flee):
        return first
    if foe is None or dodging.has_forfeited(fighter):
        return Pass()
    match first:
        case Cast() if _bears_repeating(scene, fighter, first):
            action: Action = replace(first, dice=())
        case Cast() | Use() | Treat():
            return None
        case Attack() if legality.is_struggle(first) and wrestling.is_held(fighter):
            action = first
        case Attack() if legality.is_struggle(first) or styles.style_of(scene.tables, first.how).inflicts:
            action = Attack(target=foe.id)
        case Attack():
            usable = first.weapon in fighter.stats.weapons and capacity.can_wield(
                fighter, first.weapon, scene.tables
            )
            action = replace(first, target=foe.id, weapon=first.weapon if usable else None, dice=())
        case Stand() if fighter.sheet.spells:
            return None
        case Aim() | Equip() | Reload() | Stand() | Guard() | Breathe() | Mount():
            action = Attack(target=foe.id)
        case _:
            return Pass()
    try:
        return legality.checked(scene, fighter, action)
    except Refusal:
        return None


def _has_come_into_range(scene: Scene, fighter: Fighter) -> bool:
    """Return whether a lone player, closing in, could now throw or cast instead of going on."""
    course = fighter.turn.course
    closing = course and course.target and not course.away and fighter.turn.pace != "run"
    if not (closing and scene.fight.has_one_player and appraisal.fights_from_afar(scene, fighter)):
        return False
    return isinstance(choice.advise(scene, fighter), Attack | Cast)


def _bears_repeating(scene: Scene, caster: Fighter, cast: Cast) -> bool:
    """Return whether a spell is quick, still has work to do, and can be paid for without overdrawing."""
    spell, targets = scene.tables.spells[cast.spell], spell_checks.targets_named(scene, cast)
    undone = spell.condition and any(cast.spell not in target.sheet.effects for target in targets)
    affordable = spells.cost_of(caster.sheet, scene.tables, cast) < caster.ep
    return spell.actions == 1 and bool(spell.damage or undone) and affordable
