"""Make a character: 3d6 for each Attribute in order, with a kit and the Proficiencies to use it."""

from collections.abc import Iterator, Mapping

from rules import names
from rules.dice.game_dice import Dice
from rules.fight.system import Question
from rules.refusal import Refusal
from rules.third.character import experience
from rules.third.combat import equipment
from rules.third.combat.action_ratings import SPELLCRAFT
from rules.third.sheet import ATTRIBUTES, NO_ARMOUR, UNARMED, Attributes, Sheet
from rules.third.tables import Tables, names_of

_NOTHING = "none"
_MOST_CHOICES = 25


def questions(tables: Tables) -> list[Question]:
    weapons = {key: f"{row.name} {row.rating}" for key, row in tables.weapons.items() if not row.natural}
    shields = {key: f"{row.name} {row.rating}" for key, row in tables.shields.items()}
    choices = {
        "weapon": weapons,
        "armour": names_of(tables.armour_classes),
        "shield": {_NOTHING: "No shield"} | shields,
        "spell": {_NOTHING: "No spell"} | names_of(tables.spells),
    }
    skills = [row.name for row in tables.proficiencies.values() if row.skill and not row.requires]
    asked = [Question(key, dict(list(options.items())[:_MOST_CHOICES])) for key, options in choices.items()]
    return [*asked, Question("proficiencies", example=", ".join(skills[: tables.value.starting_skills]))]


def create(tables: Tables, name: str, answers: Mapping[str, str], dice: Dice) -> Sheet:
    """Check every answer before rolling, so that a refusal never costs a player the dice."""
    chosen = {
        question.key: names.pick(answers.get(question.key) or next(iter(options)), options, question.key)
        for question in questions(tables)
        if (options := question.choices)
    }
    weapon, weight = chosen["weapon"], tables.armour_classes[chosen["armour"]]
    sheet = Sheet(name=name, held=weapon, weapons=[weapon] if weapon != UNARMED else [])
    needed = [
        tables.armour_classes[NO_ARMOUR].proficiency,
        tables.weapons[weapon].proficiency,
        weight.proficiency,
    ]
    if chosen["shield"] != _NOTHING:
        sheet.shield = chosen["shield"]
        needed.append(equipment.SHIELD)
    if chosen["spell"] != _NOTHING:
        sheet.spells = [chosen["spell"]]
        needed.append(SPELLCRAFT)
    sheet.proficiencies = list(
        dict.fromkeys(key for need in needed for key in _with_prerequisites(tables, need))
    )
    sheet.proficiencies += _picked(tables, answers.get("proficiencies", ""), sheet.proficiencies)

    sheet.attributes = Attributes(**{key: dice.roll("attributes", "3d6").total for key in ATTRIBUTES})
    # Body is not known until it is rolled, so the player picks a class and gets the best armour within it.
    bearable = [
        key for key, row in tables.armour.items() if 3 * row.rating <= weight.thirds * sheet.attributes.body
    ]
    sheet.armour = max(bearable, key=lambda key: tables.armour[key].rating, default=NO_ARMOUR)
    return sheet


def _with_prerequisites(tables: Tables, key: str) -> Iterator[str]:
    for required in tables.proficiencies[key].requires:
        yield from _with_prerequisites(tables, required)
    yield key


def _picked(tables: Tables, typed: str, known: list[str]) -> list[str]:
    words = [word.strip() for word in typed.split(",") if word.strip()]
    picks = [names.pick(word, names_of(tables.proficiencies), "Proficiency") for word in words]
    new = [key for key in dict.fromkeys(picks) if key not in known]
    if len(new) > tables.value.starting_skills:
        raise Refusal(
            f"That is {len(new)} Proficiencies. Choose at most {tables.value.starting_skills}, with commas."
        )
    for key in new:
        if missing := experience.missing_prerequisites(tables, key, known + new):
            raise Refusal(
                f"{tables.proficiencies[key].name} needs {missing} as a prerequisite. Take that too."
            )
    return new
