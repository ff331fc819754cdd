"""When a fight waits for the GM, and how it moves on without those who are absent."""

from rules import events
from rules.intents import Pass, Stunt
from rules.refusal import Refusal
from rules.state import TURN, Fighter
from rules.system import AnyScene, AnySystem

MOST_ROUNDS_WITH_NOBODY = 2


def pause(scene: AnyScene, reason: str) -> None:
    scene.fight.paused = reason
    scene.emit(events.Paused(reason=reason))


def propose(scene: AnyScene, fighter: Fighter, stunt: Stunt) -> None:
    """Hold the round until the GM has ruled on something that no rule covers."""
    fighter.stunt = " ".join(stunt.text.split())
    scene.emit(events.StuntProposed(who=fighter.id, text=fighter.stunt))


def move_on(system: AnySystem, scene: AnyScene, *, skip: bool) -> None:
    """Do the GM's `next`: let a held round go on, or else answer for whoever is absent."""
    fight = scene.fight
    if not fight.round:
        raise Refusal("The fight has not begun. Start it with /encounter begin.")
    ruled = [fighter for fighter in fight.fighters.values() if fighter.stunt]
    fight.paused, scene.released, scene.commanding = "", True, False
    for fighter in ruled:
        fighter.stunt = ""
        prompt = fight.prompts.get(fighter.id)
        if prompt and prompt.kind == TURN:
            system.apply(scene, fighter, Pass(stunt=True))
        else:
            fighter.kept = Pass(stunt=True)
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
