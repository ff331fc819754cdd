"""Whether every shipped foe fights with no error and no impossible wording.

Run one game alone with `python -m tests.benchmarks.bestiary GAME [FIGHTS]`.
"""

import traceback

import click

from rules.registry import SYSTEMS
from tests.benchmarks.rig import Figure
from tests.support.bestiary import faults

FIGHTS = 200


def figure(system, fights):
    """Print each fault as it is found, and return their count."""
    found = 0
    for key in system.tables.foes:
        for seed in range(fights):
            try:
                wrong = list(faults(system, key, [seed]))
            except Exception:
                wrong = [f"{key}, seed {seed}: {traceback.format_exc(limit=-3)}"]
            for fault in wrong:
                click.echo(fault, err=True)
            found += len(wrong)
    what = f"{system.name}: faults in {fights} fights of each of {len(system.tables.foes)} foes"
    return Figure(what, str(found), limit="0", met=not found)


async def bestiary(quick):
    for system in SYSTEMS.values():
        yield figure(system, FIGHTS // 10 if quick else FIGHTS)


@click.command()
@click.argument("game", type=click.Choice(list(SYSTEMS)))
@click.argument("fights", type=click.IntRange(1), default=FIGHTS)
def main(game, fights):
    result = figure(SYSTEMS[game], fights)
    click.echo(f"{'met ' if result.met else 'MISS'} {result.what}: {result.measured}")


if __name__ == "__main__":
    main()
