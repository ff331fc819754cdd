"""The `lanista` command. Each public module here adds its subcommands to `app`."""

import importlib
import pkgutil
from typing import NoReturn

import typer

app = typer.Typer(
    help="Lanista, a game master for Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def main() -> None:
    load_subcommands()
    app(prog_name="lanista")


def load_subcommands() -> None:
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        importlib.import_module(module.name)


def fail(message: str) -> NoReturn:
    """Say what is wrong and stop, with no traceback."""
    typer.echo(message, err=True)
    raise typer.Exit(1)
