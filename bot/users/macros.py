"""Save, find and use a person's macros."""

import asyncio
import re
from contextlib import suppress

from bot.store import macros as store
from bot.store.connection.database import Database
from rules import names
from rules.dice import DiceError, parse
from rules.dice.macros import expand, is_plain, key
from rules.dice.parser import is_roll
from rules.dice.several import rolls_in
from rules.refusal import Refusal

MOST_MACROS = 500
LONGEST_NAME = 32
# Whether a roll's reply is public depends on what the macro turns out to be, so it cannot be deferred.
_SECONDS_TO_LOOK = 2
_LAST_TERM = re.compile(r"(.*[-+*/(#] *)?(.*)", re.DOTALL)


async def resolve(database: Database, user_id: int, text: str) -> str:
    """Return `text` with its macros written out. Plain notation touches no database."""
    return text if is_plain(text) else expand(text, await _looked_up(database, user_id))


async def resolve_all(database: Database, user_id: int, text: str) -> list[str]:
    """Return each of the rolls in `text`, as `resolve` returns one."""
    with suppress(DiceError):
        return rolls_in(text, {})
    return rolls_in(text, await _looked_up(database, user_id))


async def _looked_up(database: Database, user_id: int) -> dict[str, str]:
    try:
        async with asyncio.timeout(_SECONDS_TO_LOOK):
            return await store.load(database, user_id)
    except TimeoutError:
        raise Refusal("I could not look up your macros in time. Try again, or type the dice out.") from None


async def save(database: Database, user_id: int, name: str, dice: str) -> tuple[str, str, str | None]:
    """Return the name and the roll as saved, and the roll that they replaced."""
    name = " ".join(name.split())
    if not any(map(str.isalpha, name)) or len(name) > LONGEST_NAME:
        raise Refusal(f"A macro's name needs a letter in it, and at most {LONGEST_NAME} characters.")
    if is_roll(name):
        raise Refusal(f"“{name}” is a roll already. Start the name with a word, such as sword.")
    macros = await store.load(database, user_id)
    # Other macros are written out now, so that none can lead back to itself or break when one is deleted.
    dice = " ".join((dice if is_plain(dice) else expand(dice, macros)).split())
    parse(dice)
    old = _named(name, macros)
    full = Refusal(f"You can keep {MOST_MACROS} macros. Make room with /macro delete.")
    await database.write(
        store.remove(user_id, old or name), store.add(user_id, name, dice, most=MOST_MACROS, otherwise=full)
    )
    return name, dice, macros[old] if old else None


async def delete(database: Database, user_id: int, typed: str) -> tuple[str, str]:
    """Return the name and the roll of what was deleted. A near miss is only suggested."""
    macros = await store.load(database, user_id)
    name = _named(" ".join(typed.split()), macros)
    if name is None:
        alike = names.listed(names.search(typed, {name: name for name in macros}), "or")
        advice = f"Did you mean {alike}?" if alike else "/macro list shows those that you have."
        raise Refusal(f"You have no macro called “{typed}”. {advice}")
    await database.write(store.remove(user_id, name))
    return name, macros[name]


async def completions(database: Database, user_id: int, typed: str) -> list[str]:
    """Return `typed` with its last term finished as each macro that fits.

    Enter takes the first suggestion, so a finished roll is offered nothing, or itself first.
    """
    if is_roll(typed):
        return []
    macros = await store.load(database, user_id)
    options = {name: name for name in macros}
    head, last = _LAST_TERM.findall(typed)[0]
    if head and not last.strip():
        found = [head + name for name in macros]
    else:
        found = [name for name in macros if key(name).startswith(key(typed))]
        found += [head + name for name in names.search(last, options) if not last[:1].isdigit()]
    try:
        rolls_in(typed, macros)
    except DiceError:
        return list(dict.fromkeys(found))
    return list(dict.fromkeys([typed, *found]))


def _named(typed: str, macros: dict[str, str]) -> str | None:
    return next((name for name in macros if key(name) == key(typed)), None)
