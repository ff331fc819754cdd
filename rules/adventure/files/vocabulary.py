"""The names that an adventure may use: its own, and its game's. Each method refuses one that is unknown."""

from collections.abc import Collection
from functools import cached_property
from random import Random
from typing import Any

from rules import dice, names
from rules.adventure import conditions
from rules.adventure.script import Adventure, each
from rules.adventure.stage import TERMS
from rules.dice.game_dice import Dice
from rules.fight.changes import harm
from rules.fight.intents import Check, Damage
from rules.fight.staging import camp
from rules.fight.system import AnyScene, AnySystem
from rules.goods import catalogue
from rules.ground.atlas import SHIPPED
from rules.refusal import Refusal
from rules.sheets import paths
from rules.tables import Tables

_USES = {"has": "has(Rope)", "visited": "visited(gate)", "anyone": "anyone(spells) or anyone(level, 3)"}


def check_among(name: str, known: Collection[str], noun: str, advice: str = "") -> None:
    """Refuse a name that is not exactly one of those `known`, and offer the nearest."""
    if name in known:
        return
    if near := names.near_misses(name, {key: key for key in known}):
        advice = f"Did you mean {names.listed(near, 'or')}?"
    advice = advice or f"Choose {names.listed(known, 'or')}."
    raise Refusal(f"There is no {noun} called “{paths.echo(name)}”. {advice}")


class Vocabulary:
    def __init__(self, system: AnySystem, tables: Tables[Any], adventure: Adventure) -> None:
        self._system, self._tables, self._adventure = system, tables, adventure
        effects = [effect for scene in adventure.scenes.values() for effect in scene.effects()]
        self._flags = dict.fromkeys(flag for effect in effects for flag in (*each(effect.set), *effect.add))
        self._given = {name.casefold(): name for effect in effects for name in each(effect.give)}

    def scene(self, name: str) -> None:
        check_among(name, self._adventure.scenes, "scene", f"Add [scenes.{name}], or name another.")

    def flag(self, name: str) -> None:
        check_among(name, self._flags, "flag", "Nothing sets it or adds to it.")

    def new_flag(self, name: str) -> None:
        if name in (*TERMS, "and", "or", "not"):
            raise Refusal(f"“{name}” means something else in a condition. Give the flag another name.")

    def new_name(self, name: str) -> None:
        if name != names.visible(name):
            raise Refusal(f"The name {name!a} has a stray space, or a character that cannot be seen.")

    def creature(self, name: str) -> None:
        check_among(name, self._tables.templates, "creature", "Give its id, such as giant-rat.")

    def ground(self, name: str) -> None:
        check_among(name, [*self._adventure.maps, *SHIPPED], "map")

    def ware(self, name: str) -> None:
        if not catalogue.called(self._tables, name):
            check_among(name, self._tables.wares, "ware", "A shop sells only what /shop lists.")

    def thing(self, name: str) -> None:
        if name.casefold() not in self._given and not catalogue.called(self._tables, name):
            known = [*self._given.values(), *self._tables.wares]
            check_among(name, known, "item", "It is no ware, and nothing gives it.")

    def condition(self, name: str) -> None:
        check_among(name, self._suggested("gm", "condition"), "condition")

    def field(self, name: str) -> None:
        paths.locate(self._system.sheet_type, name)

    def damage_type(self, name: str) -> None:
        names.pick(name, self._suggested("damage", "type"), "type of damage")

    def dice(self, notation: str) -> None:
        try:
            harm.at_worst(Damage(roll=notation))
            dice.evaluate(notation, lambda sides: 1)
            if "/" in notation:
                dice.odds(notation)  # This finds any roll that would divide by zero.
        except Refusal as refusal:
            raise Refusal(f"I cannot roll “{notation}”. {refusal}") from None

    def check(self, what: str, difficulty: str | None) -> None:
        """Refuse a check that none of the ready-made characters could pass or fail."""
        scene, intent, refusals = self._camp, Check(what=what, difficulty=difficulty), []
        for fighter in scene.fight.fighters.values():
            try:
                odds = self._system.check_odds(scene, fighter, intent)
            except Refusal as refusal:
                refusals.append(refusal)
                continue
            if odds is None:
                raise Refusal("In this game a check needs a difficulty, or there is nothing to pass.")
            return
        raise refusals[0]

    def term(self, term: conditions.Term) -> None:
        name, arguments = term
        if name not in TERMS and arguments:
            check_among(name, _USES, "question")
        elif name not in TERMS:
            check_among(name, [*self._flags, *TERMS], "flag", "Nothing sets it or adds to it.")
        elif len(arguments) not in TERMS[name]:
            raise Refusal(f"Write “{name}” like this: {_USES.get(name, f'{name} >= 2')}.")
        elif name == "has":
            self.thing(arguments[0])
        elif name == "visited":
            self.scene(arguments[0])
        elif name == "anyone":
            self.field(arguments[0])

    @cached_property
    def _camp(self) -> AnyScene:
        sheets = [template.sheet for template in self._system.tables.characters.values()]
        return camp.gather(self._system, self._tables, sheets, Dice(Random(0)))

    def _suggested(self, command: str, option: str) -> dict[str, str]:
        return dict(self._system.suggest(self._tables, self._system.sheet_type(name=""), command, option))
