"""All the ways that a character can grow: listing them, and making one."""

from collections.abc import Callable

from msgspec.structs import replace

from rules import names
from rules.fight.intents import Advance
from rules.fight.system import Prospect
from rules.mml.character import learning, training
from rules.mml.grades import odds_of
from rules.mml.sheet import Sheet
from rules.mml.state import Fighter, Scene
from rules.mml.tables import Tables
from rules.refusal import Refusal

_HOURS_A_DAY = 24


def prospects(tables: Tables, sheet: Sheet, how: str) -> list[Prospect]:
    """List the character's own skills, then the spells that it could study, then new skills."""
    ways = learning.ways_named(how)
    skills = [
        _skill(tables, sheet, key) for key in training.open_to(tables, sheet) if key not in tables.spells
    ]
    spells = [_spell(tables, sheet, key, ways) for key in _within_grasp(tables, sheet)]
    own = [skill for skill in skills if skill.key in sheet.skills or skill.key in sheet.practice]
    new = [skill for skill in skills if skill not in own]
    return [*sorted(own, key=lambda skill: skill.hours), *spells, *new]


def make(scene: Scene, fighter: Fighter, advance: Advance) -> int:
    """Raise a skill or study a spell, and return the hours that it took."""
    tables = scene.tables
    if scene.fight.round:
        raise Refusal(f"{fighter.name} cannot train or study during a fight. Advance when it is over.")
    spells = {key: row.name for key, row in tables.spells.items()}
    key = names.pick(advance.what, training.open_to(tables, fighter.sheet) | spells, "skill or spell")
    if key in spells:
        return _HOURS_A_DAY * learning.learn(scene, fighter, replace(advance, what=key))
    return _HOURS_A_DAY * training.improve(scene, fighter, key)


def _within_grasp(tables: Tables, sheet: Sheet) -> list[str]:
    return [
        key
        for key, spell in tables.spells.items()
        if key not in sheet.spells and not _obstacle(learning.check_schooling, tables, sheet, spell)
    ]


def _skill(tables: Tables, sheet: Sheet, key: str) -> Prospect:
    name, step = tables.skill_name(key), training.next_step(tables, sheet, key)
    costs = {f"{step.practice} practice": step.practice, f"{step.xp} experience": step.xp}
    costs[_days(step.days, "training")] = step.days
    return Prospect(
        key,
        name,
        cost=names.listed(cost for cost, amount in costs.items() if amount),
        result=f"{name} {step.before} → {step.after}",
        obstacle=_obstacle(training.check_step, tables, sheet, key, step),
        hours=_HOURS_A_DAY * step.days,
    )


def _spell(tables: Tables, sheet: Sheet, key: str, ways: set[str]) -> Prospect:
    spell = tables.spells[key]
    days, chance = (
        learning.study_days(tables, spell, ways),
        learning.learning_chance(tables, sheet, spell, ways),
    )
    return Prospect(
        key,
        spell.name,
        cost=_days(days, "study"),
        result=f"{odds_of(chance.total):.0%} to learn it. {spell.about}".rstrip(". "),
        obstacle=_obstacle(learning.check_study, tables, sheet, key, ways),
        hours=_HOURS_A_DAY * days,
    )


def _days(days: int, of: str) -> str:
    return f"{days} {'day' if days == 1 else 'days'} of {of}"


def _obstacle(check: Callable[..., None], *arguments: object) -> str:
    """Return the words with which `check` refuses, if it does."""
    try:
        check(*arguments)
    except Refusal as refusal:
        return str(refusal)
    return ""
