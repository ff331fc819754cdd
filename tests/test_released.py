"""What was written against a release keeps working."""

import subprocess
import sys
import tomllib
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from pkgutil import resolve_name

import pytest
from sqlalchemy import select

from tests.manual.interface import parameters

RELEASES = sorted((Path(__file__).parent / "fixtures" / "released").glob("*.txt"))
TABLE = tomllib.loads((files("data") / "released.toml").read_text("utf-8"))


def split(words):
    """Return the names that can be given in order, all the names, and those that must be given."""
    in_order = []
    for word in words:
        if word.startswith("*"):
            break
        in_order += [word.rstrip("=")] if word != "/" else []
    names = {word.rstrip("=") for word in words} - {"/", "*"}
    return in_order, names, {word for word in words if word[-1] != "=" and word[0] not in "/*"}


def takes_the_same_calls(released, now):
    (old_order, old_names, old_required), (order, names, required) = split(released), split(now)
    return order[: len(old_order)] == old_order and old_names <= names and required <= old_required


@pytest.mark.parametrize("release", RELEASES, ids=lambda file: file.stem)
def test_every_released_name_is_there_and_takes_its_arguments(release):
    broken = []
    for line in release.read_text("utf-8").splitlines():
        name, is_callable, words = line.removesuffix(")").partition("(")
        try:
            thing = resolve_name(name if ":" in name else f"{name}:")
        except (ImportError, AttributeError):
            broken.append(f"{name} is gone")
        else:
            if is_callable and not takes_the_same_calls(words.split(), parameters(thing)):
                broken.append(f"{line} now takes {parameters(thing)}")
    assert broken == []


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        ("a b= c=", True),
        ("a= b= * c=", True),
        ("a b", False),
        ("b= a", False),
        ("a * b=", False),
        ("a", False),
    ],
)
def test_a_changed_signature_is_noticed(now, fits):
    assert takes_the_same_calls(["a", "b="], now.split()) is fits


def test_an_old_path_gives_the_same_module_as_the_new_one():
    moved = {old: new for old, new in TABLE.items() if ":" not in old}
    assert [old for old, new in moved.items() if import_module(old) is not import_module(new)] == []
    assert import_module("rules.engine").__spec__.name == "rules.fight.engine"


def test_an_old_import_works_as_the_first_in_a_process():
    code = (
        "from bot.campaigns.campaign import Customs; import rules.engine; print(Customs(), rules.engine.play)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=Path(__file__).parents[1])
    assert "CampaignSettings(" in printed
    assert "function play" in printed


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from rules.mml.body import nothing  # noqa: F401


@pytest.mark.unloads_cogs
async def test_the_client_keeps_its_released_attributes_and_extensions(table):
    bot = table.bot
    assert bot.door is bot.shutdown_gate
    await bot.unload_extension("cogs.fight")
    assert bot.tree.get_command("fight") is None
    await bot.load_extension("cogs.fight")
    assert bot.tree.get_command("fight")


async def test_the_synchronous_way_to_the_database_still_works(database):
    engines, databases = import_module("bot.store.engines"), import_module("bot.store.database")

    def ask(number):
        with database.engine.connect() as one, databases.maintenance(database.address) as other:
            return one.scalar(select(number)), other.scalar(select(number))

    assert await engines.awaiting(ask, 7) == (7, 7)
