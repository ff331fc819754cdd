import msgspec

from rules.fight.intents import Begin, Command
from rules.fight.staging import solo
from rules.registry import SYSTEMS
from rules.third.sheet import Sheet
from tests.support.bout import Bout, Events
from tests.support.dice import scripted

THIRD = SYSTEMS["third"]
TABLES = THIRD.tables
VALUE = TABLES.value
TRAINED = ["dodge", "light-armour", "blades", "bludgeons", "bows", "spellcraft"]


def creature(name="Ada", body=12, mind=10, spirit=8, **fields):
    """The glossary's own creature: Creature 30, Proficiency 10. It holds a club, a weapon of 3."""
    attributes = {"body": body, "mind": mind, "spirit": spirit}
    usual = {
        "name": name,
        "attributes": attributes,
        "proficiencies": TRAINED,
        "weapons": ["club"],
        "held": "club",
    }
    return msgspec.convert(usual | fields, Sheet)


def dice_for(action, *faces, rest=1):
    """Return the faces of a Roll! of `action` that begins with `faces`. The other dice are dropped."""
    return [*faces, *[rest] * (action // 3 - len(faces))]


def melee(*sides, **options):
    """Begin a fight in which every die for the order is dropped, so that equal Minds go as they joined."""
    bout = Bout(THIRD, *sides, begin=False, **options)
    bout.opening = begin(bout)
    return bout


def begin(bout, *faces):
    awake = [f for f in bout.fight.standing() if f.side != bout.fight.terms.surprised]
    count = sum(max(0, f.sheet.attributes.mind - f.sheet.hits) // 3 for f in awake)
    return bout.play(Command(Begin()), dice=scripted(order=faces or [1] * count))


def duel(ada=None, bo=None, **options):
    """Ada, whose turn it is, against Bo. Each is the glossary's creature but for the fields given."""
    return melee([creature(**ada or {})], [creature("Bo", **bo or {})], **options)


def awaited(bout):
    return [fighter.id for fighter in bout.fight.awaited()]


def alone(sheet, intent, **script):
    """Apply an intent outside a fight, and return the sheet after it, and the events."""
    dice = scripted(**script)
    fight = solo.alone(THIRD, TABLES, sheet, dice)
    events = Events(solo.apply(THIRD, TABLES, fight, intent, dice))
    dice.assert_spent()
    (fighter,) = fight.fighters.values()
    return fighter.sheet, events
