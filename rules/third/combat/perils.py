"""House: how a creature of 3rd meets poison, webs, holds, paralysis and breath, and how it regenerates."""

from rules.fight import creatures
from rules.fight.creatures.afflictions import CONDITIONS
from rules.sheets.nature import Element
from rules.third import events, roll
from rules.third.body import health
from rules.third.combat import action_ratings, equipment
from rules.third.state import Fighter, Scene

SAVES: dict[creatures.Peril, tuple[str, str]] = {
    "poison": ("body", "resolve"),
    "paralysis": ("spirit", "resolve"),
    "web": ("body", "athletics"),
    "hold": ("body", "athletics"),
    "breath": ("body", "athletics"),
}
"""The Attribute of each Saving Roll!, and the Proficiency that helps it. To lack that halves nothing."""


@creatures.resists.register
def _(fighter: Fighter, scene: Scene, peril: creatures.Peril, potency: int) -> bool:
    sheet, value = fighter.sheet, scene.tables.value
    if peril in sheet.immunities:
        scene.emit(events.Saved(who=fighter.id, peril=peril, saved=True))
        return True
    attribute, skill = SAVES[peril]
    needs = [skill] if skill in sheet.proficiencies else []
    action = action_ratings.action(scene, fighter, "check", attribute, needs)
    throw = roll.throw(value, scene.dice, "save", action)
    rating = value.save_against(potency)
    saved, caught = throw.result > rating, peril != "breath" and CONDITIONS[peril] in fighter.conditions
    scene.emit(
        events.Saved(who=fighter.id, peril=peril, saved=saved, throw=throw, rating=rating, escaping=caught)
    )
    return saved


@creatures.suffer.register
def _(fighter: Fighter, scene: Scene, amount: int, element: Element) -> None:
    """Armour is Resistance, as it is wherever there is no Defend!, but it keeps out no poison."""
    armour = 0 if element == "poison" else equipment.protection(fighter.sheet, scene.tables)
    health.take(
        scene, fighter, amount, element if element in scene.tables.damage_types else "", armour=armour
    )


@creatures.regenerate.register
def _(fighter: Fighter, scene: Scene, amount: int) -> None:
    if fighter.sheet.hits:
        scene.emit(events.TurnBegan())  # It is no part of the round's last action.
        health.heal(scene, fighter, amount, regenerated=True)
        health.reassess(scene, fighter)
