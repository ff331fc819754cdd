"""`lanista replay`: check the dice of a finished fight."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli import app, fail
from rules.refusal import Refusal


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="From a fight's Record button.")],
) -> None:
    """Play a fight's record again, and check that its seed gives every die in it."""
    from bot.encounters import records

    try:
        record = records.read(file.read_bytes())
        fight = records.replay(record)
    except Refusal as refusal:
        fail(str(refusal))
    assert fight.outcome
    result = f"won by {fight.outcome.winner}" if fight.outcome.winner else "with no winner"
    typer.echo(f"The record checks out: {len(record.steps)} steps, ending in round {fight.round} {result}.")
    typer.echo(f"Compare this seal with the one posted at the start of the fight:\n{record.seal}")
