"""Riders and their mounts. All of it is house, but for what a game says of a lance."""

from collections.abc import Callable

from rules.fight.creatures import is_stuck
from rules.fight.field.air import flight_of
from rules.fight.scene import Scene
from rules.fight.state import F, Fight, Fighter
from rules.sheets.sheet import Sheet
from rules.tables import Tables

_RUN_UP = 20


def steed_of(scene: Scene[Fight[F], Tables[Sheet]], fighter: Fighter) -> F | None:
    """Return the mount that carries a fighter, who then moves at its speed."""
    steed = scene.fight.fighters.get(fighter.riding)
    return steed if steed and not (steed.is_out or fighter.is_out) else None


def rider_of(scene: Scene[Fight[F], Tables[Sheet]], steed: Fighter) -> F | None:
    """Return the fighter that a mount carries. Such a mount takes no turn of its own."""
    if not steed.sheet.nature.bears_rider or steed.is_out:
        return None
    return next((f for f in scene.fight.fighters.values() if f.riding == steed.id and not f.is_out), None)


def speed_of(scene: Scene[Fight[F], Tables[Sheet]], fighter: F, on_foot: Callable[[F], float]) -> float:
    """Return the feet that a fighter moves in a round: its mount's, by wing if faster, or 0 if stuck.

    `on_foot` is the game's own speed for any of its fighters.
    """
    mover = (fighter.riding and steed_of(scene, fighter)) or fighter
    return 0 if is_stuck(fighter) or is_stuck(mover) else max(on_foot(mover), flight_of(mover))


def has_charged(
    scene: Scene[Fight[F], Tables[Sheet]], fighter: Fighter, feet: float, least: float = _RUN_UP
) -> bool:
    """Return whether a fighter is mounted, and the `feet` ridden to this blow are enough for a lance."""
    return feet >= least and steed_of(scene, fighter) is not None
