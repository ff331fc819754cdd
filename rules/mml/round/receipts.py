"""What a checked action will come to as things stand, with its exact odds."""

from rules.fight.events import Declared
from rules.fight.intents import Action, Aim, Attack, Cast, Move
from rules.ground import distance
from rules.mml.body import capacity
from rules.mml.combat import creatures, dodging, melee, missiles, movement, posts, styles, wrestling
from rules.mml.conditions import FUMBLED
from rules.mml.grades import odds_of
from rules.mml.magic import spells
from rules.mml.spell_events import Priced
from rules.mml.state import Fighter, Incoming, Scene


def give(scene: Scene, fighter: Fighter, action: Action) -> None:
    scene.confide(receipt(scene, fighter, action))
    if isinstance(action, Cast):
        cost = spells.cost_of(fighter.sheet, scene.tables, action)
        actions = spells.actions_left(scene, fighter, action.spell)
        scene.confide(Priced(who=fighter.id, cost=cost, ep=fighter.ep, actions=actions))


def receipt(scene: Scene, fighter: Fighter, action: Action) -> Declared:
    declared = Declared(who=fighter.id, action=action)
    match action:
        case Attack(how=styles.BREAK_FREE):
            declared.odds = wrestling.odds_to_break_free(scene, fighter)
            declared.goal = "get loose"
        case Attack(target=str(target), weapon=str(weapon)):
            declared.target = target
            declared.notes = ("equip-first",) if weapon != fighter.sheet.held else ()
            (_shot if weapon in scene.tables.missiles else _blow)(scene, fighter, action, declared)
        case Cast():
            _spell(scene, fighter, action, declared)
        case Aim(target=str(target)):
            declared.target = target
            _aimed_shot(scene, fighter, declared)
        case Move() if fighter.turn.action is None:
            declared.notes = ("add-action",)
    if FUMBLED in fighter.conditions:
        declared.notes, declared.chance = ("fumbled",), None
        declared.odds = None if declared.odds is None else 0
    goes_on = isinstance(action, Move) and fighter.turn.action is not action
    if fighter.casting and not (
        goes_on or (isinstance(action, Cast) and action.spell == fighter.casting.cast.spell)
    ):
        declared.notes += ("drops-spell",)
    return declared


def _blow(scene: Scene, fighter: Fighter, attack: Attack, declared: Declared) -> None:
    target, pace = scene.fight.fighters[declared.target], movement.pace_ahead(scene, fighter)
    if fighter.turn.course:
        end = movement.after_moving(scene, fighter)
        reach = movement.reach_to(scene, fighter, target)
        if distance(end, target.at) > reach or not movement.in_sight(scene, end, target):
            declared.notes += ("ends-short",)
    elif posts.is_kept_from(scene, fighter, target):
        declared.notes += ("keeps-post",)
    elif not movement.in_reach(scene, fighter, target):
        pace = movement.closing_pace(scene, fighter, target)
        short = movement.feet_to(scene, fighter, target)
        declared.notes += ("too-far" if short > movement.feet_now(scene, fighter, pace) else "closes",)
        if "closes" in declared.notes and creatures.charge_bonus(scene, fighter, attack.weapon or "", short):
            declared.notes += ("charges",)
    if not movement.is_open_duel(scene):
        target = posts.struck_by(scene, fighter, target)
        declared.notes += ("barred",) if target.id != declared.target else ()
    if pace in movement.UNSTEADY:
        declared.notes += ("unsteady",)
    declared.chance = melee.attack_chance(
        scene, fighter, attack.weapon or "", pace, attack.modifier, attack.how
    )
    declared.odds = melee.odds_to_hit(scene, fighter, target, declared.chance, pace, attack.how)
    style = styles.style_of(scene.tables, attack.how)
    if style.inflicts:
        declared.odds *= 1 - wrestling.odds_to_resist(scene, target, fighter)
        declared.goal = "overpower them"
    elif len(creatures.routine(scene, fighter, attack.weapon or "")) > 1:
        declared.goal = "hit with it, among several blows"
    elif style.off_hand:
        declared.goal = "hit with the first of two blows"
    if style.stance:
        declared.notes += ("stance-open" if style.defence < 0 else "stance-closed",)


def _shot(scene: Scene, fighter: Fighter, attack: Attack, declared: Declared) -> None:
    target, pace = scene.fight.fighters[declared.target], movement.pace_ahead(scene, fighter)
    start = movement.after_moving(scene, fighter)
    band = missiles.band_at(scene.tables.missiles[attack.weapon or ""], distance(start, target.at))
    spoilt = start != fighter.at and not movement.keeps_aim(scene, fighter, pace)
    aimed = 0 if spoilt else missiles.aimed_at(fighter, target, attack.weapon)
    declared.chance = missiles.shot_chance(scene, fighter, target, attack, band, pace, aimed, start)
    shot = Incoming(
        attacker=fighter.id, target=target.id, weapon=attack.weapon or "", feet=distance(start, target.at)
    )
    declared.odds = movement.odds_of_footing(fighter, pace) * _odds_of_shot(
        scene, shot, declared.chance.total
    )
    declared.notes += (missiles.BANDS[band],)
    if attack.weapon in fighter.reloading:
        declared.notes += ("reload-first",)
    if pace in movement.UNSTEADY:
        declared.notes += ("unsteady",)


def _aimed_shot(scene: Scene, fighter: Fighter, declared: Declared) -> None:
    target, missile = scene.fight.fighters[declared.target], scene.tables.missiles[fighter.sheet.held]
    band, aimed = (
        missiles.band_at(missile, distance(fighter.at, target.at)),
        missiles.aimed_at(fighter, target),
    )
    declared.chance = missiles.shot_chance(scene, fighter, target, Attack(), band, "", aimed + 1)
    shot = Incoming(
        attacker=fighter.id, target=target.id, weapon=fighter.sheet.held, feet=distance(fighter.at, target.at)
    )
    declared.odds, declared.goal = (
        _odds_of_shot(scene, shot, declared.chance.total),
        "hit with the shot that follows",
    )
    if aimed and missile.kind == "drawn":
        declared.notes += ("strain",)


def _odds_of_shot(scene: Scene, shot: Incoming, chance: int) -> float:
    keen = capacity.effect(scene, scene.fight.fighters[shot.attacker], "keen")
    return dodging.odds_of_landing(scene, shot, chance, keen)


def _spell(scene: Scene, fighter: Fighter, cast: Cast, declared: Declared) -> None:
    pace = movement.pace_ahead(scene, fighter)
    declared.chance, declared.goal = spells.casting_chance(scene, fighter, cast, pace), "cast it"
    declared.odds = movement.odds_of_footing(fighter, pace) * odds_of(declared.chance.total)
    if len(spells.left_out(scene, fighter, cast)) > len(spells.Variant.of(cast).without):
        declared.notes += ("muted",)
    if pace in movement.UNSTEADY:
        declared.notes += ("unsteady",)
