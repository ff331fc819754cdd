"""`lanista replay`: check the dice of a finished fight."""

from pathlib import Path

import click

from bot.cli import fail
from bot.encounters import records
from rules.names import listed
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
    except records.OtherRules as unchecked:
        click.echo(unchecked)
        seal = unchecked.seal
    except Refusal as refusal:
        fail(str(refusal))
    else:
        assert fight.outcome
        result = f"won by {fight.outcome.winner}" if fight.outcome.winner else "with no winner"
        click.echo(
            f"The record checks out: {len(record.steps)} steps, ending in round {fight.round} {result}."
        )
        if not records.is_by_these_rules(record):
            click.echo(
                f"Another release made it ({listed(record.rules)}), and this one gives the same steps."
            )
        seal = record.seal
    click.echo(f"Compare this seal with the one posted at the start of the fight:\n{seal}")
