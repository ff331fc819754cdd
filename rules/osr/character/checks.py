"""A save, an ability check or a test of morale that someone asks for."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from rules import names
from rules.chance import Chance
from rules.dice.game_dice import check_faces
from rules.fight import turns
from rules.fight.events import Event
from rules.fight.intents import Check
from rules.goods import pack
from rules.osr import stats
from rules.osr.events import Acted, Checked
from rules.osr.sheet import ABILITIES
from rules.osr.state import Fighter, Scene
from rules.refusal import Refusal

CHECKS = {
    "save": "Saving throw",
    "toughness": "Toughness save",
    **{ability: ability.capitalize() for ability in ABILITIES},
    "morale": "Morale",
    "repair": "Repair a firearm",
}
_TOTALS = {"d20": list(range(1, 21)), "2d6": [sum(faces) for faces in product(range(1, 7), repeat=2)]}


class _Task(NamedTuple):
    """A roll of `notation`, which must be at or `over` the `need`, or else at or under it."""

    what: str
    notation: str
    need: Chance
    over: bool = False

    def is_passed_by(self, total: int) -> bool:
        return total >= self.need.total if self.over else total <= self.need.total


def make(scene: Scene, fighter: Fighter, check: Check) -> None:
    task, sheet = _task(scene, fighter, check), fighter.sheet
    check_faces(check.dice, [task.notation])
    roll = scene.dice.led_by(check.dice).roll("check", task.notation)
    won = task.is_passed_by(roll.total)
    scene.emit(Checked(who=fighter.id, what=task.what, roll=roll, need=task.need, passed=won, over=task.over))
    if task.what == "repair" and won:
        weapon = sheet.broken.pop(0)
        sheet.clubbed.pop(weapon, None)
        scene.emit(Acted(who=fighter.id, doing="repair", weapon=weapon))


def odds(scene: Scene, fighter: Fighter, check: Check) -> float:
    task = _task(scene, fighter, check)
    totals = _TOTALS[task.notation]
    return sum(map(task.is_passed_by, totals)) / len(totals)


def passed(events: Iterable[Event]) -> bool | None:
    return next((event.passed for event in events if isinstance(event, Checked)), None)


def _task(scene: Scene, fighter: Fighter, check: Check) -> _Task:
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
    bonuses |= {name: row.check for name, row in stats.conditions(scene, fighter).items()}
    if what in ("save", "toughness"):
        need = stats.saving_throw(tables, sheet, toughness=what == "toughness", **bonuses)
        return _Task(what, "d20", need, over=True)
    scores = {"morale": sheet.morale, "repair": sheet.abilities.dexterity}
    need = Chance.of(scores.get(what) or getattr(sheet.abilities, what), **bonuses)
    return _Task(what, "2d6" if what == "morale" else "d20", need)
