"""The old-school game behind the interface that the engine knows."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from rules.dice.game_dice import Dice
from rules.fight import events as common_events
from rules.fight.conditions import DODGING
from rules.fight.events import Event
from rules.fight.intents import Action, Adjustment, Attack, Cast, Check, Dodge, Move, Pass
from rules.fight.state import Condition, Conditions
from rules.fight.system import AWAY, Offer, Prospect, Question, System
from rules.fight.turns import RETARGET
from rules.osr import events
from rules.osr.body.review import review
from rules.osr.character import adjustments, checks, consistency, creation, growth, suggestions, validation
from rules.osr.character import remedies as remedies  # It registers what potions and first aid do.
from rules.osr.combat import attacks, guard, perils  # noqa: F401  `perils` registers this game's saves.
from rules.osr.magic import spells
from rules.osr.round import actions, rounds
from rules.osr.sheet import Rested, Sheet
from rules.osr.state import Fight, Fighter, Scene
from rules.osr.tables import Tables
from rules.osr.tactics import choice, offers

_ORDERS = RETARGET | AWAY


class Osr(System[Fight, Fighter, Tables]):
    id = "osr"
    name = "Old-school house rules"
    sheet_type = Sheet
    fight_type = Fight
    tables_type = Tables
    event_modules = (common_events, events)
    orders = _ORDERS
    past_saving = ("down",)

    def enlist(self, tables: Tables, **seat: Any) -> Fighter:
        return Fighter(**seat)

    def advance(self, scene: Scene) -> None:
        rounds.step(scene)

    def review(self, scene: Scene, fighter: Fighter) -> None:
        review(scene, fighter)
        guard.break_walls(scene, scene.fight.acting)

    def apply(self, scene: Scene, fighter: Fighter, action: Action) -> None:
        actions.take(scene, fighter, action)
        if isinstance(action, Move) and action.onward and fighter.id in scene.fight.prompts:
            actions.take(scene, fighter, choice.after_moving(scene, fighter))

    def offers(self, scene: Scene, fighter: Fighter) -> Iterator[Offer]:
        return offers.offers(scene, fighter)

    def choose(self, scene: Scene, fighter: Fighter) -> Action:
        return choice.choose(scene, fighter)

    def default(self, scene: Scene, fighter: Fighter) -> Action:
        return choice.choose(scene, fighter, cast=False) if fighter.last_target or fighter.fleeing else Pass()

    def suggest(self, tables: Tables, sheet: Sheet, command: str, option: str) -> Mapping[str, str]:
        return suggestions.suggest(tables, sheet, command, option)

    def adjust(self, scene: Scene, fighter: Fighter, intent: Adjustment) -> None:
        adjustments.adjust(scene, fighter, intent)

    def check_odds(self, scene: Scene, fighter: Fighter, check: Check) -> float:
        return checks.odds(scene, fighter, check)

    def check_passed(self, events: Iterable[Event]) -> bool | None:
        return checks.passed(events)

    def practise(self, scene: Scene, fighter: Fighter, action: Attack | Cast | Dodge) -> None:
        match action:
            case Attack():
                attacks.practise(scene, fighter, action)
            case Cast():
                spells.practise(scene, fighter, action)
            case Dodge():
                dodging = replace(fighter, conditions=Conditions({DODGING: Condition()}))
                scene.emit(events.GuardShown(who=fighter.id, armour_class=guard.armour_class(scene, dodging)))

    def questions(self, tables: Tables) -> list[Question]:
        return creation.questions(tables)

    def create(self, tables: Tables, name: str, answers: Mapping[str, str], dice: Dice) -> Sheet:
        return creation.create(tables, name, answers, dice)

    def prospects(self, tables: Tables, sheet: Sheet, how: str = "") -> list[Prospect]:
        return growth.prospects(tables, sheet)

    def broken(self, sheet: Sheet) -> list[str]:
        return sheet.broken

    def worth(self, tables: Tables, sheet: Sheet) -> int:
        return growth.worth(tables, sheet)

    def reconcile(self, tables: Tables, sheet: Sheet, before: Sheet | None) -> None:
        consistency.reconcile(tables, sheet, before)

    def counted_in(self, tables: Tables, sheet: Sheet, item: str) -> str | None:
        return consistency.counted_in(tables, sheet, item)

    def unwounded(self, tables: Tables, sheet: Sheet) -> tuple[Sheet, float]:
        whole = replace(sheet, damage=0, stun=0, treated=False, rested=Rested())
        return whole, min(1, (sheet.damage + sheet.stun) / sheet.hit_points)

    def check_sheet(self, tables: Tables, sheet: Sheet) -> None:
        validation.check_sheet(tables, sheet)

    def check_tables(self, tables: Tables) -> None:
        validation.check_tables(tables)
