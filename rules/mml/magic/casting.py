"""Casting: an action at a time, then the roll, its criticals and its cost."""

import math

from rules.fight.intents import Cast
from rules.ground import distance
from rules.mml.body import capacity, fatigue, focus, injury, skill_use
from rules.mml.body.checks import check
from rules.mml.grades import Grade, grade_of
from rules.mml.magic import materials, spell_effects, spells
from rules.mml.magic.spell_checks import targets_named
from rules.mml.spell_events import CastingAdvanced, SpellRolled, Spoiled
from rules.mml.spell_tables import ROUNDS_IN, Spell
from rules.mml.state import Casting, Fighter, Incoming, Scene
from rules.sheets.sheet import MOST

_TWISTS = {
    Grade.CRITICAL: ("cheap", "cheap", "long", "long", "strong", "strong"),
    Grade.FUMBLE: ("stunning", "stunning", "stunning", "draining", "draining", "reversed"),
}
_STUNNED_MINUTES = "1d10"


def advance(scene: Scene, caster: Fighter, cast: Cast) -> None:
    """Credit one action to a spell, and roll it if that was the last."""
    spell = scene.tables.spells[cast.spell]
    done = spell.actions - spells.actions_left(scene, caster, cast.spell) + 1
    if done < spell.actions:
        caster.casting = Casting(cast, done)
        scene.emit(CastingAdvanced(who=caster.id, spell=cast.spell, done=done))
    else:
        caster.casting = None
        release(scene, caster, cast)


def release(scene: Scene, caster: Fighter, cast: Cast) -> None:
    """Roll a spell, pay for it, and send it on its way."""
    spell, targets = scene.tables.spells[cast.spell], targets_named(scene, cast)
    caster.last_spell = cast.spell
    if spell.target == "foe":
        focus.show_hand(scene, caster)
    chance = spells.casting_chance(scene, caster, cast, caster.turn.pace)
    roll = scene.dice.led_by(cast.dice).die("cast", 100)
    grade = capacity.spared(scene, caster, grade_of(roll.total, chance.total))
    twist_roll = scene.dice.die("twist", 6) if grade in _TWISTS else None
    twist = _TWISTS[grade][twist_roll.total - 1] if twist_roll else ""
    cost = _cost(scene, caster, cast, grade, twist)
    material, left = materials.use_up(scene.tables, caster.sheet, cast)
    skill_use.note(scene, caster, spell.skill, grade)
    if grade is Grade.CRITICAL:
        caster.sheet.criticals = min(MOST, caster.sheet.criticals + 1)
    scene.emit(
        SpellRolled(
            who=caster.id,
            target=targets[0].id if len(targets) == 1 and targets[0] is not caster else "",
            spell=cast.spell,
            roll=roll,
            chance=chance,
            grade=grade,
            cost=cost,
            ep=caster.ep - cost,
            twist=twist,
            twist_roll=twist_roll,
            material=material,
            material_left=left,
        )
    )
    if grade.passed:
        _send(scene, caster, cast, targets, chance.total - roll.total, twist)
    else:
        _miscarry(scene, caster, cast, spell, twist)
    fatigue.spend_ep(scene, caster, cost)
    capacity.reassess(scene, caster)


def _cost(scene: Scene, caster: Fighter, cast: Cast, grade: Grade, twist: str) -> int:
    cost = spells.cost_of(caster.sheet, scene.tables, cast)
    if twist == "draining":
        return min(2 * cost, caster.ep - scene.tables.value.least_ep)
    return cost if grade.passed and twist != "cheap" else math.ceil(cost / 2)


def _send(scene: Scene, caster: Fighter, cast: Cast, targets: list[Fighter], margin: int, twist: str) -> None:
    spell = scene.tables.spells[cast.spell]
    for place, target in enumerate(targets or [caster]):
        shot = Incoming(
            attacker=caster.id,
            target=target.id,
            spell=cast.spell,
            damage=spell.damage,
            feet=distance(caster.at, target.at),
            dice=() if place else cast.dice[1:],
            detail=spells.Variant.of(cast).detail,
            margin=margin,
            twist=twist,
            among_several=len(targets) > 1,
        )
        if not targets and spell.target != "nobody":
            spell_effects.show_for_the_gm(scene, shot)
        elif spell.dodge and target is not caster and _notices(scene, target, spell):
            scene.fight.incoming.append(shot)
        else:
            spell_effects.take_hold(scene, shot)


def _notices(scene: Scene, target: Fighter, spell: Spell) -> bool:
    if not spell.notice or capacity.why_helpless(scene, target):
        return True
    return check(scene, target, spell.notice, "notice")


def _miscarry(scene: Scene, caster: Fighter, cast: Cast, spell: Spell, twist: str) -> None:
    if spell.spoils:
        roll = scene.dice.die("spoiling", 100)
        scene.emit(Spoiled(who=caster.id, roll=roll, spoiled=roll.total <= spell.spoils))
    if twist == "stunning":
        minutes = scene.dice.roll("stunned", _STUNNED_MINUTES).total
        injury.stun(scene, caster, rounds := minutes * ROUNDS_IN["minutes"])
        if not scene.fight.round:
            caster.sheet.stunned_rounds = rounds
    elif twist == "reversed" and spell.target != "nobody":
        # House: a harmful spell lands on its caster, and a helpful one on the nearest foe.
        victim = caster if spell.target in ("foe", "anyone") else scene.fight.nearest_foe(caster)
        if victim:
            detail = spells.Variant.of(cast).detail
            spell_effects.take_hold(
                scene, Incoming(attacker=caster.id, target=victim.id, spell=cast.spell, detail=detail)
            )
