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
_AHEAD = 30
"""House: the feet that a searcher gets ahead of the last of the party, before slowing down."""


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
    """Return a step in search of foes: over ground that has been seen, or else through a door.

    The whole party makes for one place, and those in front let the others keep up.
    """
    survey, seen, party = field.survey(scene), scene.fight.seen or (), _party_of(scene, fighter)
    for goal in _leads(scene, party):
        if (route := survey.route(fighter.at, goal, through_doors=True)) is None:
            continue
        if route.doors and route.doors[0] in survey.doors_near(fighter.at):
            return OpenDoor()
        ways = (survey.route(ally.at, goal, through_doors=True) for ally in party)
        lead = max(way.cost for way in ways if way) - route.cost
        stride = max(_AHEAD - int(lead), 2 * SQUARE) if len(party) > 1 else _FARTHEST
        ends = (route.after(feet).end for feet in range(stride, 0, -SQUARE))
        square = next((square for square in map(square_at, ends) if square in seen), None)
        if square and square != square_at(fighter.at):
            return Move(where=f"to {field.grid(scene).name(square)}", only=True)
    return Pass()


def _party_of(scene: AnyScene, fighter: Fighter) -> list[Fighter]:
    """Return those who search together. Nobody waits for one who stands guard."""
    side = (ally for ally in scene.fight.standing() if ally.side == fighter.side)
    return [ally for ally in side if ally.id == fighter.id or not (ally.hidden or ally.guarding)]


def _leads(scene: AnyScene, party: list[Fighter]) -> list[Spot]:
    """Return where to look, nearest to any of the party first.

    A scenario's foes can be heard, but a GM's give no sign.
    """
    fight, plan, seen = scene.fight, field.chart(scene), scene.fight.seen or ()

    def nearest(spot: Spot) -> Spot:
        return min((ally.at for ally in party), key=lambda at: distance(at, spot))

    def gap(spot: Spot) -> float:
        return distance(nearest(spot), spot)

    if heard := [foe.at for foe in fight.foes_of(party[0]) if not foe.npc]:
        return sorted(heard, key=gap)
    reaches = (field.survey(scene).reachable(ally.at, _FARTHEST).items() for ally in party)
    unseen = ([(cost, square) for square, cost in reach if square not in seen] for reach in reaches)
    dark = [square.centre for _, square in sorted(min(squares) for squares in unseen if squares)]
    opened = field.open_doors(scene)
    shut = [d for n, d in enumerate(plan.doors if plan else ()) if d.kind != "secret" and n not in opened]
    middles = [along(door.start, door.end, 0.5) for door in shut]
    beyond = [along(nearest(spot), spot, 1 + 2 / max(gap(spot), 1)) for spot in middles]
    return dark + sorted(beyond, key=gap)
