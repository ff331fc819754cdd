"""Spells that stay on a sheet: how they wear out, and what they absorb meanwhile."""

from rules.mml.body import capacity
from rules.mml.spell_events import SpellEnded
from rules.mml.state import Fighter, Scene
from rules.sheets.sheet import MOST


def end(scene: Scene, fighter: Fighter, spell: str, *, used_up: bool = False) -> None:
    del fighter.sheet.effects[spell]
    scene.emit(SpellEnded(who=fighter.id, spell=spell, used_up=used_up))


def end_round(scene: Scene, fighter: Fighter) -> None:
    """Count a round off each spell. One of n rounds lasts the round of its casting, and n more."""
    _shake_off_stun(fighter, 1)
    for spell, lasting in list(fighter.sheet.effects.items()):
        if lasting.rounds == 0:
            end(scene, fighter, spell)
        elif lasting.rounds:
            lasting.rounds -= 1


def rest(scene: Scene, fighter: Fighter, rounds: int) -> None:
    _shake_off_stun(fighter, rounds)
    for spell, lasting in list(fighter.sheet.effects.items()):
        if lasting.rounds is None or lasting.rounds <= rounds:
            end(scene, fighter, spell)
        else:
            lasting.rounds -= rounds


def _shake_off_stun(fighter: Fighter, rounds: int) -> None:
    fighter.sheet.stunned_rounds = max(0, fighter.sheet.stunned_rounds - rounds)


def absorb(scene: Scene, fighter: Fighter, position: str, damage: int, *, fire: bool) -> int:
    """Return how much of the damage at a position is taken by spells, before any armour."""
    left, cooled = damage, fighter.turn.cooled
    if fire and (most := capacity.effect(scene, fighter, "absorbs_fire")):
        taken = min(left, max(0, most - cooled.get(position, 0)))
        cooled[position] = cooled.get(position, 0) + taken
        left -= taken
    for name, row in capacity.conditions_of(scene, fighter):
        taken = min(left, row.absorbs)
        for spell, lasting in fighter.sheet.effects.items():
            if row.capacity and scene.tables.spells[spell].condition == name:
                taken = max(0, min(taken, min(MOST, row.capacity) - lasting.absorbed))
                lasting.absorbed += taken
        left -= taken
    return damage - left


def end_used_up(scene: Scene, fighter: Fighter) -> None:
    tables = scene.tables
    for spell, lasting in list(fighter.sheet.effects.items()):
        row = tables.conditions.get(tables.spells[spell].condition)
        if row and 0 < row.capacity <= lasting.absorbed:
            end(scene, fighter, spell, used_up=True)
