"""Which style the bot puts on a blow that it has already chosen to strike."""

from msgspec.structs import replace

from rules.fight.conditions import PRONE
from rules.fight.intents import Action, Attack
from rules.mml.body import capacity
from rules.mml.combat import melee, movement, posts, wrestling
from rules.mml.combat.blow import Blow
from rules.mml.combat.styles import ALL_OUT, BREAK_FREE, GUARDED, HIGH, LOW
from rules.mml.conditions import GRAPPLED
from rules.mml.sheet import UNARMED
from rules.mml.state import Fighter, Scene
from rules.mml.tactics import appraisal

_OUTNUMBERED = 2
_WORTH_A_STRUGGLE = 0.4
_CLEARLY_BETTER = 1.1


def when_held(scene: Scene, fighter: Fighter) -> Attack | None:
    """Return what a held fighter does: struggle, unless it has better hope of striking its holder."""
    if not (fighter.conditions and wrestling.is_held(fighter)) or not scene.fight.foes_of(fighter):
        return None
    if GRAPPLED not in fighter.conditions:
        # A web or a creature's grip can be slipped at the end of each round, which costs no action.
        foe = posts.foe_at_hand(scene, fighter)
        strikes = fighter.sheet.held != UNARMED and fighter.sheet.held in scene.tables.weapons
        return (
            Attack(target=foe.id) if foe and strikes and not fighter.turn.dodges else Attack(how=BREAK_FREE)
        )
    holder = wrestling.holder_of(scene, fighter)
    armed = fighter.sheet.held in scene.tables.weapons and not fighter.turn.dodges
    if holder and armed and wrestling.odds_to_resist(scene, fighter, holder) < _WORTH_A_STRUGGLE:
        return Attack(target=holder.id)
    return Attack(how=BREAK_FREE)


def styled(scene: Scene, fighter: Fighter, action: Action) -> Action:
    """Return `action`, with a style if it is a plain blow at a foe in reach and one would pay."""
    if (
        not (scene.fight.terms.house_tactics and isinstance(action, Attack))
        or action.how
        or fighter.turn.stance
    ):
        return action
    held, target = fighter.sheet.held, scene.fight.fighters[action.target or ""]
    if held not in scene.tables.weapons or action.weapon not in (None, held):
        return action
    if not movement.in_reach(scene, fighter, target):
        return action
    how = _stance(scene, fighter, target) or _height(scene, fighter, target)
    return replace(action, how=how) if how in scene.tables.styles else action


def _stance(scene: Scene, fighter: Fighter, target: Fighter) -> str:
    if scene.fight.phase != "declaring":
        return ""
    threats = 0
    for foe in scene.fight.foes_of(fighter):
        armed = foe.sheet.held != UNARMED and foe.sheet.held in scene.tables.weapons
        if armed and not capacity.why_idle(scene, foe) and scene.fight.takes_turns(foe):
            threats += foe is target or movement.in_reach(scene, foe, fighter)
    if not threats:
        return ALL_OUT
    return GUARDED if threats >= _OUTNUMBERED and PRONE not in fighter.conditions else ""


def _height(scene: Scene, fighter: Fighter, target: Fighter) -> str:
    # A duel is weighed only where there is a shield to get under, which keeps its rounds cheap.
    if len(scene.fight.fighters) == 2 and not target.sheet.shield:
        return ""
    held = fighter.sheet.held
    weapon = scene.tables.weapons[held]
    hit = Blow(weapon.damage, weapon.damage_type, fighter.stats.melee_damage)

    def worth(how: str) -> float:
        chance = melee.attack_chance(scene, fighter, held, "", how=how)
        odds = melee.odds_to_hit(scene, fighter, target, chance, "", how)
        return odds * appraisal.harm(scene, target, hit._replace(style=how)) * (1 if how else _CLEARLY_BETTER)

    return max(("", HIGH, LOW), key=worth)
