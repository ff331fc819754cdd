"""`lanista adventure`: check an adventure's file, or play it many times."""

from collections import Counter
from pathlib import Path

import click

from bot.cli import fail
from rules import names, registry
from rules.adventure import checking, reading, shipped, simulation
from rules.adventure.script import Adventure
from rules.adventure.simulation import Tally
from rules.adventure.state import MOST_HEROES
from rules.fight.system import AnySystem
from rules.refusal import Refusal

MOST_PLAYS = 100_000

_HABITS = {"first": simulation.first_button, "random": simulation.any_button}


@click.group(short_help="Check an adventure, or play it many times.")
def adventure() -> None:
    """Check an adventure, or play it many times."""


@adventure.command(short_help="Say all that is wrong with an adventure.")
@click.argument("file")
def check(file: str) -> None:
    """Say all that is wrong with an adventure: broken links, unknown names, and scenes with no way in or out.

    FILE is an adventure's file, or the id of one that comes with Lanista.
    """
    _, sound = _checked(file)
    scenes = sound.scenes.values()
    endings = sum(bool(scene.ending) for scene in scenes)
    click.echo(f"{sound.name} has no faults. Scenes: {len(scenes)}, of which endings: {endings}.")


@adventure.command(short_help="Play an adventure many times, and report how it ends.")
@click.argument("file")
@click.option("--players", default=1, type=click.IntRange(1, MOST_HEROES), help="How many are in the party.")
@click.option("--plays", default=100, type=click.IntRange(1, MOST_PLAYS), help="How many plays.")
@click.option("--seed", default=0, help="The same seed gives the same plays.")
@click.option("--buttons", default="first", type=click.Choice(list(_HABITS)), help="Which choices they make.")
def simulate(file: str, players: int, plays: int, seed: int, buttons: str) -> None:
    """Play an adventure many times with ready-made characters, and report its endings, deaths and length.

    FILE is an adventure's file, or the id of one that comes with Lanista.
    """
    system, story = _checked(file)
    seeds = [f"{seed}:{number}" for number in range(plays)]
    try:
        tally = simulation.simulate(system, lambda _: story, players, seeds, _HABITS[buttons])
    except Refusal as refusal:
        fail(str(refusal))
    click.echo(
        f"{story.name}: {plays:,} played by a party of {players}, on {buttons} buttons, with seed {seed}"
    )
    _print(tally, story)


def _checked(file: str) -> tuple[AnySystem, Adventure]:
    """Return an adventure and its game, or stop with its faults."""
    try:
        story = reading.read(shipped.text(file) if file in shipped.ids() else _text_of(Path(file)))
        system = registry.SYSTEMS[story.game]
        reading.refuse(checking.faults(system, system.tables, story))
    except Refusal as refusal:
        fail(str(refusal))
    return system, story


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return reading.decode(file.read(reading.MOST_BYTES + 1))
    except OSError as error:
        wanted = names.listed(("the path of a file", *shipped.ids()), "or")
        raise Refusal(f"I cannot read {path}: {error.strerror}. Give {wanted}.") from None


def _print(tally: Tally, story: Adventure) -> None:
    plays, fights = tally.plays, tally.fights.total()
    click.echo(f"Endings: {_shares(tally.kinds)}")
    for key, count in tally.endings.most_common():
        click.echo(f"{count / plays:6.0%}  {key} ({story.scenes[key].ending or 'all died there'})")
    for key, count in tally.stuck.most_common():
        click.echo(f"{count / plays:6.0%}  still going round at {key} after {simulation.MOST_STEPS} steps")
    click.echo(f"Deaths: {tally.deaths:,} of {tally.heroes:,} heroes ({tally.deaths / tally.heroes:.1%})")
    click.echo(f"Fights: {_shares(tally.fights) or 'none'}")
    click.echo(
        f"Length of a play: {tally.choices / plays:.1f} choices, "
        f"and {fights / plays:.1f} fights of {tally.rounds / max(1, fights):.1f} rounds each"
    )
    if unseen := [key for key in story.scenes if key not in tally.visited]:
        click.echo(f"Never seen: {', '.join(unseen)}")


def _shares(counts: Counter[str]) -> str:
    return ", ".join(f"{count / counts.total():.0%} {kind or 'none'}" for kind, count in counts.most_common())
