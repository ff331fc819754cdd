"""An old-school character sheet, with every figure that follows from it."""

from bot.narration.osr import nature
from bot.narration.text import counted, number, plain, signed, terms
from rules.names import listed, spoken
from rules.osr import stats
from rules.osr.combat import attacks, damage, equipment, guard, hitting
from rules.osr.magic import spells
from rules.osr.sheet import ABILITIES, MONSTER, NORMAL_MAN, Sheet, Spell
from rules.osr.state import Fighter, Scene
from rules.osr.tables import Tables

_FEW = 3
_SAVES = {"none": "", "half": "save for half", "negates": "a save negates"}


def sections(scene: Scene, fighter: Fighter) -> list[tuple[str, str]]:
    tables, sheet = scene.tables, fighter.sheet
    scores = [
        f"{ability[:3].upper()} **{getattr(sheet.abilities, ability)}**"
        + (f" ({signed(bonus)})" if (bonus := stats.modifier(tables, sheet, ability)) else "")
        for ability in ABILITIES
    ]
    known = spells.known(tables, sheet)
    found = [
        (rank(tables, sheet), f"{' · '.join(scores[:3])}\n{' · '.join(scores[3:])}"),
        ("Combat", "\n".join(_figures(scene, fighter))),
        ("Weapons", "\n".join(_weapon(scene, fighter, key) for key in equipment.at_hand(fighter))),
        ("Nature", "\n".join(nature.lines(tables, sheet))),
        ("Spells", "\n".join(_spell(sheet, key, spell) for key, spell in known.items())),
        ("Ready for the next fight", "\n".join(_lasting(*effect) for effect in sheet.effects.items())),
    ]
    return [(title, text) for title, text in found if text]


def rank(tables: Tables, sheet: Sheet) -> str:
    name = tables.classes[sheet.character_class].name
    if sheet.character_class == MONSTER:
        return f"{name} of {sheet.level} HD"
    return (
        name if sheet.character_class == NORMAL_MAN else f"Level {stats.level(tables, sheet)} {name.lower()}"
    )


def _figures(scene: Scene, fighter: Fighter) -> list[str]:
    tables, sheet = scene.tables, fighter.sheet
    worn = [tables.armour[sheet.armour].name]
    if shield := tables.shields.get(sheet.shield):
        worn.append(f"{shield.name.lower()} (blocks {shield.block} in 6)")
    save, toughness = (stats.saving_throw(tables, sheet, toughness=tough).total for tough in (False, True))
    paces = stats.paces(tables, sheet)
    return [
        f"Hit points **{sheet.hit_points_left}** of {sheet.hit_points}"
        + (f" · {sheet.stun} stun" if sheet.stun else ""),
        f"AC {terms(guard.armour_class(scene, fighter))} · {plain(listed(worn))}",
        f"THAC0 {stats.thac0(tables, sheet)} · save {save} · Toughness {toughness}",
        f"Move {paces['run']} ft a turn, {paces['walk']} a round"
        + (f" · morale {sheet.morale}" if sheet.morale else ""),
    ]


def _weapon(scene: Scene, fighter: Fighter, key: str) -> str:
    tables, sheet, weapon = scene.tables, fighter.sheet, scene.tables.weapons[key]
    blow = attacks.against_nobody(scene, fighter, key, key, frozenset())
    notes = [
        f"THAC0 {number(hitting.thac0(scene, blow).total)}",
        plain(damage_of(scene, fighter, key)),
    ]
    if row := tables.ranges.get(weapon.range):
        notes.append(f"{row.short}/{row.medium}/{row.long} ft")
    if affliction := sheet.nature.on_hit.get(key):
        notes.append(nature.effect(tables, affliction))
    notes += supplies(tables, sheet, key)
    if not equipment.is_familiar(tables, sheet, key):
        notes.append("unfamiliar: half damage")
    in_hand = " (in hand)" if key == equipment.held(fighter) else ""
    return f"**{plain(weapon.name)}**{in_hand}: {', '.join(notes)}"


def damage_of(scene: Scene, fighter: Fighter, key: str) -> str:
    """Return a weapon's usual dice with the fighter's bonus, as plain text: "d6+2"."""
    blow = attacks.against_nobody(scene, fighter, key, key, frozenset())
    if blow.weapon.damage == damage.HARMLESS:
        return "no damage"
    bonus = sum(damage.bonus(scene.tables, blow).values())
    stun = " stun" if "stuns" in blow.weapon.traits else ""
    return f"{blow.weapon.damage}{signed(bonus) if bonus else ''}{stun}"


def supplies(tables: Tables, sheet: Sheet, key: str, *, short_only: bool = False) -> list[str]:
    """List what a weapon has in it, and what there is to load it with: all, or only what is running short."""
    weapon = tables.weapons[key]
    if equipment.is_broken(sheet, key):
        return ["broken"]
    most = equipment.capacity(tables, sheet, key)
    loaded, spare = equipment.loaded(tables, sheet, key), equipment.spare(sheet, weapon)
    notes = [f"{loaded}/{most} loaded"] if most and not (short_only and loaded == most) else []
    if spare is None or (short_only and spare > max(_FEW, most)):
        return notes
    return [*notes, counted(spare, plain(weapon.ammunition).removesuffix("s"))]


def _lasting(condition: str, rounds: int) -> str:
    return f"{plain(spoken(condition))} for {counted(rounds, 'round')}"


def _spell(sheet: Sheet, key: str, spell: Spell) -> str:
    effects = [
        spell.damage
        and f"{plain(spell.damage)} {'cold' if spell.cold else 'fire' if spell.fire else 'damage'}",
        spell.healing and f"heals {plain(spell.healing)}",
        spell.condition and _lasting(spell.condition, spell.rounds),
        _SAVES[spell.save],
        f"{spell.targets} targets" if spell.targets > 1 else "",
        f"{spell.range} ft" if spell.range else "self",
    ]
    uses = f"{spells.uses_left(sheet, key)}/{sheet.spells.get(key, 1)}"
    return f"**{plain(spell.name)}** {uses}: {', '.join(filter(None, effects))}"
