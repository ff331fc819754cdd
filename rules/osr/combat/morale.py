"""When monsters and hirelings lose their nerve, and what they do then."""

from rules import tactics
from rules.fight.conditions import FEARLESS
from rules.fight.state import LEFT, REMOVED, YIELDED
from rules.osr import stats
from rules.osr.combat import movement
from rules.osr.conditions import ROUTED
from rules.osr.events import Acted, MoraleChecked
from rules.osr.state import Fighter, Scene
from rules.refusal import Refusal

_FIRST_LOSS, _HALF_STRENGTH = 1, 2
_UNBREAKABLE = 12


def check_side(scene: Scene, side: str) -> None:
    """Check a side's morale: as one if it is a band of monsters under the house tactics, or else singly."""
    fight = scene.fight
    band = [fighter for fighter in fight.present() if fighter.side == side and not _is_a_mount(fighter)]
    standing = [fighter for fighter in band if not fighter.is_out]
    if not (fight.terms.house_tactics and len(band) > 1 and all(map(_has_morale, band))):
        for fighter in standing:
            check(scene, fighter)
        return
    wavering = [f for f in standing if _can_break(f) and not stats.is_helpless(scene, f)]
    if not (wavering and tactics.group_breaks(fight, side, fight.checked_at.get(side, 0))):
        return
    fight.checked_at[side] = tactics.losses(fight, side)
    # One in hiding speaks for the band only if all are, since the roll would give it away.
    boldest = max(wavering, key=lambda fighter: (not fighter.hidden, fighter.sheet.morale))
    if not _holds(scene, boldest, band=len(wavering) > 1):
        for fighter in standing:
            if _can_break(fighter):
                scene.afflict(fighter, ROUTED)


def check(scene: Scene, fighter: Fighter) -> None:
    """Check one fighter's morale after a new setback for its side."""
    if not _can_break(fighter):
        return
    setbacks = _setbacks(scene, fighter)
    if setbacks <= fighter.shaken or stats.is_helpless(scene, fighter):
        return
    fighter.shaken = setbacks
    if not _holds(scene, fighter):
        scene.afflict(fighter, ROUTED)


def bolt(scene: Scene, fighter: Fighter) -> None:
    """Run for it, or yield where there is no running. A cornered beast has its turn, and fights on."""
    try:
        flight = movement.plan_flight(scene, fighter)
    except Refusal:
        if fighter.sheet.nature.beast:
            fighter.turn.done = False
            scene.emit(Acted(who=fighter.id, doing="at-bay"))
            scene.lift(fighter, ROUTED)
        else:
            scene.withdraw(fighter, YIELDED)
    else:
        flight.do()


def _is_a_mount(fighter: Fighter) -> bool:
    return bool(fighter.master) or fighter.is_docile


def _has_morale(fighter: Fighter) -> bool:
    """Return whether the dice speak for a fighter's nerve. A player's own is their affair."""
    return fighter.sheet.morale > 0 and (fighter.owner is None or fighter.npc)


def _can_break(fighter: Fighter) -> bool:
    settled = FEARLESS in fighter.conditions or ROUTED in fighter.conditions
    return _has_morale(fighter) and fighter.sheet.morale < _UNBREAKABLE and not settled


def _holds(scene: Scene, fighter: Fighter, *, band: bool = False) -> bool:
    roll, score = scene.dice.roll("morale", "2d6"), fighter.sheet.morale
    scene.emit(MoraleChecked(who=fighter.id, roll=roll, score=score, held=roll.total <= score, band=band))
    return roll.total <= score


def _setbacks(scene: Scene, fighter: Fighter) -> int:
    side = [
        f
        for f in scene.fight.fighters.values()
        if f.side == fighter.side and f.gone not in (LEFT, REMOVED) and not _is_a_mount(f)
    ]
    if len(side) == 1:  # Half the strength of one who fights alone is half its hit points.
        return _HALF_STRENGTH * (2 * fighter.sheet.hit_points_left <= fighter.sheet.hit_points)
    losses = sum(member.is_out for member in side)
    return _HALF_STRENGTH if 2 * losses >= len(side) else _FIRST_LOSS if losses else 0
