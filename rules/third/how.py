"""Read the `how` of a command: "luck", "bonus 4", "2 penalties, static"."""

import re
from collections.abc import Mapping

from msgspec import Struct

from rules import names
from rules.third.roll import Edges

ANY_ROLL = {
    "luck": "Luck: spend Mana to add Spirit",
    "no-luck": "No Luck, whatever the standing order",
    "bonus": "Bonus: half as much again",
    "penalty": "Penalty: half as much",
}
FINISH = "finish"
ATTACK = ANY_ROLL | {FINISH: "Finish: attack one who is Dying"}
CHALLENGE = ANY_ROLL | {
    "save": "Save: a Saving Roll!",
    "static": "Static: beat the rating itself",
    "active": "Active: the Challenge is rolled too",
}
DODGE = {"luck": "Luck on the next Defend!", "spell": "Spell: Defend! with Spirit, outside a fight"}

_PLURALS = {"bonuses": "bonus", "penalties": "penalty"}
_TERM = re.compile(r"(?:\b([1-9]) )?(no luck|[^ ]+)(?:(?<=bonus) ([0-9]{1,2})\b(?! bonus| penalt))?")


class How(Struct, frozen=True):
    """The words given, and the Bonuses and Penalties among them."""

    words: frozenset[str] = frozenset()
    edges: Edges = Edges()


def read(text: str | None, allowed: Mapping[str, str] = ATTACK) -> How:
    """Read a list of `allowed` words. A number before one repeats it, and after "bonus" is its rating."""
    if text is None:
        return How()
    words: list[str] = []
    bonuses: list[int] = []
    for times, typed, rating in _TERM.findall(names.fold(text)):
        if typed not in ("a", "and", "with"):
            word = names.pick_word(_PLURALS.get(typed, typed), allowed, "way to roll")
            words += [word] * int(times or 1)
            if word == "bonus":
                bonuses += [int(rating or 0)] * int(times or 1)
    return How(frozenset(words), Edges(tuple(bonuses), words.count("penalty")))


def without_luck(text: str | None) -> str:
    """Return an attack's `how` with no request for Luck in it."""
    way = read(text)
    bonuses = [f"bonus {rating}" if rating else "bonus" for rating in way.edges.bonuses]
    return " and ".join([*bonuses, *["penalty"] * way.edges.penalties, *way.words & {"no-luck"}])
