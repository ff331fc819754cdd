"""What the bot does with a turn, and what it puts forward as a player's best move."""

from rules import tactics
from rules.fight import field
from rules.fight.field.places import ARMS_LENGTH, NEXT_TO
from rules.fight.intents import Action, Aim, Breathe, Dodge, Flee, Stand, Yield
from rules.ground import distance
from rules.third import stats
from rules.third.combat import approach, equipment
from rules.third.round import legality, morale
from rules.third.state import PRONE, Fighter, Scene
from rules.third.tactics import options
from rules.third.tactics.options import Option as Option
from rules.third.tactics.options import best_option as best_option


def choose(scene: Scene, fighter: Fighter) -> Action | Yield:
    if PRONE in fighter.conditions:
        return Stand()
    if (fighter.fleeing or fighter.retreating) and not _is_at_bay(scene, fighter):
        return Yield() if morale.gives_up(scene, fighter) else Flee()
    if fighter.sheet.spells and (healing := options.best_healing(scene, fighter)):
        return healing
    if not scene.fight.foes_of(fighter):
        return Dodge()
    if fighter.sheet.nature.breath.damage and (blast := field.best_blast(scene, fighter)):
        return Breathe(at=blast.target.id)
    if (fighter.conditions or fighter.riding) and field.is_held_fast(scene, fighter):
        foes = scene.fight.foes_of(fighter)
        best = options.best_of(option for foe in foes for option in options.against(scene, fighter, foe))
        return best.intent if best and best.in_reach else Dodge()
    terms = scene.fight.terms
    if terms.ground.map or (terms.house_tactics and not approach.is_plain_duel(scene)):
        return _on_the_ground(scene, fighter)
    return _attack(scene, fighter, best_option(scene, fighter))


def _is_at_bay(scene: Scene, fighter: Fighter) -> bool:
    """Return whether one who would run must fight on: it is held fast, or is a beast with no way out."""
    return field.is_held_fast(scene, fighter) or (fighter.sheet.nature.beast and not field.has_way_out(scene))


def _attack(scene: Scene, fighter: Fighter, best: Option | None) -> Action | Yield:
    if best is None:
        return Yield()
    return Aim(target=best.foe.id) if options.should_aim(scene, fighter, best) else best.intent


def _on_the_ground(scene: Scene, fighter: Fighter) -> Action | Yield:
    """Take up a place, and then attack. A walk leaves the action, so one turn may come here twice."""
    reach = _reach(scene, fighter)
    target = tactics.choose_target(scene, fighter, reach, lambda foe: _hurt(scene, foe))
    attacks = options.against(scene, fighter, target) if target else []
    if target and not attacks:
        return _attack(scene, fighter, best_option(scene, fighter))
    if _is_outnumbered(scene, fighter) and not legality.foe_at_hand(scene, fighter, reach.melee):
        casters = [ally for ally in scene.fight.standing() if ally.sheet.spells]
        if guard := tactics.should_guard(scene, fighter, reach, casters):
            return guard
    step = tactics.best_place(scene, fighter, target, reach, moved=bool(fighter.moved))
    if step is not None and not isinstance(step, field.Course):
        return step
    if step and step.target and not step.away:
        return _advance(scene, fighter, step, options.best_of(attacks), reach)
    if (
        step
        and not fighter.moved
        and field.plan_walk(scene, fighter, step, reach.feet, ARMS_LENGTH).cost >= 1
    ):
        return tactics.move_for(step)
    best = options.best_of(attack for attack in attacks if _keeps_place(scene, fighter, attack))
    return _attack(scene, fighter, best) if best else Dodge()


def _advance(
    scene: Scene, fighter: Fighter, course: field.Course, best: Option | None, reach: tactics.Reach
) -> Action | Yield:
    """Attack if a walk allows it, or else run. In round 1 the outnumbered let the foe do the running."""
    if best and best.in_reach:
        return _attack(scene, fighter, best)
    wary = scene.fight.round == 1 and tactics.temperament_of(fighter, reach) != "brute"
    if best and wary and _is_outnumbered(scene, fighter):
        return Dodge()
    feet = legality.feet_left(scene, fighter, "run")
    if field.plan_walk(scene, fighter, course, feet, reach.melee).cost < 1:
        return Dodge()
    return best.intent if best else tactics.move_for(course, pace="run")


def _keeps_place(scene: Scene, fighter: Fighter, attack: Option) -> bool:
    """Return whether an attack can be made from where the fighter stands, or from beside its ward."""
    if attack.way is None:
        return False
    ward = scene.fight.fighters.get(fighter.guarding.ally) if fighter.guarding else None
    return not attack.way.walks or (ward is not None and distance(attack.way.end, ward.at) <= NEXT_TO)


def _reach(scene: Scene, fighter: Fighter) -> tactics.Reach:
    sheet, tables = fighter.sheet, scene.tables
    weapons = [tables.weapons[key] for key in equipment.weapons(sheet, tables)]
    spells = [tables.spells[key].reach for key in options.harmful_spells(scene, fighter)]
    shots = [weapon.reach for weapon in weapons if weapon.attack == "shoot" and not weapon.harmless]
    blows = (weapon.reach for weapon in weapons if weapon.attack == "strike")
    return tactics.Reach(
        melee=approach.standing_reach(fighter, max(blows, default=ARMS_LENGTH)),
        shooting=max(shots + spells, default=0),
        caster=bool(spells),
        feet=legality.feet_left(scene, fighter),
        hurt=_hurt(scene, fighter),
    )


def _hurt(scene: Scene, fighter: Fighter) -> float:
    return fighter.sheet.hits / max(1, stats.creature(fighter.sheet, scene.tables))


def _is_outnumbered(scene: Scene, fighter: Fighter) -> bool:
    band = sum(ally.side == fighter.side for ally in scene.fight.standing())
    return len(scene.fight.foes_of(fighter)) > band
