"""A check of a skill or an attribute that someone asks for."""

from collections.abc import Iterable

from rules import names
from rules.chance import Chance, half_up
from rules.dice.game_dice import check_faces
from rules.fight.events import Event
from rules.fight.intents import Check
from rules.goods import pack
from rules.mml.body import capacity, skill_use
from rules.mml.body.checks import attribute_chance, odds_on_a_d20
from rules.mml.character.skills import skill_chance
from rules.mml.events import Checked
from rules.mml.grades import Grade, grade_of, odds_of
from rules.mml.sheet import CHECKED
from rules.mml.state import Fighter, Scene
from rules.mml.tables import USUAL_DIFFICULTY
from rules.refusal import Refusal

_PERCENT_A_PIP = 5


def make(scene: Scene, fighter: Fighter, check: Check) -> None:
    what, chance = _chance(scene, fighter, check)
    sides = 20 if what in CHECKED else 100
    check_faces(check.dice, [f"d{sides}"])
    roll = scene.dice.led_by(check.dice).die("check", sides)
    if what in CHECKED:
        grade = Grade.SUCCESS if roll.total <= chance.total else Grade.FAILURE
    else:
        grade = capacity.spared(scene, fighter, grade_of(roll.total, chance.total))
        # House: a player can roll at will, so only a check that the game called for is practice.
        if not check.unasked and what not in scene.tables.arms:
            skill_use.note(scene, fighter, what, grade)
    scene.emit(Checked(who=fighter.id, what=what, roll=roll, chance=chance, grade=grade))


def odds(scene: Scene, fighter: Fighter, check: Check) -> float:
    what, chance = _chance(scene, fighter, check)
    return odds_on_a_d20(chance.total) if what in CHECKED else odds_of(chance.total)


def passed(events: Iterable[Event]) -> bool | None:
    return next((event.grade.passed for event in events if isinstance(event, Checked)), None)


def _chance(scene: Scene, fighter: Fighter, check: Check) -> tuple[str, Chance]:
    """Return the skill or attribute that a check names, and the number to roll at or under."""
    tables = scene.tables
    what = check.what
    if what not in CHECKED and what not in tables.skill_names:
        own = {key: names.spoken(key) for key in (*CHECKED, *fighter.sheet.skills)}
        what = names.pick(what, own | tables.skill_names, "skill or attribute")
    difficulty = names.pick_word(check.difficulty or USUAL_DIFFICULTY, tables.difficulties, "difficulty")
    if check.how:
        raise Refusal("A check has no variants. Leave “how” out, and give a difficulty or a modifier.")
    if what not in CHECKED:
        return what, skill_chance(scene, fighter, what, difficulty, check.modifier)
    # House: the ladder is in percent, so on a d20 it counts a fifth, from the usual difficulty.
    shift = tables.difficulties[difficulty].modifier - tables.difficulties[USUAL_DIFFICULTY].modifier
    modifiers = {difficulty: half_up(shift / _PERCENT_A_PIP), "called": check.modifier}
    gear = pack.help_with(tables, fighter.sheet, what)
    modifiers |= {name: half_up(bonus / _PERCENT_A_PIP) for name, bonus in gear.items()}
    return what, attribute_chance(scene, fighter, what, **modifiers)
