"""3rd behind the interface that the engine knows."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from rules.dice.game_dice import Dice
from rules.fight import events as common_events
from rules.fight import field
from rules.fight.events import Event
from rules.fight.intents import Action, Adjustment, Advance, Attack, Cast, Check, Dodge, Flee, Recover, Yield
from rules.fight.system import AWAY, Offer, Prospect, Question, System
from rules.fight.turns import RETARGET
from rules.third import events, stats
from rules.third.body import health, luck
from rules.third.character import challenges, consistency, creation, experience, suggestions, validation
from rules.third.character import remedies as remedies  # It registers what potions and first aid do.
from rules.third.combat import attacks, equipment, mending
from rules.third.round import actions, legality, rounds
from rules.third.sheet import Sheet
from rules.third.state import Fight, Fighter, Scene
from rules.third.tables import Tables
from rules.third.tactics import choice, offers

_ORDERS = {luck.ORDER: luck.CHOICES} | RETARGET | AWAY


class Third(System[Fight, Fighter, Tables]):
    id = "third"
    name = "3rd"
    sheet_type = Sheet
    fight_type = Fight
    tables_type = Tables
    event_modules = (common_events, events)
    orders = _ORDERS
    past_saving = ("dying",)

    def enlist(self, tables: Tables, **seat: Any) -> Fighter:
        return Fighter(**seat)

    def advance(self, scene: Scene) -> None:
        rounds.step(scene)

    def review(self, scene: Scene, fighter: Fighter) -> None:
        rounds.take_back(scene, fighter)
        health.reassess(scene, fighter)
        rounds.review(scene, fighter)

    def apply(self, scene: Scene, fighter: Fighter, action: Action) -> None:
        actions.take(scene, fighter, action)

    def offers(self, scene: Scene, fighter: Fighter) -> Iterator[Offer]:
        return offers.offers(scene, fighter)

    def choose(self, scene: Scene, fighter: Fighter) -> Action | Yield:
        return choice.choose(scene, fighter)

    def default(self, scene: Scene, fighter: Fighter) -> Action:
        held = field.is_held_fast(scene, fighter)
        if fighter.fleeing and not held:
            return Flee()
        reach = scene.tables.weapons[fighter.sheet.held].reach
        if fighter.guarding:
            return Attack() if legality.foe_at_hand(scene, fighter, reach) else Dodge()
        if held or any(field.is_overhead(fighter, foe) for foe in scene.fight.foes_of(fighter)):
            foe = legality.foe_at_hand(scene, fighter, reach)
            return Attack(target=foe.id) if foe else Dodge()
        return Attack() if fighter.last_target and scene.fight.foes_of(fighter) else Dodge()

    def suggest(self, tables: Tables, sheet: Sheet, command: str, option: str) -> Mapping[str, str]:
        return suggestions.suggest(tables, sheet, command, option)

    def adjust(self, scene: Scene, fighter: Fighter, intent: Adjustment) -> None:
        match intent:
            case Check():
                challenges.check(scene, fighter, intent)
            case Recover():
                health.rest(scene, fighter, intent.hours)
            case Advance():
                experience.advance(scene, fighter, intent.what)
            case _:
                health.decree(scene, fighter, intent, equipment.protection(fighter.sheet, scene.tables))

    def check_odds(self, scene: Scene, fighter: Fighter, check: Check) -> float | None:
        return challenges.odds(scene, fighter, check)

    def check_passed(self, events: Iterable[Event]) -> bool | None:
        return challenges.passed(events)

    def practise(self, scene: Scene, fighter: Fighter, action: Attack | Cast | Dodge) -> None:
        if isinstance(action, Cast) and mending.is_meant(scene, fighter, action):
            mending.practise(scene, fighter, action)
        else:
            attacks.practise(scene, fighter, action)

    def questions(self, tables: Tables) -> list[Question]:
        return creation.questions(tables)

    def create(self, tables: Tables, name: str, answers: Mapping[str, str], dice: Dice) -> Sheet:
        return creation.create(tables, name, answers, dice)

    def check_sheet(self, tables: Tables, sheet: Sheet) -> None:
        validation.check_sheet(tables, sheet)

    def check_tables(self, tables: Tables) -> None:
        validation.check_tables(tables)

    def reconcile(self, tables: Tables, sheet: Sheet, before: Sheet | None) -> None:
        consistency.reconcile(tables, sheet, before)

    def share(self, total: int, party_size: int) -> int:
        """Return each victor's award. The glossary divides nothing: each earns a creature's whole worth."""
        return total

    def unwounded(self, tables: Tables, sheet: Sheet) -> tuple[Sheet, float]:
        whole = replace(sheet, hits=0, treated=False, rested_hours=0.0)
        return whole, min(1, sheet.hits / max(1, stats.creature(sheet, tables)))

    def spare(self, tables: Tables, sheet: Sheet) -> None:
        sheet.hits = min(sheet.hits, stats.dead_at(sheet, tables) - 1)

    def prospects(self, tables: Tables, sheet: Sheet, how: str = "") -> list[Prospect]:
        return experience.prospects(tables, sheet)

    def worth(self, tables: Tables, sheet: Sheet) -> int:
        return experience.worth(sheet, tables)

    def earned(self, tables: Tables, sheet: Sheet, xp: int) -> int:
        return max(0, xp - experience.discount(sheet, tables))
