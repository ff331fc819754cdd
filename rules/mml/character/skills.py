"""Skills other than a weapon's: what each needs first, and the chance of a task."""

from collections.abc import Iterable, Mapping

from rules import names
from rules.chance import Chance
from rules.goods import pack
from rules.mml.body import capacity
from rules.mml.body.checks import attribute_of, shifted, task
from rules.mml.state import Fighter, Scene
from rules.mml.tables import Tables
from rules.refusal import Refusal


def meets(skills: Mapping[str, int], requirements: Iterable[str]) -> bool:
    return all(skills.get(key, 0) >= least for key, least in levels_in(requirements).items())


def check_prerequisites(tables: Tables, skills: Mapping[str, int], skill: str) -> None:
    """Refuse a skill, such as Wizardry, without the skills that come before it."""
    requires = tables.skills[skill].requires if skill in tables.skills else ()
    if not meets(skills, requires):
        wanted = (f"{tables.skill_names[key]} {least}" for key, least in levels_in(requires).items())
        raise Refusal(f"{tables.skill_names[skill]} needs {names.listed(wanted)}. Raise those first.")


def skill_chance(
    scene: Scene,
    fighter: Fighter,
    skill: str,
    difficulty: str,
    modifier: int = 0,
    *,
    gear: Mapping[str, int] | None = None,
) -> Chance:
    """Return the chance of a task, with each modifier named. A skill that stands in has the hardest task."""
    tables, skills, row = scene.tables, fighter.sheet.skills, scene.tables.skills.get(skill)
    if row and row.stand_in and not skills.get(skill) and meets(skills, row.stand_in):
        skill = next(iter(levels_in(row.stand_in)))
        difficulty = shifted(tables, difficulty, len(tables.difficulties))
    easier = capacity.effect(scene, fighter, "stealth") if row and row.stealthy else 0
    modifiers = task(scene, fighter, difficulty, -easier)
    if row and row.attribute:
        modifiers[row.attribute] = tables.attribute_modifier(attribute_of(fighter, row.attribute))
    modifiers |= capacity.skill_modifiers(scene, fighter, levelled=True) | {"called": modifier}
    return Chance.of(
        skills.get(skill, 0), **modifiers | dict(gear or pack.help_with(tables, fighter.sheet, skill))
    )


def levels_in(requirements: Iterable[str]) -> dict[str, int]:
    """Read skills and their least levels, each written as "mathematics:10"."""
    return {skill: int(least) for skill, least in (entry.split(":") for entry in requirements)}
