"""The odds of a fight as it stands, from as many simulated fights as fit in a few seconds."""

import time

from bot.encounters.forecast_job import tally_until
from bot.model.encounter import Encounter
from bot.runtime.workers import Workers
from bot.store.formats.documents import pack
from rules.fight.simulation import Tally
from rules.refusal import Refusal

SECONDS = 4
MOST_FIGHTS = 2000


async def forecast(workers: Workers, user_id: int, encounter: Encounter) -> Tally:
    fight = encounter.fight
    if len({fighter.side for fighter in fight.standing()}) < 2:
        raise Refusal("Odds need two sides. Use /encounter join, or /encounter add for foes.")
    for fighter in fight.fighters.values():
        fighter.stunt = ""
    documents = pack("tables", encounter.tables), pack("fight", fight)
    # The deadline is on the wall clock, so that starting a process and waiting for one count toward it.
    deadline = time.time() + SECONDS
    return await workers.run(user_id, tally_until, deadline, MOST_FIGHTS, encounter.system.id, *documents)
