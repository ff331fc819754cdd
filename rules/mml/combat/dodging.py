"""Dodging and ducking: who may, at what chance, and what it costs."""

from msgspec.structs import replace

from rules.chance import Chance, half_up
from rules.fight.intents import Action, Aim, Attack, Cast
from rules.mml.body import capacity, focus, injury
from rules.mml.body.checks import check
from rules.mml.combat import melee
from rules.mml.combat.missiles import FEET_A_YARD
from rules.mml.combat.movement import UNSTEADY, odds_of_footing
from rules.mml.events import DodgeRolled
from rules.mml.grades import Grade, grade_of, thresholds
from rules.mml.state import DODGE, Fighter, Incoming, Scene, Turn

DUCK, STAND = "duck", "stand"
ANSWERS = (DODGE, DUCK, STAND)
ORDERS = ("auto", "always", "never", "ask", "free")


def is_attack(scene: Scene, action: Action | None) -> bool:
    """Ruling: a spell at a foe is an attack, and a dodge forfeits it like any other."""
    return isinstance(action, Attack) or (
        isinstance(action, Cast) and scene.tables.spells[action.spell].target == "foe"
    )


def has_forfeited(fighter: Fighter) -> bool:
    """Return whether the fighter dodged before attacking, and so cannot attack this round."""
    return bool(fighter.turn.dodges) and not fighter.turn.attacked


def answers(scene: Scene, fighter: Fighter) -> list[str]:
    """Return the ways that the fighter can meet a shot, the best first."""
    if melee.why_undefended(scene, fighter, fighter.turn.pace) or capacity.effect(
        scene, fighter, "sightless"
    ):
        return [STAND]
    committed = fighter.aim or fighter.casting or isinstance(fighter.turn.action, Aim | Cast)
    can_duck = capacity.shield_in_use(fighter, scene.tables) and not committed
    return [DUCK, DODGE, STAND] if can_duck else [DODGE, STAND]


def cost(scene: Scene, fighter: Fighter) -> str:
    """Return the most that a dodge would cost now: the spell, aim, attack or watch, or nothing."""
    turn = fighter.turn
    if fighter.casting or fighter.aim:
        return "spell" if fighter.casting else "aim"
    if is_attack(scene, turn.action) and not (turn.attacked or turn.dodges):
        return "attack"
    return "watch" if turn.observing else ""


def by_order(scene: Scene, fighter: Fighter, order: str) -> str:
    """Return the answer that a standing order gives."""
    declines = order == "never" or (order != "always" and cost(scene, fighter))
    return STAND if declines else answers(scene, fighter)[0]


def dodge_chance(
    scene: Scene, fighter: Fighter, kind: str, feet: float, *, duck: bool = False, speed: int = 0
) -> Chance:
    """Return the chance to avoid an attack of one `kind` from `feet` away, with each modifier named."""
    value, turn, row = scene.tables.value, fighter.turn, scene.tables.dodges[kind]
    shield = capacity.shield_in_use(fighter, scene.tables) if duck else None
    return Chance.of(
        fighter.stats.dodge,
        **capacity.skill_modifiers(scene, fighter, "defence")
        | {
            "task": row.task - speed,
            "distance": half_up(feet / FEET_A_YARD / row.yards) if row.yards else 0,
            "shield": shield.defence if shield else 0,
            "repeated_dodge": value.repeated_dodge * turn.dodges,
            "moving": value.moving * (turn.pace in UNSTEADY),
            "observing": value.observing_defence * turn.observing,
        },
    )


def chance_against(scene: Scene, shot: Incoming, answer: str) -> Chance:
    tables, fighter = scene.tables, scene.fight.fighters[shot.target]
    spell = tables.spells.get(shot.spell)
    kind, speed = (spell.dodge, spell.speed) if spell else (tables.missiles[shot.weapon].kind, 0)
    return dodge_chance(scene, fighter, kind, shot.feet, duck=answer == DUCK, speed=speed)


def odds_against(scene: Scene, shot: Incoming, answer: str) -> float:
    """Return the exact chance that a dodge or a duck is made and works. A critical takes a critical."""
    fighter = scene.fight.fighters[shot.target]
    critical, success = thresholds(chance_against(scene, shot, answer).total)
    return odds_of_footing(fighter, fighter.turn.pace) * (critical if shot.critical else success) / 100


def odds_of_landing(scene: Scene, shot: Incoming, chance: int, keen: int) -> float:
    """Return the chance that a shot is on target, and gets past the dodge that is likely to meet it."""
    target = scene.fight.fighters[shot.target]
    if scene.fight.phase != "running":
        # What a foe has declared is its secret until the round runs.
        target = replace(target, turn=Turn())
    critical, success = thresholds(chance, keen)
    answer = answers(scene, target)[0]
    if answer == STAND or target.sheet.orders.get(DODGE) == "never":
        return success / 100
    kind = scene.tables.missiles[shot.weapon].kind
    critical_stop, stop = thresholds(dodge_chance(scene, target, kind, shot.feet, duck=answer == DUCK).total)
    stopped = (critical * critical_stop + (success - critical) * stop) / 10_000
    return success / 100 - odds_of_footing(target, target.turn.pace) * stopped


def evade(scene: Scene, shot: Incoming) -> bool:
    """Roll the dodge or duck that answers `shot`, and return whether it worked."""
    fighter = scene.fight.fighters[shot.target]
    turn = fighter.turn
    if turn.pace in UNSTEADY and not check(scene, fighter, "coordination", "dodge-moving"):
        return False
    chance, roll = chance_against(scene, shot, shot.answer), scene.dice.die("dodge", 100)
    grade = capacity.spared(scene, fighter, grade_of(roll.total, chance.total))
    stopped = grade >= (Grade.CRITICAL if shot.critical else Grade.SUCCESS)
    turn.dodges += 1
    turn.exerted = True
    turn.observing = False
    scene.emit(
        DodgeRolled(
            who=fighter.id, ducked=shot.answer == DUCK, roll=roll, chance=chance, grade=grade, stopped=stopped
        )
    )
    focus.lose_all(scene, fighter)
    if grade is Grade.FUMBLE:
        injury.fall(scene, fighter)
    return stopped
