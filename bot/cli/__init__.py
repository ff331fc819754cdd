"""The `lanista` command. A subcommand is loaded only when it is used, so the bot carries no other."""

import sys
from importlib import import_module
from typing import NoReturn

import click

_MODULES = {
    "run": "run",
    "demo": "demo",
    "doctor": "doctor",
    "backup": "backups",
    "restore": "backups",
    "copy": "backups",
    "simulate": "simulate",
    "adventure": "adventure",
    "threats": "threats",
    "replay": "replay",
}


class _Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{_MODULES[cmd_name]}"), cmd_name)
        return command


app = _Subcommands(
    help="Lanista, a game master for Discord.",
    context_settings={"show_default": True, "max_content_width": 110},
)


def main() -> None:
    app(prog_name="lanista")


def fail(message: str) -> NoReturn:
    """Say what is wrong and stop, with no traceback."""
    click.echo(message, err=True)
    sys.exit(1)
