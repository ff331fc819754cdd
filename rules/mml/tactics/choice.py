"""How the bot fights, by the same odds that the rules roll against."""

from contextlib import suppress

from msgspec.structs import replace

from rules.fight import field
from rules.fight.conditions import PRONE
from rules.fight.intents import (
    Action,
    Aim,
    Attack,
    Breathe,
    Cast,
    Dodge,
    Equip,
    Goal,
    Move,
    Pass,
    Stand,
    Yield,
)
from rules.ground import distance
from rules.ground.squares import SQUARE
from rules.mml.body import capacity, injury
from rules.mml.combat import dodging, movement
from rules.mml.combat.blow import Blow
from rules.mml.round import incoming, legality
from rules.mml.sheet import UNARMED
from rules.mml.state import Fighter, Scene
from rules.mml.tactics import appraisal, ground, style
from rules.mml.tactics.options import Option, free_feet, options_of
from rules.refusal import Refusal


def choose(scene: Scene, fighter: Fighter) -> Action | Yield:
    if incoming.is_asked(scene, fighter):
        return Dodge(mode=meet_shot(scene, fighter))
    if injury.gives_up(fighter) and (not fighter.sheet.nature.beast or injury.can_bolt(scene, fighter)):
        return Yield()
    if fighter.sheet.nature.breath.damage and (breath := _breath(scene, fighter)):
        return breath
    if attack := style.when_held(scene, fighter) or _more_of_the_same(scene, fighter):
        return style.styled(scene, fighter, attack)
    if ground.matters(scene):
        return _on_the_ground(scene, fighter) or (
            Yield() if _has_run_dry(scene, fighter) else nothing_more(scene, fighter)
        )
    options = options_of(scene, fighter)
    if not options and _has_run_dry(scene, fighter):
        return Yield()
    plan, action = _first_possible(scene, fighter, _varied(scene, fighter, options))
    return (plan and _footwork(scene, fighter, plan)) or style.styled(scene, fighter, action)


def advise(scene: Scene, fighter: Fighter, *, magic: bool = True) -> Action:
    """Return the best answer that takes one tap, and so adds no walk to a shot or a spell."""
    if fighter.sheet.nature.breath.damage and (breath := _breath(scene, fighter)):
        return breath
    if attack := style.when_held(scene, fighter) or _more_of_the_same(scene, fighter):
        return style.styled(scene, fighter, attack)
    if ground.matters(scene):
        return _on_the_ground(scene, fighter, magic=magic, one_tap=True) or nothing_more(scene, fighter)
    feet = free_feet(scene, fighter)

    def needs_a_walk(plan: Option) -> bool:
        return not _is_melee(scene, plan) and 0 < _feet_short(scene, fighter, plan) <= feet

    options = options_of(scene, fighter, magic=magic)
    return style.styled(scene, fighter, _first_possible(scene, fighter, sorted(options, key=needs_a_walk))[1])


def meet_shot(scene: Scene, fighter: Fighter) -> str:
    """Dodge or duck when the harm that it is likely to avoid is worth more than what it costs."""
    shot, best = scene.fight.incoming[0], dodging.answers(scene, fighter)[0]
    if best == dodging.STAND or dodging.chance_against(scene, shot, best).total <= 1:
        return dodging.STAND
    if dodging.cost(scene, fighter) in ("", "watch"):
        return best
    if shot.spell:
        stake = appraisal.spell_worth(scene, scene.fight.fighters[shot.attacker], shot.spell, fighter)
    else:
        stake = appraisal.harm(
            scene, fighter, Blow(shot.damage, scene.tables.missiles[shot.weapon].damage_type)
        )
    target = scene.fight.usual_foe(fighter) if ground.matters(scene) else None
    options = options_of(scene, fighter, foes=[target] if target else None)
    forgone = next((plan.worth for plan in options if _feet_short(scene, fighter, plan) <= 0), 0)
    return best if dodging.odds_against(scene, shot, best) * stake > forgone else dodging.STAND


def nothing_more(scene: Scene, fighter: Fighter) -> Action:
    """Return the answer that adds nothing: any move that has been declared, or else a pass."""
    if walk := movement.move_alone(fighter):
        with suppress(Refusal):
            return legality.checked(scene, fighter, walk)
    return Pass()


def _breath(scene: Scene, fighter: Fighter) -> Action | None:
    """Return a creature's breath, whenever it is ready and would catch more foes than friends."""
    if field.best_blast(scene, fighter):
        with suppress(Refusal):
            return legality.checked(scene, fighter, Breathe())
    return None


def _on_the_ground(
    scene: Scene, fighter: Fighter, *, magic: bool = True, one_tap: bool = False
) -> Action | None:
    """Return the best action among walls and allies, or None for one who can harm no foe."""
    foes = ground.likely_foes(scene, fighter)
    options = options_of(scene, fighter, magic=magic, foes=foes)
    if foes and not options and not options_of(scene, fighter, magic=magic):
        return None
    ranked = _by_worth_in_one_tap(scene, fighter, options) if one_tap else _varied(scene, fighter, options)
    plan, action = _first_possible(scene, fighter, ranked)
    if isinstance(action, Stand) or (options and plan is None):
        return action
    step = ground.step_for(scene, fighter, plan)
    if one_tap and isinstance(step, Move) and not step.only:
        at_once = plan and not isinstance(action, Move) and _feet_short(scene, fighter, plan) <= 0
        step = None if at_once else replace(step, only=True)
    if step:
        with suppress(Refusal):
            return legality.checked(scene, fighter, step)
    return style.styled(scene, fighter, action)


def _by_worth_in_one_tap(scene: Scene, fighter: Fighter, options: list[Option]) -> list[Option]:
    """Halve the worth of a shot or a spell that needs a walk, since that tap would go on the walk alone."""

    def worth(plan: Option) -> float:
        needs_a_walk = not _is_melee(scene, plan) and _feet_short(scene, fighter, plan) > 0
        return plan.worth / 2 if needs_a_walk else plan.worth

    return sorted(options, key=worth, reverse=True)


def _varied(scene: Scene, caster: Fighter, options: list[Option]) -> list[Option]:
    """Against a player, never cast one spell twice running, and make every other one a spell to dodge."""
    curses = [
        (plan, plan.action.spell)
        for plan in options
        if isinstance(plan.action, Cast) and plan.target is not caster
    ]
    if not curses or curses[0][0] is not options[0] or options[0].target.is_bot_run:
        return options
    table = scene.tables.spells
    had_a_chance = caster.last_spell in table and bool(table[caster.last_spell].dodge)
    plan, _ = min(
        curses, key=lambda curse: (curse[1] == caster.last_spell, not (had_a_chance or table[curse[1]].dodge))
    )
    return [plan, *options]


def _more_of_the_same(scene: Scene, fighter: Fighter) -> Attack | None:
    """Return the next blow of a plain duel, in which there is nothing new to weigh."""
    sheet, turn, foes = fighter.sheet, fighter.turn, scene.fight.foes_of(fighter)
    settled = (
        len(foes) == 1 and foes[0].id == fighter.last_target and movement.in_reach(scene, fighter, foes[0])
    )
    weapon = scene.tables.weapons.get(sheet.held)
    armed = weapon and sheet.held != UNARMED and not (sheet.spells or weapon.charge)
    if settled and armed and not (turn.dodges or turn.pace == "run" or PRONE in fighter.conditions):
        return Attack(target=foes[0].id)
    return None


def _has_run_dry(scene: Scene, fighter: Fighter) -> bool:
    """Return whether one of the bot's shooters or casters, with no way left to do harm, gives up."""
    ranged = (fighter.sheet.spells or fighter.sheet.ammunition) and not fighter.sheet.nature.beast
    return bool(ranged and injury.may_yield(fighter) and scene.fight.foes_of(fighter))


def _first_possible(scene: Scene, fighter: Fighter, options: list[Option]) -> tuple[Option | None, Action]:
    if PRONE in fighter.conditions and capacity.can_stand(fighter):
        return None, Stand()
    may_change = True
    # While a swordsman is on his way, there is time for whatever can be done at once.
    for plan in sorted(options, key=lambda plan: _can_wait(scene, fighter, plan)):
        if isinstance(plan.action, Equip) and not may_change:
            continue
        try:
            return plan, legality.checked(scene, fighter, _next_step(scene, fighter, plan))
        except Refusal:
            # An attack that a dodge has forfeited is no reason to take up a worse weapon.
            may_change = not dodging.has_forfeited(fighter)
    return None, nothing_more(scene, fighter)


def _can_wait(scene: Scene, fighter: Fighter, plan: Option) -> bool:
    short = _feet_short(scene, fighter, plan)
    ranged = appraisal.fights_from_afar(scene, fighter)
    return short > free_feet(scene, fighter) and ranged and not appraisal.fights_from_afar(scene, plan.target)


def _feet_short(scene: Scene, fighter: Fighter, plan: Option) -> float:
    """Return how far out of reach the plan's target is, after any move that has been declared."""
    start = movement.after_moving(scene, fighter)
    short = distance(start, plan.target.at) - plan.reach
    seen = plan.target is fighter or movement.in_sight(scene, start, plan.target)
    return short if seen else max(short, SQUARE)


def _next_step(scene: Scene, fighter: Fighter, plan: Option) -> Action:
    """Return the plan's action, or the move that has to come first."""
    if _feet_short(scene, fighter, plan) <= 0 or not isinstance(plan.action, Attack | Cast | Aim):
        return plan.action
    fastest, _ = movement.speed_limit(scene, fighter)
    short = distance(fighter.at, plan.target.at) - plan.reach
    coming = (
        0
        if appraisal.fights_from_afar(scene, plan.target)
        else movement.feet_a_round(scene, plan.target, "jog")
    )
    hurry = fastest == "run" and short > movement.feet_a_round(scene, fighter, "jog") + coming
    if _is_melee(scene, plan) and not (hurry or fighter.turn.course):
        return plan.action
    # Nobody hurries toward a swordsman who is on his way.
    pace = "run" if hurry else "jog"
    if (coming and not _is_melee(scene, plan)) or short <= movement.feet_now(scene, fighter, "walk"):
        pace = "walk"
    return Move.to(Goal(plan.target.id), pace=movement.slower(pace, fastest), only=True)


def _footwork(scene: Scene, fighter: Fighter, plan: Option) -> Move | None:
    """Return a walk to add to a shot or a spell: into range, or away from a blade."""
    feet = free_feet(scene, fighter)
    if not feet or fighter.aim or not isinstance(plan.action, Attack | Cast) or _is_melee(scene, plan):
        return None
    spare = plan.reach - distance(fighter.at, plan.target.at)
    if spare < 0:
        return Move.to(Goal(plan.target.id)) if -spare <= feet else None
    threat = scene.fight.nearest_foe(fighter)
    if threat is None or appraisal.fights_from_afar(scene, threat):
        return None
    return Move.to(Goal(away=True)) if 2 * feet <= spare else None


def _is_melee(scene: Scene, plan: Option) -> bool:
    return isinstance(plan.action, Attack) and plan.action.weapon not in scene.tables.missiles
