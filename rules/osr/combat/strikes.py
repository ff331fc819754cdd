"""Resolve one blow: the d20, the shield, and what follows from a hit."""

from rules.dice.game_dice import Dice
from rules.fight import creatures, field
from rules.fight.conditions import PRONE, ConditionName
from rules.osr.body import health
from rules.osr.combat import damage, equipment, guard, hitting, loading, movement, oil
from rules.osr.combat.blow import Blow
from rules.osr.conditions import DISARMED
from rules.osr.events import ActionBegan, AttackRolled, BlockRolled, Strayed
from rules.osr.state import Fighter, Scene


def strike(scene: Scene, blow: Blow, dice: Dice) -> bool:
    """Make one attack roll, see it through, and return whether it hit. The attacker rolls `dice`."""
    fighter = blow.attacker
    come_into_view(scene, fighter)
    rolled = roll_attack(scene, blow, dice)
    fighter.aiming_at = ""
    if blow.band:
        loading.discharge(scene.tables, fighter, blow.carried)
    if not blow.outflanks:
        guard.face(blow.target, fighter, missile=bool(blow.band))
    if rolled.hit:
        if not _is_blocked(scene, blow):
            _land(scene, blow, dice, critical=rolled.roll.total == hitting.CRITICAL)
    elif rolled.roll.total <= scene.tables.value.stray and (ally := ally_at_risk(scene, blow)):
        scene.emit(Strayed(who=fighter.id, target=ally.id))
        _land(scene, blow._replace(target=ally), scene.dice)
    if "club" in blow.ways:
        loading.strain(scene, fighter, blow.carried)
    return rolled.hit


def come_into_view(scene: Scene, fighter: Fighter) -> None:
    """Reveal a hidden fighter. For the players, who saw nothing of it so far, its action begins here."""
    if fighter.hidden:
        scene.emit(ActionBegan())
        scene.reveal(fighter)


def roll_attack(scene: Scene, blow: Blow, dice: Dice) -> AttackRolled:
    thac0, armour_class = hitting.thac0(scene, blow), hitting.armour_class(scene, blow)
    roll = dice.die("attack", 20)
    rolled = AttackRolled(
        who=blow.attacker.id,
        target=blow.target.id,
        weapon=blow.key,
        roll=roll,
        thac0=thac0,
        armour_class=armour_class,
        hit=roll.total >= hitting.least_hit(thac0, armour_class),
        ways=tuple(sorted(blow.ways)),
        shot=blow.shot,
    )
    scene.emit(rolled)
    return rolled


def ally_at_risk(scene: Scene, blow: Blow) -> Fighter | None:
    """Return the shooter's ally who is nearest to the target, if one is in melee with it."""
    if not blow.band:
        return None
    gaps = {
        other.id: movement.gap_between(other, blow.target)
        for other in scene.fight.standing()
        if other.side == blow.attacker.side != blow.target.side
        and other is not blow.attacker
        and not other.hidden
        and other.id != blow.attacker.riding
    }
    nearest = min(gaps, key=gaps.__getitem__, default=None)
    return scene.fight.fighters[nearest] if nearest and gaps[nearest] <= scene.tables.value.reach else None


def _is_blocked(scene: Scene, blow: Blow) -> bool:
    chance = hitting.block_chance(scene, blow)
    if not chance:
        return False
    roll, target = scene.dice.die("block", 6), blow.target
    blocked = roll.total <= chance
    scene.emit(
        BlockRolled(who=target.id, shield=target.sheet.shield, roll=roll, chance=chance, blocked=blocked)
    )
    return blocked


def _land(scene: Scene, blow: Blow, dice: Dice, *, critical: bool = False) -> None:
    target, traits = blow.target, blow.weapon.traits
    if "disarm" in blow.ways:
        afflict_for_turns(scene, target, DISARMED, scene.tables.value.disarmed_rounds)
        return
    if "overbear" in blow.ways:
        scene.afflict(target, PRONE)
        return
    amount = damage.roll(scene, blow, dice, critical=critical)
    if blow.weapon.damage != damage.HARMLESS:
        health.hurt(scene, target, amount, blow.weapon.stroke, stun="stuns" in traits or "stun" in blow.ways)
    creatures.after_hit(scene, blow.attacker, blow.key, target, wounded=amount > 0)
    if blow.weapon.use == "oil":
        oil.ignite(
            scene, target, halved=not equipment.is_familiar(scene.tables, blow.attacker.sheet, blow.key)
        )
    coshed = amount and "knocks-out" in traits and blow.from_behind and not target.is_out
    if coshed and not health.saves(scene, target, toughness=True):
        health.knock_out(scene, target)


def afflict_for_turns(scene: Scene, fighter: Fighter, condition: ConditionName, turns: int) -> None:
    """Give a condition for the fighter's next `turns`, whether or not it has had this round's."""
    yet_to_act = fighter.side in (scene.fight.order or ()) or fighter.id in scene.fight.prompts
    scene.afflict(fighter, condition, turns - yet_to_act)
    if scene.tables.conditions[condition].idle:
        scene.fight.prompts.pop(fighter.id, None)
    if fighter.aloft and scene.tables.conditions[condition].rooted:
        field.set_aloft(scene, fighter, aloft=False)
