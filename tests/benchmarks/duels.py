"""Whole melee duels a second, with the bot on both sides."""

import time

from rules import registry
from rules.fight import simulation
from tests.benchmarks.rig import Figure


async def duels(quick):
    system, key = registry.find_scenario("arena")
    fight, count = simulation.staged(system, system.tables, key), 300 if quick else 3000
    began = time.process_time()
    for _ in simulation.fought_out(system, system.tables, fight, range(count)):
        pass
    rate = count / (time.process_time() - began)
    yield Figure("Simulated melee duels a second, one core", f"{rate:,.0f}", limit="≥ 300", met=rate >= 300)
