"""How the bot fights, by the same odds that the rules roll against."""

from functools import lru_cache

from rules import dice
from rules.ground import distance
from rules.intents import Action, Attack, Equip, Move, Pass, Stand, Yield
from rules.mml import body, injury, melee, movement
from rules.mml.sheet import UNARMED
from rules.mml.state import Fighter, Scene


def choose(scene: Scene, fighter: Fighter) -> Action | Yield:
    if injury.gives_up(fighter):
        return Yield()
    foe = scene.fight.usual_foe(fighter)
    if foe is None:
        return Pass()
    if "prone" in fighter.conditions and not set(body.LEGS).intersection(body.disabled_parts(fighter)):
        return Stand()
    if fighter.sheet.held == UNARMED and (weapon := best_weapon(scene, fighter, foe)) != UNARMED:
        return Equip(item=weapon)
    far = distance(fighter.at, foe.at) > fighter.stats.paces["run"] + foe.stats.paces["jog"]
    if (fighter.turn.pace == "run" and fighter.turn.feet) or (
        far and movement.speed_limit(fighter)[0] == "run"
    ):
        return Move(where=f"toward {foe.id}", pace=movement.speed_limit(fighter)[0], only=True)
    return Attack(target=foe.id)


def best_weapon(scene: Scene, fighter: Fighter, foe: Fighter) -> str:
    """Return the weapon that the fighter can wield with the most damage to expect from an attack."""

    def worth(weapon: str) -> float:
        odds = melee.odds_to_hit(scene, fighter, foe, melee.attack_chance(scene, fighter, weapon, ""), "")
        return odds * _mean(scene.tables.weapons[weapon].damage)

    return max(
        (key for key in fighter.stats.weapons if body.can_wield(fighter, key, scene.tables)), key=worth
    )


@lru_cache(maxsize=256)
def _mean(damage: str) -> float:
    return float(dice.odds(damage).mean)
