"""The Move menu: named places to go to, and what there is to open, guard or drag. Also, who needs aid."""

from collections.abc import Iterator
from contextlib import suppress

from rules.fight import aid
from rules.fight.field import actions, mounts, places
from rules.fight.field.bulk import reach_between
from rules.fight.field.places import NEXT_TO
from rules.fight.field.sight import chart, grid, open_doors, survey
from rules.fight.intents import (
    Action,
    CloseDoor,
    Dismount,
    Drag,
    FieldAction,
    Flee,
    Guard,
    Mount,
    Move,
    OpenDoor,
    Treat,
    Use,
)
from rules.fight.state import Fighter
from rules.fight.system import MORE, AnyScene
from rules.ground import distance
from rules.ground.squares import square_at
from rules.refusal import Refusal

MOVE = "move"
_MOST_PLACES, _MOST_ALLIES = 8, 4


def offers(scene: AnyScene, fighter: Fighter, feet: float = 0) -> Iterator[tuple[str, Action, str]]:
    """Yield the Move menu as candidates for `turns.legal_offers`. A duel on open ground has none.

    `feet` is as for `check`. Mounting and dismounting go under More.
    """
    fight = scene.fight
    yield from _aid(scene, fighter)
    if not fight.terms.ground.map and len(fight.fighters) <= 2:
        return
    if fighter.riding or mounts.free_for(scene, fighter):
        key, deed = ("dismount", Dismount()) if fighter.riding else ("mount", Mount())
        with suppress(Refusal):
            yield key, actions.check(scene, fighter, deed, feet), MORE
    if mounts.is_held_fast(scene, fighter):
        return
    others = sorted(fight.present(), key=lambda other: distance(fighter.at, other.at))
    allies = [f for f in others if f.side == fighter.side and f.id != fighter.id and not (f.gone or f.hidden)]
    allies = [ally for ally in allies if fight.takes_turns(ally)][:_MOST_ALLIES]
    full = places.taken(scene, fighter) | {square_at(fighter.at)}
    marks = sorted(places.landmarks(scene), key=lambda mark: distance(fighter.at, mark.at))
    named = {grid(scene).name(square_at(mark.at)): mark for mark in marks if square_at(mark.at) not in full}
    squares = list(named)[:_MOST_PLACES]
    for square in squares:
        yield f"go:{square}", Move(where=f"to {square}"), MOVE
    for ally in allies:
        if distance(fighter.at, ally.at) > reach_between(fighter, ally, NEXT_TO):
            yield f"beside:{ally.id}", Move(where=f"beside {ally.id}"), MOVE
    acts = dict(_door_acts(scene, fighter))
    if fight.terms.house_tactics:
        acts["guard"] = Guard()
        acts |= {f"hold:{square}": Guard(what=square) for square in squares if named[square].hold}
        acts |= {f"guard:{ally.id}": Guard(what=ally.id) for ally in allies if not ally.is_dead}
        acts |= {f"drag:{ally.id}": Drag(who=ally.id) for ally in allies if ally.down}
    for key, act in acts.items():
        try:
            yield key, actions.check(scene, fighter, act, feet), MOVE
        except Refusal:
            continue
    if fight.terms.house_tactics and allies:
        yield "retreat", Flee(party=True), MOVE


def _aid(scene: AnyScene, fighter: Fighter) -> Iterator[tuple[str, Action, str]]:
    """Yield a potion, which is in plain view when the need is great, and first aid for the fallen."""
    tables, sheet = scene.tables, fighter.sheet
    if potion := aid.potion_for(tables, sheet):
        yield "drink", Use(item=potion), "" if aid.hurt(fighter, scene) >= aid.BADLY_HURT else MORE
    if fighter.conditions and (cure := aid.potion_for(tables, sheet, fighter.conditions)):
        yield "cure", Use(item=cure), ""
    fallen = [ally for ally in aid.needy(scene, fighter) if ally.down and not ally.is_docile]
    for ally in fallen[:_MOST_ALLIES]:
        if potion:
            yield f"dose:{ally.id}", Use(item=potion, target=ally.id), ""
        yield f"treat:{ally.id}", Treat(target=ally.id), MORE


def _door_acts(scene: AnyScene, fighter: Fighter) -> Iterator[tuple[str, FieldAction]]:
    """Yield what can be done to the doors at hand. A shut secret door is never offered."""
    if plan := chart(scene):
        for number in survey(scene).doors_near(fighter.at):
            if number in open_doors(scene):
                yield "close-door", CloseDoor()
            elif plan.doors[number].kind != "secret":
                yield "open-door", OpenDoor()
