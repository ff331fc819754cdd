"""Where an adventure's scenes lead. Any condition is taken to hold for some party."""

from collections.abc import Iterable, Mapping

from rules.adventure.script import Adventure, Choice, Effect, Effects, each

Routes = Mapping[str, set[str]]


def is_sure(effect: Effect) -> bool:
    """Return whether an effect leads somewhere whenever its turn comes."""
    return bool(effect.links) and effect.chance == 100 and not (effect.when.strip() or effect.having)


def links(choice: Choice) -> set[str]:
    return {scene for effect in (*each(choice.then), *each(choice.otherwise)) for scene in effect.links}


def unreachable(adventure: Adventure) -> list[str]:
    """Return the scenes that no choices lead to from the start."""
    routes = {key: set().union(*map(links, scene.choices)) for key, scene in adventure.scenes.items()}
    reached = _reached(routes, [adventure.start])
    return [key for key in adventure.scenes if key not in reached and key != adventure.fallen]


def dead_ends(adventure: Adventure) -> list[list[str]]:
    """Return each set of scenes that a party can go round but never leave. A broken link is a way out."""
    routes = {
        key: set().union(*(links(choice) for choice in scene.choices if not _can_be_wasted(choice)))
        for key, scene in adventure.scenes.items()
        if scene.choices and not scene.ending
    }
    onward = {key: _reached(routes, [key]) for key in routes}
    loops = (
        frozenset(reached)
        for key, reached in onward.items()
        if all(key in onward.get(other, ()) for other in reached)
    )
    return [[key for key in routes if key in loop] for loop in dict.fromkeys(loops)]


def _can_be_wasted(choice: Choice) -> bool:
    """Return whether bad dice can use a choice up, and leave the party where it was."""
    results = (choice.then, choice.otherwise) if choice.check else (choice.then,)
    return choice.once and not all(map(_leaves_whatever_the_dice, results))


def _leaves_whatever_the_dice(effects: Effects) -> bool:
    return any(effect.links and effect.chance == 100 for effect in each(effects))


def _reached(routes: Routes, starts: Iterable[str]) -> set[str]:
    reached, waiting = set(starts), list(starts)
    while waiting:
        new = routes.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached
