"""What a rule is handed: the fight, its tables and dice, and a place to report events."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules.dice.game_dice import Dice
from rules.fight import events
from rules.fight.audience import Audience
from rules.fight.conditions import EARTHBOUND, PRONE, ConditionName
from rules.fight.events import Event
from rules.fight.intents import Action
from rules.fight.state import (
    FLED,
    LEFT,
    REMOVED,
    TURN,
    YIELDED,
    Condition,
    Departure,
    Fight,
    Fighter,
    Outcome,
    Prompt,
    PromptKind,
)
from rules.refusal import Refusal
from rules.sheets import lasting
from rules.sheets.sheet import Sheet
from rules.tables import Tables

FightT = TypeVar("FightT", bound=Fight[Fighter])
TablesT = TypeVar("TablesT", bound=Tables[Sheet])
FightT_co = TypeVar("FightT_co", bound=Fight[Fighter], covariant=True)
TablesT_co = TypeVar("TablesT_co", bound=Tables[Sheet], covariant=True)


@dataclass(slots=True)
class Scene(Generic[FightT_co, TablesT_co]):
    """One fight while one person's intent, and all that it sets off, is worked out.

    `commanding` is true while the person's own commands are applied, when a receipt is owed.
    `released` is true once the GM has let a round run that was waiting for that.
    The `risen` have just got up or come to earth, and the engine has yet to find each a square of its own.
    Where there is fog, `screen` is shown each event first, and keeps back those that are out of sight.
    """

    fight: FightT_co
    tables: TablesT_co
    dice: Dice
    events: list[Event] = field(default_factory=list)
    commanding: bool = False
    released: bool = False
    risen: list[Fighter] = field(default_factory=list)
    screen: Callable[[Event], None] | None = None

    def emit(self, event: Event) -> None:
        """Report an event. Whatever involves a hidden fighter is for the GM, and whoever runs that one."""
        fighters = self.fight.fighters
        if event.target and event.target != event.who and fighters[event.target].hidden:
            event.audience = Audience.GM
        elif event.who and fighters[event.who].hidden:
            event.audience = Audience.PLAYER
        if self.screen:
            self.screen(event)
        self.events.append(event)

    def confide(self, event: Event) -> None:
        """Report an event to whoever runs its fighter."""
        event.audience = Audience.PLAYER
        self.emit(event)

    def ask(self, fighters: Iterable[Fighter], kind: PromptKind = TURN) -> None:
        """Replace the open prompts with new ones, which outdates every button posted so far."""
        fight = self.fight
        fight.prompt_id += 1
        fight.prompts = {
            f.id: Prompt(fight.prompt_id, f.id, kind)
            for f in fighters
            if fight.takes_turns(f) or kind != TURN
        }

    def ask_too(self, fighter: Fighter) -> None:
        """Add a latecomer to those whose turn it is."""
        if self.fight.takes_turns(fighter):
            self.fight.prompts[fighter.id] = Prompt(self.fight.prompt_id, fighter.id)

    def reveal(self, fighter: Fighter) -> None:
        """Bring a hidden fighter into view. Whoever attacks or casts at someone is seen."""
        if fighter.hidden:
            fighter.hidden = False
            self.emit(events.Revealed(who=fighter.id))
            if fighter.riding:
                self.reveal(self.fight.fighters[fighter.riding])

    def keep(self, fighter: Fighter, action: Action) -> None:
        """Keep an action that came out of turn until the fighter's next turn."""
        replaced, fighter.kept = None if fighter.kept == action else fighter.kept, action
        self.confide(events.Kept(who=fighter.id, action=action, replaces=replaced))

    def next_round(self) -> bool:
        """End the round and its conditions. Return whether there is another, or the cap made it a draw."""
        fight = self.fight
        if fight.round == fight.terms.round_cap:
            self.finish(Outcome("round-cap"))
            return False
        for fighter in fight.fighters.values():
            for name, condition in list(fighter.conditions.items()):
                if condition.until is not None and condition.until <= fight.round:
                    self.lift(fighter, name)
        fight.round += 1
        return True

    def afflict(
        self,
        fighter: Fighter,
        name: ConditionName,
        rounds: int | None = None,
        *,
        amount: int = 0,
        delay: int = 0,
    ) -> None:
        """Give a condition for the rest of this round and `rounds` more, or until it is lifted.

        It comes into force after `delay` rounds. Of two that overlap, the later end holds.
        One that is on the sheet outlasts any other, and stays as it is.
        """
        if name in fighter.sheet.conditions:
            return
        now = self.fight.round
        new = Condition(None if rounds is None else now + rounds, now + delay, amount)
        if old := fighter.conditions.get(name):
            if old.until is None and old.amount == amount:
                return
            new.since = min(old.since, new.since)
            if old.until is not None and new.until is not None:
                new.until = max(old.until, new.until)
        fighter.conditions[name] = new
        self.emit(events.ConditionGained(who=fighter.id, condition=name, rounds=rounds, amount=amount))
        self._topple(fighter, name)

    def afflict_lastingly(
        self, fighter: Fighter, name: ConditionName, until: int | None, amount: int = 0
    ) -> None:
        """Give a condition that goes on the sheet, until a time on the campaign's clock or until lifted."""
        lasting.give(fighter.sheet, name, until, amount)
        fighter.conditions[name] = Condition(amount=amount)
        fighter.ailments.pop(name, None)
        self.emit(
            events.ConditionGained(who=fighter.id, condition=name, amount=amount, lasting=True, until=until)
        )
        self._topple(fighter, name)

    def lift(self, fighter: Fighter, name: ConditionName, *, ran_out: bool = False) -> None:
        """End a condition, if the fighter has it. Its end is as quiet as its start.

        It `ran_out` if the campaign's clock ended it.
        """
        if not (ended := fighter.shed(name)):
            return
        event = events.ConditionEnded(who=fighter.id, condition=name, ran_out=ran_out)
        self.emit(event)
        if (ended.quiet or ended.tag) and not ended.believed:
            event.audience = Audience.GM

    def set_down(self, fighter: Fighter, reason: str) -> None:
        """Record why the rules keep a fighter out of the fight. An empty `reason` brings it back in."""
        if reason == fighter.down:
            return
        fighter.down = reason
        if reason:
            self._put_out(fighter, reason)
        elif not fighter.gone:
            self.risen.append(fighter)
            self.emit(events.CameBack(who=fighter.id))

    def withdraw(self, fighter: Fighter, reason: Departure) -> None:
        """Take a fighter out for good: it yielded, fled, left or was removed. A beast never yields."""
        if reason == YIELDED and fighter.sheet.nature.beast:
            reason = FLED
        if fighter.gone == reason:
            if fighter.sheet.nature.bears_rider:  # It has just gone with its rider.
                return
            raise Refusal(f"{fighter.name} is already out of this fight.")
        ridden, fighter.gone = fighter.riding, reason
        self._put_out(fighter, reason)
        for steed in self.fight.present():
            if reason in (LEFT, REMOVED):
                if steed.master == fighter.id:
                    self.withdraw(steed, reason)
            elif steed.id == ridden and not steed.is_out:
                self.withdraw(steed, reason)

    def finish(self, outcome: Outcome) -> None:
        self.fight.outcome = outcome
        self.fight.prompts = {}
        self.emit(events.FightEnded())

    def _put_out(self, fighter: Fighter, reason: str) -> None:
        fighter.kept, fighter.stunt = None, ""
        fighter.guarding, fighter.dragging = None, ""
        self.fight.prompts.pop(fighter.id, None)
        self.emit(events.WentOut(who=fighter.id, reason=reason))
        fighter.aloft = False
        if fighter.riding or fighter.sheet.nature.bears_rider:
            self._part(fighter)

    def _topple(self, fighter: Fighter, gained: ConditionName) -> None:
        if fighter.aloft and gained in EARTHBOUND and not fighter.riding:
            self._bring_down(fighter)
        if gained == PRONE and (fighter.riding or fighter.sheet.nature.bears_rider):
            self._part(fighter)

    def _bring_down(self, flyer: Fighter) -> None:
        flyer.aloft = False
        self.risen.append(flyer)
        self.emit(events.Plummeted(who=flyer.id))
        if PRONE not in flyer.conditions:
            self.afflict(flyer, PRONE)

    def _part(self, fighter: Fighter) -> None:
        """Part a rider from its mount, when `fighter`, which may be either, falls or goes."""
        for rider in self.fight.fighters.values():
            if rider.riding and fighter.id in (rider.id, rider.riding):
                steed = self.fight.fighters[rider.riding]
                rider.riding, rider.steed_span, rider.aloft = "", 0, False
                if rider.is_out:
                    continue
                self.risen.append(rider)
                if steed.gone not in (LEFT, REMOVED):
                    self.emit(events.Unseated(who=rider.id, target=steed.id))
                    if PRONE not in rider.conditions:
                        self.afflict(rider, PRONE)
