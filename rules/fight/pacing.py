"""When a fight waits for the GM, and how it moves on without those who are absent."""

from rules.fight import events
from rules.fight.intents import Pass, Stunt
from rules.fight.state import TURN, Fighter
from rules.fight.system import AnyScene, AnySystem
from rules.refusal import Refusal

MOST_ROUNDS_WITH_NOBODY = 2
MOST_ROUNDS_IN_ONE_GO = 60


def reason_to_pause(scene: AnyScene, began_in: int) -> str:
    """Return why a fight that has run by itself since round `began_in` should stop now, if it should."""
    fight = scene.fight
    if fight.terms.gm_resolves and not scene.released and any(p.kind == TURN for p in fight.prompts.values()):
        return "declared"
    if fight.terms.round_cap is not None or fight.round - began_in <= MOST_ROUNDS_WITH_NOBODY:
        return ""
    people = [fighter for fighter in fight.standing() if fighter.owner is not None]
    if people and all(fighter.is_bot_run for fighter in people):
        return "absent"
    return "stalemate" if fight.round - began_in > MOST_ROUNDS_IN_ONE_GO else ""


def pause(scene: AnyScene, reason: str) -> None:
    scene.fight.paused = reason
    scene.emit(events.Paused(reason=reason))


def propose(system: AnySystem, scene: AnyScene, fighter: Fighter, stunt: Stunt) -> None:
    """Hold the round until the GM has ruled on something that no rule covers. A foe's needs no ruling."""
    text = " ".join(stunt.text.split())
    scene.emit(events.StuntProposed(who=fighter.id, text=text))
    if fighter.npc:
        _spend_turn_on_stunt(system, scene, fighter)
    else:
        fighter.stunt = text


def _spend_turn_on_stunt(system: AnySystem, scene: AnyScene, fighter: Fighter) -> None:
    fighter.stunt = ""
    prompt = scene.fight.prompts.get(fighter.id)
    if prompt and prompt.kind == TURN:
        system.apply(scene, fighter, Pass(stunt=True))
    else:
        fighter.kept = Pass(stunt=True)


def move_on(system: AnySystem, scene: AnyScene, *, skip: bool) -> None:
    """Do the GM's `next`: let a held round go on, or else answer for whoever is absent."""
    fight = scene.fight
    if not fight.round:
        raise Refusal("The fight has not begun. Start it with /encounter begin.")
    ruled = [fighter for fighter in fight.fighters.values() if fighter.stunt]
    fight.paused, scene.released, scene.commanding = "", True, False
    for fighter in ruled:
        _spend_turn_on_stunt(system, scene, fighter)
    if not ruled:
        answer_for_the_absent(system, scene, skip=skip)


def answer_for_the_absent(system: AnySystem, scene: AnyScene, *, skip: bool = False) -> None:
    """Give everyone awaited their prompt's default, or with `skip` have them lose the turn."""
    fight = scene.fight
    scene.commanding = False
    for prompt in list(fight.prompts.values()):
        fighter = fight.fighters[prompt.actor]
        if fight.prompts.get(fighter.id) is prompt and not (prompt.answered or fighter.is_bot_run):
            scene.emit(events.MovedPast(who=fighter.id))
            # One who has yet to pick a fight at least hits back.
            attackers = (foe.id for foe in fight.foes_of(fighter) if foe.last_target == fighter.id)
            fighter.last_target = fighter.last_target or next(attackers, "")
            system.apply(
                scene, fighter, Pass() if skip and prompt.kind == TURN else system.default(scene, fighter)
            )


def note_attendance(scene: AnyScene, began_in: int, *, present: bool) -> None:
    """Pause a fight that only its timer has moved for two rounds."""
    fight = scene.fight
    if present:
        fight.attended = began_in
    elif not (fight.outcome or fight.paused) and fight.round - fight.attended > MOST_ROUNDS_WITH_NOBODY:
        pause(scene, "absent")
