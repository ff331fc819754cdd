"""What takes no turn: checks, the GM's damage and healing, rest and advancement."""

from typing import get_args

from rules import names
from rules.dice.game_dice import Roll
from rules.fight import creatures
from rules.fight.events import HarmCame
from rules.fight.intents import Adjustment, Advance, Check, Damage, Heal, Recover
from rules.osr.body import health
from rules.osr.character import checks, growth
from rules.osr.combat import damage, loading
from rules.osr.events import Recovered
from rules.osr.sheet import MOST_HOURS
from rules.osr.state import Fighter, Scene
from rules.sheets.nature import Element

PARTS = {"wounds": "Hit points", "stun": "Stun damage"}
TYPES = {kind: kind.capitalize() for kind in ("physical", *get_args(Element))}


def adjust(scene: Scene, fighter: Fighter, intent: Adjustment) -> None:
    match intent:
        case Check():
            checks.make(scene, fighter, intent)
        case Damage():
            _damage(scene, fighter, intent)
        case Heal():
            part = _part(intent.part)
            if part != "stun":
                fighter.sheet.slain = False  # Only a GM's word brings back the dead.
            health.heal(scene, fighter, intent.amount * (part != "stun"), intent.amount * (part != "wounds"))
        case Recover():
            _recover(scene, fighter, intent.hours)
        case Advance():
            growth.advance(scene, fighter, intent)


def _part(typed: str | None) -> str:
    return names.pick(typed, PARTS, "kind of damage") if typed else ""


def _damage(scene: Scene, fighter: Fighter, intent: Damage) -> None:
    """Armour makes its wearer harder to hit. Only field plate lessens damage, and only from dice."""
    stun, came = _part(intent.part) == "stun", scene.events[-1] if scene.events else None
    roll = came.roll if isinstance(came, HarmCame) and came.who == fighter.id else None
    soaked = 0
    if roll and intent.meets_armour and intent.type != "poison":
        soaked = min(intent.amount, damage.soaked(scene.tables, fighter.sheet, roll))
    health.hurt(scene, fighter, intent.amount - soaked, stun=stun, soaked=soaked)
    if (
        intent.type in ("fire", "acid")
        and intent.amount > soaked
        and scene.fight.round
        and not fighter.is_out
    ):
        creatures.scorch(scene, fighter)


def _recover(scene: Scene, fighter: Fighter, hours: float) -> None:
    tables, value, sheet, rested = scene.tables, scene.tables.value, fighter.sheet, fighter.sheet.rested
    stunned, rested.stun = _periods(rested.stun + hours, value.stun_hours, needed=bool(sheet.stun))
    nights, rested.spells = _periods(rested.spells + hours, value.spell_hours, needed=bool(sheet.spells_cast))
    days, rested.wounds = _periods(rested.wounds + hours, value.healing_hours, needed=bool(sheet.damage))
    sheet.effects = {}
    if nights:
        sheet.spells_cast, rested.spells = {}, 0
    reloaded = sum(loading.load(tables, sheet, key) for key in list(sheet.loaded))
    scene.emit(Recovered(who=fighter.id, hours=hours, spells=bool(nights), reloaded=bool(reloaded)))
    faces: list[int] = []
    wanting = min(sheet.damage, sheet.hit_points)
    while len(faces) < days and wanting > 0:
        faces.append(scene.dice.face("healing", value.healing_die))
        wanting -= faces[-1]
    if faces or stunned:
        roll = Roll(f"{len(faces)}d{value.healing_die}", tuple(faces), sum(faces)) if faces else None
        health.heal(scene, fighter, sum(faces), sheet.stun if stunned else 0, roll)
    rested.stun *= bool(sheet.stun)
    rested.wounds *= bool(sheet.damage)


def _periods(hours: float, period: int, *, needed: bool) -> tuple[int, float]:
    """Return the whole periods in `hours`, and the hours over. Rest that is not needed is not saved up."""
    whole, over = divmod(round(hours, 4) + 1e-3, period) if needed else (0, 0)
    return int(whole), min(MOST_HOURS, max(0, round(over - 1e-3, 4)))
