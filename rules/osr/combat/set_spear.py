"""A spear that is set against a charge: its blow, and the charger's chance to get past it."""

from msgspec.structs import replace

from rules import dice
from rules.dice.game_dice import Roll
from rules.fight.state import Condition, Conditions
from rules.osr import stats
from rules.osr.combat import damage, equipment, hitting, strikes
from rules.osr.combat.blow import Blow
from rules.osr.conditions import BRACED, CHARGING
from rules.osr.state import Scene


def meet(scene: Scene, charge: Blow) -> None:
    """Let a set spear strike first, once."""
    if thrust := _thrust(scene, charge):
        strikes.come_into_view(scene, charge.attacker)
        scene.lift(charge.target, BRACED)
        strikes.strike(scene, thrust, scene.dice)


def odds_of_passing(scene: Scene, charge: Blow) -> float:
    """Return the chance that the attacker is still standing to strike."""
    thrust = _thrust(scene, charge)
    if thrust is None or (notation := damage.notation(scene, thrust)) == damage.HARMLESS:
        return 1
    charger, sheet = charge.attacker, charge.attacker.sheet
    exposed = replace(charger, conditions=Conditions(charger.conditions | {CHARGING: Condition()}))
    # Field plate takes as much off a die that shows 1 as off any other.
    ones = (1,) * dice.parse(notation).dice
    soak = damage.soaked(scene.tables, sheet, Roll(notation, ones, len(ones)))
    change = sum(damage.bonus(scene.tables, thrust).values()) - soak
    halved = not equipment.is_familiar(scene.tables, thrust.attacker.sheet, thrust.key)
    felling = sum(
        share
        for total, share in dice.odds(notation).distribution.items()
        if damage.final(total + change, soak, halved=halved) >= sheet.hit_points_left - sheet.stun
    )
    return 1 - hitting.odds(scene, thrust._replace(target=exposed)) * float(felling)


def _thrust(scene: Scene, charge: Blow) -> Blow | None:
    """Return the blow that would meet an attack, if it is a charge onto a set spear."""
    fighter = charge.target
    if BRACED not in fighter.conditions or not damage.is_charge(scene, charge) or charge.outflanks:
        return None
    key = equipment.held(fighter)
    weapon = scene.tables.weapons[key]
    if not weapon.set or stats.is_idle(scene, fighter):
        return None
    return Blow(fighter, charge.attacker, key, key, weapon, frozenset({"set"}))
