"""House rules for holding a line: who is engaged, who guards whom, and who is dragged."""

from functools import singledispatch

from rules.fight import events
from rules.fight.conditions import PRONE, SURPRISED
from rules.fight.field.places import ARMS_LENGTH, NEXT_TO
from rules.fight.field.sight import in_reach
from rules.fight.scene import Scene
from rules.fight.state import F, Fight, Fighter
from rules.fight.system import AnyScene
from rules.sheets.sheet import Sheet
from rules.tables import Tables


@singledispatch
def threat(fighter: Fighter, scene: AnyScene) -> float:
    """Return the feet within which a standing fighter stops its foes, or 0 unless it is armed and able.

    A game gives its own answer with `@field.threat.register`, for its own kind of fighter.
    """
    return 0 if PRONE in fighter.conditions or SURPRISED in fighter.conditions else ARMS_LENGTH


def engaged_with(scene: Scene[Fight[F], Tables[Sheet]], fighter: Fighter) -> list[F]:
    """Return the armed and able foes that have a fighter within their reach."""
    foes = scene.fight.foes_of(fighter)
    near = [foe for foe in foes if (reach := threat(foe, scene)) and in_reach(scene, foe, fighter, reach)]
    return [foe for foe in near if bars_the_way(foe)] if near else near


def bars_the_way(fighter: Fighter) -> bool:
    """Return whether a fighter is one that foes must stop for: not in the air, and not a mere mount."""
    return not (fighter.aloft or fighter.is_docile)


def holds_a_place(fighter: Fighter) -> bool:
    return fighter.guarding is not None and not fighter.guarding.ally


def guardian_of(scene: Scene[Fight[F], Tables[Sheet]], target: Fighter, attacker: Fighter) -> F | None:
    """Return the guard who would take a melee attack that is meant for `target`."""
    for guard in scene.fight.fighters.values():
        if guard.guarding and guard.guarding.ally == target.id and guard.side == target.side != attacker.side:
            able = not (guard.is_out or guard.hidden) and threat(guard, scene)
            if able and in_reach(scene, guard, target, NEXT_TO):
                return guard
    return None


def step_in(scene: Scene[Fight[F], Tables[Sheet]], target: F, attacker: Fighter) -> F:
    """Return whom a melee attack on `target` falls on, and report it if that is a guard."""
    guard = guardian_of(scene, target, attacker)
    if guard:
        scene.emit(events.SteppedIn(who=guard.id, target=target.id))
    return guard or target


def dragged_by(scene: Scene[Fight[F], Tables[Sheet]], fighter: Fighter) -> F | None:
    """Return the fallen fighter that `fighter` still has hold of."""
    load = scene.fight.fighters.get(fighter.dragging)
    return load if load and load.down and not load.gone and in_reach(scene, fighter, load, NEXT_TO) else None
