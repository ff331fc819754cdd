"""What takes no turn: checks, the GM's damage and healing, rest and advancement."""

from rules import names
from rules.chance import Chance
from rules.dice.game_dice import Roll, check_faces
from rules.fight import turns
from rules.fight.intents import Adjustment, Advance, Check, Damage, Heal, Recover
from rules.goods import pack
from rules.osr import stats
from rules.osr.body import health
from rules.osr.character import growth
from rules.osr.combat import loading
from rules.osr.events import Acted, Checked, Recovered
from rules.osr.sheet import ABILITIES, MOST_HOURS
from rules.osr.state import Fighter, Scene
from rules.refusal import Refusal

CHECKS = {
    "save": "Saving throw",
    "toughness": "Toughness save",
    **{ability: ability.capitalize() for ability in ABILITIES},
    "morale": "Morale",
    "repair": "Repair a firearm",
}
PARTS = {"wounds": "Hit points", "stun": "Stun damage"}


def adjust(scene: Scene, fighter: Fighter, intent: Adjustment) -> None:
    match intent:
        case Check():
            _check(scene, fighter, intent)
        case Damage():
            health.hurt(scene, fighter, intent.amount, stun=_part(intent.part) == "stun")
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


def _check(scene: Scene, fighter: Fighter, check: Check) -> None:
    tables, sheet = scene.tables, fighter.sheet
    what = names.pick(check.what, CHECKS, "check")
    if check.how:
        raise Refusal("A check is made in only one way here. Leave “how” out.")
    if what == "morale" and not sheet.morale:
        raise Refusal(f"{fighter.name} has no morale score, and never checks. Set the field “morale” first.")
    if what == "repair" and (scene.fight.round or not sheet.broken):
        raise Refusal("A repair takes a broken firearm and the time between fights. Choose another check.")
    difficulty = check.difficulty and names.pick_word(check.difficulty, tables.difficulties, "difficulty")
    bonuses = {"situation": turns.situation(fighter), "modifier": check.modifier}
    bonuses["difficulty"] = tables.difficulties[difficulty].modifier if difficulty else 0
    bonuses |= pack.help_with(tables, sheet, what)
    if over := what in ("save", "toughness"):
        need = stats.saving_throw(tables, sheet, toughness=what == "toughness", **bonuses)
    else:
        scores = {"morale": sheet.morale, "repair": sheet.abilities.dexterity}
        need = Chance.of(scores.get(what) or getattr(sheet.abilities, what), **bonuses)
    notation = "2d6" if what == "morale" else "d20"
    check_faces(check.dice, [notation])
    roll = scene.dice.led_by(check.dice).roll("check", notation)
    passed = roll.total >= need.total if over else roll.total <= need.total
    scene.emit(Checked(who=fighter.id, what=what, roll=roll, need=need, passed=passed, over=over))
    if what == "repair" and passed:
        weapon = sheet.broken.pop(0)
        sheet.clubbed.pop(weapon, None)
        scene.emit(Acted(who=fighter.id, doing="repair", weapon=weapon))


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
