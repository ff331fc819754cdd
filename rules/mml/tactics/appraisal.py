"""What an attack or a spell is worth, as a share of putting its target out of the fight.

The chances and the damage are the rules' own. The weights here are only the bot's judgement.
"""

from functools import lru_cache

from rules import dice
from rules.fight import aid
from rules.mml.body import capacity
from rules.mml.body.checks import attribute_odds
from rules.mml.combat import blow, missiles
from rules.mml.combat.blow import Blow
from rules.mml.magic import spells
from rules.mml.magic.spell_effects import blow_of
from rules.mml.spell_tables import Spell
from rules.mml.state import Fighter, Scene
from rules.mml.tables import Condition

_LESSER_WOUND = 0.4
"""Wounds spread over seven parts, so one that does not disable counts for this much of its share."""
_EXPENDABLE = 0.1
_A_POINT_OF_SKILL = 0.005
_A_POINT_OF_INITIATIVE = 0.01
_A_POINT_ABSORBED = 0.04
_A_STUN = 0.3
_DISARMING = 0.5


def harm(scene: Scene, target: Fighter, hit: Blow, position: str = "") -> float:
    """Return the worth of a blow that lands at `position`, or wherever the dice put it."""
    tables = scene.tables
    absorbed = capacity.effect(scene, target, "absorbs") + hit.fire * capacity.effect(
        scene, target, "absorbs_fire"
    )
    divisor, worth = blow.trauma_divisor(tables, hit.damage_type), 0.0
    column = capacity.column_of(target, tables)
    plan = tables.plan_of(target.sheet)
    exposure = plan.aimed_exposure.get((column, hit.style)) or plan.exposure[column]
    damage, bonus, armour = hit.damage, hit.bonus - absorbed, tables.armour[tables.armour_of(target.sheet)]
    apvs: dict[str, int] = {}  # Many positions lie under one material.
    for key, share in ({position: 1.0} if position else exposure).items():
        place = tables.positions[key]
        if (material := getattr(armour, place.zone)) not in apvs:
            _, apvs[material] = blow.protection(scene, target, key, hit)
        to_go = target.stats.hit_points[place.part] + 1
        if wound := target.sheet.wounds.get(place.part):
            to_go = _to_next_level(wound.damage, target.stats.hit_points[place.part])
        weight = share * _EXPENDABLE if place.part in target.stats.expendable else share
        worth += weight * _expected_harm(damage, bonus, apvs[material], divisor, to_go)
    return worth


def _to_next_level(taken: int, hit_points: int) -> int:
    """Return the damage that would disable a part, or else make its wound mortal."""
    return max(1, (hit_points if taken <= hit_points else 2 * hit_points) + 1 - taken)


def softest_spot(scene: Scene, target: Fighter, hit: Blow, *, wounded_only: bool = False) -> str:
    """Return the position where a blow would tell most, if there is any to choose from."""
    positions = scene.tables.positions
    spots = [
        key
        for key in scene.tables.plan_of(target.sheet).exposure["a"]
        if not wounded_only or positions[key].part in target.sheet.wounds
    ]
    return max(spots, key=lambda key: harm(scene, target, hit, key), default="")


def spell_worth(scene: Scene, caster: Fighter, key: str, target: Fighter, position: str = "") -> float:
    """Return the worth of a spell that is cast successfully and not dodged."""
    spell, worth = scene.tables.spells[key], 0.0
    if spell.damage:
        worth += harm(scene, target, blow_of(spell), position) * (
            _mean(spell.positions) if spell.positions else 1
        )
    if spell.healing and (need := aid.hurt(target, scene)) >= aid.BADLY_HURT:
        worth += min(1, need) / 2
    if spell.condition and key not in target.sheet.effects:
        worth += _condition_worth(scene, caster, spell, target)
    if spell.or_else:
        lasts = _mean(spell.or_else_rounds) >= scene.tables.value.out_rounds
        worth += (1 - attribute_odds(target, spell.resist, spell.resist_modifier)) * (1 if lasts else _A_STUN)
    if spell.ruins_wood and capacity.in_hand(target, scene.tables) in spells.wooden_things(
        target, scene.tables
    ):
        worth += _DISARMING
    if spell.disrupts:
        curses = [
            row for row in map(scene.tables.spells.__getitem__, target.sheet.effects) if row.target == "foe"
        ]
        worth += (
            max((_condition_worth(scene, caster, row, target) for row in curses if row.condition), default=0)
            / 2
        )
    return min(1, worth)


def fights_from_afar(scene: Scene, fighter: Fighter) -> bool:
    """Return whether a fighter has a missile in hand, or energy for spells."""
    missile = scene.tables.missiles.get(fighter.sheet.held)
    return bool(
        (missile and missiles.shots_left(fighter, missile)) or (fighter.sheet.spells and fighter.ep > 0)
    )


def _condition_worth(scene: Scene, caster: Fighter, spell: Spell, target: Fighter) -> float:
    row = scene.tables.conditions[spell.condition]
    if row.helpless:
        return 1
    shot_at = any(foe.sheet.held in scene.tables.missiles for foe in scene.fight.foes_of(target))
    benefit = _benefit(scene, row, casts=bool(target.sheet.spells), shot_at=shot_at)
    return -benefit if spell.target == "foe" else benefit


def _benefit(scene: Scene, row: Condition, *, casts: bool, shot_at: bool) -> float:
    value = scene.tables.value
    skill = row.skill + (row.attack + row.defence) / 2 - shot_at * row.shot_at
    skill += row.fatigue * value.fatigue_skill + row.harder * value.level_harder
    if casts:
        skill += row.casting + row.speechless * value.without_spoken * value.level_harder
    initiative = row.initiative + row.fatigue * value.fatigue_initiative
    figures = (
        skill * _A_POINT_OF_SKILL + initiative * _A_POINT_OF_INITIATIVE + row.absorbs * _A_POINT_ABSORBED
    )
    return figures - row.sightless * _DISARMING


@lru_cache(maxsize=8192)
def _expected_harm(damage: str, bonus: int, apv: int, divisor: int, to_go: int) -> float:
    """Return the expected worth of one damage roll against a part that is `to_go` from its next level."""
    worth = 0.0
    for total, chance in dice.odds(damage).distribution.items():
        through = blow.after_armour(total + bonus, apv, divisor)
        worth += float(chance) * (1 if through >= to_go else _LESSER_WOUND * through / to_go)
    return worth


@lru_cache(maxsize=256)
def _mean(notation: str) -> float:
    return float(dice.odds(notation).mean)
