"""What a rule is handed: the fight, its tables and dice, and a place to report events."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules.dice.game_dice import Dice
from rules.fight import events
from rules.fight.audience import Audience
from rules.fight.conditions import ConditionName
from rules.fight.events import Event
from rules.fight.intents import Action
from rules.fight.state import TURN, Condition, Departure, Fight, Fighter, Outcome, Prompt, PromptKind
from rules.refusal import Refusal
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
    The `risen` have just got up again, and the engine has yet to find each a square of its own.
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
        fight.prompts = {fighter.id: Prompt(fight.prompt_id, fighter.id, kind) for fighter in fighters}

    def ask_too(self, fighter: Fighter) -> None:
        """Add a latecomer to those whose turn it is."""
        self.fight.prompts[fighter.id] = Prompt(self.fight.prompt_id, fighter.id)

    def reveal(self, fighter: Fighter) -> None:
        """Bring a hidden fighter into view. Whoever attacks or casts at someone is seen."""
        if fighter.hidden:
            fighter.hidden = False
            self.emit(events.Revealed(who=fighter.id))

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
        """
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

    def lift(self, fighter: Fighter, name: ConditionName) -> None:
        """End a condition, if the fighter has it. Its end is as quiet as its start."""
        if not (ended := fighter.conditions.pop(name, None)):
            return
        event = events.ConditionEnded(who=fighter.id, condition=name)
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
        """Take a fighter out for good: it yielded, fled, left or was removed."""
        if fighter.gone == reason:
            raise Refusal(f"{fighter.name} is already out of this fight.")
        fighter.gone = reason
        self._put_out(fighter, reason)

    def finish(self, outcome: Outcome) -> None:
        self.fight.outcome = outcome
        self.fight.prompts = {}
        self.emit(events.FightEnded())

    def _put_out(self, fighter: Fighter, reason: str) -> None:
        fighter.kept, fighter.stunt = None, ""
        fighter.guarding, fighter.dragging = None, ""
        self.fight.prompts.pop(fighter.id, None)
        self.emit(events.WentOut(who=fighter.id, reason=reason))
