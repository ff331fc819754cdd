"""What poison, webs, holds, paralysis, breath and regeneration come to in this game. All of it is house."""

from rules.fight import creatures, turns
from rules.fight.creatures.afflictions import CONDITIONS
from rules.fight.events import Breathed
from rules.osr import stats
from rules.osr.body import health
from rules.osr.combat import damage
from rules.osr.events import Acted, ActionBegan, Saved
from rules.osr.state import Fighter, Scene
from rules.sheets.nature import Element


@creatures.resists.register
def _resists(fighter: Fighter, scene: Scene, peril: creatures.Peril, potency: int) -> bool:
    """Save: by Toughness against poison and paralysis, and with Strength against a web or a hold."""
    tables, toughness = scene.tables, peril in ("poison", "paralysis")
    need = stats.saving_throw(
        tables,
        fighter.sheet,
        toughness=toughness,
        strength=stats.modifier(tables, fighter.sheet, "strength") if peril in ("web", "hold") else 0,
        potency=-potency * tables.value.potency_step,
        situation=turns.situation(fighter),
    )
    caught = peril != "breath" and CONDITIONS[peril] in fighter.conditions
    if caught:
        scene.emit(ActionBegan(who=fighter.id))
    roll = scene.dice.die("save", 20)
    passed = roll.total >= need.total
    scene.emit(
        Saved(
            who=fighter.id,
            roll=roll,
            need=need,
            passed=passed,
            toughness=toughness,
            peril=peril,
            caught=caught,
        )
    )
    return passed


@creatures.suffer.register
def _suffer(fighter: Fighter, scene: Scene, amount: int, element: Element) -> None:
    if element == "cold":
        amount = _through_plate(scene, fighter, amount)
    # As a cause, "fire" is a flask of oil.
    health.hurt(scene, fighter, amount, "flame" if element == "fire" else element)


@creatures.regenerate.register
def _regenerate(fighter: Fighter, scene: Scene, amount: int) -> None:
    """Close wounds and clear stun. One who has been felled stays down."""
    if (fighter.sheet.damage or fighter.sheet.stun) and not fighter.down:
        scene.emit(ActionBegan(who=fighter.id))
        scene.emit(Acted(who=fighter.id, doing="regenerate"))
        health.heal(scene, fighter, amount, amount)


def _through_plate(scene: Scene, fighter: Fighter, amount: int) -> int:
    """Return what is left of the cold just breathed. Field plate lessens each d6 before a save halves it."""
    roll = next((event.roll for event in reversed(scene.events) if isinstance(event, Breathed)), None)
    if roll and (soak := damage.soaked(scene.tables, fighter.sheet, roll)):
        return damage.final(roll.total - soak, soak, halved=amount < roll.total)
    return amount
