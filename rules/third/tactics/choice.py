"""How the bot fights, by the same Actions that the rules roll."""

from typing import NamedTuple

from rules.fight.conditions import ConditionName
from rules.fight.intents import Action, Aim, Attack, Cast, Dodge, Flee, Stand, Yield
from rules.ground import distance
from rules.third import stats
from rules.third.combat import attacks, equipment
from rules.third.round import legality
from rules.third.state import AIMING, PRONE, Fighter, Scene
from rules.third.tables import Spell

_LONG_ODDS = 1 / 3


class Option(NamedTuple):
    """One way to attack one foe. The `lead` is how far it should beat the Defend!, on average."""

    in_reach: bool
    lead: float
    intent: Attack | Cast
    attack: attacks.Attempt
    foe: Fighter


def choose(scene: Scene, fighter: Fighter) -> Action | Yield:
    if PRONE in fighter.conditions:
        return Stand()
    if fighter.fleeing:
        return Flee()
    if not scene.fight.foes_of(fighter):
        return Dodge()
    best = best_option(scene, fighter)
    if best is None:
        return Yield()
    return Aim(target=best.foe.id) if _should_aim(scene, fighter, best) else best.intent


def best_option(scene: Scene, fighter: Fighter) -> Option | None:
    """Return the best attack on the usual foe if in reach, or else on the nearest that can be hurt."""
    usual = scene.fight.usual_foe(fighter)
    if usual and (best := _best_against(scene, fighter, usual)) and best.in_reach:
        return best
    foes = sorted(scene.fight.foes_of(fighter), key=lambda foe: distance(fighter.at, foe.at))
    return next(filter(None, (_best_against(scene, fighter, foe) for foe in foes)), None)


def _best_against(scene: Scene, fighter: Fighter, foe: Fighter) -> Option | None:
    sheet, tables = fighter.sheet, scene.tables
    mana = stats.mana(sheet, tables)
    intents: list[Attack | Cast] = [
        Attack(target=foe.id, weapon=key) for key in equipment.weapons(sheet, tables)
    ]
    intents += [Cast(spell=key, target=foe.id) for key in sheet.spells if tables.spells[key].activate <= mana]
    options = []
    for intent in intents:
        attack = attacks.attempt(scene, fighter, intent)
        if attack.means.damage_type not in foe.sheet.immunities:
            in_reach = legality.can_reach(scene, fighter, foe, attack.means.reach)
            options.append(Option(in_reach, _lead(scene, attack, foe), intent, attack, foe))
    return max(options, key=lambda option: (option.in_reach, option.lead), default=None)


def _lead(scene: Scene, attack: attacks.Attempt, foe: Fighter) -> float:
    """A Roll! averages its Action, so Actions can be compared as they are. Mana is counted as a cost."""
    means, sheet = attack.means, foe.sheet
    defence, _ = attacks.guard(scene, foe, attack.kind)
    lead: float = attack.action.total - defence.total - sheet.resistances.get(means.damage_type, 0)
    if lead > 0 and means.damage_type in sheet.vulnerabilities:
        lead *= 1 + scene.tables.value.vulnerability_percent / 100
    if (
        lead > 0
        and isinstance(means, Spell)
        and means.inflicts
        and ConditionName(means.inflicts) not in foe.conditions
    ):
        lead += defence.total / 2
    return lead - attack.mana


def _should_aim(scene: Scene, fighter: Fighter, best: Option) -> bool:
    """Aim while no foe can close in, or when a shot without the Bonus would probably be wasted."""
    if best.attack.kind != "shoot" or not best.in_reach or AIMING in fighter.conditions:
        return False
    nearest = scene.fight.nearest_foe(fighter) or best.foe
    safe = distance(fighter.at, nearest.at) > stats.paces(nearest.sheet, scene.tables)["run"]
    return safe or attacks.odds(scene, best.attack, best.foe) < _LONG_ODDS
