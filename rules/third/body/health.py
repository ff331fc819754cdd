"""Hits: taking them, healing them and sleeping them off."""

from msgspec.structs import replace

from rules import names
from rules.fight import creatures
from rules.fight.conditions import BURNT
from rules.fight.ending import aftermath
from rules.fight.intents import Damage, Heal
from rules.fight.state import DEAD
from rules.refusal import Refusal
from rules.sheets.sheet import MOST
from rules.third import events, stats
from rules.third.sheet import Sheet
from rules.third.state import Fighter, Scene
from rules.third.tables import Tables, names_of

MANA = "mana"
_SEARING = ("fire", "acid")
_HOURS_IN_A_DAY = 24


def caused_by(damage: int, damage_type: str, sheet: Sheet, tables: Tables) -> int:
    """Return the Hits from some Damage. Ruling: Resistance comes off before a Vulnerability adds."""
    if damage_type in sheet.immunities:
        return 0
    hits = max(0, damage - sheet.resistances.get(damage_type, 0))
    return (
        hits + hits * tables.value.vulnerability_percent // 100
        if damage_type in sheet.vulnerabilities
        else hits
    )


def take(
    scene: Scene, fighter: Fighter, damage: int, damage_type: str = "", attacker: str = "", armour: int = 0
) -> int:
    """Turn Damage into Hits, and return them. `armour` is Resistance that no Defend! has counted."""
    sheet = fighter.sheet
    hits = caused_by(max(0, damage - armour), damage_type, sheet, scene.tables)
    if sheet.hits < stats.creature(sheet, scene.tables) <= sheet.hits + hits:
        aftermath.note_grave_wound(scene, fighter)
    sheet.hits = min(MOST, sheet.hits + hits)
    sheet.treated &= not hits
    scene.emit(
        events.HitsTaken(
            who=fighter.id,
            target=attacker,
            damage=damage,
            damage_type=damage_type,
            resistance=sheet.resistances.get(damage_type, 0),
            armour=armour,
            immune=damage_type in sheet.immunities,
            vulnerable=damage_type in sheet.vulnerabilities,
            hits=hits,
            total=sheet.hits,
            creature=stats.creature(sheet, scene.tables),
        )
    )
    reassess(scene, fighter)
    if hits and damage_type in _SEARING and scene.fight.round and not fighter.is_dead:
        _scorch(scene, fighter)
    return hits


def _scorch(scene: Scene, fighter: Fighter) -> None:
    """House: a burn stops Regeneration the ability just as it stops a nature's."""
    if stats.from_abilities(fighter.sheet, scene.tables, "healing"):
        scene.afflict(fighter, BURNT, 1)
    else:
        creatures.scorch(scene, fighter)


def reassess(scene: Scene, fighter: Fighter) -> None:
    scene.set_down(fighter, stats.fate(fighter.sheet, scene.tables))


def heal(scene: Scene, fighter: Fighter, amount: int, *, regenerated: bool = False) -> None:
    sheet = fighter.sheet
    if _can_heal(scene, fighter):
        healed = min(amount, sheet.hits)
        sheet.hits -= healed
        scene.emit(events.Healed(who=fighter.id, hits=healed, total=sheet.hits, regenerated=regenerated))


def parts(tables: Tables) -> dict[str, str]:
    """Return what the GM can name with Damage or healing: a Damage Type, or Mana in place of Hits."""
    return names_of(tables.damage_types) | {MANA: "Mana"}


def decree(scene: Scene, fighter: Fighter, intent: Damage | Heal, armour: int = 0) -> None:
    """Apply the GM's Damage or healing, which no Defend! stops. `armour` resists Damage of any type."""
    sheet, tables, amount = fighter.sheet, scene.tables, max(0, intent.amount)
    part = names.pick(intent.part, parts(tables), "Damage Type") if intent.part else ""
    if part and isinstance(intent, Damage) and intent.type not in (None, part):
        raise Refusal("Here “part” is a Damage Type or Mana. With “type”, leave it out.")
    if part == MANA:
        had, most = stats.mana(sheet, tables), stats.most_mana(sheet, tables)
        left = min(most, had + amount) if isinstance(intent, Heal) else max(0, had - amount)
        sheet.mana_spent = most - left
        scene.emit(events.ManaChanged(who=fighter.id, mana=left - had, left=left))
    elif isinstance(intent, Heal):
        heal(scene, fighter, amount)
    else:
        # Ruling: Damage of no type is plain Hits, which nothing resists unless the GM says so.
        typed = replace(intent, type=intent.type or part)
        take(scene, fighter, amount, typed.type or "", armour=armour if typed.meets_armour else 0)


def rest(scene: Scene, fighter: Fighter, hours: float) -> None:
    """Rest for some hours. Each whole day holds one night, and shorter rests add up to another."""
    sheet, value = fighter.sheet, scene.tables.value
    if not _can_heal(scene, fighter):
        return
    days, odd_hours = divmod(hours, _HOURS_IN_A_DAY)
    so_far = sheet.rested_hours + odd_hours
    slept = round(so_far, 6) >= value.night_hours
    nights, sheet.rested_hours = int(days) + slept, 0.0 if slept else so_far
    if not nights:
        scene.emit(events.Rested(who=fighter.id, nights=0, hours_short=value.night_hours - so_far))
        return
    hits = min(sheet.hits, nights * (sheet.attributes.body // value.night_divisor))
    mana = stats.most_mana(sheet, scene.tables) - stats.mana(sheet, scene.tables)
    sheet.hits, sheet.mana_spent = sheet.hits - hits, 0
    scene.emit(events.Rested(who=fighter.id, nights=nights, hits=hits, mana=mana, total=sheet.hits))


def _can_heal(scene: Scene, fighter: Fighter) -> bool:
    """Report, and do not refuse: one dead member must not stop the healing of a whole group."""
    dead = stats.fate(fighter.sheet, scene.tables) == DEAD
    if dead:
        scene.emit(events.PastHealing(who=fighter.id))
    return not dead
