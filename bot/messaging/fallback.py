"""The message that stands in for a round that could not be put into words."""

import logging

from bot.model.encounter import PUBLIC_READER, Encounter
from bot.narration.fight import answers, board
from bot.narration.message import Button, Message
from rules.fight.system import MORE

log = logging.getLogger(__name__)

_APOLOGY = "Something went wrong on my side, and I cannot describe what just happened. It is saved"


def plain_message(encounter: Encounter) -> Message:
    """Return an apology, with the buttons that let the fight go on."""
    if encounter.fight.outcome:
        return Message(f"{_APOLOGY}, and the fight is over.")
    text = f"{_APOLOGY}, and /encounter status shows how things stand."
    return Message(text, controls=[*buttons_of(encounter)])


def buttons_of(encounter: Encounter) -> list[Button]:
    """Return the buttons that let a fight go on."""
    try:
        buttons = answers.buttons(encounter, board.awaited(encounter, PUBLIC_READER))
    except Exception:
        log.exception("Could not label the buttons of fight %d", encounter.id)
        buttons = [Button("More", "menu", (encounter.id, encounter.fight.prompt_id, MORE))]
    if not encounter.fight.round:
        buttons.append(Button("Join", "join", (encounter.id,)))
    return [*buttons, *answers.gm_buttons(encounter)]
