"""A sheet outside any fight. It stands alone in a scene, so the same rules and events serve."""

import msgspec

from rules.dice.game_dice import Dice
from rules.fight import roster
from rules.fight.changes import fighter_changes
from rules.fight.events import Event
from rules.fight.intents import Adjustment, Attack, Award, Cast, Dodge, Join, Rewrite, RunOut, Set, SetOrder
from rules.fight.scene import Scene
from rules.fight.state import Fight, Fighter, Terms
from rules.fight.system import AnySystem
from rules.sheets.sheet import Sheet
from rules.tables import Tables

SoloIntent = Attack | Cast | Dodge | Adjustment | Award | Rewrite | RunOut | Set | SetOrder


def alone(system: AnySystem, tables: Tables[Sheet], sheet: Sheet, dice: Dice) -> Fight[Fighter]:
    """Return a fight that has not begun, with a copy of `sheet` as its only fighter."""
    fight: Fight[Fighter] = system.fight_type(terms=Terms(seed=""))
    roster.seat(system, Scene(fight, tables, dice), Join(sheet=msgspec.to_builtins(sheet), side=""))
    return fight


def apply(
    system: AnySystem, tables: Tables[Sheet], fight: Fight[Fighter], intent: SoloIntent, dice: Dice
) -> list[Event]:
    """Apply an intent to the only fighter of `fight`, whose sheet is then the one to store."""
    scene = Scene(fight, tables, dice, commanding=True)
    (fighter,) = fight.fighters.values()
    if isinstance(intent, Attack | Cast | Dodge):
        system.practise(scene, fighter, intent)
    else:
        fighter_changes.amend(system, scene, fighter, intent)
    return scene.events
