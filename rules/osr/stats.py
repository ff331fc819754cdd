"""The figures that follow from a sheet, and from the conditions that a fighter is under."""

from rules.chance import Chance
from rules.osr.sheet import NORMAL_MAN, Sheet
from rules.osr.state import Fighter, Scene
from rules.osr.tables import Condition, Tables


def modifier(tables: Tables, sheet: Sheet, ability: str) -> int:
    return tables.modifiers.get(getattr(sheet.abilities, ability), 0)


def level(tables: Tables, sheet: Sheet) -> int:
    """Return the level that counts: a Normal Man has none, whatever the sheet says."""
    return min(sheet.level, tables.classes[sheet.character_class].top_level)


def thac0(tables: Tables, sheet: Sheet, *, familiar: bool = True) -> int:
    """Return the roll that hits AC 0. A strange weapon halves the level, and half of 1 is a Normal Man."""
    rank = level(tables, sheet) if familiar else level(tables, sheet) // 2
    attacks_as = tables.classes[sheet.character_class].attacks_as if familiar or rank else NORMAL_MAN
    return tables.thac0s[attacks_as, rank]


def saving_throw(tables: Tables, sheet: Sheet, *, toughness: bool = False, **bonuses: int) -> Chance:
    """Return the least d20 that saves. At level 0 that is a Normal Man's, whatever the Constitution."""
    if toughness and level(tables, sheet):
        bonuses["constitution"] = modifier(tables, sheet, "constitution")
    base = max(tables.value.best_save, tables.value.save - level(tables, sheet))
    return Chance.of(base, **{name: -bonus for name, bonus in bonuses.items()})


def turn_move(tables: Tables, sheet: Sheet) -> int:
    """Return the feet a turn, which is also how far a round of running goes."""
    feet = sheet.speed * tables.armour[sheet.armour].move // tables.value.base_move
    slowed_by = tables.shields[sheet.shield].slowed_by if sheet.shield else 0
    return feet - feet // slowed_by if slowed_by else feet


def paces(tables: Tables, sheet: Sheet) -> dict[str, int]:
    """Return the feet of a round: a walk leaves any action, and the others only the reloading of a gun."""
    feet = turn_move(tables, sheet)
    return {"walk": feet // tables.value.moves_per_turn, "jog": feet // 2, "run": feet}


def in_heavy_armour(tables: Tables, sheet: Sheet) -> bool:
    return tables.armour[sheet.armour].weight == "heavy"


def conditions(scene: Scene, fighter: Fighter) -> dict[str, Condition]:
    """Return the fighter's conditions that the rules know. Any other is only a label of the GM's."""
    if not (fighter.conditions or fighter.sheet.effects):
        return {}
    known = scene.tables.conditions
    return {name: known[name] for name in (*fighter.conditions, *fighter.sheet.effects) if name in known}


def is_idle(scene: Scene, fighter: Fighter) -> bool:
    return any(row.idle for row in conditions(scene, fighter).values())


def is_helpless(scene: Scene, fighter: Fighter) -> bool:
    return any(row.helpless for row in conditions(scene, fighter).values())


def share_at_or_over(need: int) -> float:
    """Return the chance that a d20 shows `need` or more."""
    return min(20, max(0, 21 - need)) / 20
