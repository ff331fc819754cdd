"""An attack as a whole turn: closing in or charging, setting a spear, and fanning a gun."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice

from msgspec.structs import replace

from rules.dice.game_dice import check_faces
from rules.fight import field, targets, turns
from rules.fight.events import Moved
from rules.fight.intents import Attack
from rules.ground import distance
from rules.ground.squares import SQUARE
from rules.osr.combat import damage, equipment, hitting, movement, routine, set_spear, strikes
from rules.osr.combat.blow import Blow, line_up, reach, read_ways, striking_row
from rules.osr.conditions import BRACED, CHARGING, SHIELD_WALL
from rules.osr.events import Acted, Charged, Fanned
from rules.osr.sheet import Sheet
from rules.osr.state import CheckedAction, Fighter, Scene
from rules.refusal import Refusal


def plan(scene: Scene, fighter: Fighter, attack: Attack, *, appraised: bool = True) -> CheckedAction:
    """Check an attack, or refuse it. Its odds and notes take time, and are left out unless `appraised`."""
    carried, ways = equipment.pick(scene.tables, fighter, attack.weapon), read_ways(attack.how)
    attack = replace(attack, weapon=carried, how=", ".join(sorted(ways)) or None)
    if "set" in ways:
        striking_row(scene, fighter, carried, ways)
        if attack.dice or attack.modifier:
            raise Refusal(
                "Setting a spear takes no roll until someone charges. Leave the dice and modifier out."
            )
        return CheckedAction(
            replace(attack, target=None), partial(_set_spear, scene, fighter, carried), notes=("set",)
        )
    if "fan" in ways:
        return _plan_fan(scene, fighter, attack, carried, ways)
    target = target_for(scene, fighter, attack.target)
    blow = line_up(scene, fighter, target, carried, ways, attack.modifier)
    if "throw" in blow.ways:  # A javelin is thrown without being asked.
        attack = replace(attack, how=", ".join(sorted(ways | {"throw"})))
    attack, do = replace(attack, target=target.id), partial(_attack, scene, blow, attack.dice)
    harms = ways.isdisjoint(("disarm", "overbear"))
    check_faces(attack.dice, ["d20", *([damage.notation(scene, blow)] if harms else [])])
    if blow.short:
        return CheckedAction(attack, do, target.id, notes=("too-far",))
    if not appraised:
        return CheckedAction(attack, do, blow.target.id)
    goal = "hit" if harms else "disarm" if "disarm" in ways else "overbear"
    chance, odds = (
        hitting.thac0(scene, blow),
        hitting.odds(scene, blow) * set_spear.odds_of_passing(scene, blow),
    )
    return CheckedAction(attack, do, blow.target.id, chance, odds, goal, _notes(scene, blow, harms=harms))


def target_for(scene: Scene, fighter: Fighter, typed: str | None) -> Fighter:
    """Return the target that is named. By default it is a foe at hand, or else one in sight."""
    usual = turns.target_now(scene, fighter, typed)
    if typed or movement.is_open_duel(scene):
        return usual

    def remoteness(foe: Fighter) -> tuple[bool, bool, bool, bool, float]:
        return (
            not field.sees(scene, fighter, foe),
            not scene.fight.takes_turns(foe),
            not movement.is_at_hand(scene, fighter, foe),
            foe is not usual,
            distance(fighter.at, foe.at),
        )

    return min(scene.fight.foes_of(fighter), key=remoteness)


def standing_targets(scene: Scene, fighter: Fighter, typed: str | None) -> list[Fighter]:
    """Return the others that `typed` names and that still stand, in the order given."""
    named = targets.find(targets.known_to(scene.fight, fighter), typed) if typed else []
    standing = [other for other in named if other is not fighter and not other.is_out]
    return standing or [target_for(scene, fighter, typed)]


def volley(scene: Scene, blows: Sequence[Blow]) -> list[Blow]:
    """Return a shot for each bullet in one gun, going round the targets of `blows`."""
    loaded = equipment.loaded(scene.tables, blows[0].attacker.sheet, blows[0].carried)
    shots = min(loaded, blows[0].weapon.capacity)
    return [blow._replace(shot=shot) for shot, blow in enumerate(islice(cycle(blows), shots), 1)]


def against_nobody(scene: Scene, fighter: Fighter, carried: str, key: str, ways: frozenset[str]) -> Blow:
    """Return a blow at an unarmoured stand-in, at medium range if it is a missile."""
    weapon = scene.tables.weapons[key]
    nobody = Fighter(id="", name="", side="", sheet=Sheet(name=""), at=fighter.at)
    band = "medium" if weapon.shoots or "throw" in ways else ""
    run_up = scene.tables.value.charge_distance * ("charge" in ways)
    return Blow(fighter, nobody, carried, key, weapon, ways, band, run_up)


def practise(scene: Scene, fighter: Fighter, attack: Attack) -> None:
    """Roll an attack and its damage outside a fight."""
    carried, ways = equipment.pick(scene.tables, fighter, attack.weapon), read_ways(attack.how)
    key = striking_row(scene, fighter, carried, ways)
    blow = against_nobody(scene, fighter, carried, key, ways)._replace(modifier=attack.modifier)
    check_faces(attack.dice, ["d20"] if "fan" in ways else ["d20", damage.notation(scene, blow)])
    dice = scene.dice.led_by(attack.dice)
    for shot in range(1, blow.weapon.capacity + 1) if "fan" in ways else [0]:
        face = strikes.roll_attack(scene, blow._replace(shot=shot), dice).roll.total
        if face > 1 and ways.isdisjoint(("disarm", "overbear")):
            damage.roll(scene, blow, dice, critical=face == hitting.CRITICAL)


def _notes(scene: Scene, blow: Blow, *, harms: bool) -> tuple[str, ...]:
    notes = {
        "guarded": blow.ward,
        "stopped": blow.walk and blow.walk.stopped_by == (blow.ward or blow.target).id,
        "block": hitting.block_chance(scene, blow),
        "spear": set_spear.odds_of_passing(scene, blow) < 1,
        "into-melee": strikes.ally_at_risk(scene, blow),
        "strange": not equipment.is_familiar(scene.tables, blow.attacker.sheet, blow.key),
        "harmless": harms and damage.notation(scene, blow) == damage.HARMLESS != blow.weapon.damage,
    }
    return tuple(note for note, applies in notes.items() if applies)


def _take_up(scene: Scene, blow: Blow) -> None:
    fighter = blow.attacker
    fighter.last_target = blow.target.id
    if "throw" not in blow.ways and blow.weapon.use not in ("oil", "spit"):
        fighter.sheet.held = blow.carried
    if "shield-wall" in blow.ways:
        scene.afflict(fighter, SHIELD_WALL)


def _attack(scene: Scene, blow: Blow, faces: Sequence[int]) -> None:
    fighter = blow.attacker
    _take_up(scene, blow)
    _run_up(scene, blow)
    if blow.short:
        return
    if blow.ward:
        field.step_in(scene, blow.ward, fighter)
    if damage.is_charge(scene, blow):
        scene.afflict(fighter, CHARGING)
        set_spear.meet(scene, blow)
    dice = scene.dice.led_by(faces)
    for each in routine.blows(scene, blow):
        strikes.strike(scene, each, dice)
        dice = scene.dice


def _run_up(scene: Scene, blow: Blow) -> None:
    fighter, target, within = blow.attacker, blow.ward or blow.target, reach(scene, blow.ways)
    if blow.walk is None and not blow.run_up:
        return
    # The run-up is rounded as a ruler is, so one that arrives goes by the reach and not by the feet.
    feet = blow.run_up if blow.short else math.inf
    walk = blow.walk or field.plan_walk(scene, fighter, field.Course(target.id), feet, within)
    if damage.is_charge(scene, blow):
        scene.emit(Charged(who=fighter.id, target=target.id, feet=blow.run_up))
    elif walk.cost > SQUARE or (blow.short and walk.cost >= 1):
        gap = (
            distance(walk.end, target.at)
            if blow.short
            else movement.gap_between(replace(fighter, at=walk.end), target)
        )
        by = "wing" if field.flies(scene, fighter) else "steed" if fighter.riding else ""
        scene.emit(Moved(who=fighter.id, target=target.id, feet=walk.cost, gap=gap, by=by))
    field.go(scene, fighter, walk)
    movement.note_move(fighter, blow.run_up)


def _set_spear(scene: Scene, fighter: Fighter, weapon: str) -> None:
    fighter.sheet.held = weapon
    scene.emit(Acted(who=fighter.id, doing="set", weapon=weapon))
    scene.afflict(fighter, BRACED)


def _plan_fan(
    scene: Scene, fighter: Fighter, attack: Attack, carried: str, ways: frozenset[str]
) -> CheckedAction:
    victims = standing_targets(scene, fighter, attack.target)
    shots = volley(scene, [line_up(scene, fighter, foe, carried, ways, attack.modifier) for foe in victims])
    check_faces(attack.dice, ["d20"] * len(shots))
    odds = 1 - math.prod(1 - hitting.odds(scene, shot) for shot in shots)
    return CheckedAction(
        replace(attack, target=",".join(victim.id for victim in victims[: len(shots)])),
        partial(_fan, scene, shots, attack.dice),
        victims[0].id,
        hitting.thac0(scene, shots[0]),
        odds,
        "hit at least once",
        _notes(scene, shots[0], harms=True),
    )


def _fan(scene: Scene, shots: Sequence[Blow], faces: Sequence[int]) -> None:
    """Fire each shot. One meant for the fallen goes to the nearest foe, or stays in the gun."""
    fighter = shots[0].attacker
    _take_up(scene, shots[0])
    strikes.come_into_view(scene, fighter)
    scene.emit(tally := Fanned(who=fighter.id, weapon=shots[0].carried))
    for place, meant in enumerate(shots):
        if shot := _redirected(scene, meant) if meant.target.is_out else meant:
            tally.shots += 1
            tally.hits += strikes.strike(scene, shot, scene.dice.led_by(faces[place : place + 1]))


def _redirected(scene: Scene, shot: Blow) -> Blow | None:
    foe = scene.fight.nearest_foe(shot.attacker)
    if foe is None or not turns.retargets(shot.attacker):
        return None
    try:
        return line_up(scene, shot.attacker, foe, shot.carried, shot.ways, shot.modifier)._replace(
            shot=shot.shot
        )
    except Refusal:
        return None
