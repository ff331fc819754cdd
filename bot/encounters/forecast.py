"""The odds of a fight as it stands, from as many simulated fights as fit in a few seconds."""

import time

from bot.encounters.encounter import Encounter
from bot.store.documents import pack, unpack
from bot.workers import Workers
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.simulation import Tally, fought_out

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
    return await workers.run(
        user_id, _simulate, encounter.system.id, *documents, MOST_FIGHTS, time.time() + SECONDS
    )


def _simulate(system_id: str, tables: bytes, fight: bytes, most: int, deadline: float) -> Tally:
    system, tally = SYSTEMS[system_id], Tally()
    stored = unpack("tables", tables, system.tables_type), unpack("fight", fight, system.fight_type)
    for ended in fought_out(system, *stored, range(most)):
        tally.count(ended)
        if time.time() > deadline:
            break
    return tally
