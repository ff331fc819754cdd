"""All that a fighter could do about its foes, each with its worth for every action that it takes."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rules.fight.conditions import PRONE
from rules.fight.intents import Action, Aim, Attack, Cast, Equip
from rules.ground import distance
from rules.mml.body import capacity
from rules.mml.combat import creatures, melee, missiles, movement
from rules.mml.combat.blow import Blow
from rules.mml.grades import odds_of
from rules.mml.magic import materials, spell_checks, spells
from rules.mml.magic.spell_effects import blow_of
from rules.mml.sheet import UNARMED
from rules.mml.state import Fighter, Scene
from rules.mml.tactics import appraisal
from rules.refusal import Refusal

_FOES_CONSIDERED = 4
_CHANGING_WEAPONS = 0.4
"""The action that a change takes is shared among the attacks that follow it."""
_ALL_THE_EP = 4
"""Spending every EP that is left weighs as much as this many actions."""
_THE_LAST_SHOT = 2
"""So does the last arrow. Each earlier one weighs less."""


class Option(NamedTuple):
    """An action for when `target` is within `reach`."""

    worth: float
    action: Action
    target: Fighter
    reach: float


class _Approach(NamedTuple):
    """The feet to a foe, the fewest that they can be made, and how many an action closes.

    The first `free` feet can be walked while acting.
    """

    gap: float
    closest: float
    speed: float
    free: float

    def actions_to(self, reach: float) -> float:
        if self.gap <= reach:
            return 0
        if not self.speed or self.closest > reach:
            return math.inf
        return 0 if self.gap - reach <= self.free else max(1, (self.gap - reach) / self.speed)


def options_of(
    scene: Scene,
    fighter: Fighter,
    *,
    magic: bool = True,
    ruthless: bool = True,
    foes: list[Fighter] | None = None,
) -> list[Option]:
    """Return the plans that are worth anything, the best first. There are none for one who can do no harm.

    Unless `ruthless`, a position is called for a spell only against a rival caster, or to finish a wound.
    The `foes` that are weighed are by default the nearest.
    """
    if foes is None:
        foes = scene.fight.foes_of(fighter)
        if len(foes) > 1:
            foes = sorted(filter(scene.fight.takes_turns, foes), key=lambda foe: distance(fighter.at, foe.at))
        del foes[_FOES_CONSIDERED:]
    weapons = [key for key in fighter.stats.weapons if capacity.can_wield(fighter, key, scene.tables)]
    if fighter.sheet.held in (together := fighter.sheet.nature.attacks):
        weapons = [key for key in weapons if key == fighter.sheet.held or key not in together]
    magic = magic and bool(fighter.sheet.spells)
    found: list[Option] = []
    for foe in foes:
        approach, to_hit = _approach(scene, fighter, foe), melee.odds_against(scene, fighter, foe, "")
        for weapon in weapons:
            if weapon in scene.tables.missiles:
                found += _shots(scene, fighter, weapon, foe, approach)
            else:
                odds = to_hit(melee.attack_chance(scene, fighter, weapon, ""))
                found.append(_blow(scene, fighter, weapon, foe, approach, odds))
        if magic:
            found += _curses(scene, fighter, foe, foes, approach, ruthless=ruthless or bool(foe.sheet.spells))
    found = [plan for plan in found if plan.worth > 0]
    if found and magic:
        found += (plan for plan in _blessings(scene, fighter) if plan.worth > 0)
    return sorted(found, key=lambda plan: -plan.worth)


def _approach(scene: Scene, fighter: Fighter, foe: Fighter) -> _Approach:
    """Size up the way to a foe. Those quick enough to matter act twice, which halves each move."""
    ground, gap = scene.fight.terms.ground, distance(movement.after_moving(scene, fighter), foe.at)
    pace = movement.slower("jog", movement.speed_limit(scene, fighter)[0])
    barred = ground.features and not capacity.effect(scene, fighter, "leap")
    closest = distance(ground.toward(fighter.at, foe.at, math.inf), foe.at) if barred else 0
    return _Approach(gap, closest, movement.feet_a_round(scene, fighter, pace) / 2, free_feet(scene, fighter))


def free_feet(scene: Scene, fighter: Fighter) -> float:
    """Return how far a walk that is added to the next action is sure to go."""
    if fighter.turn.course or fighter.turn.feet or PRONE in fighter.conditions:
        return 0
    return movement.feet_a_round(scene, fighter, "walk") / 2


def _armed(fighter: Fighter, weapon: str, attack: Action) -> tuple[Action, float]:
    """Return the first step toward an attack with `weapon`, and the actions that this adds."""
    if weapon == fighter.sheet.held:
        return attack, 0
    return Equip(item=weapon), 0 if fighter.sheet.held == UNARMED else _CHANGING_WEAPONS


def _blow(
    scene: Scene, fighter: Fighter, weapon: str, foe: Fighter, approach: _Approach, odds: float
) -> Option:
    reach, worth = movement.reach_to(scene, fighter, foe), 0.0
    for key in creatures.routine(scene, fighter, weapon):
        row = scene.tables.weapons[key]
        bonus = fighter.stats.melee_damage + creatures.charge_bonus(scene, fighter, key, approach.gap - reach)
        if not row.is_harmless:
            worth += odds * appraisal.harm(scene, foe, Blow(row.damage, row.damage_type, bonus))
    action, delay = _armed(fighter, weapon, Attack(target=foe.id))
    return Option(worth / (1 + delay + approach.actions_to(reach)), action, foe, reach)


def _shots(
    scene: Scene, fighter: Fighter, weapon: str, foe: Fighter, approach: _Approach
) -> Iterator[Option]:
    try:
        missiles.check_usable(scene, fighter, weapon)
    except Refusal:
        return
    row, attack = scene.tables.missiles[weapon], Attack(target=foe.id, weapon=weapon)
    action, delay = _armed(fighter, weapon, attack)
    delay += fighter.reloading.get(weapon, 0) + _THE_LAST_SHOT / missiles.shots_left(fighter, row) ** 2
    threatened = approach.gap <= movement.reach_to(scene, foe, fighter) and not appraisal.fights_from_afar(
        scene, foe
    )
    # A bow parries no better than a fist, so shooting in reach of a blade is worth half.
    delay += threatened * (1 + delay)
    aimed, here = missiles.aimed_at(fighter, foe, weapon), missiles.band_at(row, approach.gap)
    for band in range(here + 1):
        reach = row.ranges[band] * missiles.FEET_A_YARD
        harm = appraisal.harm(scene, foe, Blow(row.damage[band], row.damage_type))
        actions = 1 + delay + approach.actions_to(reach)
        snap = missiles.shot_chance(scene, fighter, foe, attack, band, "", aimed)
        yield Option(harm * odds_of(snap.total) / actions, action, foe, reach)
        if (
            band == here
            and action is attack
            and row.kind != "thrown"
            and weapon not in fighter.reloading
            and not threatened
        ):
            # An aim costs one action, but makes the most of a shot that takes several to replace.
            turnover = missiles.rate_of(fighter.sheet, scene.tables, weapon) - 1 + actions
            careful = missiles.shot_chance(scene, fighter, foe, attack, band, "", aimed + 1)
            gain = odds_of(careful.total) * turnover / (turnover + 1)
            yield Option(harm * gain / actions, Aim(target=foe.id), foe, reach)


def _curses(
    scene: Scene, caster: Fighter, foe: Fighter, foes: list[Fighter], approach: _Approach, *, ruthless: bool
) -> Iterator[Option]:
    blind = capacity.effect(scene, caster, "sightless")
    for key in caster.sheet.spells:
        spell = scene.tables.spells[key]
        if spell.target != "foe":
            continue
        reach = min(spell.range, scene.tables.value.reach) if blind else spell.range
        caught = spell_checks.cluster(caster, spell, [foe, *(other for other in foes if other is not foe)])
        spot = (
            appraisal.softest_spot(scene, foe, blow_of(spell), wounded_only=not ruthless)
            if spell.placed
            else ""
        )
        for position in dict.fromkeys(("", spot)):
            cast = Cast(spell=key, target=",".join(other.id for other in caught), how=position or None)
            worth = sum(appraisal.spell_worth(scene, caster, key, other, position) for other in caught)
            yield Option(
                _for_each_action(scene, caster, cast, worth, approach.actions_to(reach)), cast, foe, reach
            )


def _blessings(scene: Scene, caster: Fighter) -> Iterator[Option]:
    for key in caster.sheet.spells:
        if scene.tables.spells[key].target in ("self", "friend", "anyone"):
            cast, worth = Cast(spell=key, target=caster.id), appraisal.spell_worth(scene, caster, key, caster)
            yield Option(_for_each_action(scene, caster, cast, worth, 0), cast, caster, math.inf)


def _for_each_action(scene: Scene, caster: Fighter, cast: Cast, worth: float, travel: float) -> float:
    cost, purse = spells.cost_of(caster.sheet, scene.tables, cast), caster.ep - scene.tables.value.least_ep
    if not worth or cost > purse or materials.lacks(scene.tables, caster.sheet, cast):
        return 0
    actions = spells.actions_left(scene, caster, cast.spell) + travel + _ALL_THE_EP * cost / max(1, purse)
    return odds_of(spells.casting_chance(scene, caster, cast).total) * worth / actions
