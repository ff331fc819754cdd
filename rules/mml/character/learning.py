"""Learning a spell."""

import math

from rules import names
from rules.chance import Chance, half_up
from rules.dice.game_dice import check_faces
from rules.fight.intents import Advance
from rules.mml.body import capacity
from rules.mml.body.checks import shifted
from rules.mml.character.skills import check_prerequisites, meets
from rules.mml.grades import grade_of
from rules.mml.sheet import Sheet
from rules.mml.spell_events import Studied
from rules.mml.spell_tables import Spell
from rules.mml.state import Fighter, Scene
from rules.mml.tables import Tables
from rules.refusal import Refusal

STUDIES = {
    "double-time": "Double the study time",
    "short-time": "Half the study time or more, but not all",
    "under-half": "Under half the study time",
    "tome": "With a tome",
}


def ways_named(how: str | None) -> set[str]:
    """Read the `how` of an advance as keys of `STUDIES`."""
    return {names.pick(word, STUDIES, "way to study") for word in (how or "").split(",") if word.strip()}


def study_days(tables: Tables, spell: Spell, ways: set[str]) -> int:
    days = tables.difficulties[spell.difficulty].study_days
    if "short-time" in ways:
        return math.ceil(days / 2)
    return 2 * days if "double-time" in ways else days


def learning_chance(tables: Tables, sheet: Sheet, spell: Spell, ways: set[str], modifier: int = 0) -> Chance:
    difficulty = shifted(tables, spell.difficulty, ("short-time" in ways) - ("double-time" in ways))
    return Chance.of(
        sheet.skills.get(spell.skill, 0),
        intellect=tables.attribute_modifier(sheet.attributes.intellect),
        **{f"half_{difficulty}": half_up(tables.difficulties[difficulty].modifier / 2)},
        intuition=tables.spell_families[spell.family].womens_learning * sheet.female,
        tome=tables.value.tome * ("tome" in ways),
        called=modifier,
    )


def check_study(tables: Tables, sheet: Sheet, key: str, ways: set[str]) -> None:
    spell = tables.spells[key]
    if key in sheet.spells:
        raise Refusal(f"{sheet.name} already knows {spell.name}. Choose another spell.")
    if "under-half" in ways:
        raise Refusal("No spell can be learned in under half its study time. Study for longer.")
    if {"short-time", "double-time"} <= ways:
        raise Refusal("Study cannot be both doubled and cut short. Choose one of them.")
    check_schooling(tables, sheet, spell)


def check_schooling(tables: Tables, sheet: Sheet, spell: Spell) -> None:
    """Refuse a spell to one who lacks the skills for it."""
    waiver = tables.spell_families[spell.family].womens_waiver
    if sheet.female and waiver and meets(sheet.skills, waiver):
        return
    check_prerequisites(tables, sheet.skills, spell.skill)
    if not sheet.skills.get(spell.skill):
        raise Refusal(f"{spell.name} is cast with {tables.skill_names[spell.skill]}. Gain that skill first.")


def learn(scene: Scene, fighter: Fighter, advance: Advance) -> int:
    """Study a spell and roll to learn it. Return the days that it took, which a failure takes too."""
    tables, sheet = scene.tables, fighter.sheet
    key = names.pick(advance.what, {key: row.name for key, row in tables.spells.items()}, "spell")
    spell, ways = tables.spells[key], ways_named(advance.how)
    check_study(tables, sheet, key, ways)
    check_faces(advance.dice, ["d100"])
    chance, days = (
        learning_chance(tables, sheet, spell, ways, advance.modifier),
        study_days(tables, spell, ways),
    )
    roll = scene.dice.led_by(advance.dice).die("learn", 100)
    grade = capacity.spared(scene, fighter, grade_of(roll.total, chance.total))
    if grade.passed:
        sheet.spells.append(key)
    scene.emit(Studied(who=fighter.id, spell=key, roll=roll, chance=chance, grade=grade, days=days))
    return days
