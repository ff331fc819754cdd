"""The one loop that play, tests and simulation share."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

import msgspec

from rules import events, names, roster
from rules.audience import Audience
from rules.events import Event
from rules.intents import (
    Action,
    Adjustment,
    Award,
    Begin,
    Command,
    End,
    Join,
    Rewrite,
    SetOrder,
    Stunt,
    Yield,
)
from rules.refusal import Refusal
from rules.rolls import Dice
from rules.scene import Scene
from rules.state import MOST, TURN, Fight, Fighter, Outcome
from rules.system import AnyScene, AnySystem
from rules.tables import Tables

MOST_ROUNDS_UNATTENDED = 60

Chooser = Callable[[AnyScene, Any], Action | Yield]


def play(
    system: AnySystem,
    fight: Fight[Any],
    tables: Tables[Any],
    commands: Iterable[Command],
    dice: Dice | None = None,
) -> list[Event]:
    """Apply one person's commands, then run the fight until a person is needed.

    The dice follow from the fight's seed and from how often it has rolled, so the same state and
    the same commands give the same events.
    """
    if fight.outcome:
        raise Refusal("This fight is over. Start another with /fight.")
    scene = Scene(fight, tables, dice or Dice(Random(f"{fight.terms.seed}:{fight.throws}")))
    scene.commanding = True
    for command in commands:
        if not fight.outcome:
            obey(system, scene, command)
    scene.commanding = False
    run(system, scene)
    fight.throws += scene.dice.used
    return scene.events


def run(system: AnySystem, scene: AnyScene, choose: Chooser | None = None) -> None:
    """Answer for the bot's fighters and step the system on, until a person is needed or the fight ends."""
    fight = scene.fight
    last_round = fight.round + MOST_ROUNDS_UNATTENDED
    while fight.round and not _is_decided(scene):
        if awaited := fight.awaited():
            if not _answer_for(system, scene, awaited, choose or system.choose):
                return
        elif fight.paused:
            return
        elif fight.round > last_round and fight.terms.round_cap is None:
            fight.paused = "stalemate"
            scene.emit(events.Paused(reason=fight.paused))
        else:
            system.advance(scene)


def obey(system: AnySystem, scene: AnyScene, command: Command) -> None:
    """Apply one command, and go no further."""
    first = len(scene.events)
    match command.intent:
        case Join() as join:
            roster.admit(system, scene, join)
        case Begin():
            roster.begin(system, scene)
        case End():
            scene.finish(Outcome("called-off"))
        case Stunt():
            raise Refusal("Choose an action from the list.")
        case intent if isinstance(intent, Action | Yield):
            _act(system, scene, scene.fight.fighters[command.actor], intent)
        case intent:
            amend(system, scene, scene.fight.fighters[command.actor], intent)
    for event in scene.events[first:]:
        if event.audience is Audience.PUBLIC:
            event.audience = command.audience


def amend(
    system: AnySystem, scene: AnyScene, fighter: Fighter, intent: Adjustment | Award | Rewrite | SetOrder
) -> None:
    """Apply an intent that concerns a sheet and takes no turn."""
    match intent:
        case SetOrder(order=order, value=value):
            _set_order(system, scene, fighter, order, value)
        case Award():
            _award(system, scene, fighter, intent)
        case Rewrite():
            sheet = msgspec.convert(intent.sheet, system.sheet_type)
            system.check_sheet(scene.tables, sheet)
            fighter.sheet = sheet
            scene.confide(events.Rewritten(who=fighter.id))
        case _:
            system.adjust(scene, fighter, intent)
    system.review(scene, fighter)


def _award(system: AnySystem, scene: AnyScene, fighter: Fighter, award: Award) -> None:
    sheet = fighter.sheet
    xp = system.earned(scene.tables, sheet, award.xp) if award.xp else 0
    if sheet.coins + award.coins < 0:
        raise Refusal(f"{fighter.name} has only {sheet.coins} coins.")
    sheet.xp, sheet.coins = min(MOST, sheet.xp + xp), min(MOST, sheet.coins + award.coins)
    if award.item:
        sheet.items[award.item] = min(MOST, sheet.items.get(award.item, 0) + 1)
    scene.emit(events.Awarded(who=fighter.id, xp=xp, coins=award.coins, item=award.item or ""))


def _act(system: AnySystem, scene: AnyScene, fighter: Fighter, action: Action | Yield) -> None:
    if not scene.fight.round:
        raise Refusal("The fight has not begun. The GM starts it with /encounter begin.")
    if fighter.is_out:
        raise Refusal(f"{fighter.name} is out of the fight. See how it stands with /encounter status.")
    if isinstance(action, Yield):
        scene.withdraw(fighter, "yielded")
    else:
        system.apply(scene, fighter, action)


def _set_order(system: AnySystem, scene: AnyScene, fighter: Fighter, order: str, value: str) -> None:
    order = names.pick_word(order, system.orders, "standing order")
    fighter.sheet.orders[order] = value = names.pick_word(value, system.orders[order], "choice")
    scene.confide(events.OrderSet(who=fighter.id, order=order, value=value))


def _answer_for(system: AnySystem, scene: AnyScene, awaited: list[Fighter], choose: Chooser) -> bool:
    """Answer for those who need no person. Return whether there were any."""
    fight, asked = scene.fight, scene.fight.prompt_id
    answered = False
    for fighter in awaited:
        prompt = fight.prompts.get(fighter.id)
        if prompt is None or prompt.id != asked:
            continue
        if fighter.kept and prompt.kind == TURN:
            action, fighter.kept = fighter.kept, None
            try:
                system.apply(scene, fighter, action)
            except Refusal as refusal:
                scene.confide(events.Lapsed(who=fighter.id, reason=str(refusal)))
        elif fighter.is_bot_run:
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
        if not (fighter.down or fighter.gone):
            if side is not None and fighter.side != side:
                return False
            side = fighter.side
    scene.finish(Outcome("all-out") if side is None else Outcome("beaten", side))
    return True
