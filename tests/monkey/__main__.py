"""Run the monkey for long: python -m tests.monkey --steps 20000 --seed 1

The seed fixes the monkey's choices and the dice of fights. Steps taken at the same moment really race, so
two runs can part ways there.
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bot.settings import Settings, sqlite_url
from tests.monkey.monkey import Monkey
from tests.monkey.stage import staged


async def play(folder, steps, seed):
    async with staged(Settings(sqlite_url(folder / "lanista.db")), seed) as stage:
        monkey = Monkey(stage, seed)
        await monkey.play(steps)
    return monkey


@click.command()
@click.option("--steps", default=20_000, help="How many commands, presses and forms, at least.")
@click.option("--seed", default=1)
def main(steps, seed):
    """Print how each command fared, and each fault. Fail on a fault, or on a command that never worked."""
    with TemporaryDirectory() as folder:
        monkey = asyncio.run(play(Path(folder), steps, seed))
    faults, missed = monkey.stage.faults, monkey.never_done()
    for name, outcomes in sorted(monkey.outcomes.items()):
        click.echo(f"{name:24}{outcomes['done']:6} done of {outcomes.total()}")
    click.echo(f"\n{faults.report()}\n\n{monkey.steps} steps, {len(faults.found)} distinct faults.")
    if missed:
        click.echo(f"Never worked, so see hints.py: {', '.join(missed)}")
    raise SystemExit(bool(faults.found or missed))


main()
