"""The attacks that a fighter could make, weighed by the same Actions that the rules roll."""

from collections.abc import Iterable
from contextlib import suppress
from math import inf
from typing import NamedTuple

from rules.fight import aid, field
from rules.fight.conditions import ConditionName
from rules.fight.creatures import is_stuck
from rules.fight.intents import Attack, Cast
from rules.ground import distance
from rules.refusal import Refusal
from rules.third import stats
from rules.third.combat import approach, attacks, equipment, mending
from rules.third.round import legality
from rules.third.state import AIMING, Fighter, Scene
from rules.third.tables import Spell

_LONG_ODDS = 1 / 3
_ANOTHER_BLOW = 5
"""What each of several attacks adds to a lead. The first of them counts once more, to keep their order."""


class Option(NamedTuple):
    """One way to attack one foe. The `lead` is how far it should beat the Defend!, on average."""

    in_reach: bool
    lead: float
    intent: Attack | Cast
    attack: attacks.Attempt
    foe: Fighter
    way: approach.Approach | None = None


def best_option(scene: Scene, fighter: Fighter) -> Option | None:
    """Return the best attack on the usual foe if in reach, or else on the nearest that can be hurt."""
    usual = scene.fight.usual_foe(fighter)
    if usual and usual.sheet.nature.bears_rider:
        usual = field.rider_of(scene, usual) or usual
    if usual and (best := best_against(scene, fighter, usual)) and best.in_reach:
        return best
    foes = sorted(
        scene.fight.foes_of(fighter),
        key=lambda foe: (not scene.fight.takes_turns(foe), distance(fighter.at, foe.at)),
    )
    return next(filter(None, (best_against(scene, fighter, foe) for foe in foes)), None)


def best_against(scene: Scene, fighter: Fighter, foe: Fighter) -> Option | None:
    return best_of(against(scene, fighter, foe))


def best_of(options: Iterable[Option]) -> Option | None:
    return max(options, key=lambda option: (option.in_reach, option.lead), default=None)


def harmful_spells(scene: Scene, fighter: Fighter) -> list[str]:
    """List the spells that a fighter has the Mana to attack with."""
    mana, spells = stats.mana(fighter.sheet, scene.tables), scene.tables.spells
    return [key for key in fighter.sheet.spells if spells[key].activate <= mana and not spells[key].heals]


def best_healing(scene: Scene, fighter: Fighter) -> Cast | None:
    """Return a healing spell for the worst of the badly hurt whom the fighter can get to, if there is one."""
    for key in aid.healing_spells(fighter, scene):
        for ally in aid.needy(scene, fighter):
            with suppress(Refusal):
                return mending.checked(scene, fighter, Cast(spell=key, target=ally.id))
    return None


def against(scene: Scene, fighter: Fighter, foe: Fighter) -> list[Option]:
    """Return every attack of a fighter's that could hurt a foe."""
    sheet, tables = fighter.sheet, scene.tables
    intents: list[Attack | Cast] = [
        Attack(target=foe.id, weapon=key) for key in equipment.weapons(sheet, tables)
    ]
    intents += [Cast(spell=key, target=foe.id) for key in harmful_spells(scene, fighter)]
    options = []
    ways: dict[tuple[str, int], approach.Approach | None] = {}
    defences: dict[tuple[str, str, str], int] = {}
    for intent in intents:
        kind, _, means = attacks.means_of(scene, fighter, intent)
        if (kind, means.reach) not in ways:
            ways[kind, means.reach] = approach.plan(scene, fighter, foe, kind, means.reach)
        way = ways[kind, means.reach]
        attack = legality.attempt_by(scene, fighter, intent, way)
        if attack.is_harmless:
            # A web opens the fight with each new foe, and then it is time to bite.
            if (
                way
                and attack.key in sheet.nature.on_hit
                and foe.id != fighter.last_target
                and not is_stuck(foe)
            ):
                options.append(Option(True, inf, intent, attack, foe, way))
        elif attack.means.damage_type not in foe.sheet.immunities:
            defender = way.defender if way else foe
            if (met := (defender.id, kind, attack.edge)) not in defences:
                defences[met] = attacks.guard(scene, defender, kind, attack.edge)[0].total
            lead = _lead(scene, attack, defender, defences[met])
            if attack.key in sheet.nature.attacks:
                lead += (
                    _ANOTHER_BLOW * (len(sheet.nature.attacks) - 1)
                    + (attack.key == sheet.nature.attacks[0]) * _ANOTHER_BLOW
                )
            options.append(Option(way is not None, lead, intent, attack, foe, way))
    return options


def _lead(scene: Scene, attack: attacks.Attempt, foe: Fighter, defence: int) -> float:
    """A Roll! averages its Action, so Actions can be compared as they are. Mana is counted as a cost."""
    means, sheet = attack.means, foe.sheet
    lead: float = attack.action.total - defence - sheet.resistances.get(means.damage_type, 0)
    if lead > 0 and means.damage_type in sheet.vulnerabilities:
        lead *= 1 + scene.tables.value.vulnerability_percent / 100
    if (
        lead > 0
        and isinstance(means, Spell)
        and means.inflicts
        and ConditionName(means.inflicts) not in foe.conditions
    ):
        lead += defence / 2
    return lead - attack.mana


def should_aim(scene: Scene, fighter: Fighter, best: Option) -> bool:
    """Aim while no foe can close in, or when a shot without the Bonus would probably be wasted."""
    if (
        best.attack.kind != "shoot"
        or best.attack.is_harmless
        or not best.in_reach
        or AIMING in fighter.conditions
    ):
        return False
    nearest = scene.fight.nearest_foe(fighter) or best.foe
    safe = distance(fighter.at, nearest.at) > approach.speed(scene, nearest, "run")
    return safe or attacks.odds(scene, best.attack, best.foe) < _LONG_ODDS
