"""Write docs/commands.md from the command tree: `python -m tests.manual.commands`."""

import asyncio
from pathlib import Path

from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.client import Lanista
from bot.settings import Settings, sqlite_url

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
PREFACE = """\
# Commands

Options in brackets may be left out. This page is written by `python -m tests.manual.commands`.
"""
KINDS = {Kind.boolean: "yes or no", Kind.attachment: "a file", Kind.user: "a member", Kind.role: "a role"}


def manual(tree):
    families = sorted(tree.get_commands(), key=lambda family: family.name)
    index = [row("Command", "Does", "Where"), row("---", "---", "---")]
    index += [row(f"[`/{f.name}`](#{f.name})", f.description.rstrip("."), where(f)) for f in families]
    return "\n".join([PREFACE, *index, *(line for family in families for line in section(family)), ""])


def where(family):
    contexts = family.allowed_contexts
    return "Servers" if family.guild_only or (contexts and not contexts.dm_channel) else "Anywhere"


def section(family):
    yield from ("", f"## /{family.name}")
    for command in family.commands if isinstance(family, app_commands.Group) else [family]:
        options = [p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters]
        yield from ("", f"`/{' '.join([command.qualified_name, *options])}`: {command.description}")
        if options:
            yield from ("", row("Option", "Means", "Takes"), row("---", "---", "---"))
            yield from (row(f"`{p.display_name}`", p.description, takes(p)) for p in command.parameters)


def takes(option):
    if option.choices:
        return "; ".join(choice.name for choice in option.choices)
    if option.type in (Kind.integer, Kind.number):
        bounded = None not in (option.min_value, option.max_value)
        return f"{option.min_value:,} to {option.max_value:,}" if bounded else "a number"
    return KINDS.get(option.type, "text, with suggestions" if option.autocomplete else "text")


def row(*cells):
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


async def main():
    # The database is never opened: loading the cogs is enough to fill the tree.
    bot = Lanista(Settings(sqlite_url(Path("unused.db"))))
    await bot.load_cogs()
    PAGE.parent.mkdir(exist_ok=True)
    PAGE.write_text(manual(bot.tree), "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
