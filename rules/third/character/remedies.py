"""What potions and first aid do to Hits. All is house."""

from rules.chance import Chance
from rules.dice.game_dice import Roll
from rules.fight import aid
from rules.fight.intents import Cast
from rules.third import events, roll, stats
from rules.third.body import health
from rules.third.combat import action_ratings, mending
from rules.third.round import rounds
from rules.third.state import Fighter, Scene

MEDICINE = "medicine"


@aid.hurt.register
def _(fighter: Fighter, scene: Scene) -> float:
    return fighter.sheet.hits and fighter.sheet.hits / max(1, stats.creature(fighter.sheet, scene.tables))


@aid.heal.register
def _(fighter: Fighter, scene: Scene, amount: int) -> None:
    if amount:
        health.heal(scene, fighter, amount)
    health.reassess(scene, fighter)
    rounds.review(scene, fighter)


def _medicine(scene: Scene, fighter: Fighter, gear: dict[str, int]) -> Chance:
    return action_ratings.action(scene, fighter, "check", "mind", [MEDICINE], gear=gear)


@aid.first_aid_skill.register
def _(fighter: Fighter, scene: Scene) -> int:
    return _medicine(scene, fighter, {}).total


@aid.first_aid.register
def _(fighter: Fighter, scene: Scene, gear: dict[str, int]) -> Roll | None:
    value, action = scene.tables.value, _medicine(scene, fighter, gear)
    throw, rating = roll.throw(value, scene.dice, "check", action), value.first_aid_challenge
    odds, overcome = roll.odds_to_beat(value, action.total, margin=rating), throw.result > rating
    scene.emit(
        events.Challenged(
            who=fighter.id, what=MEDICINE, throw=throw, rating=rating, odds=odds, overcome=overcome
        )
    )
    return scene.dice.die("healing", value.first_aid_die) if overcome else None


@aid.healing_spells.register
def _(fighter: Fighter, scene: Scene) -> list[str]:
    sheet, spells = fighter.sheet, scene.tables.spells
    healers = (key for key in sheet.spells if spells[key].heals)
    return [key for key in healers if spells[key].activate <= stats.mana(sheet, scene.tables)]


@aid.is_helpful.register
def _(fighter: Fighter, scene: Scene, spell: str) -> bool:
    return mending.is_meant(scene, fighter, Cast(spell=spell))
