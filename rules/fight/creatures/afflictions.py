"""Poison, webs, holds and paralysis: how they take hold, and how they end."""

from rules.fight import events
from rules.fight.conditions import PARALYSED, POISONED, SEIZED, WEBBED, ConditionName
from rules.fight.creatures.bodies import resists, suffer
from rules.fight.state import Ailment, Fighter
from rules.fight.system import AnyScene
from rules.sheets.nature import Danger

CONDITIONS: dict[Danger, ConditionName] = {
    "poison": POISONED,
    "web": WEBBED,
    "hold": SEIZED,
    "paralysis": PARALYSED,
}
_ESCAPABLE = ("web", "hold")


def is_stuck(fighter: Fighter) -> bool:
    """Return whether a web or a hold keeps a fighter where it is."""
    return WEBBED in fighter.conditions or SEIZED in fighter.conditions


def after_hit(scene: AnyScene, attacker: Fighter, weapon: str, target: Fighter, *, wounded: bool) -> None:
    """Do what a weapon does besides its damage. A web or a hold needs only a hit, and the rest a wound."""
    affliction = attacker.sheet.nature.on_hit.get(weapon)
    if affliction is None or target.is_out or not (wounded or affliction.kind in _ESCAPABLE):
        return
    condition = CONDITIONS[affliction.kind]
    if condition in target.conditions:
        return
    scene.emit(events.Endangered(who=target.id, danger=affliction.kind))
    if not resists(target, scene, affliction.kind, affliction.potency):
        target.ailments[condition] = Ailment(affliction, attacker.id)
        # Poison first works at the end of this round, which is therefore one of its rounds.
        scene.afflict(target, condition, affliction.rounds - (affliction.kind == "poison"))


def wear_on(scene: AnyScene, fighter: Fighter) -> None:
    """At the end of a round, let poison work, and let one who is caught try to break free."""
    for name, ailment in list(fighter.ailments.items()):
        condition, affliction = ConditionName(name), ailment.affliction
        if condition not in fighter.conditions or fighter.is_out:
            del fighter.ailments[name]
        elif affliction.kind == "poison" and affliction.damage:
            roll = scene.dice.roll("poison", affliction.damage)
            scene.emit(events.Sickened(who=fighter.id, roll=roll))
            suffer(fighter, scene, max(0, roll.total), "poison")
        elif affliction.kind == "hold" and scene.fight.fighters[ailment.source].is_out:
            scene.lift(fighter, condition)
        elif affliction.kind in _ESCAPABLE and fighter.conditions[condition].since < scene.fight.round:
            scene.emit(events.Endangered(who=fighter.id, danger=affliction.kind))
            if resists(fighter, scene, affliction.kind, affliction.potency):
                fighter.shed(condition)
                scene.emit(events.BrokeFree(who=fighter.id, danger=affliction.kind))
