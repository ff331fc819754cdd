"""`lanista adventure`: check an adventure's file, or play it many times."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from bot.cli import fail
from rules import names, registry
from rules.adventure import delve, simulation
from rules.adventure.files import checking, reading, shipped
from rules.adventure.script import Adventure, Scene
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
    if file == delve.ID:
        fail("A delve has no file to check. Try: lanista adventure simulate delve")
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
@click.option("--game", type=click.Choice(list(registry.SYSTEMS)), help="The game of a delve.")
def simulate(file: str, players: int, plays: int, seed: int, buttons: str, game: str | None) -> None:
    """Play an adventure many times with ready-made characters, and report its endings, deaths and length.

    FILE is an adventure's file, the id of one that comes with Lanista, or delve, for a new dungeon each play.
    """
    story: Adventure | None = None
    story_for: Callable[[str], Adventure]
    if file == delve.ID:
        system = registry.SYSTEMS[game] if game else registry.DEFAULT_SYSTEM
        story_for = partial(delve.generate, system, system.tables)
    else:
        system, story = _checked(file)
        story_for = partial(_the_same, story)
        if game not in (None, system.id):
            fail(f"{story.name} is for {system.id}. Leave out --game, which is for a delve.")
    seeds = [f"{seed}:{number}" for number in range(plays)]
    try:
        tally = simulation.simulate(system, story_for, players, seeds, _HABITS[buttons])
    except Refusal as refusal:
        fail(str(refusal))
    name = story.name if story else f"Delves in {system.id}"
    click.echo(f"{name}: {plays:,} played by a party of {players}, on {buttons} buttons, with seed {seed}")
    _print(tally, story.scenes if story else {})


def _the_same(story: Adventure, seed: str) -> Adventure:
    return story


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


def _print(tally: Tally, scenes: dict[str, Scene]) -> None:
    plays, fights = tally.plays, tally.fights.total()
    click.echo(f"Endings: {_shares(tally.kinds)}")
    for key, count in tally.endings.most_common():
        kind = f" ({scenes[key].ending or 'all died there'})" if key in scenes else ""
        click.echo(f"{count / plays:6.0%}  {key}{kind}")
    for key, count in tally.stuck.most_common():
        click.echo(f"{count / plays:6.0%}  still going round at {key} after {simulation.MOST_STEPS} steps")
    click.echo(f"Deaths: {tally.deaths:,} of {tally.heroes:,} heroes ({tally.deaths / tally.heroes:.1%})")
    click.echo(f"Fights: {_shares(tally.fights) or 'none'}")
    click.echo(
        f"Length of a play: {tally.choices / plays:.1f} choices, "
        f"and {fights / plays:.1f} fights of {tally.rounds / max(1, fights):.1f} rounds each"
    )
    if unseen := [key for key in scenes if key not in tally.visited]:
        click.echo(f"Never seen: {', '.join(unseen)}")


def _shares(counts: Counter[str]) -> str:
    return ", ".join(f"{count / counts.total():.0%} {kind or 'none'}" for kind, count in counts.most_common())
