"""Make a character by spending points."""

import re
from collections import Counter
from collections.abc import Mapping

from rules import names
from rules.fight.system import Question
from rules.mml.character import validation
from rules.mml.character.learning import check_schooling
from rules.mml.character.skills import check_prerequisites, levels_in
from rules.mml.sheet import PRIMARIES, UNARMED, Attributes, Sheet
from rules.mml.tables import Calling, Tables
from rules.refusal import Refusal

_SEXES = {"female": "Female", "male": "Male"}
_SEPARATOR = re.compile(r"[,;\n]")
_SCORE = re.compile(r"(.*?[^\s\d:=-])[\s:=]*(\d{1,4})%?")


def questions(tables: Tables) -> list[Question]:
    """Ask for a character. The examples spread the campaign's own budgets evenly, so they are legal."""
    value, bought, usual = tables.value, PRIMARIES[1:], _usual_calling(tables)
    scores = _spread(value.attribute_points, len(bought), value.most_attribute)
    attributes = {"stature": (value.least_stature + value.most_stature) // 2} | dict(
        zip(bought, scores, strict=True)
    )
    skills = {key: _suggested_skills(tables, row) for key, row in tables.callings.items()}
    kits = {key: ", ".join(map(names.spoken, row.kit)) for key, row in tables.callings.items()}
    return [
        Question(
            "race",
            _races(tables),
            about="It changes your attributes after you have spent your points.",
            hints={key: race.about for key, race in tables.races.items()},
        ),
        Question(
            "sex",
            _SEXES,
            about="Women have a knack for Prognostication and Life magic. Nothing else differs.",
        ),
        Question(
            "calling",
            _callings(tables),
            usual,
            about="It suggests skills and arms, and gives gear, coins, and a wizard’s schooling and spells.",
            hints={key: row.about for key, row in tables.callings.items()},
        ),
        Question(
            "attributes",
            example=_written(attributes),
            about=f"Stature is your size, from {value.least_stature} to {value.most_stature}. Share"
            f" {value.attribute_points} points among the rest: Strength and Health to hit and endure,"
            " Coordination for speed, Intellect and Reason for magic.",
        ),
        Question(
            "skills",
            example=skills[usual],
            examples=skills,
            about=f"Share {value.skill_points} points, at most {value.most_skill} to a skill."
            " Each weapon is a skill, and each point is 1% on its rolls. They grow with use.",
        ),
        Question(
            "kit",
            example=kits[usual],
            examples=kits,
            about="It is free, but weight slows you. The first weapon is in hand. A bow comes with arrows.",
        ),
    ]


def create(tables: Tables, name: str, answers: Mapping[str, str]) -> Sheet:
    race = names.pick(answers.get("race", ""), _races(tables), "race")
    chosen = names.pick(answers.get("calling") or _usual_calling(tables), _callings(tables), "calling")
    calling = tables.callings[chosen]
    sheet = Sheet(
        name=name,
        race=race,
        female=names.pick(answers.get("sex", ""), _SEXES, "sex") == "female",
        attributes=_attributes(tables, race, answers.get("attributes", "")),
        skills=_skills(tables, answers.get("skills", ""), levels_in(calling.schooling)),
        pouch=0,
    )
    _equip(tables, sheet, answers.get("kit", ""))
    _provide(tables, sheet, calling)
    validation.check_sheet(tables, sheet)
    return sheet


def _callings(tables: Tables) -> dict[str, str]:
    return {key: row.name for key, row in tables.callings.items()}


def _usual_calling(tables: Tables) -> str:
    return next(iter(tables.callings))


def _suggested_skills(tables: Tables, calling: Calling) -> str:
    points = _spread(tables.value.skill_points, len(calling.skills), tables.value.most_skill)
    return _written(dict(zip(calling.skills, points, strict=True)))


def _provide(tables: Tables, sheet: Sheet, calling: Calling) -> None:
    """Give what comes with a calling. A spell that the campaign has done away with is left out."""
    goods = Counter(levels_in(calling.gear))
    sheet.spells = [key for key in calling.spells if key in tables.spells]
    for spell in map(tables.spells.__getitem__, sheet.spells):
        check_schooling(tables, sheet, spell)
        if spell.material:
            goods[spell.material] += calling.castings
    sheet.items = {tables.gear[key].name: count for key, count in goods.items() if count}
    sheet.coins = calling.coins


def _races(tables: Tables) -> dict[str, str]:
    return {key: race.name for key, race in tables.races.items() if not race.creature}


def _attributes(tables: Tables, race: str, text: str) -> Attributes:
    value = tables.value
    scores = _scores(text, {key: key for key in PRIMARIES}, "attribute")
    if missing := [key for key in PRIMARIES if key not in scores]:
        raise Refusal(f"Give a score for {names.listed(missing)} too, as in “{missing[0]} 10”.")
    for key, score in scores.items():
        least, most = value.least_attribute, value.most_attribute
        if key == "stature":
            least, most = value.least_stature, value.most_stature
        if not least <= score <= most:
            raise Refusal(f"{key.title()} is {score}. Choose from {least} to {most}.")
    _check_budget(sum(scores.values()) - scores["stature"], value.attribute_points, "attributes but Stature")
    changes = tables.races[race].primaries
    return Attributes(**{key: min(99, max(1, score + changes.get(key, 0))) for key, score in scores.items()})


def _skills(tables: Tables, text: str, schooling: Mapping[str, int]) -> dict[str, int]:
    """Read the skills typed. Only the points past a character's `schooling` are paid for."""
    typed, most = _scores(text, tables.skill_names, "skill"), tables.value.most_skill
    skills = typed | {key: max(score, typed.get(key, 0)) for key, score in schooling.items()}
    for key, score in typed.items():
        if score > most:
            raise Refusal(f"{tables.skill_names[key]} is {score}. A new character’s skills stop at {most}.")
        check_prerequisites(tables, skills, key)
    _check_budget(sum(skills.values()) - sum(schooling.values()), tables.value.skill_points, "skills")
    return skills


def _equip(tables: Tables, sheet: Sheet, text: str) -> None:
    weapons = {key: row.name for key, row in tables.weapons.items() if row.hands and not row.grip_of}
    weapons |= {key: row.name for key, row in tables.missiles.items()}
    made = {key: row for key, row in tables.armour.items() if not row.natural}
    worn = {key: row.name for key, row in (tables.shields | made).items()}
    for typed in _entries(text):
        key = _piece_of_kit(typed, weapons | worn)
        if key in tables.shields:
            sheet.shield = key
        elif key in tables.armour:
            sheet.armour = key
        elif key not in sheet.weapons:
            sheet.weapons.append(key)
        missile = tables.missiles.get(key)
        if tables.is_too_big(key, sheet.race) or (
            missile and tables.races[sheet.race].small and not missile.small
        ):
            raise Refusal(f"The {weapons[key].lower()} is too big for one of size S. Choose another weapon.")
        if missile:
            sheet.ammunition[missile.ammunition] = tables.ammunition[missile.ammunition].bundle
    sheet.held = next(iter(sheet.weapons), UNARMED)


def _piece_of_kit(typed: str, kit: Mapping[str, str]) -> str:
    """Return the piece that `typed` names, or offer those of its kind: "chain mail" is some sort of mail."""
    try:
        return names.pick(typed, kit, "weapon, shield or armour")
    except Refusal:
        kind = names.fold(typed).rpartition(" ")[2]
        if kind and (alike := [name for name in kit.values() if names.fold(name).endswith(kind)]):
            raise Refusal(
                f"“{typed[:40]}” is not in the kit. Did you mean {names.listed(alike, 'or')}?"
            ) from None
        raise


def _check_budget(spent: int, budget: int, what: str) -> None:
    if spent > budget:
        raise Refusal(f"The {what} come to {spent} points, and you have {budget}. Take off {spent - budget}.")


def _scores(text: str, options: Mapping[str, str], noun: str) -> dict[str, int]:
    scores = {}
    for entry in _entries(text):
        score = _SCORE.fullmatch(entry)
        if not score:
            raise Refusal(f"“{entry[:40]}” needs a name and a number, as in “{next(iter(options))} 12”.")
        key = names.pick(score[1], options, noun)
        if key in scores:
            raise Refusal(f"{options[key].capitalize()} is there twice. Give each {noun} once.")
        scores[key] = int(score[2])
    return scores


def _entries(text: str) -> list[str]:
    return [entry.strip() for entry in _SEPARATOR.split(text) if entry.strip()]


def _spread(points: int, among: int, most: int) -> list[int]:
    return [min(most, (points + among - 1 - place) // among) for place in range(among)]


def _written(scores: Mapping[str, int]) -> str:
    return ", ".join(f"{names.spoken(key)} {score}" for key, score in scores.items())
