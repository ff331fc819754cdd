"""How wounds heal: with time, at the GM's word, or by regeneration."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from rules.fight import creatures
from rules.mml.body import capacity
from rules.mml.conditions import UNCONSCIOUS
from rules.mml.events import Healed
from rules.mml.grades import Level, level_of
from rules.mml.sheet import MOST_HOURS, Sheet
from rules.mml.state import Fighter, Scene
from rules.mml.stats import Stats, derive
from rules.mml.tables import Tables
from rules.sheets.sheet import roughly

_SLOWEST = 0.1


def heal_with_time(sheet: Sheet, stats: Stats, tables: Tables, hours: float) -> None:
    """Heal every part for `hours` of rest. What falls short of a whole point counts toward the next."""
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


def heal(scene: Scene, fighter: Fighter, amount: int, parts: Iterable[str]) -> None:
    """Share `amount` among those of `parts` that are hurt, the worst first."""
    wounds, hit_points = fighter.sheet.wounds, fighter.stats.hit_points
    hurt = [part for part in parts if capacity.level_at(fighter, part)]
    left, mended = amount, {}
    for part in sorted(hurt, key=lambda part: -wounds[part].damage / hit_points[part]):
        if points := min(left, wounds[part].damage):
            mend(fighter.sheet, fighter.stats, part, points)
            mended[part] = points
            left -= points
    if mended:
        scene.emit(Healed(who=fighter.id, mended=mended))
        if not capacity.crippling_parts(fighter):
            scene.lift(fighter, UNCONSCIOUS)


@creatures.regenerate.register
def _(fighter: Fighter, scene: Scene, amount: int) -> None:
    heal(scene, fighter, amount, fighter.sheet.wounds)
    capacity.reassess(scene, fighter)


def mend(sheet: Sheet, stats: Stats, part: str, points: int) -> None:
    """Take `points` of damage off a part."""
    wound = sheet.wounds[part]
    wound.damage = max(0, wound.damage - points)
    wound.shaken &= level_of(wound.damage, stats.hit_points[part]) >= Level.MAJOR
    if not wound.damage:
        del sheet.wounds[part]


def unwounded(sheet: Sheet, tables: Tables) -> tuple[Sheet, float]:
    """Return a copy with no wounds, and how hurt the sheet is. Each wound takes a share of what is left."""
    hit_points = derive(sheet, tables).hit_points if sheet.wounds else {}
    shares = (
        sheet.wounds[part].damage / max(1, hit_points[part]) for part in hit_points if part in sheet.wounds
    )
    whole = replace(
        sheet,
        wounds={},
        treated=False,
        wound_fatigue=False,
        rested_hours=0,
        ep_hours=0,
        criticals=0,
        practice={},
        stunned_rounds=0,
        ammunition=roughly(sheet.ammunition),
    )
    return whole, 1 - math.prod(1 / (1 + share) for share in shares)
