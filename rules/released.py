"""Keep the Python names of earlier releases working, by the table in `data/released.toml`."""

import sys
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.resources import files
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType

_NOW: dict[str, str] = tomllib.loads((files("data") / "released.toml").read_text("utf-8"))


def install() -> None:
    """Let `import` find the old names. Each top-level package calls this as it is imported."""
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


def extension_now(name: str) -> str:
    """Return the module that now holds the discord.py extension that was released as `name`."""
    return _NOW.get(name) or _NOW.get(f"{name}:setup", name).partition(":")[0]


class _Finder(MetaPathFinder):
    def __init__(self) -> None:
        self._old_names: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for old, new in _NOW.items():
            module, _, name = old.partition(":")
            if name:
                self._old_names[_NOW.get(module, module)][name] = new

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in _NOW:
            return ModuleSpec(fullname, _Moved())
        spec = PathFinder.find_spec(fullname, path) if fullname in self._old_names else None
        if spec and spec.origin:
            spec.loader = _WithOldNames(fullname, spec.origin, self._old_names[fullname])
        return spec


class _Moved(Loader):
    """Gives an old path the very module that the new path gives."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(_NOW[module.__name__])


class _WithOldNames(SourceFileLoader):
    """Loads a module as usual, and has it and its classes answer to their old names too."""

    def __init__(self, fullname: str, path: str, old_names: dict[str, str]) -> None:
        super().__init__(fullname, path)
        self._old_names = old_names

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = self._look_up
        for old, new in self._old_names.items():
            owner, _, attribute = old.partition(".")
            if attribute:
                setattr(getattr(module, owner), attribute, _forwarding(new.partition(":")[2]))

    def _look_up(self, name: str) -> object:
        if name not in self._old_names:
            raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
        return resolve_name(self._old_names[name])


def _forwarding(qualified: str) -> property:
    """Return a property that stands for another attribute of its instance, given as "Class.attribute"."""
    path = qualified.partition(".")[2]
    return property(attrgetter(path), lambda instance, value: setattr(instance, path, value))
