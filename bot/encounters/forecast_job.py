"""Fight a stored fight out many times. A worker process loads this, so it needs nothing but the rules."""

import time

from bot.store.formats.documents import unpack
from rules.fight.simulation import Tally, fought_out
from rules.registry import SYSTEMS


def tally_until(deadline: float, most: int, system_id: str, tables: bytes, fight: bytes) -> Tally:
    system, tally = SYSTEMS[system_id], Tally()
    stored = unpack("tables", tables, system.tables_type), unpack("fight", fight, system.fight_type)
    for ended in fought_out(system, *stored, range(most)):
        tally.count(ended)
        if time.time() > deadline:
            break
    return tally
