from functools import partial

from msgspec.structs import replace

from rules.fight.intents import Attack, Cast, Command, Pass
from rules.fight.staging import solo
from rules.mml.body import injury
from rules.registry import SYSTEMS
from tests.support import bout
from tests.support.dice import scripted

MML = SYSTEMS["mml"]
melee = partial(bout.Bout, MML)
variant = partial(bout.variant, MML)


def duel(west="dwarf", east="gray-elf", **options):
    return melee([west], [east], **options)


def play_round(fight, actions=None, **script):
    """Have everyone declare, passing unless `actions` says otherwise. Initiative dice are 1 by default."""
    awaited = [fighter.id for fighter in fight.fight.awaited()]
    script.setdefault("initiative", [1] * len(fight.fight.prompts))
    commands = [Command((actions or {}).get(actor, Pass()), actor) for actor in awaited]
    return fight.play(*commands, dice=scripted(**script))


def dwarf_attacks(fight, **script):
    return play_round(fight, {"dwarf": Attack()}, **script)


def hurt(fight, who, part, amount, **script):
    return fight.call(injury.wound, fight[who], part, amount, dice=scripted(**script))


def once(like, *, dodge="never", **changes):
    """Return a sheet whose every action comes up at count 11 on a roll of 1, so it never acts twice."""
    sheet = variant(like, **changes)
    sheet.overrides |= {f"{weapon}-initiative": 10 for weapon in [*sheet.weapons, "brawling", "casting"]}
    sheet.orders = {"dodge": dodge} | sheet.orders
    return sheet


def bowman(weapon="medium-bow", *, skill=25, shots=15, **changes):
    """Return the Archer with another missile weapon."""
    kit = {
        "weapons": [weapon, "dirk"],
        "held": weapon,
        "skills": {weapon: skill, "dirk": 15},
        "ammunition": {MML.tables.missiles[weapon].ammunition: shots},
    }
    return once("archer", **kit | changes)


def mage(**changes):
    """Return the Wizard, knowing every spell."""
    return once("wizard", **{"spells": list(MML.tables.spells)} | changes)


def cast(fight, spell, target=None, how=None, **script):
    """Have the Wizard cast a spell, an action a round, and return the last round's events. It succeeds."""
    actions = {"wizard": Cast(spell=spell, target=target, how=how)}
    for _ in range(fight.tables.spells[spell].actions - 1):
        play_round(fight, actions)
    return play_round(fight, actions, **{"cast": [30]} | script)


def alone(sheet, *intents, tables=None, **script):
    """Apply intents to a sheet outside any fight. Return the fighter and the events."""
    tables, dice = tables or MML.tables, scripted(**script)
    fight = solo.alone(MML, tables, variant(sheet) if isinstance(sheet, str) else sheet, dice)
    events = [event for intent in intents for event in solo.apply(MML, tables, fight, intent, dice)]
    dice.assert_spent()
    (fighter,) = fight.fighters.values()
    return fighter, bout.Events(events)


def with_row(table, key, like=None, **cells):
    """Return the tables with one row changed, or added as a changed copy of `like`."""
    rows = getattr(MML.tables, table)
    return replace(MML.tables, **{table: rows | {key: replace(rows[like or key], **cells)}})
