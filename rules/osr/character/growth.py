"""Experience, and the levels and spells that it brings. All of it is house."""

from msgspec.structs import replace

from rules import names
from rules.dice.game_dice import check_faces
from rules.fight.intents import Advance
from rules.fight.system import Prospect
from rules.osr import stats
from rules.osr.events import LevelGained, SpellLearned
from rules.osr.sheet import MOST_HIT_POINTS, MOST_USES, Sheet, Spell
from rules.osr.state import Fighter, Scene
from rules.osr.tables import Tables
from rules.refusal import Refusal

LEVEL = "level"


def worth(tables: Tables, sheet: Sheet) -> int:
    """Return the experience for beating a creature. One without a hit die counts as half of one."""
    return tables.value.hit_die_worth * stats.level(tables, sheet) or tables.value.hit_die_worth // 2


def needed_for(tables: Tables, level: int) -> int:
    """Return the experience in all that a level takes. It is never spent."""
    return max(tables.value.first_level, tables.value.level_step * level * (level - 1) // 2)


def advances(tables: Tables, sheet: Sheet) -> dict[str, str]:
    """Return what a character can gain: a level and, for a class that casts, a use a day of any spell."""
    casts = tables.classes[sheet.character_class].spell
    return {LEVEL: "A level"} | {key: spell.name or key for key, spell in tables.spells.items() if casts}


def prospects(tables: Tables, sheet: Sheet) -> list[Prospect]:
    """List the advances. What stands in their way is only what has not been earned, which a GM may grant."""
    spells = [
        _spell(tables, sheet, key, name) for key, name in advances(tables, sheet).items() if key != LEVEL
    ]
    rises = sheet.level < tables.classes[sheet.character_class].top_level
    return [_level(tables, sheet), *spells] if rises else spells


def advance(scene: Scene, fighter: Fighter, intent: Advance) -> None:
    """Give a level or a use of a spell. Whether it has been earned is for `prospects` to say."""
    tables, sheet = scene.tables, fighter.sheet
    options = advances(tables, sheet)
    what = names.pick(intent.what, options, f"advance for {fighter.name}")
    if intent.how or intent.modifier:
        raise Refusal("An advance has no variants here. Leave “how” and the modifier out.")
    if what != LEVEL:
        sheet.spells[what] = uses = min(MOST_USES, sheet.spells.get(what, 0) + 1)
        scene.emit(SpellLearned(who=fighter.id, spell=options[what], uses=uses))
        return
    kind = tables.classes[sheet.character_class]
    if sheet.level >= kind.top_level:
        raise Refusal(
            f"The {kind.name} class goes no higher than level {kind.top_level}. Take up another class first."
        )
    check_faces(intent.dice, [f"d{kind.hit_die}"])
    roll = scene.dice.led_by(intent.dice).die("hit_points", kind.hit_die)
    gained = _hit_points(tables, sheet, roll.total)
    sheet.level, sheet.hit_points = sheet.level + 1, min(MOST_HIT_POINTS, sheet.hit_points + gained)
    scene.emit(
        LevelGained(who=fighter.id, level=sheet.level, roll=roll, gained=gained, hit_points=sheet.hit_points)
    )


def gist(spell: Spell) -> str:
    """Say in a phrase what a spell does."""
    effects = {"{} damage": spell.damage, "heals {}": spell.healing, "leaves {}": spell.condition}
    does = names.listed(form.format(value) for form, value in effects.items() if value)
    whom = "one" if spell.targets == 1 else f"up to {spell.targets}"
    reach = f"{whom} within {spell.range} ft" if spell.range else "the caster"
    return f"{does}: {reach}" if does else reach


def _hit_points(tables: Tables, sheet: Sheet, face: int) -> int:
    return max(1, face + stats.modifier(tables, sheet, "constitution"))


def _level(tables: Tables, sheet: Sheet) -> Prospect:
    kind, risen = tables.classes[sheet.character_class], replace(sheet, level=sheet.level + 1)
    least, most = (_hit_points(tables, sheet, face) for face in (1, kind.hit_die))
    gains = [f"{least} to {most} more hit points"]
    for name, was, now in (
        ("THAC0", stats.thac0(tables, sheet), stats.thac0(tables, risen)),
        ("save", stats.saving_throw(tables, sheet).total, stats.saving_throw(tables, risen).total),
        ("spells a day", _spells_a_day(tables, sheet), _spells_a_day(tables, risen)),
    ):
        if was != now:
            gains.append(f"{name} {was} → {now}")
    needed = needed_for(tables, risen.level)
    short = f"{sheet.name} needs {needed - sheet.xp:,} more experience." if sheet.xp < needed else ""
    cost = f"{needed:,} experience in all, which is kept"
    return Prospect(LEVEL, f"Level {risen.level}", cost, ", ".join(gains), short, grantable=True)


def _spells_a_day(tables: Tables, sheet: Sheet) -> int:
    casts = tables.classes[sheet.character_class].spell
    return tables.value.spells_per_level * stats.level(tables, sheet) if casts else 0


def _spell(tables: Tables, sheet: Sheet, key: str, name: str) -> Prospect:
    uses, most = sheet.spells.get(key, 0), _spells_a_day(tables, sheet)
    full = sum(sheet.spells.values()) >= most
    obstacle = f"{sheet.name} has chosen every spell that level {sheet.level} gives." if full else ""
    result = f"{uses} → {uses + 1} a day ({gist(tables.spells[key])})"
    return Prospect(key, name, f"1 of {most} a day", result, obstacle, grantable=True)
