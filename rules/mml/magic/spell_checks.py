"""Check a cast before anything is spent on it."""

from itertools import combinations

from msgspec.structs import replace

from rules import names
from rules.dice.game_dice import check_faces
from rules.fight import aid
from rules.fight.intents import Cast
from rules.fight.targets import find, known_to, target_of, targets_of, with_ids
from rules.ground import Spot, distance
from rules.mml.body import capacity
from rules.mml.combat import missiles, movement
from rules.mml.magic import materials, spells
from rules.mml.sheet import UNARMED
from rules.mml.spell_tables import Spell
from rules.mml.state import Fighter, Scene
from rules.refusal import Refusal


def checked(scene: Scene, caster: Fighter, cast: Cast, start: Spot) -> Cast:
    """Return `cast` with ids for its spell, targets and variant, or refuse it. It is cast from `start`."""
    tables = scene.tables
    key = pick(scene, caster, cast.spell)
    spell = tables.spells[key]
    targets = _targets(scene, caster, spell, cast.target, start)
    plan = tables.plan_of(targets[0].sheet) if targets else tables.humanoid
    variant = spells.variant_named(tables, spell, cast.how, plan)
    for target in targets:
        _check_reach(scene, caster, spell, target, start)
        if spell.healing and (target.is_dead or not target.sheet.wounds):
            raise Refusal(f"{target.name} has no wound that {spell.name} can heal. Choose another target.")
    if targets and spell.ruins_wood:
        variant = variant._replace(detail=_wood(scene, caster, spell, targets[0], variant.detail))
    elif targets and spell.disrupts:
        variant = variant._replace(detail=_effect(scene, caster, targets[0], variant.detail))
    if spell.condition and tables.conditions[spell.condition].keen and caster.sheet.held == UNARMED:
        raise Refusal(f"{spell.name} needs a weapon in hand. Ready one with /act equip.")
    cast = replace(cast, spell=key, target=",".join(target.id for target in targets) or None, how=variant.how)
    cost, least = spells.cost_of(caster.sheet, tables, cast), tables.value.least_ep
    if caster.ep - cost < least:
        cause = (
            f"{spell.name} costs {cost} EP; {caster.name} has {caster.ep}, and can go no lower than {least}."
        )
        instead = "or a weapon: no EP come back during a fight" if scene.fight.round else "or rest"
        raise Refusal(f"{cause.replace(' -', ' −')} Choose a cheaper spell, {instead}.")
    materials.check(tables, caster, cast)
    check_faces(cast.dice, ["d100", *_dice_after(spell, variant)])
    return cast


def pick(scene: Scene, caster: Fighter, typed: str) -> str:
    """Return the id of the caster's spell that `typed` means."""
    if not caster.sheet.spells:
        raise Refusal(f"{caster.name} knows no spells. Use /attack.")
    known = {key: scene.tables.spells[key].name for key in caster.sheet.spells}
    return names.pick(typed, known, f"spell of {caster.name}’s")


def targets_named(scene: Scene, cast: Cast) -> list[Fighter]:
    """Return the targets of a checked cast."""
    return [scene.fight.fighters[key] for key in cast.target.split(",")] if cast.target else []


def _dice_after(spell: Spell, variant: spells.Variant) -> list[str]:
    """Return what the caster rolls after a success, in order."""
    if not spell.damage:
        return list(filter(None, [spell.healing, spell.duration]))
    return [*filter(None, [spell.positions]), *(["d100"] if not variant.detail else []), spell.damage]


def _targets(scene: Scene, caster: Fighter, spell: Spell, typed: str | None, start: Spot) -> list[Fighter]:
    fight = scene.fight
    if spell.target == "nobody":
        return []
    if not fight.round:
        return _targets_outside(scene, caster, spell, typed)
    if spell.target == "foe":
        return _foes(scene, caster, spell, typed, start)
    if typed is None and spell.healing:
        return [aid.worst_hurt(scene, caster)]
    if typed is None:
        cursed = any(scene.tables.spells[key].target == "foe" for key in caster.sheet.effects)
        at_home = spell.target != "anyone" or (spell.disrupts and cursed)
        return [caster if at_home else target_of(fight, caster, None)]
    # Those who are down can still be helped.
    named = [other for other in find(known_to(fight, caster), typed) if not other.gone]
    if not named:
        raise Refusal("That fighter has left the fight. Choose another target.")
    if spell.target == "self" and named != [caster]:
        raise _only_on_the_caster(spell)
    return [min(named, key=lambda other: distance(caster.at, other.at))]


def _targets_outside(scene: Scene, caster: Fighter, spell: Spell, typed: str | None) -> list[Fighter]:
    """Outside a fight the rules know only of those in the scene. Any other name is for the GM."""
    own = typed is None or names.fold(typed) in (names.fold(caster.name), caster.id, "me", "self")
    if spell.target == "self" and not own:
        raise _only_on_the_caster(spell)
    helpful = spell.target in ("self", "friend") or (spell.disrupts and caster.sheet.effects)
    if not helpful:
        return []
    return [caster] if own else with_ids(scene.fight, typed)[:1]


def _only_on_the_caster(spell: Spell) -> Refusal:
    return Refusal(f"{spell.name} works only on its caster. Leave “target” out.")


def _foes(scene: Scene, caster: Fighter, spell: Spell, typed: str | None, start: Spot) -> list[Fighter]:
    named = [other for other in targets_of(scene.fight, caster, typed) if other is not caster]
    if not named:
        raise Refusal(f"That is {caster.name}. Choose someone else as the target.")
    if typed is None or "," not in typed:
        return cluster(caster, spell, [f for f in named if movement.in_sight(scene, start, f)] or named)
    if len(named) > spell.most_targets:
        most = "one target" if spell.most_targets == 1 else f"at most {spell.most_targets} targets"
        raise Refusal(f"{spell.name} takes {most}, and that is {len(named)}. Name fewer.")
    for a, b in combinations(named, 2):
        if (apart := distance(a.at, b.at)) > spell.spread:
            cause = f"The targets of {spell.name} must be within {spell.spread} ft of each other"
            raise Refusal(f"{cause}; {a.name} and {b.name} are {apart:g} ft apart. Name fewer.")
    return named


def cluster(caster: Fighter, spell: Spell, group: list[Fighter]) -> list[Fighter]:
    """Return the first of a group, with as many of the rest as the same casting can catch."""
    caught = group[:1]
    for other in group[1:]:
        close = all(distance(other.at, one.at) <= spell.spread for one in caught)
        if close and len(caught) < spell.most_targets and distance(caster.at, other.at) <= spell.range:
            caught.append(other)
    return caught


def _check_reach(scene: Scene, caster: Fighter, spell: Spell, target: Fighter, start: Spot) -> None:
    if target is caster:
        return
    feet = distance(start, target.at)
    if feet > spell.range:
        raise Refusal(
            f"{spell.name} reaches {spell.range} ft; {target.name} is {feet:g} ft away. Use /move first."
        )
    missiles.check_line(scene, start, target)
    if feet > scene.tables.value.reach:
        missiles.check_in_sight(scene, target)
        if capacity.effect(scene, caster, "sightless"):
            raise Refusal(
                f"{caster.name} is blind, and can cast only by touch. Choose a target within reach."
            )


def _wood(scene: Scene, caster: Fighter, spell: Spell, target: Fighter, named: str) -> str:
    things, most = spells.wooden_things(target, scene.tables), spells.amount_of(caster.sheet, spell)
    if not things:
        raise Refusal(f"{target.name} has nothing wooden to ruin. Choose another spell.")
    if named and named not in things:
        has = names.listed(map(names.spoken, things), "or")
        raise Refusal(f"{target.name} has no {names.spoken(named)}. Name the {has} in “how”.")
    item = named or next((key for key, pounds in things.items() if pounds <= most), next(iter(things)))
    if things[item] > most:
        raise Refusal(
            f"{spell.name} ruins up to {most} lb of wood; that weighs {things[item]:g}. Name another."
        )
    return item


def _effect(scene: Scene, caster: Fighter, target: Fighter, named: str) -> str:
    effects, table = target.sheet.effects, scene.tables.spells
    if not effects or (named and named not in effects):
        missing = table[named].name if named else "lasting spell"
        raise Refusal(f"There is no {missing} on {target.name}. Choose another target or spell.")
    friendly = target.side == caster.side
    return named or max(effects, key=lambda key: (table[key].target == "foe") == friendly)
