"""The one loop that play, tests and simulation share."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from random import Random

from rules.dice.game_dice import Dice
from rules.fight import events, field, pacing, roster, targets
from rules.fight.audience import Audience
from rules.fight.changes import fighter_changes
from rules.fight.ending import aftermath
from rules.fight.events import Event
from rules.fight.intents import (
    Action,
    Attack,
    Begin,
    Cast,
    Command,
    End,
    Flee,
    Join,
    Leave,
    Move,
    Next,
    Open,
    Set,
    SetOrder,
    Stunt,
    Timeout,
    Undo,
    Yield,
)
from rules.fight.scene import Scene
from rules.fight.secrecy import fog, quiet_changes, view
from rules.fight.state import LEFT, TURN, YIELDED, Fight, Fighter, Outcome
from rules.fight.system import AnyScene, AnySystem
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet
from rules.tables import Tables

Chooser = Callable[[AnyScene, Fighter], Action | Yield]


def seal_of(seed: str) -> str:
    """Return the hash that binds a fight to its seed, and gives away none of its dice.

    It is the first half of the SHA-256, which fits one line on a phone.
    """
    return hashlib.sha256(seed.encode()).hexdigest()[:32]


def play(
    system: AnySystem,
    fight: Fight[Fighter],
    tables: Tables[Sheet],
    commands: Sequence[Command],
    dice: Dice | None = None,
) -> list[Event]:
    """Apply one person's commands, then run the fight until a person is needed.

    The dice follow from the fight's seed and from how often it has rolled, so the same state and
    the same commands give the same events.
    """
    happened: list[Event] = []
    for _ in playing(system, fight, tables, commands, happened, dice):
        pass
    return happened


def playing(
    system: AnySystem,
    fight: Fight[Fighter],
    tables: Tables[Sheet],
    commands: Sequence[Command],
    happened: list[Event],
    dice: Dice | None = None,
) -> Iterator[None]:
    """Do what `play` does, one step for each `next`, and add what happens to `happened`, which starts empty.

    The fight is half made until the last step, so nothing else may use it meanwhile.
    """
    if fight.outcome:
        raise Refusal("This fight is over. Start another with /fight.")
    dice = dice or Dice(Random(f"{fight.terms.seed}:{fight.reroll}:{fight.throws}"))
    scene = Scene(fight, tables, dice, happened)
    lookout = fog.Lookout(scene) if fight.terms.fog else None
    scene.screen = lookout.screen if lookout else None
    began_in = fight.round
    for command in commands:
        # Of several who act on one command, an earlier one may fell a later one.
        felled = any(isinstance(e, events.WentOut) and e.who == command.actor for e in scene.events)
        if not (fight.outcome or felled):
            scene.commanding = True
            obey(system, scene, command)
            yield
    scene.commanding = False
    if fight.paused == "absent":
        fight.paused = ""
    yield from _running(system, scene, system.choose)
    if lookout:
        lookout.look()
    if fight.outcome and fight.terms.lasting:
        aftermath.settle(system, scene)
    pacing.note_attendance(scene, began_in, present=not any(isinstance(c.intent, Timeout) for c in commands))
    fight.throws += scene.dice.used


def rewind(earlier: Fight[Fighter], latest: Fight[Fighter], undo: Undo) -> list[Event]:
    """Make `earlier` follow `latest`, with its prompts reissued so that no button from before still works."""
    earlier.prompt_id = latest.prompt_id + (not undo.quiet)
    earlier.overseen = latest.overseen  # The log still holds the secret.
    for prompt in earlier.prompts.values():
        prompt.id = earlier.prompt_id
    if undo.reroll:
        # Prompt ids only grow, so this is a value that the fight has never rolled with.
        earlier.reroll = earlier.prompt_id
    return [events.Undone(reroll=undo.reroll, audience=Audience.GM if undo.quiet else Audience.PUBLIC)]


def run(system: AnySystem, scene: AnyScene, choose: Chooser | None = None) -> None:
    """Answer for the bot's fighters and step the system on, until a person is needed or the fight ends."""
    for _ in _running(system, scene, choose or system.choose):
        pass


def _running(system: AnySystem, scene: AnyScene, choose: Chooser) -> Iterator[None]:
    fight = scene.fight
    began_in = fight.round
    held = fight.is_held
    while fight.round and not _is_decided(scene) and not held:
        if scene.risen:
            _make_room(scene)
        if fight.prompts and (awaited := fight.awaited()):
            if not _answer_for(system, scene, awaited, choose):
                return
        elif fight.paused:
            return
        elif reason := pacing.reason_to_pause(scene, began_in):
            pacing.pause(scene, reason)
        else:
            scene.released = False
            system.advance(scene)
        yield


def obey(system: AnySystem, scene: AnyScene, command: Command) -> None:
    """Apply one command, without running the bot's fighters or advancing the round."""
    first, intent = len(scene.events), command.intent
    scene.fight.overseen |= command.over_host
    if command.by_proxy:
        scene.emit(events.ActedFor(who=_actor(scene, command).id, orders=isinstance(intent, SetOrder)))
    if isinstance(intent, Open | Join | Begin | Next | Timeout | Undo | End):
        _direct(system, scene, intent)
    elif isinstance(intent, Leave):
        scene.withdraw(_actor(scene, command), LEFT)
    elif isinstance(intent, Action):
        _declare(system, scene, _actor(scene, command), intent)
    elif isinstance(intent, Yield | Stunt):
        _act(system, scene, _actor(scene, command), intent)
    elif isinstance(intent, Set) and command.audience is Audience.GM:
        with quiet_changes.unnoticed(fighter := _actor(scene, command)):
            fighter_changes.amend(system, scene, fighter, intent)
    else:
        fighter_changes.amend(system, scene, _actor(scene, command), intent)
    _make_room(scene)
    for event in scene.events[first:]:
        if event.audience is Audience.PUBLIC or command.audience is Audience.GM:
            event.audience = command.audience


def _make_room(scene: AnyScene) -> None:
    """Move aside whoever has got up in a square that another has stepped into."""
    while scene.risen:
        fighter = scene.risen.pop()
        field.place(scene, fighter, fighter.at)


def _actor(scene: AnyScene, command: Command) -> Fighter:
    if command.actor is None:
        raise KeyError(f"{type(command.intent).__name__} needs an actor.")
    return scene.fight.fighters[command.actor]


def _direct(
    system: AnySystem, scene: AnyScene, intent: Open | Join | Begin | Next | Timeout | Undo | End
) -> None:
    """Apply a command that is for the fight as a whole."""
    match intent:
        case Open():
            scene.emit(events.Opened())
        case Join():
            roster.admit(system, scene, intent)
        case Begin():
            roster.begin(system, scene)
        case Next():
            pacing.move_on(system, scene, skip=intent.skip)
        case Timeout():
            pacing.answer_for_the_absent(system, scene)
        case End():
            scene.finish(Outcome("called-off"))
        case Undo():
            raise ValueError("An undo needs the earlier state: use rewind.")


def _declare(system: AnySystem, scene: AnyScene, fighter: Fighter, action: Action) -> None:
    """Take a person's action, and give its receipt only figures that follow from what they know."""
    if isinstance(action, Move):
        action = targets.placed(scene, action)
    elif isinstance(action, Flee) and action.party:
        field.check_call(scene)
    first, can_act = len(scene.events), scene.fight.round and not fighter.is_out
    if can_act and isinstance(action, Move | Flee):
        field.check_free(scene, fighter)
    if can_act:
        action = view.as_meant(system, scene, fighter, action)
    expected = view.expected(system, scene.tables, scene.fight, fighter, action) if can_act else None
    _act(system, scene, fighter, action)
    if expected is None:
        return
    for event in scene.events[first:]:
        if isinstance(event, events.Declared):
            known = expected.pop(0) if expected else events.Declared(action=event.action)
            event.chance, event.odds, event.notes = known.chance, known.odds, known.notes


def _act(system: AnySystem, scene: AnyScene, fighter: Fighter, action: Action | Yield | Stunt) -> None:
    if not scene.fight.round:
        raise Refusal("The fight has not begun. The GM starts it with /encounter begin.")
    if fighter.is_out:
        raise Refusal(f"{fighter.name} is out of the fight. See how it stands with /encounter status.")
    if (
        fighter.sheet.nature.bears_rider
        and not isinstance(action, Yield)
        and fighter.id not in scene.fight.prompts
    ):
        field.check_own_turn(scene, fighter)
    if isinstance(action, Stunt):
        pacing.propose(system, scene, fighter, action)
        return
    if isinstance(action, Yield):
        scene.withdraw(fighter, YIELDED)
    else:
        _apply(system, scene, fighter, action)
    fighter.stunt = ""


def _apply(system: AnySystem, scene: AnyScene, fighter: Fighter, action: Action) -> None:
    """Have the game take an action, and then do what follows from it on the field."""
    start = fighter.at
    system.apply(scene, fighter, action)
    if fighter.at is not start and fighter.at not in fighter.trail:
        # The game moved it by a rule of its own, such as a charge. It still needs a square to itself.
        field.place(scene, fighter, fighter.at)
        fighter.trail = (start, fighter.at)
        field.review_post(scene, fighter)
    if isinstance(action, Attack):
        fighter.facing = None
    if fighter.aloft and isinstance(action, Attack | Cast) and fighter.at == start and not fighter.kept:
        field.set_aloft(scene, fighter, aloft=False)
    if scene.fight.retreats or isinstance(action, Flee):
        field.heed(scene, fighter, action)


def _retreats(system: AnySystem, scene: AnyScene, fighter: Fighter) -> bool:
    """Make a fighter that heeds a call to flee do so, and return whether it could."""
    try:
        field.check_free(scene, fighter)
        _act(system, scene, fighter, Flee())
    except Refusal:
        return False
    return True


def _answer_for(system: AnySystem, scene: AnyScene, awaited: list[Fighter], choose: Chooser) -> bool:
    """Play kept actions and the bot's fighters. Return whether any prompt was answered."""
    fight, asked = scene.fight, scene.fight.prompt_id
    answered = False
    for fighter in awaited:
        prompt = fight.prompts.get(fighter.id)
        if prompt is None or prompt.id != asked:
            continue
        if fighter.kept and prompt.kind == TURN:
            action, fighter.kept = fighter.kept, None
            try:
                _apply(system, scene, fighter, action)
            except Refusal as refusal:
                scene.confide(events.Lapsed(who=fighter.id, reason=str(refusal)))
                if not (fighter.is_bot_run or fighter.npc):
                    scene.emit(events.AskedAgain(who=fighter.id))
        elif fighter.is_bot_run:
            if not (fighter.retreating and prompt.kind == TURN and _retreats(system, scene, fighter)):
                _act(system, scene, fighter, choose(scene, fighter))
        else:
            continue
        answered = True
        if fighter.id not in fight.prompts and _is_decided(scene):
            break
    return answered


def _is_decided(scene: AnyScene) -> bool:
    """End the fight if no two sides are left standing, and return whether it is over."""
    fight = scene.fight
    if fight.outcome:
        return True
    side = None
    for fighter in fight.fighters.values():
        if fighter.side != side and not (fighter.down or fighter.gone):
            if fighter.sheet.nature.bears_rider and fighter.is_docile:
                continue
            if side is not None:
                return False
            side = fighter.side
    scene.finish(Outcome("all-out") if side is None else Outcome("beaten", side))
    return True
