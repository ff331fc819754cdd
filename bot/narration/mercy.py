"""How the fallen are spoken of in a fight that people walk away from."""

from bot.model.encounter import Encounter
from rules.fight.state import DEAD


def as_told(encounter: Encounter, reason: str) -> str:
    """Return the word for why a fighter is out. With mercy, the dead and dying are only beaten."""
    is_spared = encounter.setup.mercy and reason in (DEAD, *encounter.system.past_saving)
    return "beaten" if is_spared else reason
