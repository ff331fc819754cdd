"""Which step an undo takes back, and what it must keep of all that came after."""

from typing import Any, NamedTuple

import msgspec

from bot.model.encounter import PUBLIC_READER, Encounter, LogEntry
from bot.store.encounters import UNDO_DEPTH, EncounterStore
from rules import names
from rules.fight.events import Event
from rules.fight.intents import Command, Rewrite, SetOrder
from rules.fight.state import Fighter
from rules.refusal import Refusal

STAND_IN = 1
"""Takes the place of a deleted person's id in a fight that others were in. No Discord user has it."""

HAND_OVER = SetOrder(order="away", value="yes")

_ABSENT = object()


class Edit(NamedTuple):
    """A fighter as it was before its player's edit, and its sheet afterwards as plain data."""

    fighter: Fighter
    after: dict[str, Any]


class WayBack(NamedTuple):
    """The step to take back, the encounter before it, and the players' edits since, oldest first."""

    step: LogEntry[Event]
    earlier: Encounter
    edits: list[Edit]


async def way_back(store: EncounterStore, encounter: Encounter) -> WayBack:
    """Find the newest step that has not been undone. A player's edit of their own sheet is no step."""
    revision = encounter.revision
    edits: list[Edit] = []
    while True:
        (entry,) = await store.entries(encounter, revision, revision)
        if entry.undo:
            revision = entry.undo.to
            continue
        revision -= 1
        earlier = await store.at_revision(encounter.id, revision)
        if earlier is None:
            raise Refusal(
                f"There is nothing more to undo: I keep {UNDO_DEPTH} steps. Use /gm set or /gm heal."
            )
        own = [edit for command in entry.commands if (edit := _own_edit(earlier, entry.user_id, command))]
        if not own or len(own) < len(entry.commands):
            return WayBack(entry, earlier, edits)
        edits[:0] = own


def keeping(way: WayBack) -> list[Command]:
    """Return the commands that make the edits again, and give the bot the fighters of deleted people."""
    fighters = way.earlier.fight.fighters
    sheets: dict[str, dict[str, Any]] = {}
    for fighter, after in way.edits:
        if fighter.id in fighters:
            sheet = sheets.get(fighter.id) or _plain(fighters[fighter.id].sheet)
            sheets[fighter.id] = _merged(sheet, _plain(fighter.sheet), after)
        elif fighter.character is not None:
            raise Refusal(
                f"{fighter.name} has been edited since joining, and an undo would lose that. "
                "Take them out with /gm set, and the field “removed”."
            )
    deserted = [f for f in fighters.values() if f.owner == STAND_IN and not (f.gone or f.is_bot_run)]
    return [
        *(Command(Rewrite(sheet=sheet), key) for key, sheet in sheets.items()),
        *(Command(HAND_OVER, fighter.id) for fighter in deserted),
    ]


def _own_edit(before: Encounter, user_id: int, command: Command) -> Edit | None:
    """Return the edit that a command made, if it is the owner's, or one that an earlier undo kept."""
    fighter = before.fight.fighters.get(command.actor or "")
    if fighter is None or user_id not in (fighter.owner, PUBLIC_READER.user_id):
        return None
    match command.intent:
        case Rewrite(sheet=sheet):
            return Edit(fighter, sheet)
        case SetOrder(order=order, value=value):
            orders = before.system.orders
            order = names.pick_word(order, orders, "standing order")
            chosen = {order: names.pick_word(value, orders[order], "choice")}
            return Edit(fighter, _plain(fighter.sheet) | {"orders": fighter.sheet.orders | chosen})
    return None


def _merged(base: dict[str, Any], before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """Return `base` with whatever differs between `before` and `after` as it is in `after`."""
    merged = dict(base)
    for key in before | after:
        old, new = before.get(key, _ABSENT), after.get(key, _ABSENT)
        if old == new:
            continue
        if isinstance(old, dict) or isinstance(new, dict):
            inner = _merged(base.get(key) or {}, before.get(key) or {}, after.get(key) or {})
            new = inner or ({} if key in after else _ABSENT)
        if new is _ABSENT:
            merged.pop(key, None)
        else:
            merged[key] = new
    return merged


def _plain(sheet: object) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(sheet), type=dict[str, Any])
