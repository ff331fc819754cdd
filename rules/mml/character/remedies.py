"""What potions and first aid do to wounds. All is house."""

from rules.dice.game_dice import Roll
from rules.fight import aid
from rules.fight.intents import Cast
from rules.mml.body import capacity, healing, skill_use
from rules.mml.character.skills import skill_chance
from rules.mml.events import Checked
from rules.mml.grades import grade_of
from rules.mml.magic import spell_checks, spells
from rules.mml.state import Fighter, Scene
from rules.mml.tables import USUAL_DIFFICULTY

FIRST_AID = "first-aid"


@aid.hurt.register
def _(fighter: Fighter, scene: Scene) -> float:
    """Go by the worst wound, which is Major past a half and Disabling past 1."""
    wounds, hit_points = fighter.sheet.wounds, fighter.stats.hit_points
    return max((wound.damage / max(1, hit_points[part]) for part, wound in wounds.items()), default=0)


@aid.heal.register
def _(fighter: Fighter, scene: Scene, amount: int) -> None:
    healing.heal(scene, fighter, amount, fighter.sheet.wounds)
    capacity.reassess(scene, fighter)


@aid.first_aid_skill.register
def _(fighter: Fighter, scene: Scene) -> int:
    return skill_chance(scene, fighter, FIRST_AID, USUAL_DIFFICULTY).total


@aid.first_aid.register
def _(fighter: Fighter, scene: Scene, gear: dict[str, int]) -> Roll | None:
    chance = skill_chance(scene, fighter, FIRST_AID, USUAL_DIFFICULTY, gear=gear)
    roll = scene.dice.die("check", 100)
    grade = capacity.spared(scene, fighter, grade_of(roll.total, chance.total))
    skill_use.note(scene, fighter, FIRST_AID, grade)
    scene.emit(Checked(who=fighter.id, what=FIRST_AID, roll=roll, chance=chance, grade=grade))
    return scene.dice.die("healing", scene.tables.value.first_aid_die) if grade.passed else None


@aid.healing_spells.register
def _(fighter: Fighter, scene: Scene) -> list[str]:
    sheet, tables = fighter.sheet, scene.tables
    healers = (key for key in sheet.spells if tables.spells[key].healing)
    return [key for key in healers if spells.cost_of(sheet, tables, Cast(spell=key)) <= fighter.ep]


@aid.is_helpful.register
def _(fighter: Fighter, scene: Scene, spell: str) -> bool:
    return scene.tables.spells[spell_checks.pick(scene, fighter, spell)].target not in ("foe", "anyone")
