"""Strike!, Shoot! and Spell!, each against a Defend!."""

from dataclasses import dataclass

from rules import names
from rules.chance import Chance
from rules.fight import creatures
from rules.fight.conditions import COVER, ConditionName
from rules.fight.intents import Attack, Cast, Dodge
from rules.refusal import Refusal
from rules.third import events, how, roll, stats
from rules.third.body import conditions, health, luck
from rules.third.combat import action_ratings, equipment
from rules.third.roll import Edges
from rules.third.state import AIMING, Fighter, Scene
from rules.third.tables import Spell, Weapon, names_of


@dataclass(slots=True)
class Attempt:
    """An attack that the rules allow, not yet rolled. `key` and `means` are its weapon or spell.

    The `edge` is what the ground adds, as in `Approach`. It is a `charge` if its weapon gains by one.
    """

    kind: str
    key: str
    means: Weapon | Spell
    action: Chance
    luck: bool
    mana: int
    faces: tuple[int, ...]
    edge: str = ""
    charge: bool = False

    @property
    def is_harmless(self) -> bool:
        return isinstance(self.means, Weapon) and self.means.harmless


def means_of(scene: Scene, fighter: Fighter, intent: Attack | Cast) -> tuple[str, str, Weapon | Spell]:
    """Return an attack's kind of Roll!, and the id and row of its weapon or spell, or refuse it."""
    tables = scene.tables
    if isinstance(intent, Cast):
        key = _castable(scene, fighter, intent.spell)
        return "spell", key, tables.spells[key]
    key = equipment.pick_weapon(fighter.sheet, tables, intent.weapon)
    return tables.weapons[key].attack, key, tables.weapons[key]


def attempt(
    scene: Scene, fighter: Fighter, intent: Attack | Cast, edge: str = "", *, charge: bool = False
) -> Attempt:
    """Work out the attacker's side of an attack, or refuse it."""
    tables = scene.tables
    kind, key, means = means_of(scene, fighter, intent)
    mana = means.activate if isinstance(means, Spell) else 0
    bonuses = {"flank": tables.value.flank_bonuses, "rear": tables.value.rear_bonuses}.get(edge, 0)
    impetus = means.charge if charge and isinstance(means, Weapon) else 0
    bonuses += impetus
    way = how.read(intent.how)
    lucky = luck.is_used(scene, fighter, "attack", way, mana)
    edges = way.edges + Edges(bonuses=(0,) * bonuses) if bonuses else way.edges
    action = action_ratings.attack(
        scene, fighter, kind, key, edges=edges, luck=lucky, modifier=intent.modifier
    )
    if scene.commanding:  # A kept attack goes ahead even if Hits have since cost it some of its dice.
        roll.check_own_dice(tables.value, intent.dice, action)
    return Attempt(kind, key, means, action, lucky, mana, intent.dice, edge, bool(impetus))


def guard(scene: Scene, defender: Fighter, against: str, edge: str = "") -> tuple[Chance, bool]:
    """Return the Defend! that an attack would meet now, and whether Luck is in it."""
    braced = defender.braced and not luck.why_not(scene, defender)
    lucky = braced or luck.is_used(scene, defender, "defend", how.How())
    return action_ratings.defence(
        scene, defender, against, luck=lucky, edges=_shelter(scene, defender, edge)
    ), lucky


def odds(scene: Scene, attack: Attempt, target: Fighter) -> float:
    """Return the exact chance that an attack causes at least one Hit or, if it is harmless, lands."""
    damage_type = "" if attack.is_harmless else attack.means.damage_type
    if damage_type in target.sheet.immunities:
        return 0.0
    defence, _ = guard(scene, target, attack.kind, attack.edge)
    resistance = target.sheet.resistances.get(damage_type, 0)
    return roll.odds_to_beat(scene.tables.value, attack.action.total, defence.total, resistance)


def resolve(scene: Scene, fighter: Fighter, attack: Attempt, target: Fighter) -> None:
    """Roll an attack on a target within its reach."""
    result = _throw(scene, fighter, attack, target.id)
    luck.spend(scene, fighter, luck=attack.luck, besides=attack.mana)
    if attack.kind == "shoot":
        scene.lift(fighter, AIMING)
    if damage := _defend(scene, target, fighter, attack, result):
        taken = not attack.is_harmless and health.take(
            scene, target, damage, attack.means.damage_type, fighter.id
        )
        if taken and isinstance(attack.means, Spell) and attack.means.inflicts and not target.is_out:
            scene.afflict(target, ConditionName(attack.means.inflicts), attack.means.rounds)
        if fighter.sheet.nature.on_hit and attack.kind != "spell":
            creatures.after_hit(scene, fighter, attack.key, target, wounded=bool(taken))
    if not target.is_out:
        conditions.alert(scene, target)


def practise(scene: Scene, fighter: Fighter, intent: Attack | Cast | Dodge) -> None:
    """Roll with nobody on the other side. Only a Spell! spends anything."""
    if isinstance(intent, Dodge):
        way = how.read(intent.mode, how.DODGE)
        against = "spell" if "spell" in way.words else "strike"
        action = action_ratings.defence(
            scene, fighter, against, luck=luck.is_used(scene, fighter, "defend", way)
        )
        throw = roll.throw(scene.tables.value, scene.dice, "defence", action)
        scene.emit(events.Defended(who=fighter.id, throw=throw))
        return
    if fighter.down:
        raise Refusal(
            f"{fighter.name} is {fighter.down.capitalize()}, and cannot attack. Heal some Hits first."
        )
    attack = attempt(scene, fighter, intent)
    _throw(scene, fighter, attack, "")
    if isinstance(intent, Cast):
        luck.spend(scene, fighter, luck=attack.luck, besides=attack.mana)


def _shelter(scene: Scene, defender: Fighter, edge: str) -> Edges | None:
    """Return what the ground does to a Defend!. Cover that the GM gave already counts, as a condition."""
    if edge == "rear":
        return Edges(penalties=scene.tables.value.rear_penalties)
    if edge == "cover" and COVER not in defender.conditions:
        return Edges(bonuses=(0,) * scene.tables.value.cover_bonuses)
    return None


def _castable(scene: Scene, fighter: Fighter, typed: str) -> str:
    sheet, tables = fighter.sheet, scene.tables
    if not sheet.spells:
        raise Refusal(f"{fighter.name} knows no spells. Use /attack.")
    key = names.pick(typed, names_of(tables.spells, sheet.spells), "known spell")
    spell, mana = tables.spells[key], stats.mana(sheet, tables)
    if mana < spell.activate:
        raise Refusal(
            f"{spell.name} takes {spell.activate} Mana to Activate, and {fighter.name} has {mana}. "
            "A night's rest brings it all back."
        )
    return key


def _throw(scene: Scene, fighter: Fighter, attack: Attempt, target: str) -> int:
    throw = roll.throw(scene.tables.value, scene.dice.led_by(attack.faces), "attack", attack.action)
    scene.emit(
        events.Attacked(
            who=fighter.id,
            target=target,
            roll=attack.kind,
            means=attack.key,
            throw=throw,
            edge=attack.edge,
            charge=attack.charge,
        )
    )
    return throw.result


def _defend(scene: Scene, defender: Fighter, attacker: Fighter, attack: Attempt, result: int) -> int:
    """Roll a Defend! against an attack's `result`, and return the Damage."""
    action, lucky = guard(scene, defender, attack.kind, attack.edge)
    throw = roll.throw(scene.tables.value, scene.dice, "defence", action)
    damage, inactive = max(0, result - throw.result), conditions.is_inactive(scene, defender)
    scene.emit(
        events.Defended(who=defender.id, target=attacker.id, throw=throw, damage=damage, inactive=inactive)
    )
    luck.spend(scene, defender, luck=lucky)
    defender.braced = False
    return damage
