"""Riders and their mounts. All of it is house, but for what a game says of a lance."""

from rules.fight.scene import Scene
from rules.fight.state import F, Fight, Fighter
from rules.sheets.sheet import Sheet
from rules.tables import Tables


def steed_of(scene: Scene[Fight[F], Tables[Sheet]], fighter: Fighter) -> F | None:
    """Return the mount that carries a fighter, who then moves at its speed."""
    steed = scene.fight.fighters.get(fighter.riding)
    return steed if steed and not (steed.is_out or fighter.is_out) else None


def rider_of(scene: Scene[Fight[F], Tables[Sheet]], steed: Fighter) -> F | None:
    """Return the fighter that a mount carries. Such a mount takes no turn of its own."""
    if not steed.sheet.nature.bears_rider or steed.is_out:
        return None
    return next((f for f in scene.fight.fighters.values() if f.riding == steed.id and not f.is_out), None)
