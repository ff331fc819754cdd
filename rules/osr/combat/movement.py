"""Moving, fleeing, and who is in melee with whom."""

from functools import partial

from rules import names
from rules.fight import targets, turns
from rules.fight.conditions import PRONE
from rules.fight.intents import Flee, Move
from rules.ground import distance
from rules.osr import stats
from rules.osr.conditions import BARRIER
from rules.osr.state import CheckedAction, Fighter, Scene
from rules.refusal import Refusal


def in_melee_with(scene: Scene, fighter: Fighter) -> list[Fighter]:
    """Return the foes within reach that can fight."""
    reach = scene.tables.value.reach
    near = (foe for foe in scene.fight.foes_of(fighter) if distance(fighter.at, foe.at) <= reach)
    return [foe for foe in near if not stats.is_helpless(scene, foe) and BARRIER not in foe.conditions]


def why_rooted(scene: Scene, fighter: Fighter) -> str:
    return next((name for name, row in stats.conditions(scene, fighter).items() if row.rooted), "")


def feet_left(scene: Scene, fighter: Fighter, pace: str = "walk") -> float:
    """Return how much farther the fighter can go this round at a pace, or in a "charge"."""
    if why_rooted(scene, fighter):
        return 0
    paces = stats.paces(scene.tables, fighter.sheet)
    whole = paces["walk"] * scene.tables.value.charge_moves if pace == "charge" else paces[pace]
    return max(0, whole - fighter.turn.feet)


def has_outrun(scene: Scene, fighter: Fighter, pace: str) -> bool:
    """Return whether the fighter has gone farther this round than `pace` would."""
    return fighter.turn.feet > stats.paces(scene.tables, fighter.sheet)[pace]


def plan_move(scene: Scene, fighter: Fighter, move: Move) -> CheckedAction:
    course = targets.course_for(scene.fight, fighter, move)
    pace = pick_pace(scene, fighter, move.pace)
    feet = _room_to_move(scene, fighter, pace)
    reach = scene.tables.value.reach
    if (
        course.target
        and not course.away
        and distance(fighter.at, scene.fight.fighters[course.target].at) <= reach
    ):
        raise Refusal(f"{fighter.name} is already within reach. Use /attack.")

    def go() -> None:
        fighter.turn.start = fighter.turn.start or fighter.at
        note_move(fighter, targets.follow(scene, fighter, course, feet, reach, pace))

    notes = () if move.only or pace != "walk" else ("add-action",)
    return CheckedAction(turns.spelt_out(move, course, pace), go, notes=notes, free=not move.only)


def pick_pace(scene: Scene, fighter: Fighter, typed: str | None) -> str:
    return names.pick_word(typed or "walk", stats.paces(scene.tables, fighter.sheet), "pace")


def plan_flight(scene: Scene, fighter: Fighter) -> CheckedAction:
    turns.check_way_out(scene)
    feet = _room_to_move(scene, fighter, "run")
    return CheckedAction(
        Flee(), partial(turns.flee, scene, fighter, feet, scene.tables.value.escape_distance)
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
