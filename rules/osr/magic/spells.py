"""The spells on a sheet: so many uses a day, a save, and dice or a condition."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from rules import names
from rules.chance import Chance
from rules.dice.game_dice import Roll, check_faces
from rules.fight import field, targets, turns
from rules.fight.conditions import ConditionName
from rules.fight.intents import Cast
from rules.osr import stats
from rules.osr.body import health
from rules.osr.body.review import review
from rules.osr.combat import angles, attacks, damage, movement, strikes
from rules.osr.events import DamageRolled, SpellCast
from rules.osr.sheet import Sheet, Spell
from rules.osr.state import CheckedAction, Fighter, Scene
from rules.osr.tables import Tables
from rules.refusal import Refusal


def known(tables: Tables, sheet: Sheet) -> dict[str, Spell]:
    """Return the sheet's spells, each with a name."""
    spells = {key: tables.spells[key] for key in sheet.spells if key in tables.spells} | sheet.own_spells
    return {
        key: s if s.name else replace(s, name=names.spoken(key).capitalize()) for key, s in spells.items()
    }


def uses_left(sheet: Sheet, key: str) -> int:
    return max(0, sheet.spells.get(key, 1) - sheet.spells_cast.get(key, 0))


def is_kind(tables: Tables, spell: Spell) -> bool:
    """Return whether a spell is one for friends."""
    return not spell.damage and (not spell.condition or tables.conditions[spell.condition].boon)


def pick(tables: Tables, fighter: Fighter, cast: Cast) -> tuple[str, Spell]:
    """Return the spell that is meant, or refuse one that is unknown, used up or wrongly asked for."""
    spells = known(tables, fighter.sheet)
    if not spells:
        raise Refusal(f"{fighter.name} knows no spells. Use /attack.")
    options = {key: spell.name for key, spell in spells.items()}
    key = names.pick(cast.spell, options, f"spell of {fighter.name}’s")
    spell = spells[key]
    if not uses_left(fighter.sheet, key):
        raise Refusal(
            f"{fighter.name} has no use of {spell.name} left today. A night’s /rest brings it back."
        )
    if cast.how:
        raise Refusal("A spell is cast in only one way here. Leave “how” out.")
    if (cast.modifier and spell.save == "none") or (cast.dice and not (spell.damage or spell.healing)):
        raise Refusal(f"{spell.name} has no roll for that to change. Leave the dice and modifier out.")
    check_faces(cast.dice, filter(None, (spell.damage, spell.healing)))
    return key, spell


def plan(scene: Scene, fighter: Fighter, cast: Cast) -> CheckedAction:
    key, spell = pick(scene.tables, fighter, cast)
    chosen = _subjects(scene, fighter, spell, cast.target)
    first = chosen[0]
    # The caster walks into range of a lone subject, but not of a crowd.
    feet = movement.feet_left(scene, fighter) if len(chosen) == 1 else 0
    for subject in chosen:
        if subject is not fighter and not _carries(scene, fighter, subject, spell, feet):
            angles.check_sight(scene, fighter, subject)
            carries = f"carries {spell.range} ft" if spell.range else "is for the caster alone"
            raise Refusal(f"{subject.name} is out of range: {spell.name} {carries}. Choose another target.")
    odds = None
    if spell.save != "none" and not is_kind(scene.tables, spell):
        odds = 1 - stats.share_at_or_over(health.save_need(scene, first, against=cast.modifier).total)
    action = replace(cast, spell=key, target=",".join(subject.id for subject in chosen))
    goal = "beat the save" if len(chosen) == 1 else "beat the first save"
    return CheckedAction(
        action, partial(_cast, scene, fighter, action, spell, chosen), first.id, odds=odds, goal=goal
    )


def practise(scene: Scene, fighter: Fighter, cast: Cast) -> None:
    """Spend a use outside a fight, and roll its dice.

    A kind spell works on those in the scene whom it names, and by default on the caster.
    """
    key, spell = pick(scene.tables, fighter, cast)
    on_self = names.fold(cast.target or fighter.name) == names.fold(fighter.name)
    subjects = [fighter] if on_self else targets.with_ids(scene.fight, cast.target)[: spell.targets]
    if not spell.range and any(subject is not fighter for subject in subjects):
        raise Refusal(f"{spell.name} is for the caster alone. Leave “target” out.")
    unhurt = not any(subject.sheet.damage or subject.sheet.stun for subject in subjects)
    if subjects and unhurt and spell.healing and not (on_self or spell.condition):
        raise Refusal(f"{subjects[0].name} has nothing to heal. Choose another target.")
    harm, cure = _spend(scene, fighter, replace(cast, spell=key), spell)
    for subject in subjects:
        if spell.condition and is_kind(scene.tables, spell):
            subject.sheet.effects[spell.condition] = spell.rounds
            scene.afflict(subject, ConditionName(spell.condition), spell.rounds)
        if cure:
            health.heal(scene, subject, max(1, cure.total), max(1, cure.total), cure)
    cure = None if subjects else cure
    for roll in filter(None, (harm, cure)):
        total, amount = Chance.of(roll.total), max(1, roll.total)
        scene.emit(DamageRolled(who=fighter.id, roll=roll, sum=total, amount=amount, heals=roll is cure))


def _carries(scene: Scene, fighter: Fighter, subject: Fighter, spell: Spell, feet: float = 0) -> bool:
    """Return whether a walk of up to `feet` gives the caster the range, and a sight of the subject."""
    if not spell.range or movement.gap_between(fighter, subject) > spell.range + feet:
        return False
    if field.in_reach(scene, fighter, subject, spell.range):
        return True
    if not feet:
        return False
    walk = field.plan_walk(scene, fighter, field.Course(subject.id), feet, spell.range)
    return movement.ends_in_reach(scene, walk, subject, field.reach_between(fighter, subject, spell.range))


def _subjects(scene: Scene, fighter: Fighter, spell: Spell, typed: str | None) -> list[Fighter]:
    """Return whom the spell falls on: as many of those named as it can take, or else the likeliest."""
    fight, seen = scene.fight, targets.known_to(scene.fight, fighter)
    if not is_kind(scene.tables, spell):
        chosen = attacks.standing_targets(scene, fighter, typed)
        if typed is None and _carries(scene, fighter, chosen[0], spell):
            others = (foe for foe in fight.foes_of(fighter) if foe is not chosen[0])
            chosen += [foe for foe in others if _carries(scene, fighter, foe, spell)]
    elif typed:
        chosen = [other for other in targets.find(seen, typed) if not other.gone]
        if not chosen:
            raise Refusal("They have left the fight. Choose another target.")
    else:
        walk = movement.feet_left(scene, fighter) if spell.targets == 1 else 0
        friends = [f for f in seen if f.side == fighter.side and f is not fighter and not f.gone]
        allies = [f for f in friends if _carries(scene, fighter, f, spell, walk)]
        chosen = [fighter, *(ally for ally in allies if spell.healing or not ally.down)]
        if spell.healing:
            chosen.sort(key=lambda f: (f.sheet.hit_points_left - f.sheet.stun) / f.sheet.hit_points)
    return chosen[: spell.targets]


def _spend(scene: Scene, fighter: Fighter, cast: Cast, spell: Spell) -> tuple[Roll | None, Roll | None]:
    """Use the spell up once, and roll its damage and healing: once for all its subjects."""
    sheet, dice = fighter.sheet, scene.dice.led_by(cast.dice)
    sheet.spells_cast[cast.spell] = sheet.spells_cast.get(cast.spell, 0) + 1
    scene.emit(SpellCast(who=fighter.id, spell=spell.name, uses_left=uses_left(sheet, cast.spell)))
    harm = dice.roll("damage", spell.damage) if spell.damage else None
    return harm, dice.roll("healing", spell.healing) if spell.healing else None


def _cast(scene: Scene, fighter: Fighter, cast: Cast, spell: Spell, subjects: Sequence[Fighter]) -> None:
    turns.close_in(scene, fighter, subjects[0], movement.feet_left(scene, fighter), spell.range)
    if any(not subject.hidden for subject in subjects):
        strikes.come_into_view(scene, fighter)
    fighter.aiming_at = ""
    harm, cure = _spend(scene, fighter, cast, spell)
    resisted = spell.save != "none" and not is_kind(scene.tables, spell)
    for subject in subjects:
        saved = resisted and health.saves(scene, subject, against=cast.modifier)
        if harm and not (saved and spell.save == "negates"):
            _harm(scene, fighter, subject, harm, spell, halved=saved)
        if cure:
            # A spell that both harms and heals feeds its caster.
            health.heal(scene, fighter if harm else subject, max(1, cure.total), max(1, cure.total), cure)
            review(scene, subject)
        if spell.condition and not (saved or subject.is_out):
            strikes.afflict_for_turns(scene, subject, ConditionName(spell.condition), spell.rounds)


def _harm(
    scene: Scene, fighter: Fighter, subject: Fighter, roll: Roll, spell: Spell, *, halved: bool
) -> None:
    soak = damage.soaked(scene.tables, subject.sheet, roll) if spell.cold else 0
    total = Chance.of(roll.total, field_plate=-soak)
    amount = damage.final(total.total, soak, halved=halved)
    scene.emit(
        DamageRolled(who=fighter.id, target=subject.id, roll=roll, sum=total, amount=amount, halved=halved)
    )
    health.hurt(scene, subject, amount, "cold" if spell.cold else "flame" if spell.fire else "magic")
