"""Remember what the players still believe of a fighter that the GM has changed quietly."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from rules.fight.state import Belief, Fighter, Secrets
from rules.names import spoken
from rules.refusal import Refusal
from rules.sheets import lasting
from rules.sheets.sheet import Sheet


@contextmanager
def unnoticed(fighter: Fighter) -> Iterator[None]:
    """Keep from the players the conditions, name and figures that a fighter is given inside this block."""
    name, conditions = fighter.name, dict(fighter.conditions)
    in_the_open = dict(lasting.as_known(fighter.sheet).conditions)
    believed = _fields(believed_sheet(fighter))
    secrets = msgspec.structs.replace(fighter.secrets) if fighter.secrets else Secrets()
    yield
    for key, condition in fighter.conditions.items():
        if condition is (old := conditions.get(key)):
            continue
        held = fighter.sheet.conditions.get(key)
        if key in in_the_open:
            if held != in_the_open[key]:
                raise Refusal(
                    f"The players know of {name}’s “{spoken(key)}”, so it cannot change in secret. "
                    "Lift it first, or leave out “quiet”."
                )
            continue
        condition.quiet = True
        condition.believed = old.believed if old and (old.quiet or old.tag) else old
        if held:
            fighter.sheet.conditions[key] = msgspec.structs.replace(held, quiet=True)
    # Nobody believes anything of one they have never seen.
    if fighter.is_unknown:
        return
    if fighter.name != name:
        secrets.name, fighter.name = fighter.name, name
    # A player's sheet is theirs to read, and outlasts the fight.
    if fighter.npc or fighter.owner is None:
        actual = _fields(fighter.sheet)
        secrets.sheet = {
            key: Belief(believed.get(key), actual.get(key))
            for key in believed | actual
            if believed.get(key) != actual.get(key)
        }
    fighter.secrets = None if secrets == Secrets() else secrets


def believed_sheet(fighter: Fighter) -> Sheet:
    """Return the sheet without its quiet changes. A field that has since changed in the open is as it is."""
    if not (fighter.secrets and fighter.secrets.sheet):
        return fighter.sheet
    fields = _fields(fighter.sheet)
    for key, belief in fighter.secrets.sheet.items():
        if fields.get(key) == belief.actual:
            fields[key] = belief.believed
    return msgspec.convert(
        {k: value for k, value in fields.items() if value is not None}, type(fighter.sheet)
    )


def _fields(sheet: Sheet) -> dict[str, Any]:
    """Return a sheet as it reads back from storage, so that it compares equal after a restart."""
    return msgspec.json.decode(msgspec.json.encode(sheet), type=dict[str, Any])
