"""What a fight leaves with the lasting characters in it: experience, and the marks of grave wounds."""

from typing import NamedTuple

from rules.fight.secrecy import quiet_changes
from rules.fight.state import Fight, Fighter
from rules.fight.system import AnyScene, AnySystem
from rules.sheets.sheet import MOST, MOST_MARKS, Sheet
from rules.tables import Tables

ANYWHERE = ""
"""The place of a wound, in a game without hit locations."""


class Victory(NamedTuple):
    """The foes that were `beaten` are worth a `total` of experience, and a `share` to each of the `party`."""

    party: list[Fighter]
    beaten: list[Fighter]
    total: int
    share: int


def note_grave_wound(scene: AnyScene, fighter: Fighter, place: str = ANYWHERE) -> None:
    """Remember a wound that may leave a mark when the fight is over."""
    if scene.fight.terms.lasting and fighter.character is not None and place not in fighter.grave_wounds:
        fighter.grave_wounds += (place,)


def victory(system: AnySystem, tables: Tables[Sheet], fight: Fight[Fighter]) -> Victory:
    """Add up the foes that are out of the fight, as the players know them."""
    fighters = fight.present()
    party = [fighter for fighter in fighters if not (fighter.npc or fighter.is_extra or fighter.is_dead)]
    sides = {fighter.side for fighter in party}
    beaten = [f for f in fighters if f.npc and f.is_out and f.side not in sides and not f.is_stranger]
    total = sum(system.worth(tables, quiet_changes.believed_sheet(foe)) or 0 for foe in beaten)
    return Victory(party, beaten, total, system.share(total, len(party)) if party else 0)


def gives_experience(tables: Tables[Sheet], fight: Fight[Fighter]) -> bool:
    """Return whether a fight's experience is given as it ends, with no word from the GM."""
    return fight.terms.lasting and _percent(tables, "fight-experience-percent") > 0


def settle(system: AnySystem, scene: AnyScene) -> None:
    """Give the survivors of a fight that has just ended their experience, and roll for their marks."""
    tables, won = scene.tables, victory(system, scene.tables, scene.fight)
    award = won.share * _percent(tables, "fight-experience-percent") // 100
    for fighter in won.party:
        if fighter.character is not None and award:
            fighter.earned = min(MOST - fighter.sheet.xp, system.earned(tables, fighter.sheet, award))
            fighter.sheet.xp += fighter.earned
    for fighter in scene.fight.present():
        for place in () if fighter.is_dead else fighter.grave_wounds:
            _roll_for_mark(scene, fighter, place)


def _roll_for_mark(scene: AnyScene, fighter: Fighter, wounded: str) -> None:
    marks, rows = fighter.sheet.marks, scene.tables.marks.values()
    places = [wounded] if wounded else list(dict.fromkeys(place for row in rows for place in row.places))
    possible = [
        (place, row.name)
        for place in places
        for row in rows
        if place not in marks and place in (row.places or places)
    ]
    if not possible or len(marks) >= MOST_MARKS:
        return
    if scene.dice.face("lasting-mark", 100) <= _percent(scene.tables, "mark-percent"):
        place, mark = possible[scene.dice.face("which-mark", len(possible)) - 1]
        marks[place] = mark
        fighter.marked += (place,)


def _percent(tables: Tables[Sheet], key: str) -> int:
    """Return one of the `numbers`. A game that lacks it does without the rule."""
    return int(tables.numbers[key].value) if key in tables.numbers else 0
