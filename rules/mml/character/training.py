"""Raising a skill: with practice first, then experience, and days of training for the rest."""

from copy import deepcopy
from typing import NamedTuple

from rules.mml.character import consistency
from rules.mml.character.skills import check_prerequisites
from rules.mml.events import Improved
from rules.mml.sheet import UNARMED, Sheet
from rules.mml.state import Fighter, Scene
from rules.mml.stats import grips
from rules.mml.tables import Tables
from rules.refusal import Refusal


class Step(NamedTuple):
    """A skill's next advance, and the `practice`, `xp` and `days` of training that would pay for it."""

    before: int
    after: int
    practice: int
    xp: int
    days: int


def open_to(tables: Tables, sheet: Sheet) -> dict[str, str]:
    """Return the skills that a character might raise, with their names. Its own come first."""
    own = [*sheet.skills, *sheet.practice, *grips(sheet, tables)]
    others = [key for key in tables.skill_names if key == UNARMED or not tables.is_natural(key)]
    return {key: tables.skill_name(key) for key in (*own, *others)}


def practice_needed(tables: Tables, sheet: Sheet, skill: str) -> int:
    return tables.value.practice_base + sheet.skills.get(skill, 0) // tables.value.practice_divisor


def next_step(tables: Tables, sheet: Sheet, skill: str) -> Step:
    value, score = tables.value, sheet.skills.get(skill, 0)
    needed = practice_needed(tables, sheet, skill)
    practice = min(needed, sheet.practice.get(skill, 0))
    bought = min(needed - practice, sheet.xp // value.practice_xp)
    return Step(
        before=score,
        after=max(score, min(value.most_grown, score + value.skill_step)),
        practice=practice,
        xp=bought * value.practice_xp,
        days=(needed - practice - bought) * value.training_days,
    )


def check_step(tables: Tables, sheet: Sheet, skill: str, step: Step) -> None:
    name, value = tables.skill_name(skill), tables.value
    if step.after == step.before:
        raise Refusal(f"{name} can go no higher than {value.most_grown}. Choose another skill.")
    check_prerequisites(tables, sheet.skills, skill)
    if step.days and step.after > value.most_trained:
        short = step.days // value.training_days
        raise Refusal(f"Training stops at {value.most_trained}. Use {name} for {short} more practice.")


def improve(scene: Scene, fighter: Fighter, skill: str) -> int:
    """Raise a skill by one step, and return the days that it took."""
    tables, sheet = scene.tables, fighter.sheet
    step, before = next_step(tables, sheet, skill), deepcopy(sheet)
    check_step(tables, sheet, skill, step)
    sheet.skills[skill] = step.after
    sheet.xp -= step.xp
    if left := sheet.practice.pop(skill, 0) - step.practice:
        sheet.practice[skill] = left
    consistency.reconcile(tables, sheet, before)
    scene.emit(Improved(who=fighter.id, skill=skill, **step._asdict()))
    return step.days
