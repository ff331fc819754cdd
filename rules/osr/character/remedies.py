"""What potions and first aid do to hit points. All is house."""

from rules.chance import Chance
from rules.dice.game_dice import Roll
from rules.fight import aid, turns
from rules.fight.intents import Cast
from rules.osr.body import health
from rules.osr.body.review import review
from rules.osr.events import Checked
from rules.osr.magic import spells
from rules.osr.state import Fighter, Scene


@aid.hurt.register
def _(fighter: Fighter, scene: Scene) -> float:
    return (fighter.sheet.damage + fighter.sheet.stun) / fighter.sheet.hit_points


@aid.heal.register
def _(fighter: Fighter, scene: Scene, amount: int) -> None:
    if amount:
        health.heal(scene, fighter, amount, amount)
    review(scene, fighter)


@aid.first_aid_skill.register
def _(fighter: Fighter, scene: Scene) -> int:
    return fighter.sheet.abilities.wisdom


@aid.first_aid.register
def _(fighter: Fighter, scene: Scene, gear: dict[str, int]) -> Roll | None:
    need = Chance.of(aid.first_aid_skill(fighter, scene), situation=turns.situation(fighter), **gear)
    roll = scene.dice.die("check", 20)
    passed = roll.total <= need.total
    scene.emit(Checked(who=fighter.id, what="wisdom", roll=roll, need=need, passed=passed, over=False))
    return scene.dice.die("healing", scene.tables.value.first_aid_die) if passed else None


@aid.healing_spells.register
def _(fighter: Fighter, scene: Scene) -> list[str]:
    return [
        key
        for key, spell in spells.known(scene.tables, fighter.sheet).items()
        if spell.healing and spells.is_kind(scene.tables, spell) and spells.uses_left(fighter.sheet, key)
    ]


@aid.is_helpful.register
def _(fighter: Fighter, scene: Scene, spell: str) -> bool:
    return spells.is_kind(scene.tables, spells.pick(scene.tables, fighter, Cast(spell=spell))[1])
