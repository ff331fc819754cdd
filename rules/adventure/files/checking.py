"""Find all that is wrong with an adventure, before anyone plays it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rules import names
from rules.adventure import battles, conditions, exploring
from rules.adventure.files import routes
from rules.adventure.files.vocabulary import Vocabulary
from rules.adventure.script import Adventure, Choice, Effect, Effects, Fight, Scene, each
from rules.fight.system import AnySystem
from rules.refusal import Refusal
from rules.tables import Tables

Faults = Iterator[str]


def faults(system: AnySystem, tables: Tables[Any], adventure: Adventure) -> Faults:
    """Yield a sentence or two for each fault, which say where it is and what causes it."""
    known = Vocabulary(system, tables, adventure)
    yield from _at("start", _refused(known.scene, adventure.start))
    yield from _at("fallen", _of_fallen(known, adventure))
    for key, drawing in adventure.maps.items():
        yield from _at(f"Map “{key}”", _refused(battles.drawn, drawing))
    for key, scene in adventure.scenes.items():
        yield from _at(f"Scene “{key}”", _of_scene(known, scene))
        yield from _at(f"Scene “{key}”", _of_squares(adventure, scene))
        for choice in scene.choices:
            yield from _at(f"Scene “{key}”, choice “{choice.label}”", _of_choice(known, choice))
    yield from _of_routes(adventure)


def _at(place: str, causes: Faults) -> Faults:
    return (f"{place}: {cause}" for cause in dict.fromkeys(causes))


def _refused(attempt: Callable[..., object], *arguments: object) -> Faults:
    try:
        attempt(*arguments)
    except Refusal as refusal:
        yield str(refusal)


def _unknown(look_up: Callable[[str], object], *given: str | None) -> Faults:
    for name in filter(None, given):
        yield from _refused(look_up, name)


def _of_fallen(known: Vocabulary, adventure: Adventure) -> Faults:
    yield from _unknown(known.scene, adventure.fallen)
    if (scene := adventure.scenes.get(adventure.fallen or "")) and not scene.ending:
        yield f'The scene “{adventure.fallen}” must be an ending. Give it ending = "bad".'


def _of_routes(adventure: Adventure) -> Faults:
    if adventure.start in adventure.scenes:
        for key in routes.unreachable(adventure):
            yield f"Scene “{key}”: It cannot be reached from the start. Lead a choice to it, or remove it."
    for first, *others in routes.dead_ends(adventure):
        through = f" through {names.listed(f'“{key}”' for key in others)}" if others else ""
        yield (
            f"Scene “{first}”: It is a loop{through} with no way out. "
            "Add a choice that leads on to an ending, and that bad dice cannot use up."
        )


def _of_scene(known: Vocabulary, scene: Scene) -> Faults:
    if not scene.text.strip():
        yield "It has no text."
    if scene.ending and (scene.choices or scene.shop):
        yield "An ending can have no choices and no shop. Remove them, or “ending”."
    if not (scene.ending or scene.choices):
        yield 'It has no choices. Add one, or make it an ending: ending = "good", "mixed" or "bad".'
    elif not scene.ending and all(choice.once or choice.when.strip() for choice in scene.choices):
        yield "A party could be left with nothing to choose. Add a choice with no “when” and no “once”."
    if any(effect.links or effect.fight for effect in each(scene.enter)):
        yield "“enter” cannot go anywhere or start a fight. Do that in a choice."
    else:
        yield from _of_effects(known, scene.enter)
    yield from _unknown(known.ware, *scene.shop)
    yield from _unknown(known.ground, scene.map)
    for aside in scene.also:
        yield from _of_condition(known, aside.when)


def _of_squares(adventure: Adventure, scene: Scene) -> Faults:
    if (scene.at or scene.sees) and not scene.map:
        yield "“at” and “sees” name squares of a map, and there is no “map”."
    try:
        map = battles.map_of(adventure, scene.map or "")
    except Refusal:
        return  # The map's own fault has been told.
    if map:
        yield from _unknown(partial(exploring.square, map=map), scene.at)
        for block in scene.sees:
            yield from _refused(exploring.squares, block, map)


def _of_choice(known: Vocabulary, choice: Choice) -> Faults:
    yield from _of_condition(known, choice.when)
    if check := choice.check:
        if not check.what:
            yield "Its check needs a “what”: the skill or attribute to roll."
        for what in each(check.what):
            yield from _refused(known.check, what, check.difficulty)
        if choice.otherwise == ():
            yield "A check needs an “else”, for what happens if it fails."
    elif choice.otherwise:
        yield "“else” is for a failed check, and there is no “check”."
    yield from _of_effects(known, choice.then)
    yield from _of_effects(known, choice.otherwise)


def _of_effects(known: Vocabulary, effects: Effects) -> Faults:
    if any(map(routes.is_sure, each(effects)[:-1])):
        yield "What follows a “go” or a “fight” never happens. Put that one last, or give it a “when”."
    for effect in each(effects):
        yield from _of_condition(known, effect.when)
        yield from _unknown(known.scene, *effect.links)
        yield from _unknown(known.new_flag, *each(effect.set), *effect.add)
        yield from _unknown(known.flag, *each(effect.clear))
        yield from _unknown(known.new_name, *each(effect.give))
        yield from _unknown(known.thing, *each(effect.take))
        yield from _unknown(known.condition, effect.condition)
        yield from _unknown(known.field, effect.having)
        yield from _unknown(known.damage_type, effect.type)
        coins = effect.coins if isinstance(effect.coins, str) else None
        yield from _unknown(known.dice, effect.damage, effect.heal, coins)
        if coins == "":
            yield "“coins” is empty. Give a number, or dice such as 3d6."
        if effect.type and not effect.damage:
            yield "“type” is the type of some damage, and there is no “damage”."
        if effect.fight:
            yield from _of_fight(known, effect, effect.fight)
        elif effect.won or effect.fled or effect.lost:
            yield "“won”, “fled” and “lost” follow a fight, and there is no “fight”."


def _of_fight(known: Vocabulary, effect: Effect, fight: Fight) -> Faults:
    if not (effect.won and effect.lost):
        yield "A fight needs “won” and “lost” beside it: the scenes that follow."
    if effect.go:
        yield "A fight leads to “won”, “fled” or “lost”. Remove “go”."
    if not fight.foes:
        yield "A fight needs at least one of “foes”."
    yield from _unknown(known.creature, *each(fight.foes), *fight.allies.values())
    yield from _unknown(known.new_name, fight.leader, *fight.allies)
    yield from _unknown(known.ground, fight.ground)


def _of_condition(known: Vocabulary, when: str) -> Faults:
    try:
        condition = conditions.read(when)
    except Refusal as refusal:
        yield str(refusal)
        return
    for term in conditions.terms(condition):
        yield from _refused(known.term, term)
