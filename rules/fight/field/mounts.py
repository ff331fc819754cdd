"""Riders and their mounts. All of it is house, but for what a game says of a lance."""

from collections.abc import Callable

from rules.fight.creatures import is_stuck
from rules.fight.field.air import flight_of
from rules.fight.scene import Scene
from rules.fight.state import F, Fight, Fighter
from rules.fight.system import AnyScene
from rules.refusal import Refusal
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


def partner_of(scene: AnyScene, fighter: Fighter) -> Fighter | None:
    """Return whoever shares a fighter's place: its mount, or its rider."""
    if fighter.riding:
        return steed_of(scene, fighter)
    return rider_of(scene, fighter) if fighter.sheet.nature.bears_rider else None


def free_for(scene: AnyScene, fighter: Fighter) -> list[Fighter]:
    """Return the riderless mounts of a fighter's side that are large enough for it."""
    if fighter.sheet.nature.bears_rider:
        return []
    return [
        steed
        for steed in scene.fight.fighters.values()
        if steed.sheet.nature.bears_rider and steed.side == fighter.side and steed.span >= fighter.span
        if not (steed.is_out or steed.hidden or rider_of(scene, steed))
    ]


def flies(scene: AnyScene, fighter: Fighter) -> bool:
    """Return whether a fighter's moves are by wing, which may be its mount's."""
    mover = (fighter.riding and steed_of(scene, fighter)) or fighter
    return bool(mover.sheet.nature.flight and flight_of(mover))


def set_aloft(scene: AnyScene, fighter: Fighter, *, aloft: bool) -> None:
    fighter.aloft = aloft
    if partner := partner_of(scene, fighter):
        partner.aloft = aloft


def is_held_fast(scene: AnyScene, fighter: Fighter) -> bool:
    """Return whether a fighter or its mount is stuck."""
    return is_stuck(fighter) or bool(fighter.riding and is_stuck(scene.fight.fighters[fighter.riding]))


def check_free(scene: AnyScene, fighter: Fighter) -> None:
    """Refuse to move one who is stuck."""
    if is_stuck(fighter):
        raise Refusal(
            f"{fighter.name} is held fast, and tries to break free at the end of each round. "
            "Until then, attack what is in reach, or /act pass."
        )
    if is_held_fast(scene, fighter):
        raise Refusal(f"{fighter.name}’s mount is held fast. Fight from the saddle, or /act dismount.")


def check_own_turn(scene: AnyScene, steed: Fighter) -> None:
    """Refuse an action to a mount that takes no turns."""
    if rider := rider_of(scene, steed):
        raise Refusal(f"{steed.name} goes where {rider.name} rides it. Act as {rider.name}.")
    if steed.is_docile:
        raise Refusal(f"{steed.name} is not made for war, and waits for a rider to use /act mount.")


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
