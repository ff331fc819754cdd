"""Attack and defence, hand to hand."""

from rules.chance import Chance
from rules.intents import Attack
from rules.mml import blow, body
from rules.mml.checks import attribute_odds, check
from rules.mml.events import AttackRolled, DefenceRolled, Undefended
from rules.mml.grades import Grade, grade_of, thresholds
from rules.mml.movement import UNSTEADY
from rules.mml.state import Fighter, Scene


def attack_chance(scene: Scene, attacker: Fighter, weapon: str, pace: str, modifier: int = 0) -> Chance:
    """Return the chance to strike with `weapon` while moving at `pace`, with each modifier named."""
    shield = body.shield_in_use(attacker, scene.tables, weapon)
    return Chance.of(
        attacker.stats.weapons[weapon].attack,
        **body.skill_modifiers(scene, attacker, "attack")
        | {
            "shield": shield.attack if shield else 0,
            "moving": scene.tables.value.moving if pace in UNSTEADY else 0,
            "called": modifier,
        },
    )


def defence_chance(scene: Scene, defender: Fighter, attacker: Fighter, pace: str) -> Chance:
    """Return the chance to stop the next blow, with each modifier named."""
    value, turn = scene.tables.value, defender.turn
    shield = body.shield_in_use(defender, scene.tables)
    return Chance.of(
        defender.stats.weapons[defender.sheet.held].defence,
        **body.skill_modifiers(scene, defender, "defence")
        | {
            "shield": shield.defence if shield else 0,
            "repeated_defence": value.repeated_defence * turn.defences,
            "moving": value.moving if pace in UNSTEADY else 0,
            "observing": value.observing_defence if turn.observing else 0,
            "from_behind": value.from_behind if "behind" in attacker.conditions else 0,
        },
    )


def odds_to_hit(scene: Scene, attacker: Fighter, defender: Fighter, attack: Chance, pace: str) -> float:
    """Return the exact chance that an attack is made, succeeds, and gets past the defence."""
    # What a foe has declared is its secret until the round runs.
    their_pace = defender.turn.pace if scene.fight.phase == "running" else ""
    critical, success = thresholds(attack.total)
    critical_stop, stop = thresholds(defence_chance(scene, defender, attacker, their_pace).total)
    defends = 0 if _why_undefended(scene, defender, their_pace) else _odds_of_footing(defender, their_pace)
    stopped = (critical * critical_stop + (success - critical) * stop) / 10_000
    return _odds_of_footing(attacker, pace) * (success / 100 - defends * stopped)


def strike(scene: Scene, attacker: Fighter, defender: Fighter, attack: Attack) -> None:
    """Roll an attack with the weapon in hand, and all that follows from it."""
    held, dice = attacker.sheet.held, scene.dice.led_by(attack.dice)
    chance = attack_chance(scene, attacker, held, attacker.turn.pace, attack.modifier)
    roll = dice.die("attack", 100)
    grade = grade_of(roll.total, chance.total)
    scene.emit(
        AttackRolled(who=attacker.id, target=defender.id, weapon=held, roll=roll, chance=chance, grade=grade)
    )
    if grade is Grade.FUMBLE:
        scene.afflict(attacker, "fumbled")
    if grade.passed and not _defend(scene, defender, attacker, grade):
        weapon, critical = scene.tables.weapons[held], grade is Grade.CRITICAL
        bonus = attacker.stats.melee_damage
        blow.land(scene, defender, dice, weapon.damage, weapon.damage_type, bonus=bonus, critical=critical)


def _defend(scene: Scene, defender: Fighter, attacker: Fighter, attack: Grade) -> bool:
    """Roll the defence, if there can be one, and return whether it stopped the blow."""
    turn = defender.turn
    reason = _why_undefended(scene, defender, turn.pace)
    if not reason and turn.pace in UNSTEADY and not check(scene, defender, "coordination", "defend-moving"):
        reason = "off-stride"
    if reason:
        scene.emit(Undefended(who=defender.id, reason=reason))
        return False
    chance = defence_chance(scene, defender, attacker, turn.pace)
    roll = scene.dice.die("defence", 100)
    grade = grade_of(roll.total, chance.total)
    stopped = grade >= attack
    turn.defences += 1
    turn.observing = False
    scene.emit(
        DefenceRolled(
            who=defender.id,
            weapon=defender.sheet.held,
            shield="shield" in chance.modifiers,
            roll=roll,
            chance=chance,
            grade=grade,
            stopped=stopped,
        )
    )
    if grade is Grade.CRITICAL:
        scene.afflict(attacker, "off-balance", 1, delay=1)
    elif grade is Grade.FUMBLE:
        scene.afflict(defender, "prone")
    return stopped


def _why_undefended(scene: Scene, defender: Fighter, pace: str) -> str:
    return body.why_helpless(scene, defender) or ("running" if pace == "run" else "")


def _odds_of_footing(fighter: Fighter, pace: str) -> float:
    return attribute_odds(fighter, "coordination") if pace in UNSTEADY else 1
