"""Poison, webs and breath: the check that resists each, and the harm that they do. All of it is house."""

from rules.fight import creatures
from rules.mml.body import capacity, injury, lasting_spells
from rules.mml.body.checks import attribute_odds, check
from rules.mml.combat import blow
from rules.mml.events import Suffered
from rules.mml.state import Fighter, Scene
from rules.sheets.nature import Element

ATTRIBUTES: dict[creatures.Peril, str] = {
    "poison": "system-strength",
    "paralysis": "system-strength",
    "web": "strength",
    "hold": "strength",
    "breath": "coordination",
}


@creatures.resists.register
def resists(fighter: Fighter, scene: Scene, peril: creatures.Peril, potency: int) -> bool:
    """The helpless can neither struggle nor duck, though their bodies still fight venom."""
    attribute = ATTRIBUTES[peril]
    if attribute != "system-strength" and capacity.why_helpless(scene, fighter):
        return False
    return check(scene, fighter, attribute, peril, potency=potency * scene.tables.value.potency_step)


def odds_to_resist(scene: Scene, fighter: Fighter, peril: creatures.Peril, potency: int) -> float:
    """Return the exact chance that `resists` succeeds, for one who is not helpless."""
    return attribute_odds(fighter, ATTRIBUTES[peril], potency * scene.tables.value.potency_step)


@creatures.suffer.register
def suffer(fighter: Fighter, scene: Scene, amount: int, element: Element) -> None:
    """Poison goes to the trunk, past any armour. The rest strikes one position, as Surface damage."""
    if amount < 1 or fighter.is_dead:
        return
    if element == "poison":
        plan = scene.tables.plan_of(fighter.sheet)
        part = next(iter(plan.row.trunk or plan.parts))
        scene.emit(Suffered(who=fighter.id, element=element, amount=amount, through=amount, part=part))
        injury.wound(scene, fighter, part, amount)
    else:
        _sear(scene, fighter, amount, element)


def _sear(scene: Scene, fighter: Fighter, amount: int, element: Element) -> None:
    position = blow.roll_position_on_body(scene, fighter, scene.dice)
    hit = blow.Blow("", "surface", fire=element == "fire", ignores_metal=element == "lightning")
    absorbed = lasting_spells.absorb(scene, fighter, position, amount, fire=hit.fire)
    _, apv = blow.protection(scene, fighter, position, hit)
    through, part = max(0, amount - absorbed - apv), scene.tables.positions[position].part
    scene.emit(
        Suffered(
            who=fighter.id, element=element, amount=amount, through=through, part=part, position=position
        )
    )
    if through:
        blow.wound_at(scene, fighter, position, through, "" if element == "cold" else "surface")
        if element in ("fire", "acid"):
            creatures.scorch(scene, fighter)
    lasting_spells.end_used_up(scene, fighter)
