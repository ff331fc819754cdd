"""`lanista replay`: check the dice of a finished fight."""

from pathlib import Path

import click

from bot.cli import fail
from bot.encounters import records
from rules.refusal import Refusal


@click.command(short_help="Check the dice of a finished fight.")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def replay(file: Path) -> None:
    """Play a fight's record again, and check that its seed gives every die in it.

    FILE comes from the Record button under a finished fight.
    """
    try:
        record = records.read(file.read_bytes())
        fight = records.replay(record)
    except Refusal as refusal:
        fail(str(refusal))
    assert fight.outcome
    result = f"won by {fight.outcome.winner}" if fight.outcome.winner else "with no winner"
    click.echo(f"The record checks out: {len(record.steps)} steps, ending in round {fight.round} {result}.")
    click.echo(f"Compare this seal with the one posted at the start of the fight:\n{record.seal}")
