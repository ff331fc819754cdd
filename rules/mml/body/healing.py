"""Wounds heal with time: every part at once, the worst band first."""

from rules.mml.grades import Level, level_of
from rules.mml.sheet import MOST_HOURS, Sheet
from rules.mml.stats import Stats
from rules.mml.tables import Tables

_SLOWEST = 0.1


def heal_with_time(sheet: Sheet, stats: Stats, tables: Tables, hours: float) -> None:
    """Heal for `hours` of rest. What falls short of a whole point counts toward the next."""
    value = tables.value
    days = {Level.MORTAL: value.heal_mortal_days, Level.DISABLING: value.heal_disabling_days}
    bonus = tables.attribute_modifier(sheet.attributes.health) * value.healing_percent
    speed = max(_SLOWEST, 1 + bonus / 100)
    for part, wound in list(sheet.wounds.items()):
        wound.rested_hours += hours
        while level := level_of(wound.damage, stats.hit_points[part]):
            needed = 24 * days.get(level, value.heal_minor_days) / speed
            if round(wound.rested_hours - needed, 6) < 0:
                break
            wound.rested_hours = max(0, wound.rested_hours - needed)
            mend(sheet, stats, part, 1)
        wound.rested_hours = min(MOST_HOURS, wound.rested_hours)


def mend(sheet: Sheet, stats: Stats, part: str, points: int) -> None:
    """Take `points` of damage off a part."""
    wound = sheet.wounds[part]
    wound.damage = max(0, wound.damage - points)
    wound.shaken &= level_of(wound.damage, stats.hit_points[part]) >= Level.MAJOR
    if not wound.damage:
        del sheet.wounds[part]
