"""Learning a spell."""

from rules import names
from rules.chance import Chance, half_up
from rules.dice.game_dice import check_faces
from rules.fight.intents import Advance
from rules.mml.body import capacity
from rules.mml.body.checks import shifted
from rules.mml.character.skills import check_prerequisites, meets
from rules.mml.grades import grade_of
from rules.mml.spell_events import Studied
from rules.mml.spell_tables import Spell
from rules.mml.state import Fighter, Scene
from rules.refusal import Refusal

STUDIES = {
    "double-time": "Double the study time",
    "short-time": "Half the study time or more, but not all",
    "under-half": "Under half the study time",
    "tome": "With a tome",
}


def learn(scene: Scene, fighter: Fighter, advance: Advance) -> None:
    tables, sheet = scene.tables, fighter.sheet
    key = names.pick(advance.what, {key: row.name for key, row in tables.spells.items()}, "spell")
    spell = tables.spells[key]
    study = {
        names.pick(word, STUDIES, "way to study") for word in (advance.how or "").split(",") if word.strip()
    }
    if key in sheet.spells:
        raise Refusal(f"{fighter.name} already knows {spell.name}. Choose another spell.")
    if "under-half" in study:
        raise Refusal("No spell can be learned in under half its study time. Study for longer.")
    _check_schooling(scene, fighter, spell)
    check_faces(advance.dice, ["d100"])
    difficulty = shifted(tables, spell.difficulty, ("short-time" in study) - ("double-time" in study))
    chance = Chance.of(
        sheet.skills.get(spell.skill, 0),
        intellect=tables.attribute_modifier(sheet.attributes.intellect),
        **{f"half_{difficulty}": half_up(tables.difficulties[difficulty].modifier / 2)},
        intuition=tables.spell_families[spell.family].womens_learning * sheet.female,
        tome=tables.value.tome * ("tome" in study),
        called=advance.modifier,
    )
    roll = scene.dice.led_by(advance.dice).die("learn", 100)
    grade = capacity.spared(scene, fighter, grade_of(roll.total, chance.total))
    if grade.passed:
        sheet.spells.append(key)
    scene.emit(Studied(who=fighter.id, spell=key, roll=roll, chance=chance, grade=grade))


def _check_schooling(scene: Scene, fighter: Fighter, spell: Spell) -> None:
    tables, skills = scene.tables, fighter.sheet.skills
    waiver = tables.spell_families[spell.family].womens_waiver
    if fighter.sheet.female and waiver and meets(skills, waiver):
        return
    check_prerequisites(tables, skills, spell.skill)
    if not skills.get(spell.skill):
        raise Refusal(f"{spell.name} is cast with {tables.skill_names[spell.skill]}. Gain that skill first.")
