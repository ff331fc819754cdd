"""`lanista simulate`: fight a scenario many times, with the bot on every side."""

from typing import Any

import click
import msgspec
from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from bot.cli import fail
from rules import names, registry
from rules.fight import simulation
from rules.fight.simulation import Tally
from rules.ground import Ground
from rules.ground.atlas import SHIPPED
from rules.refusal import Refusal

MOST_FIGHTS = 1_000_000


@click.command(short_help="Fight a scenario many times, and report who wins.")
@click.argument("scenario")
@click.option("--fights", default=1000, help="How many fights.")
@click.option("--seed", default=0, help="The same seed gives the same fights.")
@click.option("--character", help="Who takes the player's seat.")
@click.option("--foe", help="Who takes every seat of the other sides, or how many: '3 orcs'.")
@click.option("--ground", help="A map that comes with Lanista, in place of the scenario's ground.")
@click.option("--no-house-tactics", is_flag=True, help="Leave out the house rules, such as engagement.")
@click.option("--json", is_flag=True, help="Print JSON in place of a table.")
def simulate(
    scenario: str,
    fights: int,
    seed: int,
    character: str | None,
    foe: str | None,
    json: bool,
    ground: str | None = None,
    no_house_tactics: bool = False,
) -> None:
    """Fight a scenario many times, and report who wins and how long it takes.

    SCENARIO is one of any game, such as arena.
    """
    if not 1 <= fights <= MOST_FIGHTS:
        fail(f"Give --fights a number from 1 to {MOST_FIGHTS:,}.")
    try:
        system, key = registry.find_scenario(scenario)
        fight = simulation.staged(
            system,
            system.tables,
            key,
            ground=_ground(ground) if ground else None,
            house_tactics=not no_house_tactics,
            character=character,
            foe=foe,
        )
    except Refusal as refusal:
        fail(str(refusal))

    tally, stderr = Tally(), Console(stderr=True)
    ended = simulation.fought_out(system, system.tables, fight, (f"{seed}:{n}" for n in range(fights)))
    for one in track(
        ended, "Fighting", fights, console=stderr, transient=True, disable=not stderr.is_terminal
    ):
        tally.count(one)

    sides = {side: [f.name for f in fight.fighters.values() if f.side == side] for side in fight.sides}
    report = {"scenario": key, "system": system.id, "fights": fights, "seed": seed} | _results(tally, sides)
    if json:
        click.echo(msgspec.json.format(msgspec.json.encode(report)))
    else:
        _print(system.tables.scenarios[key].name, report)


def _ground(typed: str) -> Ground:
    key = names.pick(typed, {key: map.name for key, map in SHIPPED.items()}, "map")
    return Ground(map=key, outdoors=SHIPPED[key].outdoors)


def _results(tally: Tally, sides: dict[str, list[str]]) -> dict[str, Any]:
    def chance(side: str | None) -> dict[str, Any]:
        interval = [round(end, 6) for end in tally.interval(side)]
        return {"share": round(tally.wins[side] / tally.fights, 6), "interval": interval}

    quantiles = {"shortest": 0, "median": 0.5, "p90": 0.9, "longest": 1}
    return {
        "sides": {
            side: {"fighters": cast, "wins": tally.wins[side]} | chance(side) for side, cast in sides.items()
        },
        "draws": {"count": tally.wins[None]} | chance(None),
        "capped": {"count": tally.capped, "share": round(tally.capped / tally.fights, 6)},
        "rounds": {"mean": round(tally.mean_length, 2)} | {k: tally.length(q) for k, q in quantiles.items()},
    }


def _print(name: str, report: dict[str, Any]) -> None:
    table = Table("Side", "Fighters", box=box.SIMPLE_HEAD)
    for heading in ("Wins", "Share", "95% interval"):
        table.add_column(heading, justify="right", no_wrap=True)
    draws = report["draws"] | {"fighters": [], "wins": report["draws"]["count"]}
    for side, row in [*report["sides"].items(), ("Draws", draws)]:
        interval = "{:.1%} to {:.1%}".format(*row["interval"])
        table.add_row(side, ", ".join(row["fighters"]), f"{row['wins']:,}", f"{row['share']:.1%}", interval)
    Console(highlight=False, markup=False).print(
        f"{name}: {report['fights']:,} fought, with seed {report['seed']}",
        table,
        "Rounds: mean {mean}, median {median}, 90% within {p90}, from {shortest} to {longest}\n"
        "Stopped at the round cap: {count:,} ({share:.1%})".format(**report["rounds"], **report["capped"]),
    )
