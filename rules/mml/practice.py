"""Actions outside a fight, with nobody on the other side."""

from rules.intents import Attack, Cast, Dodge
from rules.mml import declarations, melee
from rules.mml.events import Practised
from rules.mml.grades import grade_of
from rules.mml.state import Fighter, Scene
from rules.refusal import Refusal
from rules.rolls import check_faces


def practise(scene: Scene, fighter: Fighter, action: Attack | Cast | Dodge) -> None:
    if not isinstance(action, Attack):
        raise Refusal(f"{fighter.name} has nothing to do that with. Use /attack.")
    weapon = declarations.checked_weapon(scene, fighter, action.weapon or fighter.sheet.held)
    row, dice = scene.tables.weapons[weapon], scene.dice.led_by(action.dice)
    check_faces(action.dice, ["d100", "d100", row.damage])
    chance = melee.attack_chance(scene, fighter, weapon, "", action.modifier)
    roll = dice.die("attack", 100)
    event = Practised(
        who=fighter.id, weapon=weapon, roll=roll, chance=chance, grade=grade_of(roll.total, chance.total)
    )
    if event.grade.passed:
        event.position = scene.tables.columns["a"][dice.face("position", 100)]
        event.damage, event.damage_type = dice.roll("damage", row.damage), row.damage_type
        event.bonus = fighter.stats.melee_damage
    scene.emit(event)
