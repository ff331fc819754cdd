"""Print the table of docs/performance.md: python -m tests.benchmarks [--quick] [NAME...]"""

import argparse
import asyncio
import os
import platform
import sqlite3
import subprocess
import sys
from functools import partial

from tests.benchmarks import (
    adventure,
    bestiary,
    commits,
    cpu,
    duels,
    hold,
    kills,
    load,
    melee,
    scale,
    tactics,
    threats,
    waiting,
)

BENCHMARKS = {
    "roll": cpu.rolls,
    "round": cpu.rounds,
    "adventure": adventure.steps,
    "tap": waiting.tap,
    "table": waiting.table,
    "hold": hold.hold,
    "commits": commits.commits,
    "load": load.load,
    "duels": duels.duels,
    "tactics": tactics.tactics,
    "melee": melee.melee,
    "threats": threats.threats,
    "bestiary": bestiary.bestiary,
    "scale": scale.scale,
    "kills": kills.kills,
}
NAMES = [*BENCHMARKS, "dice"]


async def tabulate(benchmarks, quick):
    """Print each figure as it is measured, and return whether all were within their limits."""
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n")
    print("| What | Lanista | Beside | Ratio | Target |\n|---|---|---|---|---|")
    all_met = True
    for benchmark in benchmarks:
        async for figure in benchmark(quick):
            ratio = "" if figure.ratio is None else f"{figure.ratio:.2f} ×"
            target = figure.limit and f"{figure.limit}: {'met' if figure.met else '**missed**'}"
            print(f"| {figure.what} | {figure.measured} | {figure.beside} | {ratio} | {target} |", flush=True)
            all_met &= figure.met
    return all_met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(NAMES)}")
    parser.add_argument("--quick", action="store_true", help="smaller and shorter, for tuning")
    parser.add_argument("--seconds", type=int, help="how long the load lasts")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no benchmark is called {unknown.pop()}: choose from {', '.join(NAMES)}")
    names = options.names or NAMES
    known = BENCHMARKS | {"load": partial(load.load, seconds=options.seconds)}
    benchmarks = [known[name] for name in names if name in known]
    all_met = not benchmarks or asyncio.run(tabulate(benchmarks, options.quick))
    if "dice" in names:
        print(flush=True)
        all_met &= subprocess.run([sys.executable, "-m", "tests.benchmarks.dice"]).returncode == 0
    sys.exit(not all_met)


if __name__ == "__main__":
    main()
