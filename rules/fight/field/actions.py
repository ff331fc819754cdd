"""The actions that are the same in every game: doors, guarding, dragging, breath, mounting and aid."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rules import names
from rules.fight import aid, events
from rules.fight.conditions import PRONE
from rules.fight.creatures import is_stuck
from rules.fight.field import breath, line, mounts, moves, places
from rules.fight.field.bulk import reach_between
from rules.fight.field.places import ARMS_LENGTH, NEXT_TO
from rules.fight.field.routes import destination, gap_to_door
from rules.fight.field.sight import chart, in_reach, open_doors, survey
from rules.fight.field.walks import Course
from rules.fight.intents import (
    Breathe,
    CloseDoor,
    Dismount,
    Drag,
    FieldAction,
    Guard,
    Mount,
    OpenDoor,
    Treat,
    Use,
)
from rules.fight.state import Fighter, Post
from rules.fight.system import AnyScene
from rules.ground import Spot, distance
from rules.ground.squares import square_at
from rules.refusal import Refusal

_IN_THE_DOORWAY = 1


class _Checked(NamedTuple):
    action: FieldAction
    do: Callable[[], None]


def check(scene: AnyScene, fighter: Fighter, action: FieldAction, feet: float = 0) -> FieldAction:
    """Return the action with ids in place of typed names, or refuse it. Nothing changes.

    `feet` is how far the fighter may first walk, to get to what it guards or drags.
    """
    return _checked(scene, fighter, action, feet).action


def do(scene: AnyScene, fighter: Fighter, action: FieldAction, feet: float = 0) -> None:
    """Do an action, or refuse it as `check` would."""
    _checked(scene, fighter, action, feet).do()


def _checked(scene: AnyScene, fighter: Fighter, action: FieldAction, feet: float) -> _Checked:
    if fighter.sheet.nature.beast and isinstance(action, OpenDoor | CloseDoor | Drag | Mount | Use | Treat):
        raise Refusal(f"{fighter.name} is a beast, and has no hands for that. Choose another action.")
    if isinstance(action, OpenDoor | CloseDoor):
        return _door(scene, fighter, action)
    if isinstance(action, Breathe):
        blast = breath.aimed(scene, fighter, action.at)
        return _Checked(
            Breathe(at=action.at and blast.target.id), partial(breath.breathe, scene, fighter, blast)
        )
    if isinstance(action, Mount):
        return _mount(scene, fighter, action.steed, feet)
    if isinstance(action, Dismount):
        return _dismount(scene, fighter)
    if isinstance(action, Use | Treat):
        return _aid(scene, fighter, action, feet)
    if not scene.fight.terms.house_tactics:
        doing = "Guarding" if isinstance(action, Guard) else "Dragging"
        raise Refusal(f"{doing} is a house rule, which is off in this fight. Choose another action.")
    if isinstance(action, Guard):
        return _guard(scene, fighter, action.what, feet)
    return _drag(scene, fighter, action.who, feet)


def _door(scene: AnyScene, fighter: Fighter, action: OpenDoor | CloseDoor) -> _Checked:
    plan, opening, standing_open = chart(scene), isinstance(action, OpenDoor), open_doors(scene)
    near = [n for n in survey(scene).doors_near(fighter.at) if (n in standing_open) != opening]
    spot = places.spot_of(scene, action.door) if action.door else None
    if plan and spot:
        near = [number for number in near if gap_to_door(spot, plan.doors[number]) <= NEXT_TO]
    if not (plan and near):
        state = "shut" if opening else "open"
        raise Refusal(
            f"{fighter.name} is next to no {state} door{' there' if spot else ''}. /move to one first."
        )
    number = min(near, key=lambda number: gap_to_door(spot or fighter.at, plan.doors[number]))
    for other in [] if opening else scene.fight.foes_of(fighter):
        if gap_to_door(other.at, plan.doors[number]) < _IN_THE_DOORWAY:
            raise Refusal(f"{other.name} is in the doorway, so the door will not shut.")

    def swing() -> None:
        scene.fight.doors = tuple(sorted({*scene.fight.doors} ^ {number}))
        scene.emit(events.DoorWorked(who=fighter.id, door=number, opened=opening))

    return _Checked(action, swing)


def _guard(scene: AnyScene, fighter: Fighter, typed: str | None, feet: float) -> _Checked:
    if not line.threat(fighter, scene):
        raise Refusal(
            f"To stand guard, {fighter.name} must hold a melee weapon and be able to strike with it. "
            "Ready one with /act equip, or choose another action."
        )
    allies = [f for f in scene.fight.present() if f.side == fighter.side and f.id != fighter.id]
    known = {f.id: f.name for f in allies if not (f.gone or f.hidden)}
    what = "here" if typed is None else typed
    spot = (
        fighter.at if names.fold(what) == "here" else None if what in known else places.spot_of(scene, what)
    )
    if spot is None:
        marks = {mark.name: mark.name for mark in places.landmarks(scene)}
        what = names.pick(what, known | marks, "ally or place")
        spot = None if what in known else places.spot_of(scene, what)
    if spot is None:
        approach = walk_up_to(scene, fighter, scene.fight.fighters[what], feet)
    else:
        approach = _go_to(scene, fighter, spot, feet)

    def stand_guard() -> None:
        approach()
        fighter.guarding = Post(place=fighter.at) if spot else Post(ally=what)
        scene.emit(events.Guarded(who=fighter.id, target="" if spot else what, place=spot))

    return _Checked(Guard(what=typed and what), stand_guard)


def _drag(scene: AnyScene, fighter: Fighter, typed: str | None, feet: float) -> _Checked:
    held = line.dragged_by(scene, fighter)
    fallen = [f for f in scene.fight.present() if f.down and not (f.gone or f.hidden)]
    if not fallen:
        raise Refusal("Nobody has fallen, so there is nobody to drag.")
    if typed:
        load = scene.fight.fighters[names.pick(typed, {f.id: f.name for f in fallen}, "fallen fighter")]
    else:
        load = held or min(fallen, key=lambda f: (f.side != fighter.side, distance(fighter.at, f.at)))
    approach = walk_up_to(scene, fighter, load, feet)

    def take_hold() -> None:
        approach()
        for other in scene.fight.fighters.values():
            if other.dragging == load.id:
                other.dragging = ""
        fighter.dragging = "" if load is held else load.id
        scene.emit(events.Dragged(who=fighter.id, target=load.id, let_go=load is held))

    return _Checked(Drag(who=load.id), take_hold)


def _mount(scene: AnyScene, fighter: Fighter, typed: str | None, feet: float) -> _Checked:
    if fighter.riding:
        raise Refusal(f"{fighter.name} is already mounted. Get off with /act dismount.")
    free = mounts.free_for(scene, fighter)
    if not free:
        raise Refusal(f"{fighter.name}’s side has no free mount here. A GM can add one with /encounter add.")
    if PRONE in fighter.conditions:
        raise Refusal(f"{fighter.name} is on the ground. Get up with /act stand first.")
    mounts.check_free(scene, fighter)
    if typed:
        steed = scene.fight.fighters[names.pick(typed, {f.id: f.name for f in free}, "free mount")]
    else:
        steed = min(free, key=lambda f: (f.master != fighter.id, distance(fighter.at, f.at)))
    approach = walk_up_to(scene, fighter, steed, feet)

    def get_on() -> None:
        approach()
        fighter.riding, fighter.steed_span, fighter.at = steed.id, steed.span, steed.at
        fighter.trail, fighter.guarding, fighter.dragging = (), None, ""
        steed.kept, steed.guarding = None, None
        mounts.set_aloft(scene, fighter, aloft=False)
        scene.lift(steed, PRONE)
        scene.fight.prompts.pop(steed.id, None)
        scene.emit(events.Mounted(who=fighter.id, target=steed.id))

    return _Checked(Mount(steed=steed.id), get_on)


def _dismount(scene: AnyScene, fighter: Fighter) -> _Checked:
    steed = mounts.steed_of(scene, fighter)
    if steed is None:
        raise Refusal(f"{fighter.name} is not mounted. Get onto a mount with /act mount.")
    if is_stuck(fighter):
        mounts.check_free(scene, fighter)

    def get_off() -> None:
        mounts.set_aloft(scene, fighter, aloft=False)
        fighter.riding, fighter.steed_span = "", 0
        places.place(scene, fighter, fighter.at)
        scene.emit(events.Mounted(who=fighter.id, target=steed.id, off=True))

    return _Checked(Dismount(), get_off)


def _aid(scene: AnyScene, fighter: Fighter, action: Use | Treat, feet: float) -> _Checked:
    settled, patient = aid.checked(scene, fighter, action)
    approach = walk_up_to(scene, fighter, patient, feet)

    def give() -> None:
        approach()
        aid.give(scene, fighter, settled)

    return _Checked(settled, give)


def walk_up_to(scene: AnyScene, fighter: Fighter, other: Fighter, feet: float) -> Callable[[], object]:
    """Return the walk that brings a fighter next to another, or refuse if `feet` will not."""
    if other.id == fighter.id or in_reach(scene, fighter, other, NEXT_TO):
        return lambda: None
    end = destination(scene, fighter, Course(other.id), feet, ARMS_LENGTH)
    if distance(end, other.at) > reach_between(fighter, other, NEXT_TO) or not survey(scene).sight(
        end, other.at
    ):
        raise Refusal(
            f"{fighter.name} is too far from {other.name}. Use /move where:beside {other.name} first."
        )
    return partial(moves.follow, scene, fighter, Course(other.id), feet, ARMS_LENGTH)


def _go_to(scene: AnyScene, fighter: Fighter, spot: Spot, feet: float) -> Callable[[], object]:
    """Return the walk that brings a fighter into a spot's square, or refuse if `feet` will not."""
    if square_at(fighter.at) == square_at(spot):
        return lambda: None
    if square_at(destination(scene, fighter, Course(spot=spot), feet, 0)) != square_at(spot):
        name = places.name_of(scene, spot)
        raise Refusal(f"{fighter.name} cannot get to {name} and guard it this turn. Use /move first.")
    return partial(moves.follow, scene, fighter, Course(spot=spot), feet, 0)
