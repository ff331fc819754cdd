"""What a sheet's nature adds to a melee attack: more blows, a charge, webs and holds. All of it is house."""

from rules.fight import creatures, field
from rules.fight.conditions import SEIZED, WEBBED, ConditionName
from rules.fight.creatures.afflictions import CONDITIONS
from rules.fight.events import BrokeFree
from rules.mml.body import capacity, focus
from rules.mml.state import Fighter, Scene
from rules.sheets.nature import Affliction

_SNARES = {WEBBED: Affliction(kind="web"), SEIZED: Affliction(kind="hold")}


def routine(scene: Scene, fighter: Fighter, weapon: str) -> list[str]:
    """Return the weapons that strike, in order, when the fighter attacks with `weapon`."""
    attacks = fighter.sheet.nature.attacks
    if weapon not in attacks:
        return [weapon]
    return [
        key
        for key in attacks
        if key in fighter.stats.weapons and capacity.can_wield(fighter, key, scene.tables)
    ]


def is_wasted(scene: Scene, attacker: Fighter, weapon: str, target: Fighter) -> bool:
    """Return whether a weapon that does no damage has already done all that it can to `target`."""
    affliction = attacker.sheet.nature.on_hit.get(weapon)
    caught = affliction is not None and CONDITIONS[affliction.kind] in target.conditions
    return caught and scene.tables.weapons[weapon].is_harmless


def charge_bonus(scene: Scene, fighter: Fighter, weapon: str, feet: float) -> int:
    """Return the damage that a run of `feet` adds to a blow. Only a natural weapon needs no mount."""
    row, least = scene.tables.weapons[weapon], scene.tables.value.charge_feet
    if not row.charge:
        return 0
    charges = feet >= least if row.natural else field.has_charged(scene, fighter, feet, least)
    return row.charge if charges else 0


def after_hit(scene: Scene, attacker: Fighter, weapon: str, target: Fighter, *, wounded: bool) -> None:
    """Let a weapon's poison, web, hold or paralysis take hold."""
    if weapon in attacker.sheet.nature.on_hit:
        creatures.after_hit(scene, attacker, weapon, target, wounded=wounded)
        if creatures.is_stuck(target):
            focus.lose_all(scene, target)
        capacity.reassess(scene, target)


def snare_of(fighter: Fighter) -> tuple[ConditionName, Affliction] | None:
    """Return the web or the hold that a fighter is in. One that a GM gave is of the usual strength."""
    for name, usual in _SNARES.items():
        if name in fighter.conditions:
            ailment = fighter.ailments.get(name)
            return name, ailment.affliction if ailment else usual
    return None


def struggle(scene: Scene, fighter: Fighter, name: ConditionName, snare: Affliction) -> None:
    """Spend an action on one more try to get out of a web or a hold."""
    if creatures.resists(fighter, scene, snare.kind, snare.potency):
        fighter.shed(name)
        scene.emit(BrokeFree(who=fighter.id, danger=snare.kind))
