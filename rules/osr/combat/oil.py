"""Burning oil: on whoever it hits, and in a pool at their feet."""

from rules.fight import field
from rules.ground import Spot, distance
from rules.osr.body import health
from rules.osr.combat import damage
from rules.osr.conditions import BURNING
from rules.osr.state import Fighter, Pool, Scene
from rules.osr.tables import OIL


def in_pool(scene: Scene, at: Spot) -> list[Fighter]:
    """Return those who stand where a pool about `at` would lie. It does not spread through a wall."""
    near = (f for f in scene.fight.standing() if distance(f.at, at) <= scene.tables.value.oil_pool / 2)
    return [f for f in near if field.survey(scene).sight(at, f.at)]


def ignite(scene: Scene, target: Fighter, *, halved: bool = False) -> None:
    """Follow up a hit, whose damage was the first round's: splash those close by, and keep burning."""
    more = scene.tables.value.oil_rounds - 1
    if more and not target.is_out:
        scene.afflict(target, BURNING, more)
    scene.fight.pools.append(Pool(target.at, scene.fight.round + more, target.id, halved))
    for other in in_pool(scene, target.at):
        if other is not target:
            _burn(scene, other, halved=halved)


def burn_on(scene: Scene) -> None:
    """As a round begins, burn whoever is alight or still stands in a pool, once for each flask."""
    fight = scene.fight
    fight.pools = [pool for pool in fight.pools if pool.until >= fight.round]
    wading = {pool: {fighter.id for fighter in in_pool(scene, pool.at)} for pool in fight.pools}
    for fighter in fight.standing():
        alight = BURNING in fighter.conditions
        flasks = [p for p in fight.pools if fighter.id in wading[p] or (alight and p.victim == fighter.id)]
        if alight and not flasks:
            _burn(scene, fighter)
        for flask in flasks:
            if not fighter.is_out:
                _burn(scene, fighter, halved=flask.halved)


def _burn(scene: Scene, fighter: Fighter, *, halved: bool = False) -> None:
    roll = scene.dice.roll("burning", scene.tables.weapons[OIL].damage)
    soak = damage.soaked(scene.tables, fighter.sheet, roll)
    health.hurt(scene, fighter, damage.final(roll.total - soak, soak, halved=halved), "burning")
