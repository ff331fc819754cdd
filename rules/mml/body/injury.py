"""Damage that has got through: the four levels of injury, and what each does."""

from rules.chance import half_up
from rules.fight import field
from rules.fight.conditions import FEARLESS, PRONE, ConditionName
from rules.fight.ending import aftermath
from rules.fight.state import FLED, YIELDED, Condition
from rules.mml.body import capacity, focus
from rules.mml.body.checks import check
from rules.mml.conditions import REELING, STUNNED, UNCONSCIOUS, WINDED
from rules.mml.events import Distracted, Dropped, Wounded
from rules.mml.grades import Level
from rules.mml.sheet import UNARMED, Wound
from rules.mml.state import Fighter, Scene
from rules.sheets.sheet import MOST


def wound(
    scene: Scene, fighter: Fighter, part: str, amount: int, *, sensitive: bool = False, manner: str = ""
) -> None:
    """Take `amount` off a body part, and roll whatever that calls for."""
    had_shield = capacity.shield_in_use(fighter, scene.tables)
    before = capacity.level_at(fighter, part)
    hurt = fighter.sheet.wounds.setdefault(part, Wound())
    hurt.damage, fighter.sheet.treated = min(MOST, hurt.damage + amount), False
    hit_points, level = fighter.stats.hit_points[part], capacity.level_at(fighter, part)
    scene.emit(
        Wounded(
            who=fighter.id,
            part=part,
            amount=amount,
            damage=hurt.damage,
            hit_points=hit_points,
            level=level,
            manner=manner,
        )
    )
    if level >= Level.MAJOR:
        focus.lose_spell(scene, fighter)
    focus.lose_aim(scene, fighter)
    if before < Level.DISABLING <= level:
        aftermath.note_grave_wound(scene, fighter, part)
        _lose_use_of(scene, fighter, part, had_shield=had_shield is not None)
    if part not in fighter.stats.expendable:
        _bear(scene, fighter, part, level)
    capacity.reassess(scene, fighter)
    if sensitive and not fighter.down and not check(scene, fighter, "willpower", "sensitive"):
        scene.afflict(fighter, WINDED, 0)
        scene.afflict(fighter, REELING, 1)
        capacity.reassess(scene, fighter)
    awake = not fighter.is_out and UNCONSCIOUS not in fighter.conditions
    if level is Level.DISABLING and scene.fight.round and gives_up(fighter) and awake:
        give_up(scene, fighter)


def may_yield(fighter: Fighter) -> bool:
    """Return whether the bot decides when this fighter has had enough."""
    return fighter.owner is None and not (FEARLESS in fighter.conditions or fighter.sheet.fearless)


def gives_up(fighter: Fighter) -> bool:
    return may_yield(fighter) and bool(capacity.crippling_parts(fighter))


def give_up(scene: Scene, fighter: Fighter, *, runs: bool = False) -> None:
    """Yield, or get away if it `runs`. House: a beast always bolts, and fights on if it cannot."""
    if not fighter.sheet.nature.beast:
        scene.withdraw(fighter, FLED if runs else YIELDED)
    elif runs or can_bolt(scene, fighter):
        scene.withdraw(fighter, FLED)


def can_bolt(scene: Scene, fighter: Fighter) -> bool:
    kept = capacity.why_helpless(scene, fighter) or capacity.effect(scene, fighter, "slowed") >= 1
    free = not (kept or PRONE in fighter.conditions or field.rider_of(scene, fighter))
    return free and field.has_way_out(scene)


def stun(scene: Scene, fighter: Fighter, rounds: int | None, condition: ConditionName = STUNNED) -> None:
    """Floor a fighter. That is one event, since nobody is stunned standing up."""
    scene.afflict(fighter, condition, rounds)
    fighter.conditions.setdefault(PRONE, Condition(since=scene.fight.round))
    focus.lose_all(scene, fighter)


def fall(scene: Scene, fighter: Fighter) -> None:
    scene.afflict(fighter, PRONE)
    focus.lose_all(scene, fighter)


def let_go(fighter: Fighter) -> None:
    """Empty the fighter's hand, and remember the weapon for its next fight."""
    sheet = fighter.sheet
    sheet.usual_weapon, sheet.held = sheet.usual_weapon or sheet.held, UNARMED


def _bear(scene: Scene, fighter: Fighter, part: str, level: Level) -> None:
    """Roll what a wound of this level calls for."""
    hurt, hit_points = fighter.sheet.wounds[part], fighter.stats.hit_points[part]
    hurt.shaken |= level >= Level.DISABLING
    if level is Level.MAJOR:
        _major(scene, fighter, part, max(1, hurt.damage - half_up(hit_points / 2)))
    elif level is Level.DISABLING:
        _disabling(scene, fighter, part, hurt.damage - hit_points)
    elif level is Level.MORTAL:
        _mortal(scene, fighter, part)


def _major(scene: Scene, fighter: Fighter, part: str, rounds: int) -> None:
    if not check(scene, fighter, "willpower", "major-wound"):
        fighter.sheet.wounds[part].shaken = True
        fighter.pain[part] = max(fighter.pain.get(part, 0), scene.fight.round + rounds)
        scene.emit(Distracted(who=fighter.id, part=part, rounds=rounds))


def _disabling(scene: Scene, fighter: Fighter, part: str, rounds: int) -> None:
    if part == scene.tables.plan_of(fighter.sheet).row.head:
        stun(scene, fighter, rounds, UNCONSCIOUS)
    elif not check(scene, fighter, "system-strength", "disabling-wound"):
        stun(scene, fighter, rounds)


def _mortal(scene: Scene, fighter: Fighter, part: str) -> None:
    if not scene.tables.parts[part].vital and not check(scene, fighter, "system-strength", "mortal-wound"):
        stun(scene, fighter, None, UNCONSCIOUS)


def _lose_use_of(scene: Scene, fighter: Fighter, part: str, *, had_shield: bool) -> None:
    sheet, plan = fighter.sheet, scene.tables.plan_of(fighter.sheet)
    if part in plan.row.legs and not capacity.can_stand(fighter):
        scene.afflict(fighter, PRONE)
    if part == plan.shield_arm and had_shield:
        scene.emit(Dropped(who=fighter.id, item=sheet.shield))
    if scene.tables.arms[sheet.held].hands and (
        part == plan.weapon_arm or not capacity.can_wield(fighter, sheet.held, scene.tables)
    ):
        scene.emit(Dropped(who=fighter.id, item=sheet.held))
        let_go(fighter)
