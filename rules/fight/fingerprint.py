"""A name for the rules as they are in this release, which changes whenever their code does."""

import hashlib
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

FIRST_RELEASE = "ee263f7"
"""The release that made every log entry and record which names no rules."""


def _sources(folder: Traversable) -> Iterator[str]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _sources(entry)
        elif entry.name.endswith(".py"):
            yield entry.read_text("utf-8")


THESE_RULES = hashlib.sha256("".join(_sources(files("rules"))).encode()).hexdigest()[:12]
