"""The conditions, tags and modifiers that a GM gives and lifts."""

import re

from rules import names
from rules.fight import events
from rules.fight.audience import Audience
from rules.fight.conditions import MODIFIER, ConditionName
from rules.fight.intents import Set
from rules.fight.state import Condition, Fighter
from rules.fight.system import AnyScene
from rules.refusal import Refusal
from rules.sheets.sheet import LONGEST_CONDITION, MOST_CONDITIONS, Sheet

LIFTING = re.compile(r"(?:[-−]|(?:no|not|remove|clear)\s)\s*", re.I)
_RATED = re.compile(r"(.+)-([0-9]{1,2})")


def set_condition(
    scene: AnyScene, fighter: Fighter, value: str, change: Set, *, known: list[str], tag: bool
) -> None:
    """Give or lift a condition. One that the rules do not know is kept as a note, with its duration."""
    if lifting := LIFTING.match(value):
        name = names.pick_word(value[lifting.end() :], fighter.conditions, f"condition on {fighter.name}")
        scene.lift(fighter, ConditionName(name))
        return
    name = names.slug(value)[:LONGEST_CONDITION]
    if not name:
        raise Refusal(f"Name a condition, such as {names.listed(known, 'or')}.")
    rated = _RATED.fullmatch(name)
    name, amount = (rated[1], int(rated[2])) if rated and rated[1] in known else (name, 0)
    name = name if name in known else next((key for key in known if names.is_slip(name, key)), name)
    condition = ConditionName(name)
    if condition not in fighter.conditions and len(fighter.conditions) >= MOST_CONDITIONS:
        raise Refusal(f"{fighter.name} has too many conditions. {MOST_CONDITIONS} is the most.")
    if tag:
        _check_not_on_sheet(fighter, condition)
        until = None if change.rounds is None else scene.fight.round + change.rounds
        fighter.conditions[condition] = Condition(until, amount=amount, tag=True, quiet=True)
        scene.confide(events.FieldSet(who=fighter.id, field="tag", value=condition))
    else:
        scene.emit(events.FieldSet(who=fighter.id, field="condition", value=condition))
        _give(scene, fighter, condition, amount, change)
    if name not in known and (near := names.near_misses(name, {key: key for key in known})):
        scene.events.append(events.Noted(condition=name, near=tuple(near), audience=Audience.GM))


def set_modifier(scene: AnyScene, fighter: Fighter, value: str, change: Set) -> None:
    number = value.replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,3}", number):
        raise Refusal("A modifier is a whole number, such as -10 or +2. Set it to 0 to end it.")
    if int(number):
        _give(scene, fighter, MODIFIER, int(number), change)
    else:
        scene.lift(fighter, MODIFIER)


def replace_sheet(scene: AnyScene, fighter: Fighter, sheet: Sheet) -> None:
    """Give a fighter an edited sheet, and bring its conditions in line with that."""
    before, fighter.sheet = fighter.sheet.conditions, sheet
    for name in before:
        if name not in sheet.conditions:
            scene.lift(fighter, ConditionName(name))
    for name, held in sheet.conditions.items():
        if held != before.get(name):
            scene.afflict_lastingly(fighter, ConditionName(name), held.until, held.amount)


def _give(scene: AnyScene, fighter: Fighter, name: ConditionName, amount: int, change: Set) -> None:
    """Give a condition for as long as `change` says, in place of any of that name.

    One for this fight alone never cuts short one that is on the sheet.
    """
    held = fighter.sheet.conditions.get(name)
    if change.lasting:
        scene.afflict_lastingly(fighter, name, change.until, amount)
    elif held and held.amount == amount:
        scene.afflict_lastingly(fighter, name, held.until, amount)
    else:
        _check_not_on_sheet(fighter, name)
        fighter.shed(name)
        scene.afflict(fighter, name, change.rounds, amount=amount)


def _check_not_on_sheet(fighter: Fighter, name: ConditionName) -> None:
    if name in fighter.sheet.conditions:
        raise Refusal(
            f"{fighter.name} has “{names.spoken(name)}” on the sheet, to outlast this fight. "
            "Lift that first, or replace it by giving “lasts”."
        )
