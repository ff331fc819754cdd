"""A new character: 3d6 in order, a class with its arms and spell, and a pack."""

from collections.abc import Mapping

from rules import names
from rules.dice.game_dice import Dice
from rules.fight.system import Question
from rules.goods import packs
from rules.osr import stats
from rules.osr.character import consistency, growth
from rules.osr.sheet import ABILITIES, MONSTER, MOST_HIT_POINTS, NORMAL_MAN, Abilities, Sheet
from rules.osr.tables import CharacterClass, Tables

_RECRUIT = "level-0-fighter"
_USUAL = "usual"
_MOST_SPELLS = 24


def questions(tables: Tables) -> list[Question]:
    classes = {key: row for key, row in tables.classes.items() if key != MONSTER}
    recruit = {_RECRUIT: "Level 0 fighter"} if "fighter" in classes else {}
    asked = [
        Question(
            "class",
            {key: row.name for key, row in classes.items()} | recruit,
            about="Sets your hit die, arms and armour. The six abilities are then rolled, 3d6 each.",
            hints={key: _gist(tables, row) for key, row in classes.items()}
            | {_RECRUIT: "A raw recruit: a fighter’s arms, and no level yet"},
        ),
        Question(
            "spell",
            {_USUAL: "The class’s usual spell, if any"}
            | {key: row.name or key for key, row in list(tables.spells.items())[:_MOST_SPELLS]},
            _USUAL,
            "Only for a class that casts. You have it once a day, and choose another at each level.",
            {key: growth.gist(row) for key, row in tables.spells.items()},
        ),
    ]
    if tables.packs:
        named = {key: row.name for key, row in tables.packs.items()}
        hints = {key: packs.gist(tables, row) for key, row in tables.packs.items()}
        asked.append(
            Question("pack", named, next(iter(named)), "Your gear and coins. /shop has more.", hints)
        )
    return asked


def create(tables: Tables, name: str, answers: Mapping[str, str], dice: Dice) -> Sheet:
    picks = {
        q.key: names.pick(answers.get(q.key, q.example), q.choices or {}, q.key) for q in questions(tables)
    }
    chosen = picks["class"]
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
        spells={kind.spell if picks["spell"] == _USUAL else picks["spell"]: 1} if kind.spell else {},
    )
    if "pack" in picks:
        packs.give(tables, sheet, tables.packs[picks["pack"]])
    for weapon in kind.weapons:
        consistency.supply(tables, sheet, tables.weapons[weapon])
    if sheet.level:
        rolled = dice.face("hit_points", kind.hit_die) + stats.modifier(tables, sheet, "constitution")
    else:  # The source gives a Normal Man a plain die.
        rolled = dice.face("hit_points", tables.classes[NORMAL_MAN].hit_die)
    sheet.hit_points = min(MOST_HIT_POINTS, max(1, rolled))
    return sheet


def _gist(tables: Tables, kind: CharacterClass) -> str:
    kit = [tables.armour[kind.armour].name, *(tables.weapons[key].name for key in kind.weapons)]
    casts = f" · casts {tables.spells[kind.spell].name or kind.spell}" if kind.spell else ""
    return f"d{kind.hit_die} hit points · {', '.join(kit).lower()}{casts}"
