"""What fighters have declared and not yet done. A player may know their own side's, and never a foe's."""

from bot.model.encounter import Caller, Encounter
from bot.narration.text import clip, plain
from bot.narration.voice import voice_of
from rules.fight.intents import Action, Aim, Attack, Cast, Move
from rules.fight.state import Fighter

_ROOM_FOR_ALLIES = 600


def known_to(encounter: Encounter, reader: Caller) -> dict[str, str]:
    """Return each declaration that the reader may know, such as "attack Orc", by its fighter's id."""
    encounter = encounter.known_to(reader)
    if encounter.is_gm(reader) and not encounter.setup.billing:
        return _of(encounter, encounter.seen_by(reader))
    return _of(encounter, [*encounter.fighters_of(reader), *encounter.allies_of(reader)])


def of_allies(encounter: Encounter, reader: Caller) -> list[str]:
    """Return a line of small print on what the reader's allies will do, if any has declared."""
    encounter = encounter.known_to(reader)
    fighters = encounter.fight.fighters
    declared = _of(encounter, encounter.allies_of(reader))
    line = " · ".join(f"{plain(fighters[key].name)} will {action}" for key, action in declared.items())
    return [f"-# {clip(line, _ROOM_FOR_ALLIES)}"] if line else []


def _of(encounter: Encounter, fighters: list[Fighter]) -> dict[str, str]:
    voice, scene = voice_of(encounter.system), encounter.scene()
    actions = {f.id: encounter.system.planned(f) for f in fighters if not f.is_out}
    # A GM, or the bot, may aim a player's fighter at someone whom the reader cannot see.
    unseen = encounter.fight.fighters.keys() - {fighter.id for fighter in encounter.fight.present()}
    return {
        key: plain(voice.describe(scene, action))
        for key, action in actions.items()
        if action and _aimed_at(action) not in unseen
    }


def _aimed_at(action: Action) -> str | None:
    if isinstance(action, Move):
        return action.where.rpartition(" ")[2]
    return action.target if isinstance(action, Aim | Attack | Cast) else None
