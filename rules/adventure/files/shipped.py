"""The adventures that come with Lanista. Each is a file in `data/adventures`, named by its id."""

from functools import cache
from importlib.resources import files

from rules.adventure.files import reading
from rules.adventure.script import Adventure

_FOLDER = files("data") / "adventures"
_SUFFIX = ".toml"


@cache
def ids() -> tuple[str, ...]:
    found = (file.name for file in _FOLDER.iterdir()) if _FOLDER.is_dir() else ()
    return tuple(sorted(name.removesuffix(_SUFFIX) for name in found if name.endswith(_SUFFIX)))


def text(key: str) -> str:
    """Return the file of one of `ids()`, as it was written."""
    return (_FOLDER / f"{key}{_SUFFIX}").read_text("utf-8")


@cache
def adventure(key: str) -> Adventure:
    return reading.read(text(key))
