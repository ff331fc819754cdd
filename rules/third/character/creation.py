"""Make a character: 3d6 for each Attribute in order, with arms, the Proficiencies for them, and a pack."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from rules import names
from rules.dice.game_dice import Dice
from rules.fight.system import Question
from rules.goods import packs
from rules.refusal import Refusal
from rules.third.character import experience
from rules.third.combat import equipment
from rules.third.combat.action_ratings import SPELLCRAFT
from rules.third.sheet import ATTRIBUTES, NO_ARMOUR, UNARMED, Attributes, Sheet
from rules.third.tables import Tables, Weapon, names_of

_NOTHING = "none"
_MOST_CHOICES = 25
_ABOUT = {
    "weapon": "Its number is added to your attacks, and you get the Proficiency for it.",
    "armour": "Body, Mind and Spirit are rolled last, 3d6 each. You get the best that your Body allows.",
    "shield": "Adds to Defend! while you have a hand free for it.",
    "spell": "Makes you a caster: an attack with Spirit, which costs Mana. A night’s rest brings that back.",
}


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
    hints = _hints(tables)
    asked = [
        Question(key, dict(list(options.items())[:_MOST_CHOICES]), about=_ABOUT[key], hints=hints[key])
        for key, options in choices.items()
    ]
    most = tables.value.starting_skills
    known = ", ".join(row.name for row in tables.proficiencies.values() if row.skill)
    about = f"Up to {most} more, asked next: {known}."
    return [*asked, Question("proficiencies", example=", ".join(skills[:most]), about=about)]


def _hints(tables: Tables) -> dict[str, dict[str, str]]:
    return {
        "weapon": {key: _weapon_gist(row) for key, row in tables.weapons.items()},
        "armour": {
            key: f"Adds up to {Fraction(row.thirds, 3)} × your Body to Defend!" if row.thirds else "You dodge"
            for key, row in tables.armour_classes.items()
        },
        "shield": {key: f"Adds {row.rating} to Defend!" for key, row in tables.shields.items()},
        "spell": {key: experience.gist(row) for key, row in tables.spells.items()},
    }


def _weapon_gist(weapon: Weapon) -> str:
    attack = "Strike! with Body" if weapon.attack == "strike" else "Shoot! with Mind"
    hands = "two hands, so no shield" if weapon.two_handed else "one hand"
    return f"{attack}, +{weapon.rating} {weapon.damage_type} · {weapon.reach} ft · {hands}"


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
    if pack := next(iter(tables.packs.values()), None):
        packs.give(tables, sheet, pack)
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
