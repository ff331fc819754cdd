"""Moving, fleeing, and who is in melee with whom."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from rules import names
from rules.fight import field, targets, turns
from rules.fight.conditions import PRONE
from rules.fight.intents import FieldAction, Flee, Move
from rules.ground import distance
from rules.osr import stats
from rules.osr.combat import equipment
from rules.osr.conditions import BARRIER
from rules.osr.sheet import UNARMED
from rules.osr.state import CheckedAction, Fighter, Scene
from rules.refusal import Refusal


@field.threat.register
def _(fighter: Fighter, scene: Scene) -> float:
    """House: it takes a melee weapon in hand, or teeth or claws, to bar the way."""
    key = equipment.held(fighter)
    armed = (key != UNARMED and not scene.tables.weapons[key].shoots) or fighter.sheet.nature.beast
    able = PRONE not in fighter.conditions and not stats.is_idle(scene, fighter)
    return scene.tables.value.reach if armed and able else 0


def is_open_duel(scene: Scene) -> bool:
    """Return whether two are alone on open ground, where every way is straight and each faces the other."""
    return len(scene.fight.fighters) <= 2 and not scene.fight.terms.ground.map


def in_melee_with(scene: Scene, fighter: Fighter) -> list[Fighter]:
    """Return the foes that can fight, and have the fighter within their reach."""
    fight, reach = scene.fight, scene.tables.value.reach
    near = (
        f for f in fight.foes_of(fighter) if field.in_reach(scene, f, fighter, reach) and fight.takes_turns(f)
    )
    return [foe for foe in near if not stats.is_helpless(scene, foe) and BARRIER not in foe.conditions]


def gap_between(fighter: Fighter, other: Fighter) -> float:
    """Return the reach that a weapon would need: the distance, less what size and long limbs make up."""
    return distance(fighter.at, other.at) - field.reach_between(fighter, other, 0)


def is_at_hand(scene: Scene, fighter: Fighter, other: Fighter) -> bool:
    """Return whether a melee blow would need no step, walls aside."""
    near = gap_between(fighter, other) <= scene.tables.value.reach
    return near and not (other.aloft and field.is_overhead(fighter, other))


def ends_in_reach(scene: Scene, walk: field.Walk, target: Fighter, reach: float) -> bool:
    return distance(walk.end, target.at) <= reach and field.survey(scene).sight(walk.end, target.at)


def why_rooted(scene: Scene, fighter: Fighter) -> str:
    return next((name for name, row in stats.conditions(scene, fighter).items() if row.rooted), "")


def feet_left(scene: Scene, fighter: Fighter, pace: str = "walk") -> float:
    """Return how much farther the fighter can go this round at a pace, or in a "charge"."""
    if why_rooted(scene, fighter):
        return 0
    paces = _paces(scene, fighter)
    whole = paces["walk"] * scene.tables.value.charge_moves if pace == "charge" else paces[pace]
    return max(0, whole - fighter.turn.feet)


def _paces(scene: Scene, fighter: Fighter) -> Mapping[str, float]:
    """Return the feet of each pace as the fighter now goes: on foot, on a mount or by wing."""
    if not (fighter.riding or fighter.sheet.nature.flight):
        return stats.paces(scene.tables, fighter.sheet)

    def on_foot(mover: Fighter) -> float:
        return 0 if why_rooted(scene, mover) else stats.paces(scene.tables, mover.sheet)["walk"]

    walk = field.speed_of(scene, fighter, on_foot)
    run = walk * scene.tables.value.moves_per_turn
    return {"walk": walk, "jog": run // 2, "run": run}


def has_outrun(scene: Scene, fighter: Fighter, pace: str) -> bool:
    """Return whether the fighter has gone farther this round than `pace` would."""
    return fighter.turn.feet > 0 and fighter.turn.feet > _paces(scene, fighter)[pace]


def plan_move(scene: Scene, fighter: Fighter, move: Move) -> CheckedAction:
    course = targets.course_for(scene.fight, fighter, move)
    pace = pick_pace(scene, fighter, move.pace)
    feet = _room_to_move(scene, fighter, pace)
    reach = scene.tables.value.reach
    if (
        course.target
        and not course.away
        and field.in_reach(scene, fighter, scene.fight.fighters[course.target], reach)
    ):
        raise Refusal(f"{fighter.name} is already within reach. Use /attack.")

    def go() -> None:
        fighter.turn.start = fighter.turn.start or fighter.at
        note_move(fighter, targets.follow(scene, fighter, course, feet, reach, pace))

    notes = () if move.only or move.onward or pace != "walk" else ("add-action",)
    spelt = turns.spelt_out(move, course, pace)
    return CheckedAction(
        replace(spelt, onward=True) if move.onward else spelt, go, notes=notes, free=not move.only
    )


def pick_pace(scene: Scene, fighter: Fighter, typed: str | None) -> str:
    return names.pick_word(typed or "walk", stats.paces(scene.tables, fighter.sheet), "pace")


def plan_field_action(scene: Scene, fighter: Fighter, action: FieldAction) -> CheckedAction:
    """Check the working of a door, guarding or dragging. Each takes the turn, and may begin with a walk."""
    feet = feet_left(scene, fighter)
    checked = field.check(scene, fighter, action, feet)

    def do() -> None:
        start = fighter.at
        field.do(scene, fighter, checked, feet)
        note_move(fighter, distance(start, fighter.at))

    return CheckedAction(checked, do)


def plan_flight(scene: Scene, fighter: Fighter, *, party: bool = False) -> CheckedAction:
    turns.check_way_out(scene)
    if party:
        field.check_call(scene)
    feet = _room_to_move(scene, fighter, "run")
    return CheckedAction(
        Flee(party=party), partial(turns.flee, scene, fighter, feet, scene.tables.value.escape_distance)
    )


def note_move(fighter: Fighter, feet: float) -> None:
    """Count `feet` against the round's movement. Moving spoils an aim."""
    if feet:
        fighter.turn.feet = round(fighter.turn.feet + feet, 1)
        fighter.aiming_at = ""


def _room_to_move(scene: Scene, fighter: Fighter, pace: str) -> float:
    if reason := why_rooted(scene, fighter):
        advice = "Get up with /act stand." if reason == PRONE else "Choose another action."
        raise Refusal(f"{fighter.name} is {names.spoken(reason)}, and cannot move. {advice}")
    if feet := feet_left(scene, fighter, pace):
        return feet
    raise Refusal(f"{fighter.name} can {pace} no farther this round. Choose an action, or /act pass.")
