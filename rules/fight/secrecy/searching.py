"""What a player does, and may not do, about the parts of a map that the party has not seen."""

from rules.fight import field, targets
from rules.fight.intents import Action, AnyIntent, Guard, Move, OpenDoor, Pass
from rules.fight.state import Fighter
from rules.fight.system import AnyScene
from rules.ground import Spot, distance
from rules.ground.route import along
from rules.ground.squares import SQUARE, square_at
from rules.refusal import Refusal

SEARCH = "search"
_FARTHEST = 120


def check_seen(scene: AnyScene, fighter: Fighter, intent: AnyIntent) -> None:
    """Refuse a player's order for an unseen square, in the same words whether it is floor or rock."""
    seen = scene.fight.seen
    typed = intent.where if isinstance(intent, Move) else intent.what if isinstance(intent, Guard) else None
    if seen is None or not typed or not fighter.is_players:
        return
    spot = targets.spot_named(typed) or targets.place_named(scene, typed)
    if spot and square_at(spot) not in seen:
        raise Refusal(
            f"The party has seen no floor at {field.name_of(scene, spot)}. Choose a place that the map shows."
        )


def search(scene: AnyScene, fighter: Fighter) -> Action:
    """Return a step in search of foes: over ground that has been seen, or else through a door."""
    survey, seen = field.survey(scene), scene.fight.seen or ()
    for goal in _leads(scene, fighter):
        if (route := survey.route(fighter.at, goal, through_doors=True)) is None:
            continue
        if route.doors and route.doors[0] in survey.doors_near(fighter.at):
            return OpenDoor()
        ends = (route.after(feet).end for feet in range(_FARTHEST, 0, -SQUARE))
        square = next((square for square in map(square_at, ends) if square in seen), None)
        if square and square != square_at(fighter.at):
            return Move(where=f"to {field.grid(scene).name(square)}", only=True)
    return Pass()


def _leads(scene: AnyScene, fighter: Fighter) -> list[Spot]:
    """Return where to look, best first. A scenario's foes can be heard, but a GM's give no sign."""
    fight, plan, seen = scene.fight, field.chart(scene), scene.fight.seen or ()
    if heard := [foe.at for foe in fight.foes_of(fighter) if not foe.npc]:
        return sorted(heard, key=lambda spot: distance(fighter.at, spot))
    costs = field.survey(scene).reachable(fighter.at, _FARTHEST)
    dark = [square.centre for square in sorted(costs, key=lambda s: (costs[s], s)) if square not in seen]
    opened = field.open_doors(scene)
    shut = [d for n, d in enumerate(plan.doors if plan else ()) if d.kind != "secret" and n not in opened]
    middles = [along(door.start, door.end, 0.5) for door in shut]
    beyond = [along(fighter.at, spot, 1 + 2 / max(distance(fighter.at, spot), 1)) for spot in middles]
    return dark[:1] + sorted(beyond, key=lambda spot: distance(fighter.at, spot))
