"""MML behind the interface that the engine knows."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rules.dice.game_dice import Dice
from rules.fight import events as common_events
from rules.fight.conditions import PRONE
from rules.fight.events import Event
from rules.fight.intents import Action, Adjustment, Attack, Cast, Check, Dodge, Flee, Yield
from rules.fight.system import AWAY, Offer, Prospect, Question, System
from rules.mml import events, spell_events, stats
from rules.mml.body import capacity, focus, healing, injury
from rules.mml.character import (
    adjustments,
    advances,
    checks,
    consistency,
    creation,
    practice,
    suggestions,
    validation,
)
from rules.mml.character import remedies as remedies  # It registers what potions and first aid do.
from rules.mml.combat import dodging, movement, wrestling
from rules.mml.combat import perils as perils  # It registers what poison and breath do.
from rules.mml.round import declarations, incoming, rounds
from rules.mml.sheet import Sheet
from rules.mml.state import DODGE, HOLD_AIM, RETARGET, SECOND_ACTION, Fight, Fighter, Scene
from rules.mml.tables import Tables
from rules.mml.tactics import choice, offers, second_action

_ORDERS = {
    DODGE: dodging.ORDERS,
    SECOND_ACTION: ("repeat", "defend", "ask"),
    RETARGET: ("nearest", "never", "ask"),
    HOLD_AIM: ("defend", "hold"),
} | AWAY


class Mml(System[Fight, Fighter, Tables]):
    id = "mml"
    name = "Metal, Magic and Lore"
    sheet_type = Sheet
    fight_type = Fight
    tables_type = Tables
    event_modules = (common_events, events, spell_events)
    orders = _ORDERS
    past_saving = ("mortally-wounded",)

    def enlist(self, tables: Tables, **seat: Any) -> Fighter:
        fighter = Fighter(stats=stats.derive(seat["sheet"], tables), **seat)
        consistency.make_ready(tables, fighter)
        return fighter

    def advance(self, scene: Scene) -> None:
        rounds.step(scene, second_action.press_on)

    def review(self, scene: Scene, fighter: Fighter) -> None:
        fight, sheet = scene.fight, fighter.sheet
        fighter.stats = stats.derive(sheet, scene.tables)
        fighter.struck_at = [
            spot for spot in fighter.struck_at if spot in scene.tables.plan_of(sheet).positions
        ]
        if sheet.held not in fighter.stats.weapons:
            sheet.held = next(reversed(fighter.stats.weapons))
        elif not capacity.can_wield(fighter, sheet.held, scene.tables):
            injury.let_go(fighter)
        if sheet.held not in scene.tables.missiles:
            focus.lose_aim(scene, fighter)
        if not capacity.can_stand(fighter):
            scene.afflict(fighter, PRONE)
        capacity.reassess(scene, fighter)
        wrestling.review(scene)
        if fighter.is_out or capacity.why_idle(scene, fighter) or not fight.takes_turns(fighter):
            fight.prompts.pop(fighter.id, None)
        elif fight.phase == "declaring" and fighter.id not in fight.prompts:
            scene.ask_too(fighter)

    def apply(self, scene: Scene, fighter: Fighter, action: Action) -> None:
        declarations.declare(scene, fighter, action)

    def offers(self, scene: Scene, fighter: Fighter) -> Iterator[Offer]:
        return offers.offers(scene, fighter)

    def brief_offers(self, scene: Scene, fighter: Fighter) -> Iterator[Offer]:
        return offers.offers(scene, fighter, brief=True)

    def choose(self, scene: Scene, fighter: Fighter) -> Action | Yield:
        return choice.choose(scene, fighter)

    def default(self, scene: Scene, fighter: Fighter) -> Action:
        if incoming.is_asked(scene, fighter):
            return Dodge(mode=dodging.by_order(scene, fighter, "free"))
        if fighter.fleeing and next(offers.offers(scene, fighter)).intent == Flee():
            return Flee()
        # A caster who is away waits, and does not charge in with a staff.
        foe = scene.fight.usual_foe(fighter)
        engaged = foe and (not fighter.sheet.spells or movement.in_reach(scene, fighter, foe))
        if fighter.last_target and engaged:
            return choice.advise(scene, fighter, magic=False)
        return choice.nothing_more(scene, fighter)

    def planned(self, fighter: Fighter) -> Action | None:
        return fighter.turn.action or fighter.kept

    def suggest(self, tables: Tables, sheet: Sheet, command: str, option: str) -> Mapping[str, str]:
        return suggestions.suggest(tables, sheet, command, option)

    def adjust(self, scene: Scene, fighter: Fighter, intent: Adjustment) -> None:
        adjustments.adjust(scene, fighter, intent)

    def check_odds(self, scene: Scene, fighter: Fighter, check: Check) -> float:
        return checks.odds(scene, fighter, check)

    def check_passed(self, events: Iterable[Event]) -> bool | None:
        return checks.passed(events)

    def practise(self, scene: Scene, fighter: Fighter, action: Attack | Cast | Dodge) -> None:
        practice.practise(scene, fighter, action)

    def prospects(self, tables: Tables, sheet: Sheet, how: str = "") -> list[Prospect]:
        return advances.prospects(tables, sheet, how)

    def questions(self, tables: Tables) -> list[Question]:
        return creation.questions(tables)

    def create(self, tables: Tables, name: str, answers: Mapping[str, str], dice: Dice) -> Sheet:
        return creation.create(tables, name, answers)

    def reconcile(self, tables: Tables, sheet: Sheet, before: Sheet | None) -> None:
        consistency.reconcile(tables, sheet, before)

    def counted_in(self, tables: Tables, sheet: Sheet, item: str) -> str | None:
        key = consistency.ammunition_called(tables, sheet, item)
        return f"ammunition.{key}" if key else None

    def unwounded(self, tables: Tables, sheet: Sheet) -> tuple[Sheet, float]:
        return healing.unwounded(sheet, tables)

    def check_sheet(self, tables: Tables, sheet: Sheet) -> None:
        validation.check_sheet(tables, sheet)

    def check_tables(self, tables: Tables) -> None:
        validation.check_tables(tables)
