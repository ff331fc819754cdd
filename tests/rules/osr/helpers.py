from functools import partial

import msgspec
import pytest

from rules.fight.intents import Attack, Command, Pass, Set
from rules.fight.staging import solo
from rules.ground import Ground, Spot
from rules.osr import events
from rules.osr.combat import hitting
from rules.osr.round import actions
from rules.osr.sheet import Sheet
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from tests.support.bout import Bout, Events
from tests.support.dice import scripted

OSR = SYSTEMS["osr"]
TABLES = OSR.tables
INDOORS, OUTDOORS = Ground(), Ground(outdoors=True)
WEST_FIRST, EAST_FIRST = [6, 1], [1, 6]
refused = partial(pytest.raises, Refusal)


def sheet(name="A", *weapons, **fields):
    """Return a level 1 fighter with no bonuses, 100 hit points and plenty to shoot."""
    items = dict.fromkeys(("arrows", "bolts", "sling stones", "bullets", "musket balls", "oil flasks"), 20)
    abilities = {key: fields.pop(key) for key in ("strength", "dexterity", "constitution") if key in fields}
    plain = {"name": name, "weapons": weapons, "hit_points": 100, "items": items, "abilities": abilities}
    return msgspec.convert(plain | fields, Sheet)


def battle(west, east, **terms):
    """Begin a fight in which the west side is up."""
    return Bout(OSR, west, east, dice=scripted(initiative=WEST_FIRST), **terms)


def duel(weapon="sword", foe=None, *, distance=None, ground=INDOORS, **fields):
    """A, who has `weapon` and `fields`, is up against B, who has the fields of `foe`. A bow stands off."""
    distance = distance or (10 if TABLES.weapons[weapon].use == "bow" else 5)
    return battle([sheet("A", weapon, **fields)], [sheet("B", **foe or {})], distance=distance, ground=ground)


def mob(count, foe, **fields):
    """A1, A2 and so on are up, all within reach of B."""
    fight = battle([sheet(f"A{n + 1}", "sword", **fields) for n in range(count)], [sheet("B", **foe)])
    for fighter in fight.fight.fighters.values():
        fighter.at = Spot(5 if fighter.id == "b" else 0, 0)
    return fight


def do(fight, intent, who="a", **script):
    return fight.declare(who, intent, scripted(**script))


def attack(fight, how=None, who="a", **script):
    return do(fight, Attack(how=how), who, **script)


def pass_turn(fight, **script):
    return fight.play(*(Command(Pass(), f.id) for f in fight.fight.awaited()), dice=scripted(**script))


def next_round(fight, **script):
    """Have the east side, which is up, pass, and the west side win the next initiative."""
    return pass_turn(fight, initiative=WEST_FIRST, **script)


def tag(fight, who, *conditions):
    for condition in conditions:
        do(fight, Set(field="condition", value=condition), who)
    return fight


def missed(fight, how=None, who="a", **script):
    """Attack with a roll of 3, and return the record of it."""
    return attack(fight, how, who, attack=[3], **script).one(events.AttackRolled)


def needs(fight, how=None):
    rolled = missed(fight, how)
    return hitting.least_hit(rolled.thac0, rolled.armour_class)


def dealt(fight, *faces, how=None, roll=19, **script):
    """Hit with these damage dice, and return their notation and what they came to."""
    rolled = attack(fight, how, attack=[roll], damage=faces, **script).one(events.DamageRolled)
    return rolled.roll.notation, rolled.amount


def odds(fight, intent=None):
    return actions.plan(fight.scene(), fight["a"], intent or Attack()).odds


def awaited(fight):
    return [fighter.id for fighter in fight.fight.awaited()]


def alone(character, *intents, **script):
    """Apply intents to a sheet outside a fight. Return the sheet as it is then, and the events."""
    dice = scripted(**script)
    fight = solo.alone(OSR, TABLES, character, dice)
    told = Events(event for intent in intents for event in solo.apply(OSR, TABLES, fight, intent, dice))
    dice.assert_spent()
    (fighter,) = fight.fighters.values()
    return fighter.sheet, told
