"""Pick foes for a stored fight. A worker process loads this, so it needs nothing but the rules."""

from random import Random

from bot.store.formats.documents import unpack
from rules.fight.staging.threat import lineups
from rules.fight.staging.threat.law import Level
from rules.fight.staging.threat.scales import Scales
from rules.registry import SYSTEMS
from rules.sheets.sheet import Sheet


def pick(
    system_id: str,
    tables: bytes,
    party: list[Sheet],
    present: list[Sheet],
    level: Level,
    like: list[str],
    seed: str,
) -> lineups.Lineup:
    system = SYSTEMS[system_id]
    scales = Scales(system, unpack("tables", tables, system.tables_type))
    return lineups.pick(scales, party, level, Random(seed), like=like, present=present)
