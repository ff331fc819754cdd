"""`lanista threats`: find the threat of each of a game's foes, by simulation."""

from importlib.resources import files
from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from bot.cli import fail
from rules.fight.staging.threat import fitting, law
from rules.registry import SYSTEMS


@click.command(short_help="Find the threat of each of a game's foes, by simulation.")
@click.argument("game", type=click.Choice(list(SYSTEMS), case_sensitive=False))
@click.option("--fights", type=click.IntRange(1, 10_000), default=60, help="How many fights each foe leads.")
@click.option("--seed", default=0, help="The same seed gives the same table.")
@click.option("--write", is_flag=True, help="Replace the table that Lanista uses, in data/GAME/threats.csv.")
def threats(game: str, fights: int, seed: int, write: bool) -> None:
    """Match a game's foes against its ready-made characters, and print the threats that fit the results.

    Run it again after a change to the game's rules, foes or characters. It takes about a minute.
    """
    stderr, passes = Console(stderr=True), fitting.fit(SYSTEMS[game], fights, seed)
    *_, found = track(
        passes, "Fighting", fitting.PASSES, console=stderr, transient=True, disable=not stderr.is_terminal
    )
    click.echo(found.as_csv(), nl=False)
    if write:
        path = Path(str(files("data") / game / law.FILE))
        try:
            path.write_text(found.as_csv(), "utf-8", newline="\n")
        except OSError as error:
            fail(f"Could not write {path}: {error.strerror}. Save the table above there yourself.")
