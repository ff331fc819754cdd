"""What a person means by the words that they give `/act`."""

import re
from collections.abc import Callable

from rules import names
from rules.fight import intents
from rules.refusal import Refusal

_TOGETHER = ("party", "the party", "as a party", "together", "all", "everyone")

ACTS: dict[str, Callable[[str | None], intents.AnyIntent]] = {
    "observe": lambda _: intents.Observe(),
    "equip": lambda detail: intents.Equip(item=detail),
    "reload": lambda detail: intents.Reload(detail=detail),
    "stand": lambda _: intents.Stand(),
    "defend": lambda _: intents.Defend(),
    "rest": lambda _: intents.Rest(),
    "pass": lambda _: intents.Pass(),
    "yield": lambda _: intents.Yield(),
    "flee": lambda detail: intents.Flee(party=names.fold(detail or "") in _TOGETHER),
    "open": lambda detail: intents.OpenDoor(door=detail or None),
    "close": lambda detail: intents.CloseDoor(door=detail or None),
    "guard": lambda detail: intents.Guard(what=detail or None),
    "drag": lambda detail: intents.Drag(who=detail or None),
    "mount": lambda detail: intents.Mount(steed=detail or None),
    "dismount": lambda _: intents.Dismount(),
    "breathe": lambda detail: intents.Breathe(at=detail or None),
}

_DOOR = re.compile(r"(open|close|shut)(?: the| a)? (?:door|gate)")
_ALSO = {
    "shut": "close",
    "stand up": "stand",
    "get up": "stand",
    "wield": "equip",
    "wait": "pass",
    "ride": "mount",
    "breath": "breathe",
    "surrender": "yield",
}
_WITH_DETAIL = ("equip", "reload")
_FINAL = ("yield", "flee")
_COMMANDS = ("attack", "cast", "aim", "dodge", "move")
_MOST_WORDS_FOR_A_COMMAND = 3


def read(what: str, detail: str | None = None) -> intents.AnyIntent:
    """Return the act that `what` names. Anything else is a stunt, which holds the round for the GM."""
    if act := _named(what):
        return ACTS[act](detail)
    first, _, rest = what.strip().partition(" ")
    verb = names.fold(first)
    if (act := _ALSO.get(verb, verb)) in _WITH_DETAIL:
        return ACTS[act](detail or rest)
    if door := _DOOR.fullmatch(names.fold(what)):
        return ACTS[_ALSO.get(door[1], door[1])](detail)
    if verb == "flee" and names.fold(rest) in _TOGETHER:
        return intents.Flee(party=True)
    if verb in ("guard", "drag", "mount") and len(what.split()) <= _MOST_WORDS_FOR_A_COMMAND:
        return ACTS[verb](detail or rest)
    if verb in _COMMANDS and len(what.split()) <= _MOST_WORDS_FOR_A_COMMAND:
        raise Refusal(f"Use /{verb} for that. If it is an idea for the GM, describe it in a few more words.")
    return intents.Stunt(text=f"{what}: {detail}" if detail else what)


def _named(what: str) -> str | None:
    words = names.fold(what)
    if (act := _ALSO.get(words, words)) in ACTS:
        return act
    if " " in words:
        return None
    try:
        act = names.pick_word(words, ACTS, "act")
    except Refusal:
        if near := [act for act in ACTS if names.is_misspelling(words, act)]:
            raise Refusal(
                f"Did you mean {names.listed(near, 'or')}? "
                "If it is an idea for the GM, describe it in a few more words."
            ) from None
        return None
    if act in _FINAL:
        raise Refusal(f"Did you mean {act}? That takes you out of the fight, so type it exactly.")
    return act
