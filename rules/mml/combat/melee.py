"""Attack and defence, hand to hand."""

from collections.abc import Callable

from rules.chance import Chance, half_up
from rules.dice.game_dice import Dice
from rules.fight import field
from rules.fight.conditions import BEHIND, FLANK, FLANKED, REAR
from rules.fight.intents import Attack
from rules.mml.body import capacity, focus, injury, skill_use
from rules.mml.body.checks import check
from rules.mml.combat import blow, creatures, styles, wrestling
from rules.mml.combat.movement import UNSTEADY, is_open_duel, odds_of_footing
from rules.mml.conditions import FUMBLED, OFF_BALANCE
from rules.mml.events import AttackRolled, DefenceRolled, Struck, Undefended
from rules.mml.grades import Grade, grade_of, thresholds
from rules.mml.state import HOLD_AIM, Fighter, Scene

_ANGLES = frozenset((BEHIND, REAR, FLANK))


def attack_chance(
    scene: Scene, attacker: Fighter, weapon: str, pace: str, modifier: int = 0, how: str | None = None
) -> Chance:
    """Return the chance to strike with `weapon` while moving at `pace`, with each modifier named."""
    shield = capacity.shield_in_use(attacker, scene.tables, weapon)
    modifiers = capacity.skill_modifiers(scene, attacker, "attack")
    modifiers["shield"] = shield.attack if shield else 0
    modifiers["moving"] = scene.tables.value.moving if pace in UNSTEADY else 0
    if how:
        modifiers[how] = styles.style_of(scene.tables, how).attack
    modifiers["called"] = modifier
    return Chance.with_all(attacker.stats.weapons[weapon].attack, modifiers)


def defence_chance(
    scene: Scene, defender: Fighter, attacker: Fighter, pace: str, how: str | None = None
) -> Chance:
    """Return the chance to stop the next blow, struck in the style `how`, with each modifier named."""
    value, turn, side = scene.tables.value, defender.turn, _side_of(scene, attacker, defender)
    stance = styles.style_of(scene.tables, turn.stance)
    modifiers = capacity.skill_modifiers(scene, defender, "defence")
    if shield := capacity.shield_in_use(defender, scene.tables):
        modifiers["shield"] = half_up(shield.defence * styles.style_of(scene.tables, how).shield_share)
    if turn.stance:
        modifiers[turn.stance] = stance.defence
    if turn.defences:
        modifiers["repeated_defence"] = (value.repeated_defence + stance.repeated_defence) * turn.defences
    if pace in UNSTEADY:
        modifiers["moving"] = value.moving
    if turn.observing:
        modifiers["observing"] = value.observing_defence
    if side == "rear":
        modifiers["from_behind"] = value.from_behind
    elif side == "flank":
        modifiers["from_the_flank"] = value.from_the_flank
    return Chance.with_all(defender.stats.weapons[defender.sheet.held].defence, modifiers)


def _side_of(scene: Scene, attacker: Fighter, defender: Fighter) -> field.Side:
    """House: where fighters stand counts only with house tactics, and a GM's tag always does."""
    tagged = FLANKED in defender.conditions or not _ANGLES.isdisjoint(attacker.conditions)
    if tagged or (scene.fight.terms.house_tactics and not is_open_duel(scene)):
        return field.side_of(scene, attacker, defender)
    return "front"


def odds_to_hit(
    scene: Scene, attacker: Fighter, defender: Fighter, attack: Chance, pace: str, how: str | None = None
) -> float:
    """Return the exact chance that an attack is made, succeeds, and gets past the defence."""
    return odds_against(scene, attacker, defender, pace, how)(attack)


def odds_against(
    scene: Scene, attacker: Fighter, defender: Fighter, pace: str, how: str | None = None
) -> Callable[[Chance], float]:
    """Return `odds_to_hit` as a function of the attack, to weigh several weapons against one defence."""
    # What a foe has declared is its secret until the round runs.
    their_pace = defender.turn.pace if scene.fight.phase == "running" else ""
    keen, footing = capacity.effect(scene, attacker, "keen"), odds_of_footing(attacker, pace)
    critical_stop, stop = thresholds(defence_chance(scene, defender, attacker, their_pace, how).total)
    defends = 0 if why_undefended(scene, defender, their_pace) else odds_of_footing(defender, their_pace)

    def odds(attack: Chance) -> float:
        critical, success = thresholds(attack.total, keen)
        stopped = (critical * critical_stop + (success - critical) * stop) / 10_000
        return footing * (success / 100 - defends * stopped)

    return odds


def strike(scene: Scene, attacker: Fighter, defender: Fighter, attack: Attack) -> None:
    """Roll an attack with the weapon in hand, and all that follows from it."""
    held = attacker.sheet.held
    attacker.turn.exerted = defender.turn.exerted = True
    dice = scene.dice.led_by(attack.dice)
    if held in attacker.sheet.nature.attacks and not styles.style_of(scene.tables, attack.how).inflicts:
        _strike_with_all(scene, attacker, defender, attack, dice)
        return
    _swing(scene, attacker, defender, attack, held, dice)
    paired = styles.style_of(scene.tables, attack.how).off_hand
    goes_on = paired and not (defender.is_out or FUMBLED in attacker.conditions)
    if goes_on and (second := styles.second_weapon(scene.tables, attacker, held)):
        _swing(scene, attacker, defender, attack, second, scene.dice)


def _strike_with_all(scene: Scene, attacker: Fighter, defender: Fighter, attack: Attack, dice: Dice) -> None:
    """Strike each of a creature's blows, until it fumbles or the foe is out. Its `dice` are for the first."""
    for weapon in creatures.routine(scene, attacker, attacker.sheet.held):
        if defender.is_out or FUMBLED in attacker.conditions:
            break
        if not creatures.is_wasted(scene, attacker, weapon, defender):
            _swing(scene, attacker, defender, attack, weapon, dice)
            dice = scene.dice


def _swing(
    scene: Scene, attacker: Fighter, defender: Fighter, attack: Attack, weapon: str, dice: Dice
) -> None:
    how, style = attack.how or "", styles.style_of(scene.tables, attack.how)
    chance = attack_chance(scene, attacker, weapon, attacker.turn.pace, attack.modifier, how)
    row, run_up = scene.tables.weapons[weapon], attacker.turn.run_up
    charge = creatures.charge_bonus(scene, attacker, weapon, run_up) if run_up and not style.inflicts else 0
    grade = roll_attack(
        scene, attacker, defender, chance, dice, weapon=weapon, style=how, charging=charge > 0
    )
    if not grade.passed or _defend(scene, defender, attacker, grade, how):
        return
    if style.inflicts:
        wrestling.overpower(scene, attacker, defender, style.inflicts)
    elif row.is_harmless:
        creatures.after_hit(scene, attacker, weapon, defender, wounded=False)
    else:
        bonus = attacker.stats.melee_damage + style.damage + charge
        hit = blow.Blow(row.damage, row.damage_type, bonus, grade is Grade.CRITICAL, style=how)
        land(scene, attacker, weapon, defender, dice, hit)


def land(scene: Scene, attacker: Fighter, weapon: str, defender: Fighter, dice: Dice, hit: blow.Blow) -> None:
    """Land a blow or a missile, and then whatever else the attacker's `weapon` does on a hit."""
    told = len(scene.events)
    blow.land(scene, defender, dice, hit)
    if weapon in attacker.sheet.nature.on_hit:
        # A blow that met only the shield has struck nothing.
        for struck in [event for event in scene.events[told:] if isinstance(event, Struck)]:
            creatures.after_hit(scene, attacker, weapon, defender, wounded=struck.through > 0)


def roll_attack(
    scene: Scene,
    attacker: Fighter,
    target: Fighter,
    chance: Chance,
    dice: Dice,
    *,
    weapon: str = "",
    style: str = "",
    charging: bool = False,
) -> Grade:
    """Roll to hit with `weapon`, or else what is in hand, be it a blade or a bow."""
    focus.show_hand(scene, attacker)
    roll = dice.die("attack", 100)
    keen = capacity.effect(scene, attacker, "keen")
    grade, held = (
        capacity.spared(scene, attacker, grade_of(roll.total, chance.total, keen)),
        weapon or attacker.sheet.held,
    )
    scene.emit(
        AttackRolled(
            who=attacker.id,
            target=target.id,
            weapon=held,
            roll=roll,
            chance=chance,
            grade=grade,
            keen=keen,
            style=style,
            charging=charging,
        )
    )
    skill_use.note(scene, attacker, held, grade)
    if grade is Grade.FUMBLE:
        scene.afflict(attacker, FUMBLED)
    return grade


def _defend(scene: Scene, defender: Fighter, attacker: Fighter, attack: Grade, how: str) -> bool:
    """Roll the defence, if there can be one, and return whether it stopped the blow."""
    turn = defender.turn
    reason = why_undefended(scene, defender, turn.pace)
    if not reason and turn.pace in UNSTEADY and not check(scene, defender, "coordination", "defend-moving"):
        reason = "off-stride"
    if reason:
        scene.emit(Undefended(who=defender.id, reason=reason))
        return False
    chance = defence_chance(scene, defender, attacker, turn.pace, how)
    roll = scene.dice.die("defence", 100)
    grade = capacity.spared(scene, defender, grade_of(roll.total, chance.total))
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
    if defender.sheet.held not in scene.tables.missiles:
        skill_use.note(scene, defender, defender.sheet.held, grade)
    focus.lose_aim(scene, defender)
    if grade is Grade.CRITICAL:
        scene.afflict(attacker, OFF_BALANCE, 1, delay=1)
    elif grade is Grade.FUMBLE:
        injury.fall(scene, defender)
    return stopped


def why_undefended(scene: Scene, defender: Fighter, pace: str) -> str:
    """Return what rules out a defence or a dodge, if anything does."""
    if defender.aim and defender.sheet.orders.get(HOLD_AIM) == "hold":
        return "aiming"
    return capacity.why_helpless(scene, defender) or ("running" if pace == "run" else "")
