"""Who runs the fighter of a player who is absent, and how they get it back. The channel is told of both."""

from rules.fight import events
from rules.fight.intents import StandIn
from rules.fight.state import Fighter
from rules.fight.system import AnyScene


def begin(scene: AnyScene, fighter: Fighter, stand_in: StandIn) -> None:
    fighter.absent, fighter.owner = stand_in.player, stand_in.gm or stand_in.player
    if stand_in.gm:
        fighter.sheet.orders.pop("away", None)
    else:
        fighter.sheet.orders["away"] = "yes"
    scene.emit(events.StoodIn(who=fighter.id, player=stand_in.player, gm=stand_in.gm))


def end_if_back(scene: AnyScene, fighter: Fighter) -> None:
    """End the standing in, if the fighter waits for its own player again. Call this when that may be so."""
    if fighter.absent and fighter.owner == fighter.absent and not fighter.is_bot_run:
        scene.emit(events.TakenOver(who=fighter.id, owner=fighter.absent))
        fighter.absent = None
