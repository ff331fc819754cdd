"""A new character: 3d6 in order, a class, and that class's kit."""

from collections.abc import Mapping

from rules import names
from rules.dice.game_dice import Dice
from rules.fight.system import Question
from rules.osr import stats
from rules.osr.character import consistency
from rules.osr.sheet import ABILITIES, MONSTER, MOST_HIT_POINTS, NORMAL_MAN, Abilities, Sheet
from rules.osr.tables import Tables

_RECRUIT = "level-0-fighter"


def questions(tables: Tables) -> list[Question]:
    classes = {key: row.name for key, row in tables.classes.items() if key != MONSTER}
    return [Question("class", classes | ({_RECRUIT: "Level 0 fighter"} if "fighter" in classes else {}))]


def create(tables: Tables, name: str, answers: Mapping[str, str], dice: Dice) -> Sheet:
    (question,) = questions(tables)
    chosen = names.pick(answers.get(question.key, ""), question.choices or {}, "class")
    key = "fighter" if chosen == _RECRUIT else chosen
    kind = tables.classes[key]
    sheet = Sheet(
        name=name,
        character_class=key,
        level=0 if chosen == _RECRUIT else min(1, kind.top_level),
        abilities=Abilities(**{ability: dice.roll("ability", "3d6").total for ability in ABILITIES}),
        armour=kind.armour,
        shield=kind.shield,
        weapons=list(kind.weapons),
        trained=[] if kind.familiar else list(kind.weapons),
        spells={kind.spell: 1} if kind.spell else {},
    )
    for weapon in kind.weapons:
        consistency.supply(tables, sheet, tables.weapons[weapon])
    if sheet.level:
        rolled = dice.face("hit_points", kind.hit_die) + stats.modifier(tables, sheet, "constitution")
    else:  # The source gives a Normal Man a plain die.
        rolled = dice.face("hit_points", tables.classes[NORMAL_MAN].hit_die)
    sheet.hit_points = min(MOST_HIT_POINTS, max(1, rolled))
    return sheet
